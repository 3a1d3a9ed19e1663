// A clumsy user and a slow host lose nothing.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { button, field, focused, mount, open, sees, submit, visit } from './support/browser.js';
import { POOLS, cluster, kyma, pool } from './support/requests.js';

const poolNames = (page) => page.evaluate(() => window.form.value.additionalWorkerNodePools.map(({ name }) => name));

test('a double click on Remove, Add or Submit is one action', async () => {
  const page = await open(kyma({ value: cluster(pool('a'), pool('b'), pool('c')) }));
  await button(page, 'Remove pool a').dblclick();
  assert.deepEqual(await poolNames(page), ['b', 'c']);
  await button(page, 'Add pool').dblclick();
  assert.deepEqual(await poolNames(page), ['b', 'c', 'pool-1']);
  await button(page, 'Create').dblclick();
  assert.equal(await page.evaluate(() => window.sent.length), 1);
});

test('a stray paste changes nothing, and a Latin-1 file is refused with the cause', async () => {
  const page = await open(kyma({ value: cluster() }));
  await button(page, 'Add pool').evaluate((target) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData('text/plain', 'team: shop');
    target.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true, composed: true }));
  });
  await sees(page, 'no document for this form');
  await page.evaluate(() => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File(['region: a\nname: m', new Uint8Array([0xfc]), 'nchen'], 'a.yaml'));
    window.form.dispatchEvent(new DragEvent('drop', { dataTransfer }));
  });
  await sees(page, 'line 2 is not UTF-8');
  assert.deepEqual(await submit(page), cluster());
});

for (const member of ['value', 'text']) {
  test(`a host that echoes ${member} 150 ms late drops no key, and can still go back`, async () => {
    const page = await open(kyma({ value: cluster() }));
    await page.evaluate((member) => {
      Object.assign(window, { copies: [], echoed: 0 });
      window.form.addEventListener('cluster-form-change', () => {
        const copy = window.form[member];
        window.copies.push(copy);
        setTimeout(() => ((window.form[member] = copy), window.echoed++), 150);
      });
    }, member);
    await field(page, '/name').press('End');
    await page.keyboard.type('-of-the-team', { delay: 40 });
    await page.waitForFunction(() => window.echoed === window.copies.length);
    assert.equal(await field(page, '/name').inputValue(), 'shop-of-the-team');
    await page.evaluate((member) => void (window.form[member] = window.copies[2]), member);
    assert.equal(await field(page, '/name').inputValue(), 'shop-of');
  });
}

test('a text that is set while the engine loads is read once it has loaded', async () => {
  const page = await visit('/blank');
  const held = new Promise((resolve) => page.route('**/engine_bg.wasm', resolve));
  await mount(page, kyma());
  await field(page, '/name').waitFor();
  await page.evaluate(() => void (window.form.text = 'name: late\nregion: eu-central-1\n'));
  await (await held).continue();
  await page.evaluate(() => window.form.ready);
  assert.deepEqual(await submit(page), { name: 'late', region: 'eu-central-1' });
});

test('an annotation of two lines keeps its line break', async () => {
  const page = await open(kyma({ value: cluster(pool('web', { annotations: { note: 'one\ntwo' } })) }));
  await field(page, `${POOLS}/0/annotations/note`).press('Control+End');
  await page.keyboard.type('!');
  assert.deepEqual(await submit(page), cluster(pool('web', { annotations: { note: 'one\ntwo!' } })));
});

async function leaveAmongOthers(page, changes) {
  await page.evaluate(() => (window.first = window.form).remove());
  for (let round = 0; round < 5; round++) {
    await mount(page, kyma());
    await page.evaluate(() => window.form.ready.then(() => window.form.remove()));
  }
  await page.evaluate((changes) => document.body.append((window.form = Object.assign(window.first, changes))), changes);
}

test('a form that was detached among many is as if it had never left', async () => {
  const page = await open(kyma({ current: cluster(pool('web')) }));
  await field(page, `${POOLS}/0/autoScalerMax`).fill('25');
  await leaveAmongOthers(page, { current: cluster(pool('web'), pool('theirs')) });
  assert.deepEqual((await submit(page)).additionalWorkerNodePools, [
    pool('web', { autoScalerMax: 25 }),
    pool('theirs'),
  ]);

  const manifest = (name) =>
    `{apiVersion: kube.cloud.ovh.com/v1alpha1, kind: NodePool, metadata: {name: ${name}}, spec: {flavor: b3-8}}`;
  const other = await open({ form: 'ovh-nodepool', text: `${manifest('a')}\n---\n${manifest('b')}\n` });
  await other.getByLabel('Resource in the text').selectOption('1');
  await leaveAmongOthers(other, {});
  assert.equal((await submit(other)).metadata.name, 'b');
});

test('a click right after a new context is judged by that context', async () => {
  const page = await open(kyma({ value: cluster() }));
  const sent = await page.evaluate(() => {
    window.form.context = { plan: 'gcp' };
    window.form.shadowRoot.querySelector('[data-action=submit]').click();
    window.form.requestSubmit();
    window.form.context = { plan: 'aws' };
    window.form.requestSubmit();
    return window.sent;
  });
  assert.deepEqual(sent, [cluster()]);
});

test('"Copied." appears only once the clipboard has taken the text', async () => {
  const page = await open(kyma({ value: cluster() }));
  await page.evaluate(() => {
    navigator.clipboard.writeText = () => new Promise((resolve, reject) => Object.assign(window, { resolve, reject }));
  });
  await button(page, 'Copy').click();
  assert.equal(await page.getByText('Copied.').count(), 0);
  await page.evaluate(() => window.reject(new Error('denied')));
  await sees(page, 'Nothing was copied');
  await button(page, 'Copy').click();
  await page.evaluate(() => window.resolve());
  await page.locator('.footer', { hasText: 'Copied.' }).waitFor();
});

test('a refusal takes no focus from a box, and Tab takes the highlighted machine', async () => {
  const page = await open(kyma({ value: cluster() }));
  await field(page, '/machineType').fill('m6i.2x');
  await page.evaluate(() => window.form.showErrors([{ message: 'Over quota' }]));
  await page.keyboard.press('ArrowDown');
  await page.keyboard.press('Tab');
  assert.equal(await field(page, '/machineType').inputValue(), 'm6i.2xlarge');
  assert.notEqual(await focused(page), '/machineType');
});

test('input fires once for each change of the draft, and for nothing else', async () => {
  const page = await open(kyma({ current: cluster(pool('web')) }));
  await page.evaluate(() => {
    window.inputs = 0;
    document.addEventListener('input', () => window.inputs++);
  });
  await field(page, '/autoScalerMax').fill('30');
  await button(page, 'Remove pool web').click();
  await page.locator('[data-action=confirm]').check();
  await page.getByLabel('What to copy or download').selectOption('Request');
  await button(page, 'Undo').click();
  assert.equal(await page.evaluate(() => window.inputs), 3);
});
