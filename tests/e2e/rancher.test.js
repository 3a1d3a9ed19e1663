// Each cell of the feature flag's matrix, and the settings.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { button, field, open, report, sees, submit } from './support/browser.js';
import { customization } from './support/requests.js';

const settings = {
  priorityClass: { value: 77, preemptionPolicy: 'Never' },
  podDisruptionBudget: { minAvailable: '1' },
};
const agent = (featureEnabled, current) =>
  open({ form: 'rancher-agent', context: { featureEnabled, settings }, current });

test('flag on, new cluster: prefilled from the global settings', async () => {
  const page = await agent(true);
  assert.equal(await field(page, '/priorityClass/value').inputValue(), '77');
  assert.deepEqual(await submit(page), settings);
});

test('flag on, existing cluster without the block: starts empty and can add it', async () => {
  const page = await agent(true, {});
  assert.deepEqual(await submit(page), {});
  await button(page, 'Add priority class').click();
  assert.deepEqual(await submit(page), { priorityClass: settings.priorityClass });
});

test('flag on, existing cluster with the block: can edit it and re-apply the defaults', async () => {
  const page = await agent(true, customization);
  await field(page, '/priorityClass/value').fill('-5');
  assert.equal((await submit(page)).priorityClass.value, -5);
  await button(page, 'Re-apply the global defaults').click();
  assert.deepEqual(await submit(page), settings);
});

for (const [name, current] of [['new cluster'], ['existing cluster without the block', {}]]) {
  test(`flag off, ${name}: nothing can be added`, async () => {
    const page = await agent(false, current);
    await sees(page, 'must be enabled to add');
    assert.equal(await page.locator('[data-path], button:has-text("Add")').count(), 0);
    assert.deepEqual(await submit(page), {});
  });
}

test('flag off, existing cluster with the block: read-only, and can only be removed', async () => {
  const page = await agent(false, customization);
  await sees(page, 'must be enabled to change');
  const priority = field(page, '/priorityClass/value');
  assert.deepEqual([await priority.inputValue(), await priority.isEditable()], ['1000', false]);
  assert.deepEqual(await submit(page), customization);
  await button(page, 'Remove priority class').click();
  assert.deepEqual(await submit(page), { podDisruptionBudget: customization.podDisruptionBudget });
});

test('a budget with both fields offers a fix for each side, and sends strings', async () => {
  const page = await agent(true);
  await field(page, '/podDisruptionBudget/maxUnavailable').fill('50.5%');
  assert.equal((await report(page)).findings.filter(({ severity }) => severity === 'error').length, 1);
  await field(page, '/podDisruptionBudget/maxUnavailable').fill('50%');
  assert.equal(await page.locator('.fix').count(), 2);
  await button(page, 'Keep maximum unavailable').click();
  assert.equal((await submit(page)).podDisruptionBudget.maxUnavailable, '50%');
});

test('the settings form hands over the Feature and the Settings', async () => {
  const page = await open({ form: 'rancher-settings' });
  await field(page, '/featureEnabled').check();
  await field(page, '/priorityClass/value').fill('5');
  const { feature, settings } = (await report(page)).preview;
  assert.deepEqual([feature.kind, feature.spec.value], ['Feature', true]);
  assert.deepEqual([settings[0].kind, JSON.parse(settings[0].value).value], ['Setting', 5]);
});
