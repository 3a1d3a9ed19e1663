//! Any text is checked, compared, shown and fixed without a panic: as a configuration, an expression, a plan or a state.

#![no_main]

mod memory;

use memory::run_command;

const POOL: &str = "resource \"ovh_cloud_project_kube_nodepool\" \"p\" {\n  flavor_name = \"b3-8\"\n";
const KYMA: &str =
    "resource \"btp_subaccount_environment_instance\" \"k\" {\n  environment_type = \"kyma\"\n  plan_name = \"aws\"\n";

libfuzzer_sys::fuzz_target!(|text: &str| {
    let as_argument = format!("{POOL}  max_nodes = ({text}\n)\n}}\n{KYMA}  parameters = jsonencode({text}\n)\n}}\n");
    run_command("check .", &[("main.tf", &as_argument)]);
    if text.trim_start().starts_with('{') {
        run_command("check plan.json --deny-destructive", &[("plan.json", text)]);
        run_command("check main.tf --current state.json", &[("main.tf", &format!("{POOL}}}\n")), ("state.json", text)]);
    }
    // A module or a template with this name holds the text again, so that they can recurse.
    let files = [("main.tf", text), ("a", text)];
    for line in ["check .", "show .", "fix . --dry-run"] {
        run_command(line, &files);
    }
});
