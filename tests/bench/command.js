// The command as a whole process, on one usual file and on large `kcp` listings. Prints Markdown.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { root } from '../../scripts/tools.js';
import { median } from './measures.js';
import { command, milliseconds, peakMegabytes, written } from './processes.js';

/** Every tenth runtime has an error. */
function listing(amount) {
  const [runtime] = JSON.parse(readFileSync(join(root, 'tests/files/kcp-runtimes.json'))).data;
  const vary = (_, index) => ({
    ...runtime,
    shootName: `c-${index}`,
    parameters: { ...runtime.parameters, name: `shop-${index}`, autoScalerMin: index % 10 ? 3 : 30 },
  });
  return JSON.stringify({ data: Array.from({ length: amount }, vary), count: amount, totalCount: amount }, null, 2);
}

const aliases = Array.from({ length: 30 }, (_, it) => `a${it + 1}: &a${it + 1} [*a${it}, *a${it}, *a${it}]`);

console.log('\n| Input | Median ms | Peak MB |\n|---|--:|--:|');
for (const [title, file, status] of [
  ['One usual file', join(root, 'tests/files/crossplane.yaml'), 0],
  ['1,000 runtimes', written('1000.json', listing(1000)), 1],
  ['10,000 runtimes', written('10000.json', listing(10_000)), 1],
  ['Refusing 101 MB', written('large.yaml', 'a'.repeat(101e6)), 2],
  ['Refusing 1,000,000 levels', written('deep.yaml', '- '.repeat(1e6)), 1],
  ['Refusing exploding aliases', written('aliases.yaml', ['a0: &a0 lol', ...aliases].join('\n')), 1],
]) {
  const figures = [milliseconds(status, command, 'check', file), peakMegabytes(command, 'check', file)];
  console.log(`| ${title} | ${figures.map(Math.round).join(' | ')} |`);
}

/** Each label's value is a number, which a safe fix quotes. */
function misquoted(amount) {
  const labels = Array.from({ length: amount }, (_, index) => `\n            label-${index}: ${index} # note`);
  return readFileSync(join(root, 'tests/files/crossplane.yaml'), 'utf8').replace(' {team: shop}', labels.join(''));
}

for (const amount of [4000, 40_000]) {
  const once = () => {
    const [file, start] = [written('fixes.yaml', misquoted(amount)), performance.now()];
    spawnSync(command, ['fix', file], { stdio: 'ignore' });
    const elapsed = performance.now() - start;
    assert.equal(readFileSync(file, 'utf8').split('" # note').length - 1, amount);
    return elapsed;
  };
  console.log(
    `| Making ${amount.toLocaleString('en')} fixes | ${median(Array.from({ length: 7 }, once)).toFixed(0)} | |`,
  );
}
