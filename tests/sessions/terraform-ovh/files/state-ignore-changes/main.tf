resource "ovh_cloud_project_kube_nodepool" "pool" {
  service_name  = var.project_id
  kube_id       = ovh_cloud_project_kube.main.id
  name          = "apps"
  flavor_name   = "b3-8"
  autoscale     = true
  min_nodes     = 4
  max_nodes     = 12
  desired_nodes = 1

  lifecycle {
    ignore_changes = [desired_nodes]
  }
}
