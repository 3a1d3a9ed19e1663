//! The Kubernetes objects that a customization leads to, and how a change affects them.

use serde_json::Value;

use super::budget::{self, Amount};
use super::{Agent, BUDGET, HALVES, Half, PRIORITY};
use crate::diagnostic::Effect;
use crate::document::{Fields, empty_object, put};
use crate::form::{Code, Content};
use crate::{object, words};

/// `priorityClass` and `podDisruptionBudget`, for the halves that are present.
pub fn preview(agent: &Agent, read: &Value) -> Value {
    let mut preview = empty_object();
    let name = |half: &Half| format!("{}-{}", agent.deployment, half.suffix);
    if let priority @ Value::Object(_) = read.field(PRIORITY.key) {
        let mut class = object! {
            "apiVersion": "scheduling.k8s.io/v1",
            "kind": "PriorityClass",
            "metadata": object! { "name": name(&PRIORITY) },
            "value": priority.integer("value").unwrap_or_default(),
        };
        if let Some(policy) = priority.text("preemptionPolicy").filter(|policy| !policy.is_empty()) {
            put(&mut class, "preemptionPolicy", policy.into());
        }
        put(&mut preview, PRIORITY.key, class);
    }
    if let Some((field, amount)) = budget::effective(read.field(BUDGET.key)) {
        let amount = match amount {
            Amount::Count(count) => Value::from(count),
            Amount::Percent(percent) => format!("{percent}%").into(),
        };
        let selector = object! { "matchLabels": object! { "app": agent.deployment } };
        let budget = object! {
            "apiVersion": "policy/v1",
            "kind": "PodDisruptionBudget",
            "metadata": object! { "name": name(&BUDGET), "namespace": agent.namespace },
            "spec": object! { field: amount, "selector": selector },
        };
        put(&mut preview, BUDGET.key, budget);
    }
    preview
}

pub fn outputs<'a>(preview: &Value) -> Vec<Code<'a>> {
    let code = |(half, title): (&Half, &'static str)| {
        let object = preview.get(half.key)?.clone();
        Some(Code::new(title, "", move || Content::Yaml(object.clone())))
    };
    HALVES.into_iter().zip(["PriorityClass", "PodDisruptionBudget"]).filter_map(code).collect()
}

/// A half in words, such as `priority 1,000, never preempting`.
pub fn describe(half: &Half, value: &Value) -> String {
    if half.key == PRIORITY.key {
        let policy =
            if value.text("preemptionPolicy") == Some("Never") { "never preempting" } else { "preempting lower ones" };
        return format!("priority {}, {policy}", words::number(value.integer("value").unwrap_or_default()));
    }
    match budget::effective(value) {
        Some((budget::MIN, _)) => format!("at least {} available", budget::text(value, budget::MIN)),
        Some(_) => format!("at most {} unavailable", budget::text(value, budget::MAX)),
        None => "no limit".to_owned(),
    }
}

pub fn effects(agent: &Agent, before: &Value, after: &Value) -> Vec<Effect> {
    let (old, new) = (preview(agent, before), preview(agent, after));
    let effect = |(half, kinds): (&Half, [&'static str; 3])| {
        let (agent, noun, now) = (agent.name, half.noun, describe(half, after.field(half.key)));
        let (kind, message) = match (old.get(half.key), new.get(half.key)) {
            (old, new) if old == new => return None,
            (None, _) => (kinds[0], format!("The {agent} agent gets a {noun}: {now}.")),
            (_, None) => (kinds[1], format!("The {agent} agent's {noun} is removed.")),
            _ if half.key == PRIORITY.key => {
                (kinds[2], format!("The {agent} agent's {noun} is deleted and recreated: {now}."))
            }
            _ => (kinds[2], format!("The {agent} agent's {noun} becomes: {now}.")),
        };
        Some(Effect::new(kind, half.path, message))
    };
    let kinds = [
        ["priority-class-created", "priority-class-removed", "priority-class-recreated"],
        ["budget-created", "budget-removed", "budget-changed"],
    ];
    HALVES.into_iter().zip(kinds).filter_map(effect).collect()
}

#[cfg(not(target_arch = "wasm32"))]
pub fn overview(agent: &Agent, read: &Value) -> crate::provider::Overview {
    let fact =
        |half: &Half| (half.noun, read.get(half.key).map_or("not set".to_owned(), |value| describe(half, value)));
    let facts = [("agent", agent.name.to_owned())].into_iter().chain(HALVES.map(fact)).collect();
    crate::provider::Overview { facts, ..Default::default() }
}
