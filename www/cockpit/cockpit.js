// A stand-in for the BTP cockpit: it hosts the form in Luigi's container, and talks to the mock broker.

const PLAN = 'aws';
const instanceId = new URLSearchParams(location.search).get('instance') ?? crypto.randomUUID();
const instancePath = `service_instances/${encodeURIComponent(instanceId)}`;

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} method @param {string} path @param {object} [body] */
async function broker(method, path, body) {
  const response = await fetch(`/broker/v2/${path}`, { method, body: body && JSON.stringify(body) });
  return { ok: response.ok, reply: await response.json() };
}

async function storedParameters() {
  const { ok, reply } = await broker('GET', instancePath);
  return ok ? reply.parameters.parameters : undefined;
}

const { reply: catalog } = await broker('GET', 'catalog');
const [service] = catalog.services;
const ids = {
  service_id: service.id,
  plan_id: service.plans.find((/** @type {{ name: string }} */ plan) => plan.name === PLAN).id,
};
const context = { plan: PLAN, catalog, subdomain: 'my-subaccount', internalAccount: false };
let request = { form: 'kyma', context, current: await storedParameters() };

await customElements.whenDefined('luigi-container');
const container = /** @type {HTMLElement & { updateContext(context: object): void }} */ (
  document.createElement('luigi-container')
);
Object.assign(container, { viewurl: '/pkg/luigi.js', webcomponent: true, context: request });
byId('stage').append(container);
byId('status').textContent = request.current ? 'Update the cluster.' : 'Create a cluster. The quota is 100 nodes.';

container.addEventListener('set-dirty-status-request', (event) => {
  const { detail } = /** @type {CustomEvent} */ (event);
  byId('dirty').hidden = !(detail.dirty ?? detail);
});

container.addEventListener('cluster-form-submit', async ({ detail }) => {
  const isUpdate = request.current !== undefined;
  try {
    const { ok, reply } = await broker(isUpdate ? 'PATCH' : 'PUT', instancePath, { ...ids, parameters: detail.submit });
    if (!ok) throw new Error(reply.description);
    request = { ...request, current: await storedParameters() };
    container.updateContext(request);
    history.replaceState(null, '', `?instance=${encodeURIComponent(instanceId)}`);
    byId('status').textContent = isUpdate ? 'The cluster was updated.' : 'The cluster was created.';
  } catch (error) {
    container.updateContext({ ...request, errors: [{ message: /** @type {Error} */ (error).message }] });
    byId('status').textContent = 'Nothing was saved.';
  }
});

export {};
