//! Environments, their live objects, accepting a change, and what used to be passed over in silence.

use serde_json::json;

use super::{Folder, NONE, manifest, node_pool};
use crate::support::sample;

fn nodes(amount: usize) -> String {
    let node =
        |index| json!({ "kind": "Node", "metadata": { "name": format!("n{index}"), "labels": { "nodepool": "web" } } });
    json!({ "kind": "List", "items": (0..amount).map(node).collect::<Vec<_>>() }).to_string()
}

fn two_environments() -> Folder {
    Folder::of(&[
        (".cluster-forms.yaml", &sample("config/version-2.yaml")),
        (
            "app/main.tf",
            &node_pool("p", "name = \"web\"\n  max_nodes = terraform.workspace == \"prod\" ? var.max * 2 : var.max"),
        ),
        ("envs/prod.tfvars", "max = 10"),
        ("envs/dev.tfvars", "max = 10"),
        ("live/prod.json", &nodes(9)),
        ("live/dev.json", &nodes(2)),
    ])
    .committed()
}

fn stopped(folder: &Folder, options: &str) -> Vec<String> {
    let reports = folder.run(&format!("check . --base HEAD --format json{options}")).json();
    let is_stopped = |it: &&serde_json::Value| {
        it["accepted"] != true && it["effects"].as_array().unwrap().iter().any(|it| it["destructive"] == true)
    };
    reports
        .as_array()
        .unwrap()
        .iter()
        .filter(is_stopped)
        .map(|it| it["environment"].as_str().unwrap().to_owned())
        .collect()
}

#[test]
fn each_environment_has_its_own_variables_workspace_and_live_objects() {
    let folder = two_environments();
    ["prod", "dev"].iter().for_each(|name| folder.write(&format!("envs/{name}.tfvars"), "max = 5"));
    assert_eq!(stopped(&folder, ""), NONE);
    ["prod", "dev"].iter().for_each(|name| folder.write(&format!("envs/{name}.tfvars"), "max = 4"));
    assert_eq!(stopped(&folder, ""), ["prod"]);
    assert_eq!(stopped(&folder, " --cluster live/dev.json"), ["prod", "dev"]);
    assert!(folder.run("check . --base HEAD --cluster live/dev.json").out.contains("another cluster in this run"));
    assert_eq!(stopped(&folder, " --cluster live/dev.json --accept dev:ovh_cloud_project_kube_nodepool.p"), ["prod"]);
}

#[test]
fn an_environment_may_be_renamed_but_not_dropped() {
    let (folder, config) = (two_environments(), sample("config/version-2.yaml"));
    folder.write(".cluster-forms.yaml", &config.replace("prod:", "production:"));
    assert_eq!(folder.losses("check . --base HEAD"), NONE);
    folder.write(
        ".cluster-forms.yaml",
        &config.lines().filter(|line| !line.contains("prod")).collect::<Vec<_>>().join("\n"),
    );
    assert_eq!(folder.losses("check . --base HEAD"), ["unverified app"]);
}

#[test]
fn a_trailer_accepts_one_resource_and_only_after_the_merge_base() {
    let folder = Folder::of(&[("a.yaml", &manifest("a", 5)), ("b.yaml", &manifest("b", 5))]).committed();
    ["rm -q a.yaml", "commit -qm Drop --trailer Accept-Destructive:a --trailer Accept-Destructive:b"]
        .iter()
        .for_each(|line| folder.git(line));
    let run = folder.run("check . --base HEAD~ --deny-destructive");
    assert!(
        run.status == 0 && run.out.contains("destructive, accepted:") && run.out.contains("\"b\" is accepted, but"),
        "{run:?}"
    );
    let sarif = folder.run("check . --base HEAD~ --format sarif").json();
    assert_eq!(sarif["runs"][0]["results"][0]["suppressions"][0]["status"], "accepted");
    folder.write("b.yaml", &manifest("b", 1));
    assert_eq!(folder.losses("check . --base HEAD"), ["pool-resized b"]);
}

#[test]
fn what_has_no_effect_gets_a_warning() {
    let rancher = "apiVersion: provisioning.cattle.io/v1\nkind: Cluster\nmetadata: {name: a}\nspec: {clusterAgentDeploymentCustomization: {priorityClass: {value: 1}}}";
    let listing =
        "{\"data\": [{\"servicePlanName\": \"trial\", \"parameters\": {\"name\": \"a\"}}, {\"shootName\": \"b\"}]}";
    for (name, text, warning) in [
        (".cluster-forms.yaml", "paths: [{match: pols, skip: true}]", "\"pols\" matches no file"),
        (".cluster-forms.yaml", "paths: [{match: a.yaml, context: {regionZone: []}}]", "Did you mean regionZones?"),
        ("b.yaml", &manifest("a", 9), "a.yaml declares the same object"),
        ("b.yaml", rancher, "does not read priorityClass"),
        ("b.json", listing, "\"b\" names no plan"),
    ] {
        let run = Folder::of(&[("a.yaml", &manifest("a", 5)), (name, text)]).run("check . --deny-warnings");
        assert!(run.status == 1 && run.out.contains(warning), "{run:?}");
    }
}
