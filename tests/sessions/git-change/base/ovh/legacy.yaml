apiVersion: kube.cloud.ovh.com/v1alpha1
kind: NodePool
metadata:
  name: legacy
spec:
  flavor: b2-7
