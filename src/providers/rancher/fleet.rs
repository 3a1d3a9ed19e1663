//! Fleet's own Cluster. Its CRD checks only types, and Fleet hands the rest to Kubernetes as it is.

use serde_json::{Value, json};

use super::budget::{self, MAX, MIN};
use super::{BUDGET, FLEET_AGENT, PRIORITY, ids, reader};
use crate::document::{Fields, put};
use crate::message::{message, quoted};
use crate::report::Fix;
use crate::rule::Review;
use crate::schema::Gate;

/// As Go's `intstr.Parse` reads it, if a PodDisruptionBudget then takes it.
fn amount(text: &str) -> Option<String> {
    match text.strip_suffix('%') {
        Some(digits) if digits.bytes().all(|digit| digit.is_ascii_digit()) => {
            digits.parse::<u8>().ok().filter(|percent| *percent <= 100).map(|percent| format!("{percent}%"))
        }
        Some(_) => None,
        None => text.parse::<i32>().ok().filter(|count| *count >= 0).map(|count| count.to_string()),
    }
}

/// The customization with the one budget field that Fleet uses. With neither, no pod may be unavailable.
pub fn applied(read: &Value) -> Value {
    let mut applied = read.clone();
    if let Some(budget) = read.get(BUDGET.key) {
        let (min, max) = (budget::text(budget, MIN), budget::text(budget, MAX));
        let (field, text) = if min.is_empty() || (min == "0" && !max.is_empty()) { (MAX, max) } else { (MIN, min) };
        put(&mut applied, BUDGET.key, json!({ field: amount(text).unwrap_or_else(|| "0".into()) }));
    }
    applied
}

/// Kubernetes, unlike Rancher, takes any priority down to the least 32-bit number.
fn takes_priority(read: &Value) -> bool {
    read.field(PRIORITY.key).integer("value").is_some_and(|value| (i32::MIN.into()..0).contains(&value))
}

pub fn check(read: &Value, gates: &[Gate], review: &mut Review) {
    let mut by_schema = Review::default();
    reader::check_schema(gates, &mut by_schema);
    let findings = by_schema.finish().into_iter();
    findings.filter(|it| !(it.is(ids::PRIORITY_RANGE) && takes_priority(read))).for_each(|finding| review.add(finding));
    if read.field(PRIORITY.key).text("preemptionPolicy") == Some("") {
        let path = "/priorityClass/preemptionPolicy";
        let error = ids::PREEMPTION_POLICY
            .error(path, message!("Fleet passes the empty policy on, and Kubernetes refuses it."));
        review.add(error.fix(Fix::remove(message!("Leave it out"), path).safe(true)));
    }
    let Some(given) = read.get(BUDGET.key).filter(|budget| budget.is_object()) else { return };
    for field in BUDGET.fields {
        let text = budget::text(given, field);
        if !text.is_empty() && amount(text).is_none() {
            let (path, field, text) = (budget::path(field), budget::title(field), quoted(text));
            let message =
                message!("{field} must be a count such as 1, or a percentage up to 100%, not {text}.", field, text);
            review.add(ids::BUDGET_FORMAT.error(&path, message));
        }
    }
    review.add_some(
        budget::conflict(given).or_else(|| budget::blocks_drain(&FLEET_AGENT, applied(read).field(BUDGET.key))),
    );
}
