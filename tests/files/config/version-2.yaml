paths:
  - match: app
    workspace: default
    cluster: live/dev.json
    environments:
      prod: {varFiles: [envs/prod.tfvars], workspace: prod, cluster: live/prod.json}
      dev: {varFiles: [envs/dev.tfvars]}
