//! Which nodes an update drains, and what Gardener's new ones look like.

use std::collections::BTreeSet;

use super::changes::{ClusterChanges, PoolChange, PoolEdit};
use super::cluster::{Cluster, Worker};
use super::keys::*;
use super::labels::GARDENER_POOL;
use super::machines::MachineSize;
use crate::document::{Fields, pointer};
use crate::provider::nodes::{Drain, NewNode, NodePlan, NodeTemplate, PoolPlan, Room, Shrink, Taint, read_labels};

/// What Gardener's kubelet keeps back: the memory is 1Gi, and 100Mi as the eviction threshold.
const RESERVED_MILLICPUS: i64 = 80;
const RESERVED_MEBIBYTES: i64 = 1124;

const DRAIN_TIMEOUT_MINUTES: i64 = 15;

pub fn plan(changes: &ClusterChanges) -> NodePlan {
    let (cluster, mut pools, mut gone) = (changes.cluster, Vec::new(), BTreeSet::new());
    let created = |after: usize| pool(cluster, None, Some(&changes.after[after]));
    for change in &changes.pools {
        match *change {
            PoolChange::Created { after } => pools.push(created(after)),
            PoolChange::Kept { before, after, ref edits } => pools.push(kept(changes, before, after, edits)),
            PoolChange::Renamed { before, after } => {
                pools.push(created(after));
                gone.insert(before);
            }
            PoolChange::Deleted { before } => {
                gone.insert(before);
            }
        }
    }
    let deleted =
        |before: usize| PoolPlan { drain: Some(Drain::Deleted), ..pool(cluster, Some(&changes.before[before]), None) };
    pools.extend(gone.into_iter().map(deleted));
    NodePlan { pool_label: GARDENER_POOL, pools, drain_timeout_minutes: DRAIN_TIMEOUT_MINUTES }
}

/// One whose nodes all stay.
fn pool(cluster: Cluster, before: Option<&Worker>, after: Option<&Worker>) -> PoolPlan {
    PoolPlan {
        name: after.or(before).map(|worker| worker.name.to_owned()).unwrap_or_default(),
        before: before.map(|worker| template(cluster, worker)),
        after: after.map(|worker| template(cluster, worker)),
        drain: None,
        shrink: None,
        renames_machine: false,
        has_nodes: before.is_some_and(|worker| worker.min > 0),
    }
}

fn kept(changes: &ClusterChanges, before: usize, after: usize, edits: &[PoolEdit]) -> PoolPlan {
    let worker = &changes.after[after];
    let shrinks = edits.iter().any(|edit| matches!(edit, PoolEdit::Resized { lowers_maximum: true }));
    let drain = if shrinks && worker.max == 0 {
        Some(Drain::ScaledToZero)
    } else {
        edits.iter().any(PoolEdit::rolls).then_some(Drain::Rolled)
    };
    let shrink = shrinks.then(|| Shrink {
        path: pointer::child(&worker_path(after), MAX),
        most_nodes: worker.max,
        zones: worker.zones,
    });
    let renames_machine = edits.iter().any(|edit| matches!(edit, PoolEdit::MachineAlias));
    PoolPlan { drain, shrink, renames_machine, ..pool(changes.cluster, Some(&changes.before[before]), Some(worker)) }
}

fn template(cluster: Cluster, worker: &Worker) -> NodeTemplate {
    // An empty one is not known.
    let region = cluster.real_region().unwrap_or_default();
    let own = [
        ("worker.garden.sapcloud.io/group", worker.name),
        (GARDENER_POOL, worker.name),
        ("node.kubernetes.io/role", "node"),
        ("topology.kubernetes.io/region", region),
        ("failure-domain.beta.kubernetes.io/region", region),
        ("worker.gardener.cloud/cri-name", "containerd"),
        ("worker.gardener.cloud/system-components", "true"),
    ];
    let gvisor = worker.gvisor.then_some(("containerruntime.worker.gardener.cloud/gvisor", "true"));
    let room = |MachineSize { cpus, gb, gpus }| Room {
        millicpus: cpus * 1000 - RESERVED_MILLICPUS,
        bytes: (gb * 1024 - RESERVED_MEBIBYTES) << 20,
        gpus,
    };
    let mut labels = read_labels(worker.pool.field("labels"));
    // gVisor rolls no node, so its label comes and goes in place.
    labels.splice(..0, gvisor.map(|(key, value)| (key.to_owned(), value.to_owned())));
    NodeTemplate {
        labels,
        taints: worker.pool.list("taints").iter().map(Taint::read).collect(),
        is_cordoned: false,
        can_grow: worker.max > 0,
        machine: cluster.broker.real_machine(worker.machine),
        new_node: NewNode::Described {
            labels: own.map(|(key, value)| (key, value.to_owned())).into(),
            zone_labels: disk_zone_labels(cluster.cloud_name()),
            is_spread: worker.zones > 1,
            estimate: cluster.broker.size(worker.machine).map(room),
        },
    }
}

/// The cloud's disk driver repeats the zone under its own key, and its volumes select that.
fn disk_zone_labels(cloud: &str) -> &'static [&'static str] {
    match cloud {
        "aws" => &["topology.ebs.csi.aws.com/zone"],
        "azure" => &["topology.disk.csi.azure.com/zone"],
        "gcp" => &["topology.gke.io/zone"],
        "openstack" => &["topology.cinder.csi.openstack.org/zone"],
        "alicloud" => &["topology.diskplugin.csi.alibabacloud.com/zone"],
        _ => &[],
    }
}
