resource "rancher2_setting" "budget" {
  name  = "cluster-agent-default-pod-disruption-budget"
  value = "{\"minAvailable\": \"1\"}"
}
