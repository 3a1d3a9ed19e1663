// Our form beside its peers, in one Chromium run. Prints Markdown.
import { readFileSync } from 'node:fs';
import { chromium } from 'playwright-core';
import { builtInSchema } from '../../scripts/mock-broker.js';
import { findChromium } from '../../scripts/tools.js';
import { growth, keyToLayout, load, median, wait } from './measures.js';
import { FORMS, startSite } from './site.js';

const [KEY_ROUNDS, LOADS] = [3, 7];
const [file] = process.argv.slice(2);
const schema = file ? JSON.parse(readFileSync(file, 'utf8')) : builtInSchema('aws', false);
const run = { site: await startSite(schema), browser: await chromium.launch({ executablePath: findChromium() }) };

const line = (...cells) => console.log(`| ${cells.join(' | ')} |`);

function row(title, [ours, ...peers], target) {
  const ratio = ours / Math.min(...peers);
  const figures = [ours, ...peers].map((value) => value.toFixed(value < 100 ? 1 : 0));
  line(title, ...figures, ratio.toFixed(2), target ? `${target}${ratio > target ? ', missed' : ''}` : '');
}

/** The forms take turns, so that a busy moment hits them alike. Returns a reader of each form's median. */
async function sample(rounds, measure) {
  const samples = Object.keys(FORMS).map((form) => ({ form, results: [] }));
  for (let round = 0; round < rounds; round++) {
    for (const { form, results } of samples) results.push(await measure(form));
  }
  return (key) => samples.map(({ results }) => median(results.map((result) => result[key])));
}

console.log(`Chromium ${run.browser.version()}, ${file ?? 'the built-in AWS schema'}\n`);
line('Measure', ...Object.values(FORMS), 'Against the better peer', 'Target');
line('---', ...Array(5).fill('--:'));
const shares = [];
for (const [pools, target] of [
  [1, 0.6],
  [10, 0.4],
  [100, 0.15],
  [500, 0.05],
]) {
  const keys = await sample(KEY_ROUNDS, (form) => keyToLayout(run, form, pools));
  row(`Key to layout, CPU ms, pools: ${pools}`, keys('total'), target);
  const [[ours, ...peers], [browser]] = [keys('total'), keys('browser')];
  shares.push([pools, ...[ours, browser, target * Math.min(...peers)].map((value) => value.toFixed(1))]);
}
for (const [pools, target] of [
  [10, 0.8],
  [100, 0.5],
]) {
  const loads = await sample(LOADS, (form) => load(run, form, pools));
  row(`Load until drawn, CPU ms, pools: ${pools}`, loads('drawnCpu'), target);
  row(`Load until all checks run, CPU ms, pools: ${pools}`, loads('readyCpu'));
  if (pools < 100) continue;
  row('Memory with wasm and DOM, MB, pools: 100', loads('memory'));
  row('Sent before the form is drawn, kB gzip', loads('kilobytes'));
}
for (const [link, isSlow] of [
  ['loopback', false],
  ['1.6 Mbit/s', true],
]) {
  const waits = await sample(3, (form) => wait(run, form, isSlow));
  row(`Wait until drawn, ms, ${link}`, waits('drawn'));
  row(`Wait until all checks run, ms, ${link}`, waits('ready'));
}
const { keys, mounts } = await growth(run);
const change = (pair) => pair.map((megabytes) => megabytes.toFixed(2)).join(' to ');
console.log(
  `\nOur memory goes from ${change(keys)} MB over 10,000 keys, and from ${change(mounts)} MB over 200 mounts.\n`,
);
line('Pools', 'Our key, CPU ms', 'Of that, outside our script', 'The target allows');
line(...Array(4).fill('--:'));
shares.forEach((cells) => line(...cells));

await run.browser.close();
run.site.close();
