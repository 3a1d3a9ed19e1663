// `npm run fuzz [-- SECONDS]`: libFuzzer on the text reader and patcher. It needs a C++ compiler, but no nightly Rust.
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { hostTarget, root, run, step } from './tools.js';

const COVERAGE = ['level=4', 'inline-8bit-counters', 'pc-table', 'trace-compares'];
const RUSTFLAGS = ['-Cpasses=sancov-module', ...COVERAGE.map((option) => `-Cllvm-args=-sanitizer-coverage-${option}`)];

const [seconds = '60'] = process.argv.slice(2);
const folder = join(root, 'target/fuzz');
const corpus = join(folder, 'corpus');
mkdirSync(corpus, { recursive: true });

step(`Fuzzing for ${seconds} seconds. An input that fails is saved in target/fuzz.`);
// With a target named, the flags leave the build scripts alone.
const build = ['-p', 'cluster-forms-fuzz', '--profile', 'fuzz', '--target', hostTarget(), '--target-dir', folder];
const options = [`-max_total_time=${seconds}`, '-max_len=2000', '-timeout=10', `-artifact_prefix=${folder}/`];
run('cargo', ['run', ...build, '--', ...options, corpus, 'tests/files'], {
  env: { ...process.env, RUSTFLAGS: RUSTFLAGS.join(' ') },
});
