import 'cluster-forms/element';
import { createApp, ref } from 'vue/dist/vue.esm-bundler.js';

const app = createApp({
  setup: () => ({ cluster: ref({ name: 'shop', region: 'eu-central-1' }), isSent: ref(false) }),
  template: `
    <cluster-form v-model="cluster" form="kyma" :context="{ plan: 'aws' }" @cluster-form-submit="isSent = true" />
    <button @click="cluster = { ...cluster, name: 'by-host' }">Rename</button>
    <p>{{ cluster.additionalWorkerNodePools?.length ?? 0 }} pools</p>
    <p v-if="isSent">Sent {{ cluster.name }}</p>`,
});
app.config.compilerOptions.isCustomElement = (tag) => tag === 'cluster-form';
app.mount('#app');
