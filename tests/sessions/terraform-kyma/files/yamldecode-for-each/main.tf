locals {
  clusters = yamldecode(file("clusters.yaml")).clusters
}

resource "btp_subaccount_environment_instance" "cluster" {
  subaccount_id    = var.subaccount_id
  environment_type = "kyma"
  service_name     = "kymaruntime"
  for_each         = local.clusters

  name      = each.key
  plan_name = each.value.plan
  parameters = jsonencode({
    name          = each.key
    region        = each.value.region
    autoScalerMax = try(each.value.max, 10)
  })
}
