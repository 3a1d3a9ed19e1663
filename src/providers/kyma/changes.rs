//! What a request changes in the pools: which come, go and stay, and what is edited in each.

use std::collections::HashMap;

use super::Broker;
use super::cluster::{Cluster, Worker};
use crate::document::Fields;
use crate::providers::kubernetes::changes::NodeEdit;

pub struct ClusterChanges<'a> {
    pub cluster: Cluster<'a>,
    /// The main pool first. A new cluster has none before.
    pub before: Vec<Worker<'a>>,
    pub after: Vec<Worker<'a>>,
    /// In the order of `after`, and then the deleted ones.
    pub pools: Vec<PoolChange>,
}

/// `before` and `after` are indices into those lists of workers.
pub enum PoolChange {
    Created {
        after: usize,
    },
    Kept {
        before: usize,
        after: usize,
        edits: Vec<PoolEdit>,
    },
    /// To the broker that is one pool deleted and another created.
    Renamed {
        before: usize,
        after: usize,
    },
    Deleted {
        before: usize,
    },
}

pub enum PoolEdit {
    Resized {
        lowers_maximum: bool,
    },
    Machine,
    /// The machine type is another name for the same machine.
    MachineAlias,
    ExtraVolume,
    Gvisor,
    Nodes(NodeEdit),
}

impl PoolEdit {
    /// Whether Gardener replaces the pool's nodes for it.
    pub fn rolls(&self) -> bool {
        matches!(self, PoolEdit::Machine | PoolEdit::ExtraVolume)
    }
}

impl<'a> ClusterChanges<'a> {
    pub fn new(cluster: Cluster<'a>) -> ClusterChanges<'a> {
        let before = if cluster.stored.is_null() { Vec::new() } else { cluster.before().workers() };
        let after = cluster.workers();
        ClusterChanges { cluster, pools: pair(cluster.broker, &before, &after), before, after }
    }
}

fn pair(broker: &Broker, before: &[Worker], after: &[Worker]) -> Vec<PoolChange> {
    let mut gone: HashMap<_, _> = before.iter().enumerate().map(|(index, worker)| (worker.name, index)).collect();
    let origins: Vec<_> = after.iter().map(|worker| gone.remove(worker.name)).collect();
    let mut changes = Vec::new();
    for (index, worker) in after.iter().enumerate() {
        let mut former_name = || {
            let place = only_place_between(&origins, index, before.len())?;
            if before[place].machine == worker.machine { gone.remove(before[place].name) } else { None }
        };
        changes.push(if let Some(origin) = origins[index] {
            PoolChange::Kept { before: origin, after: index, edits: edits(broker, &before[origin], worker) }
        } else if let Some(origin) = former_name() {
            PoolChange::Renamed { before: origin, after: index }
        } else {
            PoolChange::Created { after: index }
        });
    }
    let deleted = (0..before.len()).filter(|index| gone.contains_key(before[*index].name));
    changes.extend(deleted.map(|before| PoolChange::Deleted { before }));
    changes
}

/// A new name is taken for a rename only where exactly one stored pool stood between its two neighbours.
fn only_place_between(origins: &[Option<usize>], index: usize, stored: usize) -> Option<usize> {
    let place = origins[index.checked_sub(1)?]? + 1;
    let next = origins.get(index + 1).copied().unwrap_or(Some(stored))?;
    (next == place + 1).then_some(place)
}

fn edits(broker: &Broker, before: &Worker, after: &Worker) -> Vec<PoolEdit> {
    let mut edits = Vec::new();
    if (before.min, before.max) != (after.min, after.max) {
        edits.push(PoolEdit::Resized { lowers_maximum: after.max < before.max });
    }
    if before.machine != after.machine {
        let is_same = broker.real_machine(before.machine) == broker.real_machine(after.machine);
        edits.push(if is_same { PoolEdit::MachineAlias } else { PoolEdit::Machine });
    }
    if before.extra_volume != after.extra_volume {
        edits.push(PoolEdit::ExtraVolume);
    }
    if before.gvisor != after.gvisor {
        edits.push(PoolEdit::Gvisor);
    }
    let edit_of = |key, compare: fn(_, _) -> Option<NodeEdit>| {
        let (old, new) = (before.pool.field(key), after.pool.field(key));
        if old == new { None } else { compare(old, new).map(PoolEdit::Nodes) }
    };
    edits.extend(edit_of("labels", NodeEdit::of_labels));
    edits.extend(edit_of("annotations", NodeEdit::of_annotations));
    edits.extend(edit_of("taints", NodeEdit::of_taints));
    edits
}
