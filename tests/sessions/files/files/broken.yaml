apiVersion: kube.cloud.ovh.com/v1alpha1
kind: NodePool
metadata:
  name: batch
spec:
  flavor: [b3-8
