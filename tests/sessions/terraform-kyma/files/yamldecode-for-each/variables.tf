variable "subaccount_id" {
  type = string
}
