import Form from '@rjsf/core';
import { customizeValidator } from '@rjsf/validator-ajv8';
import AjvClass from 'ajv-draft-04';
import { createElement } from 'react';
import { createRoot } from 'react-dom/client';

function uiSchemaOf({ properties, items, _controlsOrder: order, _enumDisplayName: names, enum: values }) {
  return {
    ...Object.fromEntries(Object.entries(properties ?? {}).map(([key, member]) => [key, uiSchemaOf(member)])),
    ...(items && { items: uiSchemaOf(items) }),
    ...(order && { 'ui:order': [...order, '*'] }),
    ...(names && { 'ui:enumNames': values.map((value) => names[value] ?? value) }),
  };
}

const { schema, value } = window.given;
createRoot(document.body).render(
  createElement(Form, {
    schema,
    uiSchema: uiSchemaOf(schema),
    initialFormData: value,
    validator: customizeValidator({ AjvClass }),
    liveValidate: 'onChange',
    onChange: ({ errors }) => (window.heard = [errors.length === 0, errors.length]),
    experimental_defaultFormStateBehavior: { emptyObjectFields: 'populateRequiredDefaults' },
  }),
);

const id = `root_additionalWorkerNodePools_${value.additionalWorkerNodePools.length - 1}_autoScalerMax`;
window.probe.watch({
  root: document.body,
  box: () => document.getElementById(id),
  errors: () => document.querySelectorAll('.error-detail li').length,
});
