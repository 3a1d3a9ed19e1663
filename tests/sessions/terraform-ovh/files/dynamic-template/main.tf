locals {
  common = { "example.com/managed-by" = "terraform" }
  pools = {
    plain = {}
    web   = { labels = { team = "web" } }
    data = {
      labels = {
        team = "data science"
      }
    }
  }
}

resource "ovh_cloud_project_kube_nodepool" "pool" {
  service_name = var.project_id
  kube_id      = ovh_cloud_project_kube.main.id
  for_each     = local.pools
  name         = each.key
  flavor_name  = "b3-8"

  dynamic "template" {
    for_each = can(each.value.labels) ? [each.value.labels] : []
    content {
      metadata {
        annotations = {}
        finalizers  = []
        labels      = merge(local.common, template.value)
      }
      spec {
        unschedulable = false
        taints        = []
      }
    }
  }
}
