//! What new labels, annotations and taints do to the nodes that exist.

use indexmap::IndexSet;
use serde_json::Value;

use crate::document::{Fields, plain_text};
use crate::message::{Difference, Message, message, plural};
use crate::provider::nodes::Taint;
use crate::provider::{Disruption, PoolOutcome};
use crate::report::{Effect, EffectKind};

pub enum NodeEdit {
    Labels(Difference),
    Annotations(Difference),
    Taints { difference: Difference, evicts: bool },
}

fn of_maps(before: &Value, after: &Value) -> Option<Difference> {
    let pair = |(key, value)| format!("{key}={}", plain_text(value));
    Difference::between(before.members().map(pair), after.members().map(pair))
}

impl NodeEdit {
    pub fn of_labels(before: &Value, after: &Value) -> Option<NodeEdit> {
        of_maps(before, after).map(NodeEdit::Labels)
    }

    pub fn of_annotations(before: &Value, after: &Value) -> Option<NodeEdit> {
        of_maps(before, after).map(NodeEdit::Annotations)
    }

    /// A new value counts as a new taint, since a toleration may name the old one.
    pub fn of_taints(before: &Value, after: &Value) -> Option<NodeEdit> {
        let [before, after] = [before, after].map(|list| list.items().iter().map(Taint::read).collect::<IndexSet<_>>());
        let difference = Difference::between(before.iter().map(Taint::spelt), after.iter().map(Taint::spelt))?;
        Some(NodeEdit::Taints {
            difference,
            evicts: after.difference(&before).any(|taint| taint.effect == "NoExecute"),
        })
    }

    /// `pool` is the pool as the subject of a sentence.
    pub fn effect(&self, kind: EffectKind, path: &str, pool: &Message, live: PoolOutcome) -> Effect {
        let message = match self {
            NodeEdit::Labels(difference) => difference
                .message(pool, |count, items| plural!(count, "the label {items}", "the labels {items}", items)),
            NodeEdit::Annotations(difference) => difference.message(pool, |count, items| {
                plural!(count, "the annotation {items}", "the annotations {items}", items)
            }),
            NodeEdit::Taints { difference, .. } => difference
                .message(pool, |count, items| plural!(count, "the taint {items}", "the taints {items}", items)),
        };
        if let NodeEdit::Taints { evicts: true, .. } = self {
            let warning = message!("Every pod there that does not tolerate it is evicted at once.");
            return live.effect(Disruption::Eviction, kind, path, message.then(warning));
        }
        Effect::new(kind, path, message)
    }
}
