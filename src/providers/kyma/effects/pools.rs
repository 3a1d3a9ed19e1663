//! The effects on each pool.

use crate::document::{Fields, is_blank, pointer};
use crate::message::{Message, message, number, quoted};
use crate::provider::{Disruption, LiveOutcomes, PoolOutcome};
use crate::providers::kubernetes::changes::NodeEdit;
use crate::providers::kyma::changes::{ClusterChanges, PoolChange, PoolEdit};
use crate::providers::kyma::cluster::Worker;
use crate::providers::kyma::keys::*;
use crate::report::{Effect, EffectKind};

pub fn list(changes: &ClusterChanges, live: &LiveOutcomes) -> Vec<Effect> {
    let mut effects = Vec::new();
    for change in &changes.pools {
        match *change {
            PoolChange::Created { after } => effects.push(created(&changes.after[after], &worker_path(after))),
            PoolChange::Deleted { before } => effects.push(deleted(&changes.before[before])),
            PoolChange::Renamed { before, after } => {
                effects.push(renamed(&changes.before[before], &changes.after[after], &worker_path(after)));
            }
            PoolChange::Kept { before, after: index, ref edits } => {
                let (before, after) = (&changes.before[before], &changes.after[index]);
                effects.extend(
                    edits.iter().map(|edit| edited(edit, before, after, &worker_path(index), live.of(after.name))),
                );
            }
        }
    }
    effects
}

fn created(worker: &Worker, path: &str) -> Effect {
    let message = message!("Pool {pool} is created with {size}.", pool = quoted(worker.name), size = worker.describe());
    Effect::new(EffectKind::PoolCreated, path, message)
}

fn deleted(worker: &Worker) -> Effect {
    let (pool, nodes) = (quoted(worker.name), worker.nodes());
    let message = message!("Pool {pool} is deleted with its {nodes}. Pods on them are evicted.", pool, nodes);
    Effect::new(EffectKind::PoolDeleted, POOLS_PATH, message).destructive(true)
}

fn renamed(before: &Worker, after: &Worker, path: &str) -> Effect {
    let (old, new) = (quoted(before.name), quoted(after.name));
    let message =
        message!("Pool {old} is replaced by {new}: a rename deletes all its nodes and creates new ones.", old, new);
    Effect::new(EffectKind::PoolReplaced, &pointer::child(path, "name"), message).destructive(true)
}

fn edited(edit: &PoolEdit, before: &Worker, after: &Worker, path: &str, live: PoolOutcome) -> Effect {
    let (pool, at) = (message!("Pool {name}", name = quoted(after.name)), |key| pointer::child(path, key));
    let setting = |key, message| Effect::new(EffectKind::SettingChanged, &at(key), message);
    let roll = |key, message| live.effect(Disruption::Roll, EffectKind::PoolRolled, &at(key), message);
    let (old, new) = (before.machine, after.machine);
    match edit {
        PoolEdit::Resized { lowers_maximum } => {
            let (path, message) = (at(if before.min == after.min { MAX } else { MIN }), resizing(&pool, before, after));
            if *lowers_maximum {
                live.effect(Disruption::Shrink, EffectKind::PoolResized, &path, message)
            } else {
                Effect::new(EffectKind::PoolResized, &path, message)
            }
        }
        PoolEdit::Machine => roll(
            MACHINE,
            message!("{pool} moves from {old} to {new}; its nodes are replaced one by one.", pool, old, new),
        ),
        PoolEdit::MachineAlias if live.is_rolled => roll(
            MACHINE,
            message!(
                "{pool} moves from {old} to {new}; its nodes run an older machine, and are replaced one by one.",
                pool,
                old,
                new
            ),
        ),
        PoolEdit::MachineAlias => setting(
            MACHINE,
            message!("{pool} moves from {old} to {new}, which is the same machine; its nodes stay.", pool, old, new),
        ),
        PoolEdit::ExtraVolume => {
            let (old, new) = (before.extra_volume, after.extra_volume);
            let message = message!(
                "{pool} goes from {old} to {new} Gi of extra disk; its nodes are replaced one by one.",
                pool,
                old,
                new
            );
            roll(VOLUME, message)
        }
        PoolEdit::Gvisor if after.gvisor => setting("gvisor", message!("{pool} gains gVisor.", pool)),
        PoolEdit::Gvisor => {
            setting("gvisor", message!("{pool} loses gVisor, so pods that need it can no longer start there.", pool))
        }
        PoolEdit::Nodes(edit) => {
            let (key, cleared, changed) = match edit {
                NodeEdit::Labels(_) => ("labels", EffectKind::LabelsCleared, EffectKind::LabelsChanged),
                NodeEdit::Annotations(_) => {
                    ("annotations", EffectKind::AnnotationsCleared, EffectKind::AnnotationsChanged)
                }
                NodeEdit::Taints { .. } => ("taints", EffectKind::TaintsCleared, EffectKind::TaintsChanged),
            };
            edit.effect(if is_blank(after.pool.field(key)) { cleared } else { changed }, &at(key), &pool, live)
        }
    }
}

fn resizing(pool: &Message, before: &Worker, after: &Worker) -> Message {
    let (old, new) = (before.nodes(), after.nodes());
    if after.max < before.min {
        return message!("{pool} is resized from {old} to {new}, which removes running nodes.", pool, old, new);
    }
    let risk = (after.max < before.max).then(|| {
        let max = number(after.max);
        message!("If it runs more than {max} now, or more than a zone's share of that, nodes are removed.", max)
    });
    message!("{pool} is resized from {old} to {new}.", pool, old, new).then(risk)
}
