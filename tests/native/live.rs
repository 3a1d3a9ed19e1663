//! A small live cluster: pool `web` in three zones, and pool `batch` with the label `team=data` in one.

use serde_json::{Value, json};

use crate::editor::{cluster, pool};

pub const SECRET: &str = "hunter2";

pub fn stored() -> Value {
    let mut batch = pool("batch", false, 0, 5);
    batch["labels"] = json!({ "team": "data" });
    cluster(&[pool("web", true, 3, 9), batch])
}

pub fn node(name: &str, zone: &str) -> Value {
    let pool = name.split_once('-').unwrap().0;
    let mut labels = json!({
        "worker.gardener.cloud/pool": pool,
        "nodepool": pool,
        "topology.kubernetes.io/zone": zone,
        "node.kubernetes.io/instance-type": "m6i.large",
    });
    if pool == "batch" {
        labels["team"] = "data".into();
    }
    let allocatable = json!({ "cpu": "1920m", "memory": "7G" });
    json!({ "kind": "Node", "metadata": { "name": name, "labels": labels }, "status": { "allocatable": allocatable } })
}

/// Its owner is named like the part before the dash. A pod without a dash has none.
pub fn pod(name: &str, node: &str, more: Value) -> Value {
    let owner =
        name.split_once('-').map(|(owner, _)| json!({ "kind": "StatefulSet", "name": owner, "controller": true }));
    let container = json!({ "args": [SECRET], "env": [{ "name": "PASSWORD", "value": SECRET }] });
    let mut spec = json!({ "nodeName": node, "containers": [container] });
    spec.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    let metadata = json!({
        "namespace": "shop",
        "name": name,
        "annotations": { "token": SECRET },
        "ownerReferences": Vec::from_iter(owner),
    });
    json!({ "kind": "Pod", "metadata": metadata, "spec": spec, "status": { "phase": "Running", "conditions": [{ "type": "Ready", "status": "True" }] } })
}

pub fn list(objects: &[Value]) -> Value {
    let nodes = [("web-1", "a"), ("web-2", "b"), ("web-3", "c"), ("batch-1", "a"), ("batch-2", "a")];
    json!({ "items": nodes.map(|(name, zone)| node(name, zone)).iter().chain(objects).collect::<Vec<_>>() })
}

/// Without pool `batch`, two of them move, one is stranded and one is lost.
pub fn workloads() -> Value {
    list(&[
        pod("api-1", "batch-1", json!({})),
        pod("api-2", "batch-2", json!({})),
        pod("etl-1", "batch-1", json!({ "nodeSelector": { "team": "data" } })),
        pod("debug", "batch-2", json!({})),
    ])
}
