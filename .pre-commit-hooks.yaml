# Each checks the whole repository: a Terraform module is judged through the folders that call it.
- id: cluster-forms-npm
  name: cluster-forms
  description: Checks Kyma, Rancher and OVHcloud settings, with the npm package that the repository has installed.
  language: system
  entry: node node_modules/cluster-forms/pkg/command.js check .
  files: \.(tf|tofu|tfvars|tftpl|json|ya?ml)$
  pass_filenames: false
- id: cluster-forms
  name: cluster-forms
  description: The same, with the native command. It builds that on its first run, which needs Rust.
  language: script
  entry: scripts/pre-commit.sh check .
  files: \.(tf|tofu|tfvars|tftpl|json|ya?ml)$
  pass_filenames: false
- id: cluster-forms-installed
  name: cluster-forms
  description: The same, with the cluster-forms command that is on PATH.
  language: system
  entry: cluster-forms check .
  files: \.(tf|tofu|tfvars|tftpl|json|ya?ml)$
  pass_filenames: false
