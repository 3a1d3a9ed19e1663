variable "region" {
  type    = string
  default = "eastus"
}

resource "btp_subaccount_environment_instance" "kyma" {
  subaccount_id    = var.subaccount_id
  environment_type = "kyma"
  service_name     = "kymaruntime"
  name             = "crm"
  plan_name        = "azure"
  parameters = jsonencode({
    name   = "crm"
    region = var.region
  })
}
