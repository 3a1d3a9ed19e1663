//! A card for each pool, with its nodes folded away in it.

use serde_json::Value;

use super::{Node, element};
use crate::document::Fields;
use crate::message::{Message, message, number, units, verbatim};
use crate::providers::node_pools::{Fact, Pool, group};

const DERIVED: Message = message!(
    "\"Derived\" marks what comes from the pool's name and its nodes' zones, since the worker.kyma.io/pool-* labels \
     are missing. Only those labels tell the autoscaler's bounds."
);

pub fn view(nodes: &[Value]) -> Node {
    let pools = group(nodes);
    let is_derived = |pool: &Pool| pool.facts(&pool.nodes).iter().any(|(_, fact)| matches!(fact, Fact::Derived(_)));
    let note = if pools.is_empty() {
        Some(message!("The cluster has no nodes."))
    } else {
        pools.iter().any(is_derived).then_some(DERIVED)
    };
    element("div", "form").children(pools.iter().map(card)).maybe(note.map(|note| element("p", "note").text(note)))
}

fn card(pool: &Pool) -> Node {
    let name = pool.name.as_deref().map_or(message!("Nodes without a pool label"), verbatim);
    let mut facts = pool.facts(&pool.nodes);
    facts.insert(4, (message!("Nodes"), Fact::Stated(number(pool.nodes.len() as i64).into())));
    let summary = element("summary", "").text(units::nodes(pool.nodes.len() as i64));
    let nodes = element("details", "").child(summary).children(pool.nodes.iter().map(|node| details(pool, node)));
    let card = element("div", "card pool").attribute("role", "group").attribute("aria-label", name.clone());
    card.child(element("p", "title").text(name)).child(list(facts)).child(nodes)
}

fn details(pool: &Pool, node: &Value) -> Node {
    let ready =
        node.field("status").list("conditions").iter().find(|condition| condition.text("type") == Some("Ready"));
    let status = match ready.and_then(|ready| ready.text("status")) {
        Some("True") => Fact::Stated(message!("Ready")),
        Some("False") => Fact::Stated(message!("Not ready")),
        _ => Fact::Unknown,
    };
    let mut facts = vec![(message!("Pool"), pool.name.as_deref().map(verbatim).map_or(Fact::Unknown, Fact::Stated))];
    facts.append(&mut pool.facts(&[node]));
    facts.push((message!("Status"), status));
    let name = node.field("metadata").text("name").map_or(message!("Unnamed node"), verbatim);
    element("details", "node").child(element("summary", "").text(name)).child(list(facts))
}

fn list(facts: Vec<(Message, Fact)>) -> Node {
    let pair = |(name, fact): (Message, Fact)| {
        let value = match fact {
            Fact::Stated(text) => element("dd", "").text(text),
            Fact::Derived(text) => element("dd", "derived").text(message!("{fact} (derived)", fact = text)),
            Fact::Unknown => element("dd", "derived").text(message!("Unknown")),
        };
        element("div", "").child(element("dt", "").text(name)).child(value)
    };
    element("dl", "").children(facts.into_iter().map(pair))
}
