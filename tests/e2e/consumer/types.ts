import { check, createChecker, type Report } from 'cluster-forms';
import 'cluster-forms/element';
import LuigiForm from 'cluster-forms/luigi';
import 'cluster-forms/node-pools';

const report: Report = createChecker({ form: 'kyma' }).check({ text: '' });
const form = document.createElement('cluster-form');
form.addEventListener('cluster-form-submit', ({ detail }) => form.showErrors(detail.findings));
form.focusField(report.findings[0].path);
form.readOnly = form.hideActions = form.busy = !form.reportValidity();
form.requestSubmit();
document.createElement('cluster-node-pools').nodes = [];
customElements.define('my-form', LuigiForm);
// @ts-expect-error There is no such form.
check({ form: 'gke' });
