//! A Kyma cluster's Nodes, grouped by worker pool.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;

use super::keys::MAIN_POOL;
use super::labels::{AUTOSCALER_MAX, AUTOSCALER_MIN, GARDENER_POOL, HA_ENABLED, OWNER};
use crate::document::Fields;
use crate::message::{Message, message, series, verbatim};

const ZONE: &str = "topology.kubernetes.io/zone";
const MACHINE: &str = "node.kubernetes.io/instance-type";
const HA_ZONES: usize = 3;

#[derive(Clone, Debug, PartialEq)]
pub enum Fact {
    Stated(Message),
    /// Worked out from other labels, since its own is missing.
    Derived(Message),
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

/// The different values of a label. Nodes disagree while a pool is being changed.
fn distinct<'a>(nodes: &[&'a Value], key: &str) -> BTreeSet<&'a str> {
    nodes.iter().filter_map(|node| label(node, key)).collect()
}

/// `read` words a value, unless it is malformed.
fn stated(nodes: &[&Value], key: &str, read: fn(&str) -> Option<Message>) -> Option<Fact> {
    let values: Vec<_> = distinct(nodes, key).into_iter().filter_map(read).collect();
    (!values.is_empty()).then(|| Fact::Stated(series(values).into()))
}

fn any(value: &str) -> Option<Message> {
    Some(verbatim(value))
}

fn count(value: &str) -> Option<Message> {
    value.bytes().all(|digit| digit.is_ascii_digit()).then(|| verbatim(value))
}

fn owner(value: &str) -> Option<Message> {
    matches!(value, "kyma" | "customer").then(|| kyma_or_customer(value == "kyma"))
}

fn kyma_or_customer(is_kymas: bool) -> Message {
    if is_kymas { message!("Kyma") } else { message!("Customer") }
}

fn flag(value: &str) -> Option<Message> {
    value.parse().ok().map(yes_or_no)
}

fn yes_or_no(is_so: bool) -> Message {
    if is_so { message!("Yes") } else { message!("No") }
}

impl<'a> Pool<'a> {
    fn new(nodes: Vec<&'a Value>) -> Pool<'a> {
        let name = nodes.first().and_then(|node| label(node, GARDENER_POOL)).map(String::from);
        Pool { name, zone_count: distinct(&nodes, ZONE).len(), nodes }
    }

    /// The facts that `nodes`, all or one of this pool's, give about it.
    pub fn facts(&self, nodes: &[&Value]) -> Vec<(Message, Fact)> {
        let derived_owner = self.name.as_ref().map(|name| Fact::Derived(kyma_or_customer(name == MAIN_POOL)));
        let derived_ha =
            (self.name.is_some() && self.zone_count > 0).then(|| Fact::Derived(yes_or_no(self.zone_count >= HA_ZONES)));
        let facts = [
            (message!("Owner"), stated(nodes, OWNER, owner).or(derived_owner)),
            (message!("High availability"), stated(nodes, HA_ENABLED, flag).or(derived_ha)),
            (message!("Autoscaler minimum"), stated(nodes, AUTOSCALER_MIN, count)),
            (message!("Autoscaler maximum"), stated(nodes, AUTOSCALER_MAX, count)),
            (message!("Zones"), stated(nodes, ZONE, any)),
            (message!("Machine type"), stated(nodes, MACHINE, any)),
        ];
        facts.into_iter().map(|(name, fact)| (name, fact.unwrap_or(Fact::Unknown))).collect()
    }
}
