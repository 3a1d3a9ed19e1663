//! Which nodes an update drains, and what Gardener's new ones look like.

use std::collections::HashMap;

use super::cluster::{Cluster, Worker};
use super::keys::*;
use super::labels::GARDENER_POOL;
use super::machines::Size;
use crate::document::{Fields, pointer};
use crate::provider::nodes::{NewNode, NodePlan, PoolChange, Role, Room, Shrink, Taint, Template, read_labels};
use crate::report::EffectKind;

/// What Gardener's kubelet keeps back: the memory is 1Gi, and 100Mi as the eviction threshold.
const RESERVED_MILLICPUS: i64 = 80;
const RESERVED_MEBIBYTES: i64 = 1124;

pub fn plan(cluster: Cluster) -> NodePlan {
    let (before, after) = (cluster.before().workers(), cluster.workers());
    let mut stored: HashMap<_, _> = before.iter().map(|worker| (worker.name, worker)).collect();
    let change = |(index, worker): (usize, &Worker)| {
        let path = worker_path(index);
        kept_or_new(cluster, stored.remove(worker.name), worker, path)
    };
    let mut pools: Vec<_> = after.iter().enumerate().map(change).collect();
    pools.extend(before.iter().filter(|worker| stored.contains_key(worker.name)).map(|worker| PoolChange {
        name: worker.name.to_owned(),
        path: None,
        before: Some(template(cluster, worker)),
        after: None,
        drain: Some("is deleted"),
        shrink: None,
        has_nodes: worker.min > 0,
    }));
    let role_of = |effect: &crate::report::Effect| match effect.kind {
        EffectKind::PoolRolled => Some(Role::Roll),
        EffectKind::PoolResized if effect.destructive => Some(Role::Shrink),
        EffectKind::TaintsChanged if effect.destructive => Some(Role::Eviction),
        _ => None,
    };
    NodePlan { pool_label: GARDENER_POOL, pools, patience: "15 minutes a node", role_of }
}

fn kept_or_new(cluster: Cluster, stored: Option<&Worker>, worker: &Worker, path: String) -> PoolChange {
    let (before, after) = (stored.map(|stored| template(cluster, stored)), template(cluster, worker));
    let drain = stored.zip(before.as_ref()).and_then(|(stored, before)| {
        let is_rolled = before.machine != after.machine || stored.extra_volume != worker.extra_volume;
        (worker.max == 0 && stored.max > 0).then_some("goes to 0 nodes").or(is_rolled.then_some("replaces its nodes"))
    });
    let shrink = stored.filter(|stored| worker.max < stored.max);
    PoolChange {
        name: worker.name.to_owned(),
        shrink: shrink.map(|_| Shrink {
            path: pointer::child(&path, MAX),
            most_nodes: worker.max,
            zones: worker.zones,
        }),
        path: Some(path),
        before,
        after: Some(after),
        drain,
        has_nodes: stored.is_some_and(|stored| stored.min > 0),
    }
}

fn template(cluster: Cluster, worker: &Worker) -> Template {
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
    let room = |Size { cpus, gb, gpus }| Room {
        millicpus: cpus * 1000 - RESERVED_MILLICPUS,
        bytes: (gb * 1024 - RESERVED_MEBIBYTES) << 20,
        gpus,
    };
    let mut labels = read_labels(worker.pool.field("labels"));
    // gVisor rolls no node, so its label comes and goes in place.
    labels.splice(..0, gvisor.map(|(key, value)| (key.to_owned(), value.to_owned())));
    Template {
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
