variable "prefix" {
  type = string
}

resource "ovh_cloud_project_kube_nodepool" "size" {
  service_name = var.project_id
  kube_id      = ovh_cloud_project_kube.main.id
  for_each     = { s = "b3-8", extra-large = "b3-64" }

  name        = "${var.prefix}-${each.key}"
  flavor_name = each.value
}
