import '../../../pkg/element.js';

const { schema, value } = window.given;
const mount = () => {
  const form = Object.assign(document.createElement('cluster-form'), {
    form: 'kyma',
    context: { plan: 'aws', schema },
    value,
  });
  document.body.replaceChildren(form);
  return form;
};
const form = mount();
const path = `/additionalWorkerNodePools/${value.additionalWorkerNodePools.length - 1}/autoScalerMax`;

window.probe.watch({
  root: form.shadowRoot,
  ready: () => form.ready,
  reveal: () => form.focusField(path),
  box: () => form.shadowRoot.querySelector(`[data-path="${path}"]`),
  errors: () => form.shadowRoot.querySelectorAll('[aria-invalid]').length,
  mount,
});
