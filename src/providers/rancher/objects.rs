//! The Kubernetes objects that a customization leads to, and how a change affects them.

use serde::Serialize;
use serde_json::{Value, json};

use super::budget::{self, Amount};
use super::{Agent, BUDGET, HALVES, Half, PRIORITY};
use crate::document::{Fields, to_json};
use crate::layout::{Code, Content};
use crate::provider::Overview;
use crate::providers::kubernetes::Object;
use crate::report::Effect;
use crate::words;

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Preview<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    priority_class: Option<Object<PriorityClass<'a>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pod_disruption_budget: Option<Object<Budget>>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct PriorityClass<'a> {
    value: i64,
    #[serde(skip_serializing_if = "str::is_empty")]
    preemption_policy: &'a str,
}

#[derive(Serialize)]
struct Budget {
    spec: Value,
}

/// `priorityClass` and `podDisruptionBudget`, for the halves that are present.
pub fn preview(agent: &Agent, read: &Value) -> Value {
    let name = |half: &Half| format!("{}-{}", agent.deployment, half.suffix);
    let priority_class = read.get(PRIORITY.key).filter(|priority| priority.is_object()).map(|priority| {
        let class = PriorityClass {
            value: priority.integer("value").unwrap_or_default(),
            preemption_policy: priority.text("preemptionPolicy").unwrap_or_default(),
        };
        Object::new("scheduling.k8s.io/v1", "PriorityClass", name(&PRIORITY), class)
    });
    let pod_disruption_budget = budget::effective(read.field(BUDGET.key)).map(|(field, amount)| {
        let amount = match amount {
            Amount::Count(count) => Value::from(count),
            Amount::Percent(percent) => format!("{percent}%").into(),
        };
        let spec = json!({ field: amount, "selector": { "matchLabels": { "app": agent.deployment } } });
        Object::new("policy/v1", "PodDisruptionBudget", name(&BUDGET), Budget { spec }).in_namespace(agent.namespace)
    });
    to_json(Preview { priority_class, pod_disruption_budget })
}

pub fn outputs<'a>(preview: &Value) -> Vec<Code<'a>> {
    let code = |(half, title): (&Half, &'static str)| {
        let object = preview.get(half.key)?.clone();
        Some(Code::new(half.key, title, "", move || Content::Yaml(object.clone())))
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
        let restart = if half.key == PRIORITY.key { " The agent restarts." } else { "" };
        Some(Effect::new(kind, half.path, message + restart))
    };
    let kinds = [
        ["priority-class-created", "priority-class-removed", "priority-class-recreated"],
        ["budget-created", "budget-removed", "budget-changed"],
    ];
    HALVES.into_iter().zip(kinds).filter_map(effect).collect()
}

pub fn overview(agent: &Agent, read: &Value) -> Overview {
    let fact =
        |half: &Half| (half.noun, read.get(half.key).map_or("not set".to_owned(), |value| describe(half, value)));
    let facts = [("agent", agent.name.to_owned())].into_iter().chain(HALVES.map(fact)).collect();
    Overview { facts, ..Default::default() }
}
