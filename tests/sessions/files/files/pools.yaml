apiVersion: kube.cloud.ovh.com/v1alpha1
kind: NodePool
metadata:
  name: workers
spec:
  flavor: b3-16
  minNodes: 4
  maxNodes: 3 # quota
