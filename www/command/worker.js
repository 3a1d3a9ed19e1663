// Runs the command's wasm module, and posts its exit status.
import { readFileSync } from 'node:fs';
import { parentPort } from 'node:worker_threads';
import { initSync, run } from '../../pkg/command/command.js';
import { outputStream } from './stream.js';
import * as system from './system.js';

// The URL is relative to the bundle in pkg/.
initSync({ module: readFileSync(new URL('./command/command_bg.wasm', import.meta.url)) });
parentPort?.postMessage(run(['cluster-forms', ...process.argv.slice(2)], system, outputStream(1), outputStream(2)));
