locals {
  pools = {
    jobs = "m6i.xlarge"
    web  = "m6i.large"
  }
}

resource "btp_subaccount_environment_instance" "kyma" {
  subaccount_id    = var.subaccount_id
  environment_type = "kyma"
  service_name     = "kymaruntime"
  name             = "shop"
  plan_name        = "aws"
  parameters = jsonencode({
    name   = "shop"
    region = "eu-central-1"
    additionalWorkerNodePools = [
      for name, machine in local.pools :
      { name = name, machineType = machine, haZones = true, autoScalerMin = 3, autoScalerMax = 9 }
    ]
  })
}
