apiVersion: kube.cloud.ovh.com/v1alpha1
kind: NodePool
metadata:
  name: workers
spec:
  flavor: b3-16
  maxNodes: 5
