// The page that `npm start` serves, and the cockpit example beside it.
import assert from 'node:assert/strict';
import { text as readText } from 'node:stream/consumers';
import { test } from 'node:test';
import { button, field, save, sees, server, visit } from './support/browser.js';
import { POOLS } from './support/requests.js';

test('the demo shows the exact request, and asks no other origin for anything', async () => {
  const page = await visit('/');
  await field(page, '/region').selectOption('eu-central-1');
  await button(page, 'Add pool').click();
  await field(page, `${POOLS}/0/machineType`).fill('c7i 32gb');
  await page.getByRole('option', { name: 'c7i.4xlarge' }).click();
  await sees(page, 'exactly what a host would send');
  const [download] = await Promise.all([page.waitForEvent('download'), page.locator('#download').click()]);
  assert.deepEqual(JSON.parse(await readText(await download.createReadStream())).additionalWorkerNodePools, [
    { name: 'pool-1', machineType: 'c7i.4xlarge', haZones: true, autoScalerMin: 3, autoScalerMax: 20 },
  ]);
  const origins = await page.evaluate(() =>
    performance.getEntriesByType('resource').map((it) => new URL(it.name).origin),
  );
  assert.deepEqual([...new Set(origins)], [server.url]);
});

test("Rancher's flag and settings drive the cluster form", async () => {
  const page = await visit('/');
  await page.locator('#form').selectOption('rancher-agent');
  await sees(page, 'must be enabled');
  await page.locator('#form').selectOption('rancher-settings');
  await field(page, '/featureEnabled').check();
  await field(page, '/priorityClass/value').fill('42');
  await page.locator('#json', { hasText: '42' }).waitFor();
  await page.locator('#form').selectOption('rancher-agent');
  assert.equal(await field(page, '/priorityClass/value').inputValue(), '42');
});

test('in Luigi: create, a refusal, load the stored instance, update', async () => {
  const page = await visit('/www/cockpit/?instance=one');
  await field(page, '/region').selectOption('eu-central-1');
  await page.locator('#dirty').waitFor();
  await button(page, 'Add pool').click();
  await field(page, `${POOLS}/0/autoScalerMax`).fill('200');
  await save(page);
  await sees(page, "220 nodes exceed the account's quota");
  await field(page, `${POOLS}/0/autoScalerMax`).fill('30');
  await save(page);
  await sees(page, 'The cluster was created.');
  await sees(page, 'nothing to send');
  await page.locator('#dirty').waitFor({ state: 'hidden' });

  await page.reload();
  assert.equal(await field(page, `${POOLS}/0/autoScalerMax`).inputValue(), '30');
  await field(page, '/autoScalerMax').fill('25');
  const [request] = await Promise.all([page.waitForRequest((it) => it.method() === 'PATCH'), save(page)]);
  assert.deepEqual(request.postDataJSON().parameters, { autoScalerMax: 25 });
  await sees(page, 'The cluster was updated.');
});

test('in Luigi: a host that forbids wasm gets a readable message', async () => {
  const page = await visit('/blank');
  await page.route('**/cockpit/', async (route) => {
    const headers = { 'content-type': 'text/html', 'content-security-policy': "script-src 'self'" };
    await route.fulfill({ response: await route.fetch(), headers });
  });
  await page.goto('/www/cockpit/');
  await sees(page, "needs 'wasm-unsafe-eval'");
});
