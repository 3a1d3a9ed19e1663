resource "ovh_cloud_project_kube_nodepool" "web" {
  name        = "web"
  flavor_name = "b3-8"
  max_nodes   = 1e-200
}
