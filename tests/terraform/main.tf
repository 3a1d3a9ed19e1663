variable "pools" {
  type    = map(object({ max = optional(number, 3), taints = optional(list(map(string)), []) }))
  default = { web = {}, batch = { max = "5", taints = [{ key = "batch", effect = "NoSchedule" }] } }
}

locals {
  names = { for name, pool in var.pools : name => format("%s-%02d", lower(name), pool.max) }
}

resource "ovh_cloud_project_kube_nodepool" "pool" {
  for_each    = var.pools
  name        = local.names[each.key]
  flavor_name = "b3-8"
  max_nodes   = each.value.max

  dynamic "template" {
    for_each = length(each.value.taints) > 0 ? [1] : []
    content {
      metadata {
        labels      = {}
        annotations = {}
        finalizers  = []
      }
      spec {
        taints        = each.value.taints
        unschedulable = false
      }
    }
  }
}
