import '../../pkg/element.js';
import { PLANS } from '../shell/plans.js';
import { EXAMPLES } from './examples.js';

/** @import { Report } from '../types/index.js' */

/** @param {string} id */
const byId = (id) => /** @type {HTMLSelectElement & HTMLInputElement} */ (document.getElementById(id));
const [form, plan, example, flag] = ['form', 'plan', 'example', 'flag'].map(byId);

/** Rancher's global settings, which the settings form changes and the cluster form starts from. @type {unknown} */
let settings;

/** @param {HTMLSelectElement} select @param {string[]} names */
const offer = (select, names) => select.replaceChildren(...names.map((name) => new Option(name)));

/** @param {Report | undefined} report */
function showRequest(report) {
  const isValid = report?.valid ?? false;
  byId('json').textContent = isValid ? JSON.stringify(report?.submit, null, 2) : '';
  byId('json').hidden = byId('copy').disabled = byId('download').disabled = !isValid;
  say(isValid ? 'This is exactly what a host would send.' : 'The request appears once the form has no errors.');
}

/** @param {string} text */
function say(text) {
  if (byId('status').textContent !== text) byId('status').textContent = text;
}

function open() {
  const { context, ...input } = EXAMPLES[form.value][example.value];
  const isRancher = form.value.startsWith('rancher');
  plan.value = String(context?.plan ?? plan.value);
  byId('plan-choice').hidden = form.value !== 'kyma';
  byId('flag-choice').hidden = !isRancher;
  const facts = isRancher ? { featureEnabled: flag.checked, settings } : { plan: plan.value };
  const element = document.createElement('cluster-form');
  Object.assign(element, { form: form.value, context: { ...facts, ...context }, ...input });
  byId('stage').replaceChildren(element);
  element.ready.then(
    () => showRequest(element.report),
    () => showRequest(undefined),
  );
}

function openFirstExample() {
  offer(example, Object.keys(EXAMPLES[form.value]));
  open();
}

form.onchange = plan.onchange = openFirstExample;
example.onchange = flag.onchange = open;
byId('theme').onchange = () => (document.documentElement.style.colorScheme = byId('theme').value);

byId('stage').addEventListener('cluster-form-change', ({ detail }) => {
  showRequest(detail);
  if (form.value !== 'rancher-settings' || !detail.valid) return;
  const { featureEnabled = flag.checked, ...halves } = /** @type {{ featureEnabled?: boolean }} */ (detail.submit);
  [flag.checked, settings] = [featureEnabled, halves];
});
byId('stage').addEventListener('cluster-form-submit', () => say('Submitted. The demo sends it nowhere.'));

byId('copy').onclick = () =>
  navigator.clipboard.writeText(byId('json').textContent).then(
    () => say('Copied.'),
    () => say('Nothing was copied: the browser refused.'),
  );
byId('download').onclick = () => {
  const href = `data:application/json,${encodeURIComponent(`${byId('json').textContent}\n`)}`;
  Object.assign(document.createElement('a'), { href, download: 'request.json' }).click();
};

offer(plan, PLANS);
openFirstExample();
