// The real OpenTofu, in a folder of its own.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { findProgram } from '../../../scripts/tools.js';

export const skip = !findProgram('tofu') && !process.env.REQUIRE_ALL && 'not installed: tofu';

/** What `tofu console` makes of an expression beside this configuration, by way of JSON. */
export function tofuConsole(configuration, expression) {
  const cwd = mkdtempSync(join(tmpdir(), 'cluster-forms-'));
  try {
    writeFileSync(join(cwd, 'main.tf'), configuration);
    const input = `base64encode(jsonencode(${expression}))`;
    return JSON.parse(Buffer.from(JSON.parse(execFileSync('tofu', ['console'], { cwd, input })), 'base64'));
  } finally {
    rmSync(cwd, { recursive: true });
  }
}

/** Each is `{ value }`, or `{}` where the expression fails. */
export function outcomesOf(expressions) {
  const locals = expressions.map((expression, index) => `  e${index} = try({ value = (${expression}) }, {})\n`);
  return tofuConsole(`locals {\n${locals.join('')}}\n`, `[${expressions.map((_, index) => `local.e${index}`)}]`);
}
