//! Which nodes an update drains, and what OVHcloud's new ones look like.

use serde_json::Value;

use super::changes::{PoolChanges, as_live};
use super::pool::*;
use crate::document::Fields;
use crate::provider::nodes::{Drain, NewNode, NodePlan, NodeTemplate, PoolPlan, Shrink, Taint, read_labels};

const DRAIN_TIMEOUT_MINUTES: i64 = 10;

pub fn of_update(changes: &PoolChanges) -> Option<NodePlan> {
    let (size, (limit, most_nodes)) = (changes.size, changes.limit());
    let nodes = (size.is_given || size.before.is_some()).then_some(size.nodes);
    Some(with_only(PoolPlan {
        after: Some(template(&changes.after, nodes)),
        drain: (most_nodes == 0).then_some(Drain::ScaledToZero),
        // What is stored may not tell the present size, so the limit is always held against the live nodes.
        shrink: Some(Shrink { path: path(limit), most_nodes, zones: 1 }),
        ..deleted(changes.name()?, changes.before.as_ref()?, size.before)
    }))
}

pub fn of_deletion(live: &Value) -> Option<NodePlan> {
    let size = NodePool::new(&Value::Null, Some(live)).size()?;
    Some(with_only(deleted(live.field("metadata").text("name")?, &as_live(live), size.before)))
}

fn with_only(pool: PoolPlan) -> NodePlan {
    NodePlan { pool_label: "nodepool", pools: vec![pool], drain_timeout_minutes: DRAIN_TIMEOUT_MINUTES }
}

/// `nodes` is its live size, where that is known.
fn deleted(name: &str, before: &Value, nodes: Option<i64>) -> PoolPlan {
    PoolPlan {
        renames_machine: false,
        name: name.to_owned(),
        before: Some(template(before, nodes)),
        after: None,
        drain: Some(Drain::Deleted),
        shrink: None,
        has_nodes: nodes.or(before.field("spec").integer(MIN)).is_some_and(|nodes| nodes > 0),
    }
}

fn template(resolved: &Value, nodes: Option<i64>) -> NodeTemplate {
    let (spec, template) = (resolved.field("spec"), resolved.nested(&["spec", "template"]));
    NodeTemplate {
        labels: read_labels(template.nested(&["metadata", "labels"])),
        taints: template.field("spec").list("taints").iter().map(Taint::read).collect(),
        is_cordoned: template.field("spec").is_on("unschedulable"),
        can_grow: spec.integer(MAX) != Some(0) && (spec.is_on("autoscale") || nodes != Some(0)),
        machine: spec.text("flavor").unwrap_or_default().to_owned(),
        new_node: NewNode::LikeLive,
    }
}
