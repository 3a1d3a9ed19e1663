locals {
  oidc = var.oidc == null ? {} : {
    oidc = {
      clientID  = var.oidc.client_id
      issuerURL = var.oidc.issuer
    }
  }
}

resource "btp_subaccount_environment_instance" "this" {
  subaccount_id    = var.subaccount_id
  environment_type = "kyma"
  service_name     = "kymaruntime"
  name             = var.name
  plan_name        = "aws"
  parameters       = jsonencode(merge({ name = var.name, region = "eu-central-1" }, local.oidc))
}
