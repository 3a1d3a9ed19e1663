import { JsonForms } from '@jsonforms/react';
import { vanillaCells, vanillaRenderers } from '@jsonforms/vanilla-renderers';
import Ajv from 'ajv-draft-04';
import { createElement } from 'react';
import { createRoot } from 'react-dom/client';

function layoutOf({ properties, _controlsOrder: order = [] }) {
  const control = (key) => {
    const { items } = properties[key];
    return {
      type: 'Control',
      scope: `#/properties/${key}`,
      ...(items?.properties && { options: { detail: layoutOf(items) } }),
    };
  };
  const keys = new Set([...order.filter((key) => key in properties), ...Object.keys(properties)]);
  return { type: 'VerticalLayout', elements: [...keys].map(control) };
}

const { schema, value } = window.given;
createRoot(document.body).render(
  createElement(JsonForms, {
    schema,
    uischema: layoutOf(schema),
    data: value,
    ajv: new Ajv({ allErrors: true, verbose: true, strict: false }),
    renderers: vanillaRenderers,
    cells: vanillaCells,
    onChange: ({ errors }) => (window.heard = [errors.length === 0, errors.length]),
  }),
);

window.probe.watch({
  root: document.body,
  box: () => [...document.querySelectorAll('input[id*=autoScalerMax]')].findLast((box) => box.value.startsWith('30')),
  errors: () =>
    [...document.querySelectorAll('.validation_error')].filter((it) => it.textContent.includes('300')).length,
});
