// `npm start`: builds, then serves the demo. PORT picks the port.
import { fail } from './tools.js';

await import('./build-browser.js');
const { demoSite, listen } = await import('./serve.js');

const { PORT } = process.env;
const { url } = await listen(demoSite, Number(PORT ?? 8080)).catch((error) =>
  PORT ? fail(`cannot listen on port ${PORT}: ${error.message}`) : listen(demoSite),
);
console.log(`\nThe demo is at ${url}/`);
