// Builds the two wasm modules, each only when its sources have changed.
import { createHash } from 'node:crypto';
import { copyFileSync, existsSync, readFileSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { WASM_TARGET, installWasmTarget, ownTools, root, start, step } from './tools.js';

/** @typedef {{ name: string, sources: string[] }} Module */

/** The slower one to optimise comes first. @type {Module[]} */
const MODULES = [
  { name: 'engine', sources: ['src/lib.rs', 'src/document', 'src/engine', 'src/web'] },
  { name: 'core', sources: ['src'] },
];

/** @param {string} path @returns {string[]} */
function filesAt(path) {
  return statSync(path).isFile() ? [path] : readdirSync(path).flatMap((name) => filesAt(join(path, name)));
}

/** @param {Module} module */
function fingerprint({ sources }) {
  const hash = createHash('sha256');
  for (const source of ['Cargo.toml', 'Cargo.lock', 'scripts/wasm.js', ...sources]) {
    for (const file of filesAt(join(root, source))) hash.update(readFileSync(file));
  }
  return hash.digest('hex');
}

/** @param {Module} module */
const stampOf = ({ name }) => join(root, 'pkg', name, 'sources.sha256');

/** @param {Module} module */
const isBuilt = (module) =>
  existsSync(stampOf(module)) && readFileSync(stampOf(module), 'utf8') === fingerprint(module);

/** It has a target folder of its own, so that it need not wait for the modules. */
async function compileBindgen() {
  const target = join(ownTools, 'bindgen');
  await start('cargo', ['build', '-p', 'cluster-forms-bindgen', '--profile', 'bindgen', '--target-dir', target]);
  return join(target, 'bindgen/bindgen');
}

/** Returns a copy of the output, which the other module's build overwrites. @param {Module} module */
async function compile({ name }) {
  const folder = join(root, 'target', WASM_TARGET, 'wasm');
  const flags = ['--target', WASM_TARGET, '--target-dir', join(root, 'target'), '--profile', 'wasm'];
  // As a cdylib alone: beside an rlib, Cargo leaves out link-time optimisation.
  await start('cargo', [
    'rustc',
    '--lib',
    '--crate-type=cdylib',
    ...flags,
    '--no-default-features',
    '--features',
    name,
  ]);
  copyFileSync(join(folder, 'cluster_forms.wasm'), join(folder, `${name}.wasm`));
  return join(folder, `${name}.wasm`);
}

/** @param {Module} module @param {string} compiled @param {Promise<string>} bindgen */
async function pack({ name }, compiled, bindgen) {
  const folder = join(root, 'pkg', name);
  const wasm = join(folder, `${name}_bg.wasm`);
  await start(await bindgen, [compiled, folder, name]);
  await start('wasm-opt', ['-Oz', '--strip-debug', '--strip-producers', wasm, '-o', wasm]);
}

export async function buildWasm() {
  const outdated = MODULES.filter((module) => !isBuilt(module));
  if (outdated.length === 0) return;
  installWasmTarget();
  step(`Building ${outdated.map(({ name }) => name).join(' and ')}. The first build takes a few minutes.`);
  const bindgen = compileBindgen();
  const packing = [];
  for (const module of outdated) {
    const sources = fingerprint(module);
    rmSync(stampOf(module), { force: true });
    packing.push(pack(module, await compile(module), bindgen).then(() => writeFileSync(stampOf(module), sources)));
  }
  await Promise.all(packing);
}
