//! Stored parameters are not always valid as a request. This makes them so, and tells what an update changes.

use serde_json::Value;

use super::Broker;
use super::keys::*;
use crate::document::{Fields, empty_object, filtered, is_blank, put, without_nulls};

/// What an update form opens with: only what an update can send.
pub fn for_update(broker: &Broker, stored: &Value) -> Value {
    filtered(&without_fillers(broker, stored), &|key, _| broker.declares(key))
}

/// Without the `null`s and zero values that the broker prints for what was never set.
pub fn without_fillers(broker: &Broker, stored: &Value) -> Value {
    if !stored.is_object() {
        return stored.clone();
    }
    let mut cleaned = empty_object();
    for (key, _) in stored.members() {
        match field_without_fillers(broker, stored, key) {
            Value::Null => {}
            value => put(&mut cleaned, key, value),
        }
    }
    cleaned
}

/// `null` where the whole field is a filler.
pub fn field_without_fillers(broker: &Broker, stored: &Value, key: &str) -> Value {
    let mut value = without_nulls(stored.field(key));
    match (key, &mut value, broker.pool_shape()) {
        ("modules" | "networking", Value::Object(map), _) if map.values().all(|member| member == "") => {
            return Value::Null;
        }
        (ACCESS_LIST, list @ Value::Object(_), _) if broker.declares(key) && !list.has("allowedCIDRs") => {
            put(list, "allowedCIDRs", Value::Array(Vec::new()));
        }
        (POOLS, Value::Array(pools), Some(shape)) => {
            // An update replaces each pool whole, so what the schema hides but the broker keeps must go along.
            let is_kept = |key: &str, value: &Value| shape.member(key).is_some() || !(shape.closed || is_blank(value));
            pools
                .iter_mut()
                .filter_map(Value::as_object_mut)
                .for_each(|pool| pool.retain(|key, value| is_kept(key, value)));
        }
        _ => {}
    }
    if value == "" || (is_blank(&value) && !broker.declares(key)) { Value::Null } else { value }
}

/// Whether a top-level field of an update differs from what is stored, and so needs sending.
pub fn is_change(broker: &Broker, stored: &Value, key: &str, value: &Value) -> bool {
    match stored.field(key) {
        Value::Null => key != POOLS || !value.as_array().is_some_and(Vec::is_empty),
        same if same == value => false,
        _ => field_without_fillers(broker, stored, key) != *value,
    }
}
