// The nodes and pods of the demo's invented cluster, as `kubectl get -o json` would list them.

const [POOL, ZONE] = ['worker.gardener.cloud/pool', 'topology.kubernetes.io/zone'];
const gpuTaint = { key: 'gpu', value: 'true', effect: 'NoSchedule' };
const POOLS = [
  { pool: 'cpu-worker-0', machine: 'm6i.large', zones: 'abc', allocatable: { cpu: '1920m', memory: '6700Mi' } },
  { pool: 'web', machine: 'm6i.xlarge', zones: 'abc', allocatable: { cpu: '3920m', memory: '14600Mi' } },
  {
    pool: 'batch',
    machine: 'c7i.2xlarge',
    zones: 'aa',
    allocatable: { cpu: '7920m', memory: '14500Mi' },
    labels: { workload: 'batch' },
  },
  {
    pool: 'gpu',
    machine: 'g6.xlarge',
    zones: 'bbb',
    allocatable: { cpu: '3920m', memory: '14200Mi', 'nvidia.com/gpu': '1' },
    taints: [gpuTaint],
  },
];

const nodes = POOLS.flatMap(({ pool, machine, zones, allocatable, labels, taints }) =>
  [...zones].map((zone, index) => ({
    kind: 'Node',
    metadata: {
      name: `${pool}-${index}`,
      labels: { [POOL]: pool, [ZONE]: `eu-central-1${zone}`, 'node.kubernetes.io/instance-type': machine, ...labels },
    },
    spec: { taints },
    status: { allocatable },
  })),
);

/**
 * @param {string} owner Its kind and name. The kind `Pod` means that there is no controller.
 * @param {string} pool @param {number} amount @param {Record<string, string>} requests @param {object} [spec]
 */
function pods(owner, pool, amount, requests, spec) {
  const [kind, name] = owner.split('/');
  const own = nodes.filter(({ metadata }) => metadata.name.startsWith(`${pool}-`));
  return Array.from({ length: amount }, (_, index) => ({
    kind: 'Pod',
    metadata: {
      namespace: 'shop',
      name: `${name}-${index}`,
      labels: { app: name },
      ownerReferences: kind === 'Pod' ? [] : [{ kind, name, controller: true }],
    },
    spec: { nodeName: own[index % own.length].metadata.name, containers: [{ resources: { requests } }], ...spec },
    status: { phase: 'Running', conditions: [{ type: 'Ready', status: 'True' }] },
  }));
}

const small = { cpu: '250m', memory: '512Mi' };

export const liveCluster = {
  items: [
    ...nodes,
    ...pods('ReplicaSet/storefront', 'web', 6, small),
    ...pods('ReplicaSet/thumbnails', 'batch', 11, small),
    ...pods('StatefulSet/queue', 'batch', 3, small),
    ...pods('Job/invoices', 'batch', 2, { cpu: '2', memory: '4Gi' }, { nodeSelector: { workload: 'batch' } }),
    ...pods('Pod/debug', 'batch', 1, {}),
    ...pods('ReplicaSet/recommender', 'gpu', 3, { 'nvidia.com/gpu': '1' }, { tolerations: [gpuTaint] }),
    {
      kind: 'PodDisruptionBudget',
      metadata: { namespace: 'shop', name: 'queue' },
      spec: { selector: { matchLabels: { app: 'queue' } } },
      status: { disruptionsAllowed: 0, currentHealthy: 3, desiredHealthy: 3 },
    },
  ],
};
