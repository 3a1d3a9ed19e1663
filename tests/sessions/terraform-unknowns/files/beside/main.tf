variable "least" {}

resource "ovh_cloud_project_kube_nodepool" "db" {
  name        = "db"
  flavor_name = "b3-8"

  anti_affinity = true
  min_nodes     = var.least
  max_nodes     = 9
}
