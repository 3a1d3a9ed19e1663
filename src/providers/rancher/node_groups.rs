//! Where a Rancher cluster declares its nodes.

use serde_json::Value;

use crate::document::Fields;
use crate::provider::node_groups::NodeGroup;

/// The block, the list in it, and the keys of a group's name, size and maximum. Not all have a maximum.
type GroupKeys = (&'static str, &'static str, &'static str, [&'static str; 2]);

pub const IN_MANIFEST: [GroupKeys; 4] = [
    ("rkeConfig", "machinePools", "name", ["quantity", ""]),
    ("eksConfig", "nodeGroups", "nodegroupName", ["desiredSize", "maxSize"]),
    ("aksConfig", "nodePools", "name", ["count", "maxCount"]),
    ("gkeConfig", "nodePools", "name", ["initialNodeCount", ""]),
];

pub const IN_TERRAFORM: [GroupKeys; 4] = [
    ("rke_config", "machine_pools", "name", ["quantity", ""]),
    ("eks_config_v2", "node_groups", "name", ["desired_size", "max_size"]),
    ("aks_config_v2", "node_pools", "name", ["count", "max_count"]),
    ("gke_config_v2", "node_pools", "name", ["initial_node_count", ""]),
];

/// Terraform's blocks are lists.
pub fn read(settings: &Value, keys: &[GroupKeys]) -> Vec<NodeGroup> {
    let mut groups = Vec::new();
    for (block, list, name, sizes) in keys {
        let block = settings.list(block).first().unwrap_or(settings.field(block));
        let size = |group: &Value, key| group.integer(key).or_else(|| group.text(key)?.parse().ok());
        let group = |it: &Value| NodeGroup {
            name: it.text(name).unwrap_or_default().to_owned(),
            sizes: sizes.map(|key| size(it, key)),
        };
        groups.extend(block.list(list).iter().map(group));
    }
    groups
}
