# Both check the whole repository: a Terraform module is judged through the folders that call it.
- id: cluster-forms
  name: cluster-forms
  description: Checks Kyma, Rancher and OVHcloud settings. It builds the command on its first run, which needs Rust.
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
