//! Which pods a drain lists, what each one requests, and which budgets hold it.

use serde_json::{Value, json};

use crate::impact::{fates, without_batch};
use crate::live::{list, pod};

/// On a node of the pool that is deleted. The nodes that stay have 1920m of CPU.
fn drained(spec: Value) -> Value {
    pod("api-1", "batch-1", spec)
}

fn container(cpu: &str) -> Value {
    json!({ "resources": { "requests": { "cpu": cpu } } })
}

fn sidecar(cpu: &str) -> Value {
    json!({ "restartPolicy": "Always", "resources": { "requests": { "cpu": cpu } } })
}

#[test]
fn requests_add_up_as_the_scheduler_adds_them() {
    // Each pod requests exactly 1920m with the given amount, and a millicore too much with the next.
    type Spec = fn(&str) -> Value;
    let specs: [(&str, u32, Spec); 8] = [
        ("containers", 920, |cpu| json!({ "containers": [container("1"), container(cpu)] })),
        ("a sidecar", 920, |cpu| json!({ "containers": [container("1")], "initContainers": [sidecar(cpu)] })),
        ("init alone", 1920, |cpu| json!({ "containers": [container("1")], "initContainers": [container(cpu)] })),
        ("init after a sidecar", 1420, |cpu| json!({ "initContainers": [sidecar("500m"), container(cpu)] })),
        ("init before a sidecar", 1920, |cpu| json!({ "initContainers": [container(cpu), sidecar("500m")] })),
        ("overhead", 920, |cpu| json!({ "containers": [container("1")], "overhead": { "cpu": cpu } })),
        (
            "pod level",
            1920,
            |cpu| json!({ "containers": [container("1")], "resources": { "requests": { "cpu": cpu } } }),
        ),
        ("both", 420, |cpu| json!({ "resources": { "requests": { "cpu": "1500m" } }, "overhead": { "cpu": cpu } })),
    ];
    for (about, most, spec) in specs {
        let fate = |millicores| fates(&without_batch(list(&[drained(spec(&format!("{millicores}m")))]))).concat();
        assert_eq!([fate(most), fate(most + 1)], ["api-1 moves", "api-1 stranded"], "{about}");
    }
}

#[test]
fn a_limit_does_not_count_and_a_resource_that_no_node_has_strands() {
    let fate =
        |resources| fates(&without_batch(list(&[drained(json!({ "containers": [{ "resources": resources }] }))])));
    assert_eq!(fate(json!({ "requests": { "cpu": "1" }, "limits": { "cpu": "8" } })), ["api-1 moves"]);
    assert_eq!(fate(json!({ "requests": { "nvidia.com/gpu": "1" } })), ["api-1 stranded"]);
}

#[test]
fn only_pods_that_a_drain_evicts_are_listed_and_only_a_controller_recreates_one() {
    for (pointer, value, expected) in [
        ("/metadata/ownerReferences/0/kind", json!("DaemonSet"), ""),
        ("/metadata/annotations", json!({ "kubernetes.io/config.mirror": "1a2b" }), ""),
        ("/status/phase", json!("Succeeded"), ""),
        ("/status/phase", json!("Failed"), ""),
        ("/spec/nodeName", json!(""), ""),
        ("/status/phase", json!("Pending"), "api-1 moves"),
        ("/metadata/ownerReferences/0/controller", json!(false), "api-1 lost"),
    ] {
        let mut changed = drained(json!({}));
        *changed.pointer_mut(pointer).unwrap() = value;
        let elsewhere = pod("db-1", "web-1", json!({}));
        assert_eq!(fates(&without_batch(list(&[changed, elsewhere]))).concat(), expected, "{pointer}");
    }
}

fn budget(name: &str, allowed: u32, healthy: u32) -> Value {
    json!({
        "kind": "PodDisruptionBudget",
        "metadata": { "namespace": "shop", "name": name, "generation": 1 },
        "spec": { "selector": {}, "unhealthyPodEvictionPolicy": "IfHealthyBudget" },
        "status": { "observedGeneration": 1, "disruptionsAllowed": allowed, "currentHealthy": healthy, "desiredHealthy": 2 },
    })
}

fn with(mut object: Value, pointer: &str, value: impl Into<Value>) -> Value {
    *object.pointer_mut(pointer).unwrap() = value.into();
    object
}

#[test]
fn a_budget_holds_a_pod_as_the_eviction_api_does() {
    let ready = drained(json!({}));
    let unready = with(ready.clone(), "/status/conditions/0/status", "False");
    let pending = with(ready.clone(), "/status/phase", "Pending");
    let (roomy, met, unmet) = (budget("a", 1, 3), budget("a", 0, 2), budget("a", 0, 1));
    let always = with(unmet.clone(), "/spec/unhealthyPodEvictionPolicy", "AlwaysAllow");
    for (about, pod, budgets, holding) in [
        ("a disruption is left", &ready, vec![roomy.clone()], ""),
        ("none is left", &ready, vec![met.clone()], "shop/a"),
        ("two budgets", &ready, vec![roomy.clone(), budget("b", 1, 3)], "shop/a shop/b"),
        ("a stale status", &ready, vec![with(roomy.clone(), "/metadata/generation", 2)], "shop/a"),
        ("another namespace", &ready, vec![with(met.clone(), "/metadata/namespace", "other")], ""),
        ("no selector", &ready, vec![with(met.clone(), "/spec/selector", Value::Null)], ""),
        ("a pending pod", &pending, vec![unmet.clone()], ""),
        ("not ready, budget met", &unready, vec![met.clone()], ""),
        ("not ready, budget unmet", &unready, vec![unmet.clone()], "shop/a"),
        ("not ready, AlwaysAllow", &unready, vec![always], ""),
    ] {
        let report = without_batch(list(&[vec![pod.clone()], budgets].concat()));
        assert_eq!(report.impact.unwrap().pods[0].budgets.join(" "), holding, "{about}");
    }
}
