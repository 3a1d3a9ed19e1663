//! Whether the pod range and the node range have room for all the nodes that the pools can grow to.

use crate::document::{Fields, pointer};
use crate::message::{Message, message, number, units};
use crate::providers::kyma::cluster::{Cluster, Worker};
use crate::providers::kyma::keys::*;
use crate::providers::kyma::{cidr, ids};
use crate::report::Finding;
use crate::rule::Subject;

/// Gardener gives each node room for twice its 110 pods.
const POD_BLOCK_LENGTH: u32 = 24;
/// Each zone's subnet is an eighth of the node range.
const ZONE_BITS: u32 = 3;

/// The addresses that the cloud keeps of each zone's subnet. Nothing where all zones share the node range.
pub fn kept_per_subnet(cloud: &str) -> Option<i64> {
    match cloud {
        "aws" | "azure" => Some(5),
        "alicloud" => Some(4),
        _ => None,
    }
}

pub fn check(cluster: Cluster, subject: Subject, workers: &[Worker]) -> Option<Finding> {
    // The plan's default would stand in for an unknown maximum, where a pool's only counts as 0.
    if subject.is_unknown(&pointer::child("", MAX)) {
        return None;
    }
    let is_known =
        |range| cluster.broker.landscape.is_update || !subject.is_unknown(&pointer::child("/networking", range));
    let shortages = [("pods", pod_shortage(cluster, workers)), ("nodes", node_shortage(cluster, workers))];
    let mut known = shortages.into_iter().filter(|(key, message)| message.is_some() && is_known(key));
    let (key, Some(message)) = known.next()? else { return None };
    let path = if !cluster.broker.landscape.is_update && cluster.sent.field("networking").has(key) {
        pointer::child("/networking", key)
    } else if cluster.sent.has(POOLS) {
        POOLS_PATH.to_owned()
    } else {
        pointer::child("", MAX)
    };
    Some(
        ids::NET_CAPACITY
            .warning(&path, message)
            .help(message!("The cluster stops scaling there, and the range cannot change later.")),
    )
}

fn prefix_length(range: &str) -> Option<u32> {
    cidr::parse(range).ok().filter(cidr::is_v4).map(|range| u32::from(range.prefix_len()))
}

/// How many blocks of one length a range of another holds.
fn blocks(length: u32, block_length: u32) -> i64 {
    block_length.checked_sub(length).map_or(0, |bits| 1 << bits)
}

fn most_nodes(workers: &[Worker]) -> i64 {
    workers.iter().map(|worker| worker.max).sum()
}

fn pod_shortage(cluster: Cluster, workers: &[Worker]) -> Option<Message> {
    let (range, wanted) = (cluster.range("pods"), most_nodes(workers));
    let length = prefix_length(range)?;
    match blocks(length, POD_BLOCK_LENGTH) {
        0 => Some(message!(
            "The pod range {range} is too small for a single node, which takes 256 addresses (a /24).",
            range
        )),
        room => (room < wanted).then(|| {
            let (wanted, room, addresses) = (units::nodes(wanted), units::nodes(room), number(blocks(length, 32)));
            message!(
                "The pools can grow to {wanted}, but the pod range {range} holds only {room}: each node takes 256 of \
                 its {addresses} addresses (a /24).",
                wanted,
                range,
                room,
                addresses
            )
        }),
    }
}

fn node_shortage(cluster: Cluster, workers: &[Worker]) -> Option<Message> {
    let range = cluster.range("nodes");
    let length = prefix_length(range)?;
    let Some(kept) = kept_per_subnet(cluster.cloud_name()) else {
        let (wanted, room) = (most_nodes(workers), blocks(length, 32));
        return (room < wanted).then(|| {
            message!(
                "The pools can grow to {nodes}, but the node range {range} has only {room} addresses.",
                nodes = units::nodes(wanted),
                range,
                room = number(room)
            )
        });
    };
    let room = (blocks(length + ZONE_BITS, 32) - kept).max(0);
    // Gardener splits a maximum evenly over a pool's zones, and the broker may put all one-zone pools in the same.
    let wanted: i64 = workers.iter().map(|worker| (worker.max + worker.zones - 1) / worker.zones).sum();
    (room < wanted).then(|| {
        let (wanted, room, subnet) = (units::nodes(wanted), units::nodes(room), i64::from(length + ZONE_BITS));
        message!(
            "The pools can grow to {wanted} in one zone, but a zone holds only {room}: it gets a /{subnet} of the node \
             range {range}.",
            wanted,
            room,
            subnet,
            range
        )
    })
}
