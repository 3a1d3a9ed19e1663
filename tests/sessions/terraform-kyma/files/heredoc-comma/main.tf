resource "btp_subaccount_environment_instance" "kyma" {
  subaccount_id    = var.subaccount_id
  environment_type = "kyma"
  service_name     = "kymaruntime"
  name             = "wiki"
  plan_name        = "aws"
  parameters       = <<-EOT
    {
      "name": "wiki",
      "region": "eu-central-1",
    }
  EOT
}
