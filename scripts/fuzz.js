// `npm run fuzz [-- SECONDS]`: libFuzzer on the text reader and patcher, on Terraform, and on live objects.
// It needs a C++ compiler, but no nightly Rust.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { hostTarget, root, run, step } from './tools.js';

const COVERAGE = ['level=4', 'inline-8bit-counters', 'pc-table', 'trace-compares'];
const RUSTFLAGS = ['-Cpasses=sancov-module', ...COVERAGE.map((option) => `-Cllvm-args=-sanitizer-coverage-${option}`)];

const [seconds = '60'] = process.argv.slice(2);
const folder = join(root, 'target/fuzz');
/** Each with the folders whose files it starts from. */
const targets = {
  text: ['tests/files'],
  terraform: ['tests/terraform', ...['kyma', 'ovh', 'rancher'].map((name) => `tests/sessions/terraform-${name}/files`)],
  live: ['tests/sessions/pods/files'],
};
Object.keys(targets).forEach((name) => mkdirSync(join(folder, 'corpus', name), { recursive: true }));

const expressions = readFileSync(join(root, 'tests/terraform/expressions.jsonl'), 'utf8').trim().split('\n');
expressions.forEach((row, index) =>
  writeFileSync(join(folder, `corpus/terraform/${index}`), JSON.parse(row).expression),
);

// With a target named, the flags leave the build scripts alone.
const build = ['-p', 'cluster-forms-fuzz', '--profile', 'fuzz', '--target', hostTarget(), '--target-dir', folder];
const options = [`-max_total_time=${seconds}`, '-max_len=4000', '-timeout=60', `-artifact_prefix=${folder}/`];
for (const [name, samples] of Object.entries(targets)) {
  step(`Fuzzing ${name} for ${seconds} seconds. An input that fails is saved in target/fuzz.`);
  run('cargo', ['run', ...build, '--bin', name, '--', ...options, join(folder, 'corpus', name), ...samples], {
    env: { ...process.env, RUSTFLAGS: RUSTFLAGS.join(' ') },
  });
}
