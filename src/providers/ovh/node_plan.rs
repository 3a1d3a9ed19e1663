//! Which nodes an update drains, and what OVHcloud's new ones look like.

use serde_json::Value;

use super::pool::*;
use crate::document::Fields;
use crate::provider::nodes::{NewNode, NodePlan, PoolChange, Role, Shrink, Taint, Template, read_labels};
use crate::report::Effect;
use crate::report::EffectKind;

/// Without a manifest the pool is deleted.
pub fn plan(manifest: &Value, live: &Value) -> Option<NodePlan> {
    let (stored, pool) = (Pool { manifest: live, live: None }, Pool { manifest, live: Some(live) });
    let size = pool.size()?;
    let mut change = PoolChange {
        name: live.field("metadata").text("name").or(manifest.field("metadata").text("name"))?.to_owned(),
        path: None,
        before: Some(template(stored, size.before)),
        after: None,
        drain: Some("is deleted"),
        shrink: None,
        has_nodes: size.before.unwrap_or(stored.bounds()?.0) > 0,
    };
    if !manifest.is_null() {
        // What is stored may not tell the present size, so the limit is always held against the live nodes.
        let (limit, most_nodes) = if size.is_given { (DESIRED, size.nodes) } else { (MAX, size.max) };
        change.shrink = Some(Shrink { path: path(limit), most_nodes, zones: 1 });
        change.drain = (most_nodes == 0).then_some("goes to 0 nodes");
        let nodes = (size.is_given || size.before.is_some()).then_some(size.nodes);
        (change.path, change.after) = (Some("/spec".into()), Some(template(pool, nodes)));
    }
    let role_of = |effect: &Effect| match effect.kind {
        _ if !effect.destructive => None,
        EffectKind::PoolResized => Some(Role::Shrink),
        _ => (effect.path == path("template")).then_some(Role::Eviction),
    };
    Some(NodePlan { pool_label: "nodepool", pools: vec![change], patience: "10 minutes a node", role_of })
}

fn template(pool: Pool, nodes: Option<i64>) -> Template {
    let resolved = pool.resolved();
    let (spec, template) = (resolved.field("spec"), resolved.nested(&["spec", "template"]));
    Template {
        labels: read_labels(template.nested(&["metadata", "labels"])),
        taints: template.field("spec").list("taints").iter().map(Taint::read).collect(),
        is_cordoned: template.field("spec").is_on("unschedulable"),
        can_grow: spec.integer(MAX) != Some(0) && (spec.is_on("autoscale") || nodes != Some(0)),
        machine: spec.text("flavor").unwrap_or_default().to_owned(),
        new_node: NewNode::LikeLive,
    }
}
