//! What sending the request does to the cluster.

use std::collections::BTreeMap;

use super::cluster::{Capacity, Cluster, Worker};
use super::keys::*;
use crate::document::{Fields, is_blank, pointer};
use crate::report::Effect;
use crate::words::{self, quoted};

pub fn list(cluster: Cluster) -> Vec<Effect> {
    let workers = cluster.workers();
    let capacity = Capacity::of_all(&workers, cluster.broker);
    if cluster.stored.is_null() {
        let mut effects = creations(cluster, &workers);
        effects.push(Effect::new("capacity", "", format!("Capacity: {}.", capacity.describe())));
        return effects;
    }
    let stored_workers = cluster.before().workers();
    let mut effects = pool_changes(&stored_workers, &workers);
    effects.extend(setting_changes(cluster));
    let stored_capacity = Capacity::of_all(&stored_workers, cluster.broker);
    if stored_capacity != capacity {
        let message = format!("Capacity goes from {} to {}.", stored_capacity.describe(), capacity.describe());
        effects.push(Effect::new("capacity", "", message));
    }
    effects
}

fn creations(cluster: Cluster, workers: &[Worker]) -> Vec<Effect> {
    let pools = workers.iter().enumerate().map(|(index, worker)| created(worker, index));
    [created_cluster(cluster)].into_iter().chain(pools).collect()
}

fn created_cluster(cluster: Cluster) -> Effect {
    let region = cluster.region().map(|region| format!(" in {region}")).unwrap_or_default();
    let control_plane = if cluster.is_colocated() { "in the same region" } else { "wherever Gardener chooses" };
    Effect::new("cluster-created", "", format!("A cluster is created{region}, with its control plane {control_plane}."))
}

/// `index` counts the main pool as the first.
fn path_of(index: usize) -> String {
    index.checked_sub(1).map(|index| pointer::item(POOLS_PATH, index)).unwrap_or_default()
}

fn created(worker: &Worker, index: usize) -> Effect {
    Effect::new(
        "pool-created",
        &path_of(index),
        format!("Pool {} is created with {}.", quoted(worker.name), worker.describe()),
    )
}

fn pool_changes(before: &[Worker], after: &[Worker]) -> Vec<Effect> {
    let mut unmatched = BTreeMap::new();
    for (index, worker) in before.iter().enumerate() {
        unmatched.insert(worker.name, index);
    }
    let counterparts: Vec<_> = after.iter().map(|worker| unmatched.remove(worker.name)).collect();
    let mut is_gone = vec![false; before.len()];
    unmatched.values().for_each(|index| is_gone[*index] = true);
    let mut effects = Vec::new();
    let mut previous = 0;
    for (index, (worker, counterpart)) in after.iter().zip(counterparts).enumerate() {
        // A new name where a pool of the same machine type has just gone is a rename.
        let place = previous + 1;
        let is_renamed = is_gone.get(place) == Some(&true) && before[place].machine == worker.machine;
        match counterpart {
            Some(stored) => {
                changes(&before[stored], worker, &path_of(index), &mut effects);
                previous = stored;
            }
            None if is_renamed => {
                let (old, new) = (quoted(before[place].name), quoted(worker.name));
                let message =
                    format!("Pool {old} is replaced by {new}: a rename deletes all its nodes and creates new ones.");
                effects.push(
                    Effect::new("pool-replaced", &pointer::child(&path_of(index), "name"), message).destructive(true),
                );
                (is_gone[place], previous) = (false, place);
            }
            None => effects.push(created(worker, index)),
        }
    }
    for (worker, _) in before.iter().zip(is_gone).filter(|(_, is_gone)| *is_gone) {
        let message =
            format!("Pool {} is deleted with its {}. Pods on them are evicted.", quoted(worker.name), worker.nodes());
        effects.push(Effect::new("pool-deleted", POOLS_PATH, message).destructive(true));
    }
    effects
}

fn changes(before: &Worker, after: &Worker, path: &str, effects: &mut Vec<Effect>) {
    let mut add = |kind: &'static str, key: &str, what: String, destructive: bool| {
        let message = format!("Pool {} {what}.", quoted(after.name));
        effects.push(Effect::new(kind, &pointer::child(path, key), message).destructive(destructive));
    };
    if (before.min, before.max) != (after.min, after.max) {
        let loses_nodes = after.max < before.min;
        let loss = if loses_nodes { ", which removes running nodes" } else { "" };
        let what = format!("is resized from {} to {}{loss}", before.nodes(), after.nodes());
        add("pool-resized", if before.min == after.min { MAX } else { MIN }, what, loses_nodes);
    }
    let mut roll =
        |key: &str, what: String| add("pool-rolled", key, format!("{what}; its nodes are replaced one by one"), false);
    if before.machine != after.machine {
        roll(MACHINE, format!("moves from {} to {}", before.machine, after.machine));
    }
    if before.extra_volume != after.extra_volume {
        roll(VOLUME, format!("goes from {} to {} Gi of extra disk", before.extra_volume, after.extra_volume));
    }
    if before.gvisor != after.gvisor {
        roll("gvisor", if after.gvisor { "gains gVisor" } else { "loses gVisor" }.to_owned());
    }
    let lists = [
        ("labels", "labels-cleared", "labels-changed"),
        ("annotations", "annotations-cleared", "annotations-changed"),
        ("taints", "taints-cleared", "taints-changed"),
    ];
    for (key, cleared, changed) in lists {
        let (old, new) = (before.pool.field(key), after.pool.field(key));
        match (is_blank(old), is_blank(new)) {
            (false, true) => add(cleared, key, format!("has all its {key} cleared"), false),
            (_, false) if old != new => {
                let lost: Vec<_> = old.members().map(|(name, _)| name.as_str()).filter(|name| !new.has(name)).collect();
                let losses =
                    if lost.is_empty() { String::new() } else { format!(", and loses {}", words::list(&lost, "and")) };
                add(changed, key, format!("has its {key} changed{losses}"), false);
            }
            _ => {}
        }
    }
}

fn setting_changes(cluster: Cluster) -> Vec<Effect> {
    let broker = cluster.broker;
    let mut effects = Vec::new();
    if let Some(target) = &broker.landscape.target {
        let message = format!("The plan changes from {} to {}.", broker.landscape.plan.name, target.plan.name);
        effects.push(Effect::new("plan-changed", "", message));
    }
    let cleaned = |key: &str| super::stored::field_without_fillers(broker, cluster.stored, key);
    for member in broker.schema.shape.members() {
        let (key, value) = (member.key.as_str(), cluster.get(&member.key));
        let is_pool_setting = [POOLS, MACHINE, MIN, MAX, VOLUME, "gvisor"].contains(&key);
        if is_pool_setting || value == cluster.stored.field(key) || *value == cleaned(key) {
            continue;
        }
        let what = match value {
            _ if key == AUDIT && *value == true => "is switched on, and cannot be switched off again".to_owned(),
            serde_json::Value::Bool(is_on) => if *is_on { "is switched on" } else { "is switched off" }.to_owned(),
            serde_json::Value::String(text) => format!("becomes {}", quoted(text)),
            _ => "is replaced as a whole".to_owned(),
        };
        effects.push(Effect::new(
            "setting-changed",
            &pointer::child("", key),
            format!("The setting {} {what}.", quoted(&member.title)),
        ));
    }
    effects
}
