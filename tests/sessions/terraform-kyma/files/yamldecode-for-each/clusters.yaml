clusters:
  dev:
    plan: azure_lite
    region: westeurope
  test:
    plan: gcp
    region: eu-central-1
  prod:
    plan: aws
    region: eu-central-1
    max: 60
