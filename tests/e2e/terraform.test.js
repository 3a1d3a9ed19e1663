// What the evaluator's tests expect, and what the form exports, against the real OpenTofu.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { text as readText } from 'node:stream/consumers';
import { test } from 'node:test';
import { button, open } from './support/browser.js';
import { cluster, kyma, pool } from './support/requests.js';
import { outcomesOf, skip, tofuConsole } from './support/tofu.js';

test('the table of expressions is what tofu console gives', { skip }, () => {
  const lines = readFileSync(new URL('../terraform/expressions.jsonl', import.meta.url), 'utf8')
    .trim()
    .split('\n');
  const rows = lines.map((line) => JSON.parse(line));
  const outcomes = outcomesOf(rows.map(({ expression }) => expression));
  assert.deepEqual(
    rows.map(({ expression }, index) => ({ expression, ...outcomes[index] })),
    rows,
  );
});

test("the form's Terraform export evaluates to the request", { skip }, async () => {
  const value = cluster(pool('web', { annotations: { for: '${a} %{b} "c" \\ \n\b ä', 'a.b/c': '' } }));
  const page = await open(kyma({ value }));
  await page.getByLabel('What to copy or download').selectOption('Terraform');
  const [download] = await Promise.all([page.waitForEvent('download'), button(page, 'Download').click()]);
  const text = await readText(await download.createReadStream());
  // Without the provider, the resource's arguments are read as locals.
  const locals = text.slice(text.indexOf('resource "')).replace(/^.*\{/, 'locals {').replace('var.subaccount_id', '1');
  assert.deepEqual(tofuConsole(locals, 'jsondecode(local.parameters)'), value);
});
