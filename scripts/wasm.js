// Builds the two wasm modules, each only when its sources have changed.
import { createHash } from 'node:crypto';
import { existsSync, readFileSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { installRustTools, root, run, step } from './tools.js';

/** What each module leaves out of `src`. */
const UNUSED = { core: /src.(bin|files)\b/, engine: /src.(bin|files|editor|view|node_pools)\b/ };

/** @param {string} path @returns {string[]} */
function filesAt(path) {
  return statSync(path).isFile() ? [path] : readdirSync(path).flatMap((name) => filesAt(join(path, name)));
}

/** @param {RegExp} unused */
function fingerprint(unused) {
  const files = ['Cargo.toml', 'Cargo.lock', 'src'].flatMap((source) => filesAt(join(root, source)));
  const used = files.filter((file) => !unused.test(relative(root, file)));
  return used.reduce((hash, file) => hash.update(readFileSync(file)), createHash('sha256')).digest('hex');
}

export function buildWasm() {
  for (const [name, unused] of Object.entries(UNUSED)) {
    const folder = join(root, 'pkg', name);
    const [stamp, wanted] = [join(folder, 'sources.sha256'), fingerprint(unused)];
    if (existsSync(stamp) && readFileSync(stamp, 'utf8') === wanted) continue;
    installRustTools();
    step(`Building the ${name} module. The first build takes a few minutes.`);
    rmSync(stamp, { force: true });
    const flags = ['--target', 'web', '--no-pack', '--no-gitignore', '--mode', 'no-install', '--profile', 'wasm'];
    const features = ['--no-default-features', '--features', name];
    run('wasm-pack', ['build', ...flags, '--out-dir', folder, '--out-name', name, '--', ...features]);
    writeFileSync(stamp, wanted);
  }
}
