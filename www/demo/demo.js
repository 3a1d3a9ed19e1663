import '../../pkg/element.js';
import { PLANS } from '../shell/plans.js';
import { EXAMPLES } from './examples.js';

/** @import { Report } from '../types/index.js' */

/** @param {string} id */
const byId = (id) => /** @type {HTMLSelectElement & HTMLInputElement} */ (document.getElementById(id));
const [formName, plan, example, flag, theme] = ['form', 'plan', 'example', 'flag', 'theme'].map(byId);

/** Rancher's global settings, which the settings form saves and the cluster form starts from. @type {unknown} */
let settings;
let form = document.createElement('cluster-form');

/** @param {HTMLSelectElement} select @param {string[]} names */
const offer = (select, names) => select.replaceChildren(...names.map((name) => new Option(name)));

/** @param {string} text */
function say(text) {
  if (byId('status').textContent !== text) byId('status').textContent = text;
}

/** @param {Report | undefined} report */
function showRequest(report) {
  byId('json').textContent = report?.valid ? JSON.stringify(report.submit, null, 2) : '';
  byId('json').hidden = !report?.valid;
  say(report?.valid ? 'This is exactly what a host would send.' : 'The request appears once the form has no errors.');
}

/** A new context keeps the draft. */
function followContext() {
  const facts = formName.value.startsWith('rancher')
    ? { featureEnabled: flag.checked, settings }
    : { plan: plan.value };
  form.context = { ...EXAMPLES[formName.value][example.value].context, ...facts };
  const show = () => showRequest(form.report);
  return form.ready.then(show, show);
}

function openExample() {
  const request = EXAMPLES[formName.value][example.value];
  plan.value = String(request.context?.plan ?? plan.value);
  byId('plan-choice').hidden = formName.value !== 'kyma';
  byId('flag-choice').hidden = !formName.value.startsWith('rancher');
  form = Object.assign(document.createElement('cluster-form'), { form: formName.value, ...request });
  followContext();
  byId('stage').replaceChildren(form);
}

function openFirstExample() {
  offer(example, Object.keys(EXAMPLES[formName.value]));
  openExample();
}

/** @param {Report} report */
async function save({ submit }) {
  let answer = 'Submitted. The demo sends it nowhere.';
  if (formName.value === 'rancher-settings') {
    const { featureEnabled = flag.checked, ...halves } = /** @type {{ featureEnabled?: boolean }} */ (submit);
    [flag.checked, settings] = [featureEnabled, halves];
    await followContext();
    answer = 'Saved. The Rancher agent form now starts from these settings.';
  }
  byId('toast').textContent = answer;
}

formName.onchange = openFirstExample;
example.onchange = openExample;
plan.onchange = flag.onchange = followContext;
theme.onchange = () => (document.documentElement.style.colorScheme = theme.value);
byId('stage').addEventListener('cluster-form-change', ({ detail }) => showRequest(detail));
byId('stage').addEventListener('cluster-form-submit', ({ detail }) => save(detail));
for (const type of ['input', 'pointerdown']) addEventListener(type, () => (byId('toast').textContent = ''));

offer(plan, PLANS);
openFirstExample();
