module "team" {
  source   = "./team"
  for_each = toset(["web", "customer-relationship-management-and-reporting"])

  project_id = var.project_id
  prefix     = each.value
}
