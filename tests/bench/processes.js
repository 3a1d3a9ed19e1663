// Builds the command, writes its inputs, and measures it as a whole process.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { findProgram, root, run } from '../../scripts/tools.js';
import { median } from './measures.js';

run('cargo', ['build', '--release', '--features', 'cli', '--bin', 'cluster-forms', '--example', 'baselines']);
export const command = join(root, 'target/release/cluster-forms');
export const baselines = join(root, 'target/release/examples/baselines');

// Outside the project, whose .gitignore would apply.
export const folder = mkdtempSync(join(tmpdir(), 'cluster-forms-'));
process.on('exit', () => rmSync(folder, { recursive: true }));

export function written(name, text) {
  mkdirSync(dirname(join(folder, name)), { recursive: true });
  writeFileSync(join(folder, name), text);
  return join(folder, name);
}

export function milliseconds(status, program, ...args) {
  const once = () => {
    const start = performance.now();
    assert.equal(spawnSync(program, args, { stdio: 'ignore', cwd: folder }).status, status, args.join(' '));
    return performance.now() - start;
  };
  return median(Array.from({ length: 7 }, once));
}

/** `NaN` without GNU time. */
export function peakMegabytes(program, ...args) {
  const time = findProgram('time');
  const peak = time && spawnSync(time, ['-f', '%M', program, ...args], { stdio: ['ignore', 'ignore', 'pipe'] });
  return /(\d+)\s*$/.exec(peak?.stderr)?.[1] * 1.024e-3;
}
