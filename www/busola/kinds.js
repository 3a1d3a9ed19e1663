// The kinds of object that the page can edit, and what each one's form needs from the cluster.
import { call, unlessMissing } from './api.js';

/**
 * @typedef {object} Kind
 * @property {string} title
 * @property {string} group The API path of its group and version.
 * @property {string} plural
 * @property {(context: Record<string, unknown>) => Promise<{ context: object, note?: string }>} readFacts
 * @property {boolean} [hasNodes] Its form tells what saving does to the pods.
 * @property {RegExp} holder What a field's name in a refusal has before the part that the form edits.
 */

const RANCHER = '/apis/management.cattle.io/v3';

/** @type {Kind['readFacts']} */
async function rancherFacts({ agent }) {
  const names = ['priority-class', 'pod-disruption-budget'].map((half) => `settings/${agent}-agent-default-${half}`);
  const paths = ['features/cluster-agent-scheduling-customization', ...names];
  try {
    const [feature, ...settings] = await Promise.all(paths.map((path) => unlessMissing(call(`${RANCHER}/${path}`))));
    const featureEnabled = feature?.status?.lockedValue ?? feature?.spec?.value ?? feature?.status?.default ?? false;
    return { context: { featureEnabled, settings: settings.filter(Boolean) } };
  } catch {
    const note = "Rancher's feature flag and defaults could not be read. The form assumes that the feature is on.";
    return { context: { featureEnabled: true }, note };
  }
}

/** @type {Kind['readFacts']} */
async function ovhFacts() {
  const path = '/apis/apiextensions.k8s.io/v1/customresourcedefinitions/nodepools.kube.cloud.ovh.com';
  // Without the CRD, an outdated one shows as the server's refusal instead.
  return { context: { crd: await call(path).catch(() => undefined) } };
}

/** Rancher keeps each cluster in both groups. The rule core tells which of the two objects is only the mirror. */
const rancherClusters = {
  plural: 'clusters',
  readFacts: rancherFacts,
  holder: /^spec\.\w+\.schedulingCustomization\.?/,
};

/** @type {Kind[]} */
export const KINDS = [
  {
    title: 'OVHcloud node pools',
    group: '/apis/kube.cloud.ovh.com/v1alpha1',
    plural: 'nodepools',
    readFacts: ovhFacts,
    hasNodes: true,
    holder: /^/,
  },
  { ...rancherClusters, title: 'Rancher clusters', group: '/apis/provisioning.cattle.io/v1' },
  { ...rancherClusters, title: 'Imported, hosted and local Rancher clusters', group: RANCHER },
];
