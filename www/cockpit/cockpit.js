// A stand-in for the BTP cockpit: it hosts the form in Luigi's container, and talks to the mock broker.
import { Refusal, broker, storedParameters } from './broker.js';

const PLAN = 'aws';
const STALE =
  'Nothing was sent: someone has changed the cluster since this page read it. Your edits are kept, and now stand ' +
  'against its latest state. Review them, and submit again.';
const instanceId = new URLSearchParams(location.search).get('instance') ?? crypto.randomUUID();
const instancePath = `service_instances/${encodeURIComponent(instanceId)}`;

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
/** @param {string} text */
const say = (text) => void (byId('status').textContent = text);
/** @param {unknown} error */
const messageOf = (error) => /** @type {Error} */ (error).message;

const container = /** @type {HTMLElement & { updateContext(context: object): void }} */ (
  document.createElement('luigi-container')
);
/** @type {{ form: string, context?: object, current?: object }} */
const request = { form: 'kyma' };
let ids = {};

async function open() {
  const [catalog, current] = await Promise.all([broker('GET', 'catalog'), storedParameters(instancePath)]);
  const [service] = catalog.services;
  const plan = service.plans.find((/** @type {{ name: string }} */ { name }) => name === PLAN);
  ids = { service_id: service.id, plan_id: plan.id };
  request.context = { plan: PLAN, catalog, subdomain: 'my-subaccount', internalAccount: false };
  request.current = current;
  await customElements.whenDefined('luigi-container');
  byId('stage').append(
    Object.assign(container, { viewurl: '/pkg/luigi.js', webcomponent: true, context: { ...request } }),
  );
  say(current ? 'Update the cluster.' : 'Create a cluster. The quota is 100 nodes.');
}

/** Returns what went wrong, if anything did. @param {unknown} parameters */
async function save(parameters) {
  const shown = request.current;
  // An update replaces the whole list of pools, so one from a stale page would delete those added since.
  try {
    request.current = await storedParameters(instancePath);
  } catch (error) {
    return `Nothing was sent, since the cluster could not be read first. ${messageOf(error)}`;
  }
  if (JSON.stringify(request.current) !== JSON.stringify(shown)) return STALE;
  try {
    await broker(shown ? 'PATCH' : 'PUT', instancePath, { ...ids, parameters });
  } catch (error) {
    const outcome = error instanceof Refusal ? 'Nothing was saved.' : 'It is not known whether the change was saved.';
    return `${outcome} ${messageOf(error)}`;
  }
  history.replaceState(null, '', `?instance=${encodeURIComponent(instanceId)}`);
  const done = shown ? 'The cluster was updated.' : 'The cluster was created.';
  try {
    request.current = await storedParameters(instancePath);
    say(done);
  } catch (error) {
    say(`${done} Its new state could not be read, so reload the page. ${messageOf(error)}`);
  }
  return undefined;
}

container.addEventListener('set-dirty-status-request', (event) => {
  const { detail } = /** @type {CustomEvent} */ (event);
  byId('dirty').hidden = !(detail.dirty ?? detail);
});

container.addEventListener('cluster-form-submit', async ({ detail }) => {
  say('');
  container.updateContext({ ...request, busy: true });
  const message = await save(detail.submit);
  container.updateContext({ ...request, errors: message ? [{ message }] : [] });
});

open().catch((error) => say(`The page could not be opened. ${messageOf(error)}`));
