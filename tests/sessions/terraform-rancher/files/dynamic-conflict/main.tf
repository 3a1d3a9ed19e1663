resource "rancher2_cluster_v2" "this" {
  kubernetes_version = "v1.33.4+rke2r1"
  name               = "factory"

  cluster_agent_deployment_customization {
    scheduling_customization {
      dynamic "priority_class" {
        for_each = var.agent.priority[*]
        content {
          value = priority_class.value
        }
      }

      dynamic "pod_disruption_budget" {
        for_each = var.agent.budget == null ? [] : [var.agent.budget]
        iterator = budget
        content {
          min_available   = budget.value.min_available
          max_unavailable = budget.value.max_unavailable
        }
      }
    }
  }
}
