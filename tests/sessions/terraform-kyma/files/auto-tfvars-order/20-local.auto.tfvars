# Closer to the customers.
region = "west-europe"
