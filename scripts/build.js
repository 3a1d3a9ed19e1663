// `npm run build`: fills pkg/.
import './build-browser.js';
import { COMMAND_MODULE, buildWasm } from './wasm.js';

await buildWasm([COMMAND_MODULE]);
// It imports npm packages, which may have been installed only just now.
const { bundleCommand } = await import('./bundle.js');
await bundleCommand();
