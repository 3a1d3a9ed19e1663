module "dev" {
  source        = "./modules/kyma"
  subaccount_id = var.subaccount_id
  name          = "dev"
}

module "prod" {
  source        = "./modules/kyma"
  subaccount_id = var.subaccount_id
  name          = "prod"
  oidc = {
    client_id = "kyma-prod"
    issuer    = "http://login.example.com"
  }
}
