//! A Terraform configuration against a state, a plan or an earlier revision.

use serde_json::{Value, json};

use super::{Folder, NONE, kyma, node_pool};

const POOL: &str = "ovh_cloud_project_kube_nodepool";

fn losses(before: &str, after: &str) -> Vec<String> {
    let folder = Folder::of(&[("main.tf", before)]).committed();
    folder.write("main.tf", after);
    folder.losses("check . --base HEAD").iter().map(|loss| loss.replace(&format!("{POOL}."), "")).collect()
}

#[test]
fn a_new_address_deletes_the_resource_unless_a_block_says_that_it_moved_or_stays() {
    let (old, new) = (node_pool("old", ""), node_pool("new", ""));
    assert_eq!(losses(&old, &new), ["resource-deleted old"]);
    assert_eq!(losses(&old, "# Nothing left.\n"), ["resource-deleted old"]);
    assert_eq!(losses(&old, &format!("{new}moved {{\n  from = {POOL}.old\n  to = {POOL}.new\n}}\n")), NONE);
    assert_eq!(
        losses(&old, &format!("{new}removed {{\n  from = {POOL}.old\n  lifecycle {{ destroy = false }}\n}}\n")),
        NONE
    );
    assert_eq!(losses(&old, &node_pool("old", "count = 2")), NONE);
    assert_eq!(losses(&node_pool("old", "count = 2"), &old), ["resource-deleted old[1]"]);
    assert_eq!(losses(&node_pool("old", "count = 2"), &node_pool("old", "count = var.n")), ["unverified old"]);
}

#[test]
fn only_a_known_change_of_a_replacing_argument_replaces() {
    let with = |arguments| node_pool("p", arguments);
    assert_eq!(losses(&with("name = \"a\""), &with("name = \"b\"")), ["resource-replaced p"]);
    assert_eq!(losses(&with(""), &with("monthly_billed = true")), ["resource-replaced p"]);
    assert_eq!(losses(&with(""), &with("anti_affinity = false")), NONE);
    assert_eq!(losses(&with("name = \"a\""), &with("name = \"b\"\nlifecycle { ignore_changes = all }")), NONE);
}

#[test]
fn a_resource_is_deleted_also_where_its_keys_were_unknown_or_it_is_disabled() {
    let unknown = node_pool("p", "count = var.n");
    assert_eq!(losses(&unknown, "# Nothing left.\n"), ["resource-deleted p"]);
    assert_eq!(losses(&unknown, &node_pool("p", "count = 0")), ["resource-deleted p"]);
    let enabled = |flag| node_pool("p", &format!("lifecycle {{ enabled = {flag} }}"));
    assert_eq!(losses(&enabled(true), &enabled(false)), ["resource-deleted p"]);
    let forgotten = format!("removed {{\n  from = {POOL}.p\n  lifecycle {{ destroy = false }}\n}}\n");
    assert_eq!(losses(&node_pool("p", ""), &forgotten), NONE);
}

