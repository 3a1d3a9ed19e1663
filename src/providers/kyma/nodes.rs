//! A Kyma cluster's Nodes, grouped by worker pool.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;

use super::keys::MAIN_POOL;
use super::labels::{AUTOSCALER_MAX, AUTOSCALER_MIN, GARDENER_POOL, HA_ENABLED, OWNER};
use crate::document::Fields;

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

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Rank<'a> {
    Main,
    Additional(&'a str),
    Unlabelled,
}

/// Kyma's own pool first, the others by name, and last the nodes that are in none.
pub fn group(nodes: &[Value]) -> Vec<Pool<'_>> {
    let mut pools: BTreeMap<Rank, Vec<&Value>> = BTreeMap::new();
    for node in nodes {
        let rank = match label(node, GARDENER_POOL) {
            Some(MAIN_POOL) => Rank::Main,
            Some(name) => Rank::Additional(name),
            None => Rank::Unlabelled,
        };
        pools.entry(rank).or_default().push(node);
    }
    pools.into_values().map(Pool::new).collect()
}

fn label<'a>(node: &'a Value, key: &str) -> Option<&'a str> {
    node.nested(&["metadata", "labels"]).text(key).filter(|value| !value.is_empty())
}

/// The different values of a label, as `read` words them. Nodes disagree while a pool is being changed.
fn distinct<'a>(nodes: &[&'a Value], key: &str, read: fn(&str) -> Option<&str>) -> Vec<&'a str> {
    let values: BTreeSet<_> = nodes.iter().filter_map(|node| read(label(node, key)?)).collect();
    values.into_iter().collect()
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
