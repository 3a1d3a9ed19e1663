// `npm run bench [-- SCHEMA.json]`: the form beside its peers, then the command.
import { resolve } from 'node:path';
import { installPackages, run, step } from './tools.js';

await import('./build.js');
installPackages('tests/bench');

step('The form beside its peers. This takes about ten minutes.');
const schema = process.argv.slice(2).map((file) => resolve(process.env.INIT_CWD ?? '.', file));
run(process.execPath, ['tests/bench/forms.js', ...schema]);

step('The command');
run(process.execPath, ['tests/bench/command.js']);
