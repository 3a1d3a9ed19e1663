variable "region" {
  type = string
}

data "btp_whoami" "me" {}

locals {
  office = "203.0.113.7"
}

resource "btp_subaccount_environment_instance" "kyma" {
  subaccount_id    = var.subaccount_id
  environment_type = "kyma"
  service_name     = "kymaruntime"
  name             = "vault"
  plan_name        = "aws"
  parameters = jsonencode({
    name           = "vault"
    region         = var.region
    administrators = [data.btp_whoami.me.email]
    accessControlList = {
      allowedCIDRs = ["198.51.100.0/24", local.office]
    }
  })
}
