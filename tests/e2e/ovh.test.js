// Each rule of desiredNodes.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { field, open, report, sees, submit } from './support/browser.js';
import { nodePool, nodePoolCrd } from './support/requests.js';

const DESIRED = '/spec/desiredNodes';
const create = (spec) => open({ form: 'ovh-nodepool', value: nodePool(spec) });
const update = (context) =>
  open({ form: 'ovh-nodepool', context, current: nodePool({ autoscale: true, desiredNodes: 7 }) });

test('omitted on create: the minimum', async () => {
  const page = await create({ minNodes: 2 });
  assert.equal((await report(page)).resolved.spec.desiredNodes, 2);
  assert.deepEqual(await submit(page), nodePool({ minNodes: 2 }));
});

test('omitted on update: stays at the live size', async () => {
  const page = await update();
  await sees(page, 'stays at 7');
  assert.deepEqual(await submit(page), nodePool({ autoscale: true }));
});

test('omitted on update: raised to a higher minimum', async () => {
  const page = await update();
  await field(page, '/spec/minNodes').fill('9');
  await sees(page, 'from 7 to 9');
  assert.deepEqual(await submit(page), nodePool({ autoscale: true, minNodes: 9 }));
});

test('omitted on update: lowered to a lower maximum, once the loss is confirmed', async () => {
  const page = await update();
  await field(page, '/spec/maxNodes').fill('4');
  await sees(page, 'drops from 7 to 4');
  assert.equal(await submit(page), undefined);
  await page.getByRole('checkbox', { name: 'I accept' }).check();
  assert.deepEqual(await submit(page), nodePool({ autoscale: true, maxNodes: 4 }));
});

test('given outside the bounds: refused', async () => {
  const page = await create();
  for (const size of ['0', '11']) {
    await field(page, DESIRED).fill(size);
    assert.deepEqual(
      [await field(page, DESIRED).getAttribute('aria-invalid'), await submit(page)],
      ['true', undefined],
    );
  }
});

test('blank is not 0', async () => {
  const page = await create({ minNodes: 0 });
  await field(page, DESIRED).fill('0');
  await field(page, '/spec/maxNodes').fill('');
  assert.deepEqual((await submit(page)).spec, { flavor: 'b3-16', minNodes: 0, desiredNodes: 0 });
  await field(page, DESIRED).fill('');
  assert.deepEqual((await submit(page)).spec, { flavor: 'b3-16', minNodes: 0 });
});

test('pinned on an autoscaled pool: a warning whose fix leaves it out', async () => {
  const page = await update();
  await field(page, DESIRED).fill('1');
  await sees(page, 'deletes 6 nodes');
  await page.locator('.warning .fix').click();
  assert.deepEqual(await submit(page), nodePool({ autoscale: true }));
});

test('an old CRD that requires it is named as the cause, with the resolved size as a fix', async () => {
  const page = await update({ crd: nodePoolCrd({ required: ['flavor', 'desiredNodes'] }) });
  await sees(page, 'CRD');
  assert.equal(await submit(page), undefined);
  await page.locator('.error .fix').click();
  assert.equal((await submit(page)).spec.desiredNodes, 7);
});
