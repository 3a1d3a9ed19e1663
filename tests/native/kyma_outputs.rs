//! Kyma's previews, its exports, and the judgement of seeds.

use std::process::Command;

use cluster_forms::{Report, check};
use serde_json::{Value, json};

use crate::editor::{User, cluster, nodes, pool};
use crate::support::{read_json, shared};

fn report(context: Value, value: Value) -> Report {
    check(&json!({ "form": "kyma", "context": context, "value": value })).unwrap()
}

fn colocated_in(region: &str) -> Value {
    json!({ "name": "shop", "region": region, "colocateControlPlane": true })
}

#[test]
fn every_worker_of_the_shoot_carries_the_pool_labels_as_strings() {
    let labels = |report: Report| -> Vec<Value> {
        let keys = ["owner", "ha-enabled", "autoscaler-min", "autoscaler-max"];
        let of = |worker: &Value| json!(keys.map(|key| &worker["labels"][format!("worker.kyma.io/pool-{key}")]));
        report.preview["shoot"]["spec"]["provider"]["workers"].as_array().unwrap().iter().map(of).collect()
    };
    let aws = report(json!({ "plan": "aws" }), cluster(&[pool("web", true, 3, 9), pool("batch", false, 0, 4)]));
    assert_eq!(
        json!(labels(aws)),
        json!([["kyma", "true", "3", "20"], ["customer", "true", "3", "9"], ["customer", "false", "0", "4"]])
    );
    let lite = report(json!({ "plan": "azure_lite" }), json!({ "name": "a", "region": "westeurope" }));
    assert_eq!(labels(lite), [json!(["kyma", "false", "2", "10"])]);
}

#[test]
fn only_colocation_selects_a_seed() {
    for (value, region) in [(colocated_in("eu-central-1"), json!("eu-central-1")), (cluster(&[]), json!(null))] {
        let preview = report(json!({ "plan": "aws" }), value).preview;
        assert_eq!(preview["runtime"]["spec"]["shoot"]["enforceSeedLocation"], !region.is_null());
        assert_eq!(preview["shoot"]["spec"]["seedSelector"]["matchLabels"]["seed.gardener.cloud/region"], region);
    }
}

#[test]
fn a_finding_says_why_each_seed_in_the_region_is_unfit() {
    let fit = json!({
        "metadata": { "name": "aws-ha-1", "labels": { "seed.gardener.cloud/region": "eu-west-2" } },
        "spec": { "provider": { "type": "aws", "zones": ["a", "b", "c"] }, "settings": { "scheduling": { "visible": true } }, "taints": [] },
        "status": { "lastOperation": {}, "conditions": [{ "type": "GardenletReady", "status": "True" }] },
    });
    let judged = |seeds: &[&Value]| {
        let context = json!({ "plan": "aws", "seeds": seeds, "settings": { "controlPlaneFailureTolerance": "zone" } });
        format!("{:?}", report(context, colocated_in("eu-west-2")).findings)
    };
    for (path, value, reason) in [
        ("/spec/provider/type", json!("gcp"), "runs on the provider gcp"),
        ("/spec/provider/zones", json!(["a"]), "has 1 zone"),
        ("/spec/settings/scheduling/visible", json!(false), "is not visible"),
        ("/spec/taints", json!([{ "key": "reserved" }]), "has the taint reserved"),
        ("/status/conditions/0/status", json!("False"), "is not ready"),
    ] {
        let mut unfit = fit.clone();
        *unfit.pointer_mut(path).unwrap() = value;
        assert!(judged(&[&unfit]).contains(&format!("Seed aws-ha-1 {reason}")), "{}", judged(&[&unfit]));
        assert_eq!(judged(&[&unfit, &fit]), "[]");
    }
}

#[test]
#[ignore = "needs ../shared"]
fn the_sample_seeds_serve_the_expected_regions() {
    let folder = shared().join("kyma/data/seeds");
    let (seeds, expected) =
        (read_json(&folder.join("sample-seeds.json")), read_json(&folder.join("sample-seeds.expected.json")));
    for (tolerance, key) in [("node", "seedRegions"), ("zone", "seedRegionsForZoneTolerantControlPlane")] {
        for seed in seeds["items"].as_array().or(seeds.as_array()).unwrap() {
            let (plan, region) =
                (seed["spec"]["provider"]["type"].as_str().unwrap(), &seed["spec"]["provider"]["region"]);
            let context =
                json!({ "plan": plan, "seeds": seeds, "settings": { "controlPlaneFailureTolerance": tolerance } });
            let findings = report(context, colocated_in(region.as_str().unwrap())).findings;
            let is_served = findings.iter().all(|finding| finding.path != "/colocateControlPlane");
            let is_offered = findings.iter().all(|finding| finding.path != "/region");
            assert!(
                !is_offered || is_served == expected[key][plan].as_array().unwrap().contains(region),
                "{region} for {tolerance}: {findings:?}"
            );
        }
    }
}

const HOSTILE: &str = "it's \"$(exit 1)\" ${a} %{b} \\";

fn exported(id: &str) -> (Value, String) {
    let mut value = cluster(&[pool("web", true, 3, 9)]);
    value["additionalWorkerNodePools"][0]["annotations"] = json!({ "a.b/note": HOSTILE });
    let mut user = User::creates(value.clone());
    user.clicks(&format!("fold/#{id}"));
    (value, nodes(&user.page).into_iter().find(|node| node.tag == "pre").unwrap().text.to_string())
}

#[test]
#[cfg(unix)]
fn a_shell_hands_btp_the_exact_parameters() {
    let (value, line) = exported("btp");
    let script = format!("btp() {{ for last; do :; done; printf %s \"$last\"; }}\n{line}");
    let output = Command::new("sh").args(["-c", &script]).output().unwrap();
    assert_eq!(serde_json::from_slice::<Value>(&output.stdout).unwrap(), value);
}

#[test]
fn terraform_gets_no_template_to_evaluate() {
    let (_, block) = exported("terraform");
    assert!(block.contains(r#""a.b/note" = "it's \"$(exit 1)\" $${a} %%{b} \\""#), "{block}");
}
