apiVersion: kube.cloud.ovh.com/v1alpha1
kind: NodePool
metadata:
  annotations:
    kubectl.kubernetes.io/last-applied-configuration: |
      {"apiVersion":"kube.cloud.ovh.com/v1alpha1","kind":"NodePool"}
  creationTimestamp: "2026-03-02T09:14:51Z"
  finalizers:
  - nodepools.kube.cloud.ovh.com
  generation: 9
  name: workers
  resourceVersion: "482113"
  uid: 6b0e1d52-41f7-4a55-9d7e-0c2f6a3b8e10
spec:
  antiAffinity: false
  autoscale: true
  desiredNodes: 7
  flavor: b3-16
  maxNodes: 12
  minNodes: 1
  monthlyBilled: false
status:
  availableNodes: 7
  currentNodes: 7
