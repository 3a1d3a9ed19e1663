//! The `worker.kyma.io/pool-*` labels, which tell a pool's owner, zones and range on each of its nodes.

use std::collections::BTreeMap;

use serde::Serialize;
use serde_json::Value;

use super::cluster::Worker;
use super::keys::POOLS_PATH;
use crate::document::{Edit, Fields, empty_object, pointer, put, to_json, without_nulls};

pub const OWNER: &str = "worker.kyma.io/pool-owner";
pub const HA_ENABLED: &str = "worker.kyma.io/pool-ha-enabled";
pub const AUTOSCALER_MIN: &str = "worker.kyma.io/pool-autoscaler-min";
pub const AUTOSCALER_MAX: &str = "worker.kyma.io/pool-autoscaler-max";

/// Gardener's own label with the pool's name.
pub const GARDENER_POOL: &str = "worker.gardener.cloud/pool";

pub(super) fn expected(worker: &Worker) -> [(&'static str, String); 4] {
    [
        (OWNER, worker.owner().to_owned()),
        (HA_ENABLED, (worker.zones == 3).to_string()),
        (AUTOSCALER_MIN, worker.min.to_string()),
        (AUTOSCALER_MAX, worker.max.to_string()),
    ]
}

/// The pool's own labels together with the four.
pub(super) fn completed(worker: &Worker) -> Value {
    let own = worker.pool.field("labels");
    let mut labels = if own.is_object() { own.clone() } else { empty_object() };
    for (key, value) in expected(worker) {
        put(&mut labels, key, value.into());
    }
    labels
}

pub(super) fn are_missing(pool: &Value) -> bool {
    [OWNER, HA_ENABLED, AUTOSCALER_MIN, AUTOSCALER_MAX].iter().any(|key| !pool.field("labels").has(key))
}

/// Writes the four into the labels of each additional pool.
pub(super) fn write_all(pools: &[Worker]) -> Vec<Edit> {
    let path = |index: usize| pointer::child(&pointer::item(POOLS_PATH, index), "labels");
    pools.iter().enumerate().map(|(index, worker)| Edit::Add { path: path(index), value: completed(worker) }).collect()
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Assignment<'a> {
    node_selector: BTreeMap<&'static str, &'a str>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    tolerations: Vec<SnippetToleration<'a>>,
}

#[derive(Serialize)]
struct SnippetToleration<'a> {
    key: Option<&'a str>,
    operator: &'static str,
    value: Option<&'a str>,
    effect: Option<&'a str>,
}

/// The part of a pod's spec that puts it on this pool.
pub(super) fn assignment(pool: &Value) -> Value {
    let tolerate = |taint| {
        let value = Value::text(taint, "value").filter(|value| !value.is_empty());
        let operator = if value.is_some() { "Equal" } else { "Exists" };
        SnippetToleration { key: taint.text("key"), operator, value, effect: taint.text("effect") }
    };
    without_nulls(&to_json(Assignment {
        node_selector: BTreeMap::from([(GARDENER_POOL, pool.text("name").unwrap_or_default())]),
        tolerations: pool.list("taints").iter().map(tolerate).collect(),
    }))
}
