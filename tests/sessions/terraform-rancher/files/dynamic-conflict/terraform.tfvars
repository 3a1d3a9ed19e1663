agent = {
  budget = { max_unavailable = "50%" }
}
