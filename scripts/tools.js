// Finds the tools that the scripts need, and installs missing ones inside the project.
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';

export const root = join(import.meta.dirname, '..');
export const ownTools = join(root, '.tools');
export const WASM_TARGET = 'wasm32-unknown-unknown';
const WASM_PACK_VERSION = '0.15.1';

process.env.PATH = [join(ownTools, 'bin'), join(root, 'node_modules/.bin'), process.env.PATH].join(delimiter);

/** @param {string} text */
export function step(text) {
  console.error(`\n== ${text}`);
}

/** @param {string} reason @returns {never} */
export function fail(reason) {
  console.error(`\nerror: ${reason}`);
  process.exit(1);
}

/**
 * Runs a command in the project's root, and ends the script if it fails.
 * @param {string} command @param {string[]} args @param {import('node:child_process').SpawnSyncOptions} [options]
 */
export function run(command, args, options) {
  const { status, error } = spawnSync(command, args, { cwd: root, stdio: 'inherit', ...options });
  if (status !== 0) fail(`${command} ${args.join(' ')} failed${error ? `: ${error.message}` : ''}`);
}

/** The same as `run`, beside other work. @param {string} command @param {string[]} args */
export async function start(command, args) {
  const child = spawn(command, args, { cwd: root, stdio: ['ignore', 2, 2] });
  const [status] = await once(child, 'close').catch((error) => fail(`${command} did not start: ${error.message}`));
  if (status !== 0) fail(`${command} ${args.join(' ')} failed`);
}

/** @param {string} command @param {string[]} args */
function outputOf(command, args) {
  return spawnSync(command, args, { cwd: root, encoding: 'utf8' }).stdout?.trim() ?? '';
}

export const hostTarget = () => outputOf('rustc', ['--print', 'host-tuple']);

/** The path of the first of these programs that is on PATH. @param {string[]} names */
export function findProgram(...names) {
  const folders = (process.env.PATH ?? '').split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find((path) => existsSync(path));
}

/** @param {string} [folder] The folder of a package.json, below the root. */
export function installPackages(folder = '.') {
  const cwd = join(root, folder);
  const { devDependencies } = JSON.parse(readFileSync(join(cwd, 'package.json'), 'utf8'));
  if (Object.keys(devDependencies).every((name) => existsSync(join(cwd, 'node_modules', name)))) return;
  step('Installing the npm packages');
  const flags = ['--include=dev', '--ignore-scripts', '--no-audit', '--no-fund', '--no-dry-run'];
  run('npm', ['ci', ...flags], { cwd, stdio: ['ignore', 2, 2] });
}

/** @param {string} crate @param {string} version @param {string[]} flags */
export function installCrate(crate, version, ...flags) {
  step(`Compiling ${crate} ${version} into .tools. This takes about two minutes, once.`);
  run('cargo', ['install', '--debug', '--root', ownTools, '--version', version, ...flags, crate]);
}

export function installWasmTarget() {
  if (!findProgram('cargo')) fail('Rust is missing. Install it from https://rustup.rs.');
  if (!existsSync(outputOf('rustc', ['--print', 'target-libdir', '--target', WASM_TARGET]))) {
    step(`Adding Rust's ${WASM_TARGET} target`);
    run('rustup', ['target', 'add', WASM_TARGET]);
  }
}

/** What `wasm-pack test` needs: itself, and wasm-bindgen's test runner. */
export function installWasmPack() {
  installWasmTarget();
  const lock = readFileSync(join(root, 'Cargo.lock'), 'utf8');
  const bindgen = /name = "wasm-bindgen"\s+version = "(.+)"/.exec(lock)?.[1] ?? fail('Cargo.lock lacks wasm-bindgen');
  if (outputOf('wasm-bindgen', ['--version']).split(' ')[1] !== bindgen) installCrate('wasm-bindgen-cli', bindgen);
  if (!findProgram('wasm-pack')) installCrate('wasm-pack', WASM_PACK_VERSION, '--locked');
}
