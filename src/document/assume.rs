//! A value with places that are not known, as it would be if nothing changed there.

use std::collections::HashMap;

use serde_json::Value;

use super::{Fields, PointerSet, empty_object, pointer};

/// The value with each unknown place taken to be as in `other`, or else left out.
pub fn assume(value: &Value, unknown: &PointerSet, other: &Value) -> Value {
    assume_at("", value, unknown, other).unwrap_or_else(empty_object)
}

fn assume_at(path: &str, value: &Value, unknown: &PointerSet, other: &Value) -> Option<Value> {
    match value {
        _ if unknown.contains(path) => (!other.is_null()).then(|| other.clone()),
        _ if !unknown.touches(path) => Some(value.clone()),
        Value::Object(members) => {
            let assumed = |(key, member): (&String, _)| {
                Some((key.clone(), assume_at(&pointer::child(path, key), member, unknown, other.field(key))?))
            };
            Some(members.iter().filter_map(assumed).collect())
        }
        Value::Array(items) => {
            let named: HashMap<_, _> =
                other.items().iter().filter_map(|item| Some((item.text("name")?, item))).collect();
            let assumed = |(index, item): (usize, &Value)| {
                let counterpart = item.text("name").map_or(other.get(index), |name| named.get(name).copied());
                assume_at(&pointer::item(path, index), item, unknown, counterpart.unwrap_or(&Value::Null))
            };
            Some(items.iter().enumerate().filter_map(assumed).collect())
        }
        _ => Some(value.clone()),
    }
}
