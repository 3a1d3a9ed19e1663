import 'cluster-forms/element';
import { StrictMode, createElement, useState } from 'react';
import { createRoot } from 'react-dom/client';

function App() {
  const [value, setValue] = useState({ name: 'shop', region: 'eu-central-1' });
  const [sent, setSent] = useState();
  const form = createElement('cluster-form', {
    form: 'kyma',
    context: { plan: 'aws' },
    value,
    'oncluster-form-change': (event) => setValue(event.target.value),
    'oncluster-form-submit': (event) => setSent(event.detail.submit),
  });
  return createElement(StrictMode, {}, form, sent && `Sent ${sent.name}`);
}

createRoot(document.getElementById('app')).render(createElement(App));
