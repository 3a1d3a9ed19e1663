// Prepares a Kyma update from stored parameters. Nodes alone never tell all of a pool, and an update replaces the list.
import { button, create, errorStrip } from '../shell/dom.js';
import { messageOf } from '../shell/modules.js';
import { PLANS } from '../shell/plans.js';
import { readFile } from '../shell/transfer.js';
import { resourcesIn } from './read.js';

const NOT_SENT =
  'Nothing is sent from here: Busola has no SAP BTP token. Copy the request, and send it with the BTP cockpit or the btp command.';
const WHERE_FROM =
  'An update replaces the whole list of pools, so it starts from the stored parameters, never from the nodes above. ' +
  'Paste them from the BTP cockpit, or the output of: btp --format json get accounts/environment-instance ID';

/** @param {string} label @param {HTMLElement} control */
const field = (label, control) => create('label', {}, create('span', { className: 'label' }, `${label}:`), control);

/** @param {string} text */
async function storedCluster(text) {
  const resources = await resourcesIn(text);
  const clusters = resources.filter(({ form, value }) => form === 'kyma' || (!form && !value?.apiVersion));
  if (clusters.length > 1) throw new Error(`The text holds ${clusters.length} clusters. Paste only one.`);
  if (!clusters[0]?.value?.name && clusters[0]?.form !== 'kyma') {
    throw new Error("The text does not hold a cluster's parameters, which always have a name.");
  }
  return clusters[0];
}

/** @param {unknown} parameters */
function requestCard(parameters) {
  const json = JSON.stringify(parameters, null, 2);
  const status = create('p', { role: 'status' });
  const copy = () =>
    navigator.clipboard.writeText(json).then(
      () => (status.textContent = 'Copied.'),
      () => (status.textContent = 'Nothing was copied: the browser refused. Select the text instead.'),
    );
  return create(
    'div',
    { className: 'card pool', role: 'group', ariaLabel: 'Update request', tabIndex: -1 },
    create('p', { className: 'title' }, 'Update request'),
    create('p', { className: 'strip warning' }, NOT_SENT),
    create('pre', { tabIndex: 0 }, json),
    button('Copy the request', copy, 'primary'),
    status,
  );
}

/** @param {import('./live-cluster.js').LiveCluster} live */
export function kymaUpdate(live) {
  const text = create('textarea', { spellcheck: false });
  const file = create('input', { type: 'file' });
  const plan = create('select', {}, new Option('As the text says', ''), ...PLANS.map((name) => new Option(name)));
  const [problem, stage, result] = [create('section', {}), create('section', {}), create('section', {})];

  /** @param {() => Promise<void>} work */
  const reporting = (work) => () =>
    work().then(
      () => problem.replaceChildren(),
      (error) => problem.replaceChildren(errorStrip(messageOf(error))),
    );

  async function load() {
    const { context, value } = await storedCluster(text.value);
    if (!context.plan && !plan.value) throw new Error('The text does not name the plan. Choose it.');
    const form = create('cluster-form', { form: 'kyma', context: { plan: plan.value, ...context }, current: value });
    stage.querySelectorAll('cluster-form').forEach((earlier) => live.forget(earlier));
    stage.replaceChildren(live.feed(form), form);
    result.replaceChildren();
    await form.ready;
    form.focusField('');
  }

  file.onchange = reporting(async () => {
    if (file.files?.[0]) text.value = await readFile(file.files[0]);
  });
  stage.addEventListener('cluster-form-change', () => result.replaceChildren());
  stage.addEventListener('cluster-form-submit', ({ detail }) => {
    const card = requestCard(detail.submit);
    result.replaceChildren(card);
    card.focus();
  });

  const source = create(
    'div',
    { className: 'card pool', hidden: true },
    create('p', { className: 'strip info' }, NOT_SENT),
    create('p', {}, WHERE_FROM),
    field('Stored parameters', text),
    field('Or a file', file),
    field('Plan', plan),
    button('Load the parameters', reporting(load)),
    problem,
  );
  const start = button('Prepare an update', () => {
    start.hidden = true;
    source.hidden = false;
    text.focus();
  });
  return create('section', {}, create('h2', {}, 'Change the Kyma pools'), start, source, stage, result);
}
