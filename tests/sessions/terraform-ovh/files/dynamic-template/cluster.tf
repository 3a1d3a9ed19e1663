resource "ovh_cloud_project_kube" "main" {
  service_name = var.project_id
  name         = "main"
  region       = "GRA11"
}
