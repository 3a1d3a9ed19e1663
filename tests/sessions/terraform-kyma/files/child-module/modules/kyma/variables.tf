variable "name" {
  type = string
}

variable "oidc" {
  type    = object({ client_id = string, issuer = string })
  default = null
}

variable "subaccount_id" {
  type = string
}
