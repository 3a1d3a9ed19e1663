resource "ovh_cloud_project_kube_nodepool" "web" {
  name        = "web"
  count       = 1e12
  flavor_name = "b3-8"
}
