apiVersion: provisioning.cattle.io/v1
kind: Cluster
metadata:
  name: edge
  namespace: fleet-default
spec:
  kubernetesVersion: v1.33.4+rke2r1
  rkeConfig:
    chartValues:
      rke2-calico: {} # keep the defaults
  clusterAgentDeploymentCustomization:
    schedulingCustomization:
      priorityClass:
        value: 12
        preemptionPolicy: Never
      podDisruptionBudget:
        minAvailable: 1 # one stays
