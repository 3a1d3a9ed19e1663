//! A Kyma cluster's Nodes, grouped by worker pool.

mod paint;

pub use paint::view;
use serde_json::Value;

use crate::document::Fields;
use crate::providers::kyma::keys::MAIN_POOL;
use crate::providers::kyma::labels::{AUTOSCALER_MAX, AUTOSCALER_MIN, GARDENER_POOL, HA_ENABLED, OWNER};
use crate::words::sorted;

const ZONE: &str = "topology.kubernetes.io/zone";
const MACHINE: &str = "node.kubernetes.io/instance-type";
const HA_ZONES: usize = 3;

#[derive(Clone, Debug, PartialEq)]
pub enum Fact {
    Stated(String),
    /// Worked out from other labels, since its own is missing.
    Derived(&'static str),
    Unknown,
}

pub struct Pool<'a> {
    /// Absent for the nodes that have no pool label.
    pub name: Option<String>,
    pub nodes: Vec<&'a Value>,
    zone_count: usize,
}

/// Kyma's own pool first, the others by name, and last the nodes that are in none.
pub fn group(nodes: &[Value]) -> Vec<Pool<'_>> {
    let key = |node: &Value| match label(node, GARDENER_POOL) {
        Some(MAIN_POOL) => ["0", MAIN_POOL].concat(),
        Some(name) => ["1", name].concat(),
        None => "2".to_owned(),
    };
    let keys: Vec<_> = nodes.iter().map(key).collect();
    let pool = |members: &[(&str, usize)]| Pool::new(members.iter().map(|(_, index)| &nodes[*index]).collect());
    sorted(keys.iter().map(String::as_str).zip(0..).collect()).chunk_by(|a, b| a.0 == b.0).map(pool).collect()
}

fn label<'a>(node: &'a Value, key: &str) -> Option<&'a str> {
    node.nested(&["metadata", "labels"]).text(key).filter(|value| !value.is_empty())
}

/// The different values of a label, as `read` words them. Nodes disagree while a pool is being changed.
fn distinct<'a>(nodes: &[&'a Value], key: &str, read: fn(&str) -> Option<&str>) -> Vec<&'a str> {
    let values = sorted(nodes.iter().filter_map(|node| Some((read(label(node, key)?)?, 0))).collect());
    values.chunk_by(|a, b| a.0 == b.0).map(|equal| equal[0].0).collect()
}

fn stated(nodes: &[&Value], key: &str, read: fn(&str) -> Option<&str>) -> Option<Fact> {
    let values = distinct(nodes, key, read);
    (!values.is_empty()).then(|| Fact::Stated(values.join(", ")))
}

fn any(value: &str) -> Option<&str> {
    Some(value)
}

fn count(value: &str) -> Option<&str> {
    value.bytes().all(|digit| digit.is_ascii_digit()).then_some(value)
}

fn owner(value: &str) -> Option<&str> {
    [("kyma", "Kyma"), ("customer", "Customer")].iter().find(|(own, _)| *own == value).map(|(_, word)| *word)
}

fn flag(value: &str) -> Option<&str> {
    value.parse().ok().map(yes_or_no)
}

fn yes_or_no(is_so: bool) -> &'static str {
    if is_so { "Yes" } else { "No" }
}

impl<'a> Pool<'a> {
    fn new(nodes: Vec<&'a Value>) -> Pool<'a> {
        let name = nodes.first().and_then(|node| label(node, GARDENER_POOL)).map(String::from);
        Pool { name, zone_count: distinct(&nodes, ZONE, any).len(), nodes }
    }

    /// The facts that `nodes`, all or one of this pool's, give about it.
    pub fn facts(&self, nodes: &[&Value]) -> Vec<(&'static str, Fact)> {
        let derived_owner =
            self.name.as_ref().map(|name| Fact::Derived(if name == MAIN_POOL { "Kyma" } else { "Customer" }));
        let derived_ha =
            (self.name.is_some() && self.zone_count > 0).then(|| Fact::Derived(yes_or_no(self.zone_count >= HA_ZONES)));
        let facts = [
            ("Owner", stated(nodes, OWNER, owner).or(derived_owner)),
            ("High availability", stated(nodes, HA_ENABLED, flag).or(derived_ha)),
            ("Autoscaler minimum", stated(nodes, AUTOSCALER_MIN, count)),
            ("Autoscaler maximum", stated(nodes, AUTOSCALER_MAX, count)),
            ("Zones", stated(nodes, ZONE, any)),
            ("Machine type", stated(nodes, MACHINE, any)),
        ];
        facts.into_iter().map(|(name, fact)| (name, fact.unwrap_or(Fact::Unknown))).collect()
    }
}
