// Fills pkg/ with all that a page needs.
import { fail, installPackages, step } from './tools.js';
import { BROWSER_MODULES, buildWasm } from './wasm.js';

installPackages();
await buildWasm(BROWSER_MODULES);
step('Bundling the shell and the Busola extension');
// These import npm packages, which may have been installed only just now.
const { bundleShell } = await import('./bundle.js');
const { writeBusolaManifests } = await import('./busola.js');
const sizes = [...(await bundleShell()), ...(await writeBusolaManifests())];

for (const { name, size, budget } of sizes) console.error(`${name.padEnd(22)}${size} of ${budget} bytes`);
const broken = sizes.filter(({ size, budget }) => size > budget);
if (broken.length > 0) fail(`over the size budget: ${broken.map(({ name }) => name).join(', ')}`);