#[test]
fn a_module_instance_that_goes_takes_its_unknown_instances_along() {
    let call = |keys| format!("module \"m\" {{\n  source = \"./m\"\n  for_each = toset({keys})\n}}\n");
    let folder =
        Folder::of(&[("main.tf", &call(r#"["a", "b"]"#)), ("m/main.tf", &node_pool("p", "count = data.a.b.c"))])
            .committed();
    folder.write("main.tf", &call(r#"["a"]"#));
    assert_eq!(folder.losses("check . --base HEAD"), [format!("resource-deleted module.m[\"b\"].{POOL}.p")]);
}

#[test]
fn a_change_that_cannot_be_told_fails_deny_warnings_too() {
    let folder = Folder::of(&[("main.tf", &node_pool("p", "kube_id = kube.a.id"))]).committed();
    assert_eq!(folder.run("check . --base HEAD --deny-warnings").status, 0);
    folder.write("main.tf", &node_pool("p", "kube_id = kube.b.id"));
    assert_eq!(folder.run("check . --base HEAD --deny-warnings").status, 1);
}

#[test]
fn the_fix_for_a_changed_region_is_the_stored_one() {
    let in_region = |region| kyma("\"aws\"", &format!("jsonencode({{ name = \"a\", region = \"{region}\" }})"));
    let folder = Folder::of(&[("main.tf", &in_region("eu-central-1"))]).committed();
    folder.write("main.tf", &in_region("eu-west-2"));
    let reports = folder.run("check . --base HEAD --format json").json();
    assert_eq!(reports[0]["findings"][0]["fixes"][0]["patch"][0]["value"], "eu-central-1");
}

#[test]
fn a_tofu_file_stands_in_for_its_tf_twin() {
    let folder = Folder::of(&[("main.tf", &node_pool("p", "name = \"a\""))]).committed();
    folder.write("main.tofu", &node_pool("p", "name = \"b\""));
    assert_eq!(folder.losses("check . --base HEAD"), [format!("resource-replaced {POOL}.p")]);
}

#[test]
fn a_new_folder_of_other_resources_is_no_move() {
    let root = "resource \"ovh_cloud_project_kube\" \"c\" {}\n".to_owned()
        + &node_pool("p", "kube_id = ovh_cloud_project_kube.c.id");
    let after = [("old/main.tf", ""), ("new/main.tf", "resource \"x\" \"a\" {}\n")];
    assert_eq!(Folder::losses_of(&[("old/main.tf", &root)], &after), ["resource-deleted p"]);
}

#[test]
fn a_folder_with_another_state_is_no_move() {
    let root = |key| format!("terraform {{\n  backend \"s3\" {{ key = \"{key}\" }}\n}}\n{}", node_pool("p", ""));
    let folder = Folder::of(&[("prod/main.tf", &root("prod"))]).committed();
    folder.git("mv prod staging");
    assert_eq!(folder.losses("check . --base HEAD"), NONE);
    folder.write("staging/main.tf", &root("staging"));
    assert_eq!(folder.losses("check . --base HEAD"), [format!("resource-deleted {POOL}.p")]);
}

#[test]
fn an_earlier_configuration_does_not_tell_the_size_of_an_autoscaled_pool() {
    let sized = |max: u32| {
        node_pool(
            "p",
            &format!(
                "autoscale = true\ndesired_nodes = 1\nmax_nodes = {max}\nlifecycle {{ ignore_changes = [desired_nodes] }}"
            ),
        )
    };
    assert_eq!(losses(&sized(10), &sized(4)), ["pool-resized p"]);
    assert_eq!(losses(&sized(10), &sized(12)), NONE);
    let pinned = node_pool("p", "autoscale = true\ndesired_nodes = 1");
    assert_eq!(losses(&pinned, &format!("# A comment.\n{pinned}")), NONE);
}

#[test]
fn a_pool_that_goes_is_seen_beside_unknowns_and_an_unknown_list_may_delete_any() {
    let with = |pools: &str| {
        kyma(
            "\"aws\"",
            &format!(
                "jsonencode({{ name = data.a.b.c, region = \"eu-central-1\", additionalWorkerNodePools = {pools} }})"
            ),
        )
    };
    let pools = |names: &str| {
        with(&format!(
            "[for name in {names} : {{ name = name, machineType = \"m6i.large\", haZones = true, autoScalerMin = 3, autoScalerMax = var.max }}]"
        ))
    };
    assert_eq!(
        losses(&pools("[\"a\", \"b\"]"), &pools("[\"b\"]")),
        ["pool-deleted btp_subaccount_environment_instance.k"]
    );
    assert_eq!(losses(&pools("[\"a\"]"), &with("var.pools")), ["unverified btp_subaccount_environment_instance.k"]);
}

#[test]
fn variables_and_modules_are_read_from_the_revision_too_and_a_moved_folder_changes_nothing() {
    let call = "module \"m\" {\n  source = \"../../modules/pool\"\n  max = var.max\n}\n";
    let folder = Folder::of(&[
        ("envs/prod/main.tf", call),
        ("envs/prod/terraform.tfvars", "max = 10\n"),
        ("envs/dev/main.tf", call),
        ("envs/dev/terraform.tfvars", "max = 5\n"),
        ("modules/pool/main.tf", &node_pool("p", "max_nodes = var.max")),
    ])
    .committed();
    folder.git("mv envs/prod envs/live");
    assert_eq!(folder.losses("check . --base HEAD"), NONE);
    folder.write("envs/live/terraform.tfvars", "max = 7\n");
    assert_eq!(folder.losses("check . --base HEAD"), [format!("pool-resized module.m.{POOL}.p")]);
    assert_eq!(folder.losses("check envs/dev --base HEAD"), NONE);
    folder.git("rm -qrf envs/live");
    assert_eq!(folder.losses("check . --base HEAD"), [format!("resource-deleted module.m.{POOL}.p")]);
    folder.write("modules/pool/main.tf", "");
    assert_eq!(folder.losses("check . --base HEAD").len(), 2);
}

fn stored(name: &str) -> Value {
    let values = json!({ "name": name, "flavor_name": "b3-8", "desired_nodes": 7, "min_nodes": 0, "max_nodes": 10, "template": [] });
    json!({ "address": format!("{POOL}.{name}"), "mode": "managed", "type": POOL, "values": values })
}

#[test]
fn a_state_gives_the_live_size_and_what_only_it_has_is_a_note_until_pruned() {
    let state =
        json!({ "format_version": "1.0", "values": { "root_module": { "resources": [stored("a"), stored("b")] } } });
    let folder = Folder::of(&[("state.json", &state.to_string()), ("main.tf", &node_pool("a", "max_nodes = 7"))]);
    assert_eq!(folder.losses("check . --current state.json"), NONE);
    assert!(folder.run("check . --current state.json").out.contains(&format!("Only in --current: {POOL}.b")));
    assert_eq!(folder.losses("check . --current state.json --prune"), [format!("resource-deleted {POOL}.b")]);
    folder.write("main.tf", &node_pool("a", "max_nodes = 6"));
    assert_eq!(folder.losses("check . --current state.json"), [format!("pool-resized {POOL}.a")]);
}

#[test]
fn a_plan_is_judged_by_its_actions() {
    let before = stored("a")["values"].clone();
    let mut capped = before.clone();
    capped["max_nodes"] = 4.into();
    for (actions, after, loss) in [
        (json!(["no-op"]), &before, None),
        (json!(["update"]), &capped, Some("pool-resized")),
        (json!(["create", "delete"]), &before, Some("resource-replaced")),
        (json!(["delete"]), &Value::Null, Some("resource-deleted")),
    ] {
        let mut resource = stored("a");
        resource["change"] = json!({ "actions": actions, "before": before, "after": after });
        let plan = json!({ "format_version": "1.2", "resource_changes": [resource] }).to_string();
        let losses = Folder::of(&[("plan.json", &plan)]).losses("check plan.json");
        assert_eq!(losses, Vec::from_iter(loss.map(|kind| format!("{kind} {POOL}.a"))));
    }
}
