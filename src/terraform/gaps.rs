//! Values with parts that are not known.
//!
//! A gap is a tiny fraction. No field takes one, so each rule that reads it skips, as it does for any invalid input.
//! Each gap differs from the others, so that two of them are never a repeat.

use serde_json::Value;

use crate::document::{Fields, pointer};
use crate::report::Finding;

const UNIT: f64 = 1e-300;

pub fn gap(number: usize) -> Value {
    (UNIT * (number + 1) as f64).into()
}

pub fn is_gap(value: &Value) -> bool {
    value.as_f64().is_some_and(|number| number > 0.0 && number < UNIT.sqrt())
}

/// Whether the finding rests on what is known.
pub fn stands(finding: &Finding, value: &Value) -> bool {
    let places = [&finding.path].into_iter().chain(&finding.related).chain(&finding.premise);
    !places.flat_map(|path| pointer::lineage(path)).any(|place| value.pointer(place).is_some_and(is_gap))
}

/// The value with each gap taken to be as in `other`, or else left out.
pub fn bridged(value: &Value, other: &Value) -> Option<Value> {
    match value {
        _ if is_gap(value) => {
            Some(other).filter(|other| !other.is_null()).and_then(|other| bridged(other, &Value::Null))
        }
        Value::Object(members) => {
            Some(members.iter().filter_map(|(key, member)| Some((key, bridged(member, other.field(key))?))).collect())
        }
        Value::Array(items) => {
            let counterpart = |index: usize, item: &Value| match item.text("name") {
                Some(name) => other.items().iter().find(|other| other.text("name") == Some(name)),
                None => other.get(index),
            };
            let bridge = |(index, item)| {
                bridged(item, has_gap(item).then(|| counterpart(index, item)).flatten().unwrap_or(&Value::Null))
            };
            Some(items.iter().enumerate().filter_map(bridge).collect())
        }
        _ => Some(value.clone()),
    }
}

pub fn has_gap(value: &Value) -> bool {
    is_gap(value) || value.items().iter().any(has_gap) || value.members().any(|(_, member)| has_gap(member))
}
