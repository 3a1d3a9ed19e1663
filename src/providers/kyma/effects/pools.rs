//! Which pools come, go and change.

use std::collections::HashMap;

use crate::document::{Fields, is_blank, pointer};
use crate::providers::kubernetes::changes;
use crate::providers::kyma::Broker;
use crate::providers::kyma::cluster::Worker;
use crate::providers::kyma::keys::*;
use crate::report::Effect;
use crate::report::EffectKind;
use crate::words::{number, quoted};

pub fn created(worker: &Worker, index: usize) -> Effect {
    let message = format!("Pool {} is created with {}.", quoted(worker.name), worker.describe());
    Effect::new(EffectKind::PoolCreated, &worker_path(index), message)
}

fn deleted(worker: &Worker) -> Effect {
    let message =
        format!("Pool {} is deleted with its {}. Pods on them are evicted.", quoted(worker.name), worker.nodes());
    Effect::new(EffectKind::PoolDeleted, POOLS_PATH, message).destructive(true)
}

fn replaced(before: &Worker, after: &Worker, index: usize) -> Effect {
    let (old, new) = (quoted(before.name), quoted(after.name));
    let message = format!("Pool {old} is replaced by {new}: a rename deletes all its nodes and creates new ones.");
    Effect::new(EffectKind::PoolReplaced, &pointer::child(&worker_path(index), "name"), message).destructive(true)
}

pub fn changes(broker: &Broker, before: &[Worker], after: &[Worker]) -> Vec<Effect> {
    let mut gone: HashMap<_, _> = before.iter().enumerate().map(|(index, worker)| (worker.name, index)).collect();
    let origins: Vec<_> = after.iter().map(|worker| gone.remove(worker.name)).collect();
    let mut effects = Vec::new();
    for (index, worker) in after.iter().enumerate() {
        let renamed = || {
            let place = only_place_between(&origins, index, before.len())?;
            Some(&before[place]).filter(|old| old.machine == worker.machine)
        };
        match origins[index] {
            Some(origin) => effects.extend(edits(broker, &before[origin], worker, &worker_path(index))),
            None => effects.push(match renamed().filter(|old| gone.remove(old.name).is_some()) {
                Some(old) => replaced(old, worker, index),
                None => created(worker, index),
            }),
        }
    }
    effects.extend(before.iter().filter(|worker| gone.contains_key(worker.name)).map(deleted));
    effects
}

/// A new name is taken for a rename only where exactly one stored pool stood between its two neighbours.
fn only_place_between(origins: &[Option<usize>], index: usize, stored: usize) -> Option<usize> {
    let place = origins[index.checked_sub(1)?]? + 1;
    let next = origins.get(index + 1).copied().unwrap_or(Some(stored))?;
    (next == place + 1).then_some(place)
}

fn edits(broker: &Broker, before: &Worker, after: &Worker, path: &str) -> Vec<Effect> {
    let mut effects = Vec::new();
    let mut add = |kind: EffectKind, key: &str, what: &str, is_destructive: bool| {
        let message = format!("Pool {} {what}.", quoted(after.name));
        effects.push(Effect::new(kind, &pointer::child(path, key), message).destructive(is_destructive));
    };
    if (before.min, before.max) != (after.min, after.max) {
        let what = format!("is resized from {} to {}{}", before.nodes(), after.nodes(), loss(before, after));
        add(EffectKind::PoolResized, if before.min == after.min { MAX } else { MIN }, &what, after.max < before.max);
    }
    let rolling = "its nodes are replaced one by one";
    if before.machine != after.machine {
        let moves = format!("moves from {} to {}", before.machine, after.machine);
        if broker.real_machine(before.machine) == broker.real_machine(after.machine) {
            add(
                EffectKind::SettingChanged,
                MACHINE,
                &format!("{moves}, which is the same machine; its nodes stay"),
                false,
            );
        } else {
            add(EffectKind::PoolRolled, MACHINE, &format!("{moves}; {rolling}"), false);
        }
    }
    if before.extra_volume != after.extra_volume {
        let what = format!("goes from {} to {} Gi of extra disk; {rolling}", before.extra_volume, after.extra_volume);
        add(EffectKind::PoolRolled, VOLUME, &what, false);
    }
    if before.gvisor != after.gvisor {
        let what =
            if after.gvisor { "gains gVisor" } else { "loses gVisor, so pods that need it can no longer start there" };
        add(EffectKind::SettingChanged, "gvisor", what, false);
    }
    let (old, new) = (|key| before.pool.field(key), |key| after.pool.field(key));
    let lists = [
        (
            "labels",
            [EffectKind::LabelsCleared, EffectKind::LabelsChanged],
            changes::of_map("label", old("labels"), new("labels")),
        ),
        (
            "annotations",
            [EffectKind::AnnotationsCleared, EffectKind::AnnotationsChanged],
            changes::of_map("annotation", old("annotations"), new("annotations")),
        ),
        (
            "taints",
            [EffectKind::TaintsCleared, EffectKind::TaintsChanged],
            changes::of_taints(old("taints"), new("taints")),
        ),
    ];
    for (key, [cleared, changed], change) in lists {
        if let Some(change) = change {
            add(if is_blank(new(key)) { cleared } else { changed }, key, &change.what, change.evicts);
        }
    }
    effects
}

fn loss(before: &Worker, after: &Worker) -> String {
    if after.max < before.min {
        ", which removes running nodes".to_owned()
    } else if after.max < before.max {
        format!(
            ". If it runs more than {} now, or more than a zone's share of that, nodes are removed",
            number(after.max)
        )
    } else {
        String::new()
    }
}
