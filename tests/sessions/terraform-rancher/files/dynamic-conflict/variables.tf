variable "agent" {
  type = object({
    priority = optional(number)
    budget = optional(object({
      min_available   = optional(string, "1")
      max_unavailable = optional(string)
    }))
  })
  default = {}
}
