//! What Terraform makes of an instance and its stored counterpart, before any provider is asked.

use serde_json::Value;

use super::instance::{Instance, InstanceOrigin};
use super::types::Type;
use super::value::{Cause, Causes, Data, ListKind, ObjectKind, Val};
use crate::document::is_blank;
use crate::message::{Message, message, verbatim};

/// `value` with what lies at `steps` taken from `stored`.
fn keeping(value: &Val, stored: &Val, steps: &[String]) -> Val {
    let Some((step, rest)) = steps.split_first() else { return stored.clone().or_at(&value.place) };
    let kept = keeping(&value.get(step).unwrap_or_default(), &stored.get(step).unwrap_or_default(), rest);
    value.holding(match (&value.data, value.items(), value.members()) {
        (Data::List(kind, _), Ok(items), _) => Val::list(
            *kind,
            items.into_iter().enumerate().map(|(index, it)| if index.to_string() == *step { kept.clone() } else { it }),
        ),
        (Data::Object(kind, _), _, Ok(members)) => {
            Val::object(kind.clone(), members.into_iter().chain([(step.clone(), kept)]))
        }
        _ => value.clone(),
    })
}

pub fn without(arguments: &Val, is_dropped: impl Fn(&str) -> bool) -> Val {
    let kept = arguments.members().unwrap_or_default().into_iter().filter(|(name, _)| !is_dropped(name));
    arguments.holding(Val::object(ObjectKind::Object, kept))
}

/// As the provider compares it: "true" is `true`, and every empty value is the same.
fn comparable(value: &Val) -> Value {
    let texts = Type::List(ListKind::List, Box::new(Type::Text));
    let json = Type::Text.convert(value).or_else(|_| texts.convert(value)).unwrap_or_else(|_| value.clone()).to_json();
    if is_blank(&json) || json == "false" { Value::Null } else { json }
}

impl Instance {
    /// With `ignore_changes` applied. An earlier configuration does not tell what has drifted since.
    pub(super) fn over(&self, stored: &Instance) -> Instance {
        let mut kept = stored.arguments.clone();
        if stored.origin == InstanceOrigin::Configuration {
            kept = without(&kept, |name| self.kind.drifting.contains(&name));
        }
        let arguments = self.ignored.iter().fold(self.arguments.clone(), |it, steps| keeping(&it, &kept, steps));
        Instance { arguments: Val { place: self.arguments.place.clone(), ..arguments }, ..self.clone() }
    }

    /// What may replace or delete it though that cannot be told, each with the causes.
    pub(super) fn doubts(&self, stored: &Instance) -> Vec<(Message, Causes)> {
        let updated = self.over(stored);
        let is_rewired = |(name, _): &(&str, Option<&str>)| {
            let [new, old] = [&updated, stored].map(|it| it.arguments.get(name).unwrap_or_default().contents().unknown);
            (!new.iter().eq(old.iter()))
                .then(|| (message!("whether {name} changes, which replaces it", name), new.and(&old)))
        };
        // Against a state, an unknown `kube_id` is the usual case, and tells of no edit.
        let replacing = if stored.origin == InstanceOrigin::Configuration { self.kind.replacing } else { &[] };
        let triggers = Causes::of(Cause::Other(verbatim("replace_triggered_by")));
        let triggered = self.has_triggers.then(|| (message!("whether it is replaced"), triggers));
        let keys = stored.unexpanded.any().then(|| (message!("which instances there were"), stored.unexpanded.clone()));
        replacing.iter().filter_map(is_rewired).chain(triggered).chain(keys).collect()
    }

    /// The arguments whose known change replaces the resource. One that is left out keeps its value.
    pub(super) fn replaced_for(&self, stored: &Instance) -> Vec<&'static str> {
        let differs = |(name, default): &&(&str, Option<&str>)| {
            let [new, old] =
                [self, stored].map(|it| it.arguments.get(name).filter(|it| !it.is_null()).or(default.map(Val::text)));
            let old = old.unwrap_or_default();
            new.is_some_and(|new| {
                ![&new, &old].iter().any(|it| it.contents().unknown.any()) && comparable(&new) != comparable(&old)
            })
        };
        self.kind.replacing.iter().filter(differs).map(|(name, _)| *name).collect()
    }
}
