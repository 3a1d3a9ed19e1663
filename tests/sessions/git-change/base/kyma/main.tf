resource "btp_subaccount_environment_instance" "shop" {
  name             = "shop"
  environment_type = "kyma"
  plan_name        = "aws"
  parameters = jsonencode({
    name   = "shop"
    region = "eu-central-1"
    additionalWorkerNodePools = [
      { name = "web", machineType = "m6i.large", haZones = true, autoScalerMin = 3, autoScalerMax = 6 },
      { name = "batch", machineType = "m6i.large", haZones = true, autoScalerMin = 3, autoScalerMax = 6 },
    ]
  })
}
