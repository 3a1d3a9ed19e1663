paths:
  - match: pools/*.yaml
    context: limits.yaml
    ignore: [ovh/over-supported, policy/schema]
  - match: agents/**
    form: rancher-agent
    context: {featureEnabled: false}
  - match: clusters/*.json
    plan: aws
  - match: terraform
    varFiles: [values/prod.tfvars]
  - match: examples/**
    skip: true
