//! What new labels, annotations and taints do to the nodes that exist.

use serde_json::Value;

use crate::document::{Fields, plain_text};
use crate::provider::nodes::Taint;
use crate::words::Difference;

pub struct NodeChange {
    /// As the rest of a sentence about the pool.
    pub what: String,
    pub evicts: bool,
}

/// `noun` is `label` or `annotation`.
pub fn of_map(noun: &str, before: &Value, after: &Value) -> Option<NodeChange> {
    let pairs =
        |map: &Value| -> Vec<_> { map.members().map(|(key, value)| format!("{key}={}", plain_text(value))).collect() };
    Some(NodeChange { what: Difference::new(pairs(before), pairs(after)).describe(noun)?, evicts: false })
}

/// A new value counts as a new taint, since a toleration may name the old one.
pub fn of_taints(before: &Value, after: &Value) -> Option<NodeChange> {
    let spelt = |taint| Taint::read(taint).spelt();
    let difference = Difference::new(before.items().iter().map(spelt), after.items().iter().map(spelt));
    let evicts = difference.come.iter().any(|taint| taint.ends_with(":NoExecute"));
    let warning = if evicts { ". Every pod there that does not tolerate it is evicted at once" } else { "" };
    Some(NodeChange { what: difference.describe("taint")? + warning, evicts })
}
