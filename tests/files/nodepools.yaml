# Owned by the platform team.
apiVersion: kube.cloud.ovh.com/v1alpha1
kind: NodePool
metadata:
  name: workers
spec:
  flavor: "b3-16"
  autoscale: true
  minNodes: 1
  maxNodes: 12 # quota
---
apiVersion: kube.cloud.ovh.com/v1alpha1
kind: NodePool
metadata:
  name: batch
spec:
  flavor: c3-8
  desiredNodes: 0
