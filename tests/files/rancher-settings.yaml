apiVersion: v1
kind: List
items:
  - apiVersion: management.cattle.io/v3
    kind: Setting
    metadata:
      name: cluster-agent-default-priority-class
    value: '{"value": 12, "preemptionPolicy": "Never"}'
  - apiVersion: management.cattle.io/v3
    kind: Setting
    metadata:
      name: cluster-agent-default-pod-disruption-budget
    value: |
      {"minAvailable": "0", "maxUnavailable": "1"}
