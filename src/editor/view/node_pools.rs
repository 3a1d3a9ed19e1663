//! A card for each pool, with its nodes folded away in it.

use serde_json::Value;

use super::{Node, element};
use crate::document::Fields;
use crate::providers::node_pools::{Fact, Pool, group};
use crate::words;

const DERIVED: &str = "\"Derived\" marks what comes from the pool's name and its nodes' zones, since the \
    worker.kyma.io/pool-* labels are missing. Only those labels tell the autoscaler's bounds.";

pub fn view(nodes: &[Value]) -> Node {
    let pools = group(nodes);
    let is_derived = |pool: &Pool| pool.facts(&pool.nodes).iter().any(|(_, fact)| matches!(fact, Fact::Derived(_)));
    let note = if pools.is_empty() {
        Some("The cluster has no nodes.")
    } else {
        pools.iter().any(is_derived).then_some(DERIVED)
    };
    element("div", "form").children(pools.iter().map(card)).maybe(note.map(|note| element("p", "note").text(note)))
}

fn card(pool: &Pool) -> Node {
    let name = pool.name.clone().unwrap_or_else(|| "Nodes without a pool label".to_owned());
    let mut facts = pool.facts(&pool.nodes);
    facts.insert(4, ("Nodes", Fact::Stated(words::number(pool.nodes.len() as i64))));
    let summary = element("summary", "").text(words::count(pool.nodes.len() as i64, "node"));
    let nodes = element("details", "").child(summary).children(pool.nodes.iter().map(|node| details(pool, node)));
    let card = element("div", "card pool").attribute("role", "group").attribute("aria-label", name.clone());
    card.child(element("p", "title").text(name)).child(list(facts)).child(nodes)
}

fn details(pool: &Pool, node: &Value) -> Node {
    let ready =
        node.field("status").list("conditions").iter().find(|condition| condition.text("type") == Some("Ready"));
    let status = match ready.and_then(|ready| ready.text("status")) {
        Some("True") => Fact::Stated("Ready".into()),
        Some("False") => Fact::Stated("Not ready".into()),
        _ => Fact::Unknown,
    };
    let mut facts = vec![("Pool", pool.name.clone().map_or(Fact::Unknown, Fact::Stated))];
    facts.append(&mut pool.facts(&[node]));
    facts.push(("Status", status));
    let name = node.field("metadata").text("name").unwrap_or("Unnamed node");
    element("details", "node").child(element("summary", "").text(name.to_owned())).child(list(facts))
}

fn list(facts: Vec<(&'static str, Fact)>) -> Node {
    let pair = |(name, fact): (&'static str, Fact)| {
        let value = match fact {
            Fact::Stated(text) => element("dd", "").text(text),
            Fact::Derived(text) => element("dd", "derived").text(format!("{text} (derived)")),
            Fact::Unknown => element("dd", "derived").text("Unknown"),
        };
        element("div", "").child(element("dt", "").text(name)).child(value)
    };
    element("dl", "").children(facts.into_iter().map(pair))
}
