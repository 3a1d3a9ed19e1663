//! The parameters as the broker's code sees them. It matches keys in any letter case, takes `null` as absent and
//! skips what it does not know, whatever the schema declares.

use serde_json::Value;

use super::Broker;
use super::keys::{CREATE_ONLY, CREATE_ONLY_HIDDEN, VOCABULARY};
use crate::document::{Fields, bundled, empty_object, pointer, put, take};
use crate::rule::Decoded;
use crate::schema::{Schema, Shape};

/// The types that the broker's code demands of every field that it knows.
pub fn server_types(is_update: bool) -> Schema {
    let mut json: Value = bundled(include_str!("data/server-types.json"));
    if is_update && let Some(properties) = json.get_mut("properties") {
        for key in CREATE_ONLY.iter().chain(CREATE_ONLY_HIDDEN) {
            take(properties, key);
        }
    }
    Schema::new(json, &VOCABULARY)
}

/// Nothing where the schema declares every key, so that the broker reads the value as it is.
pub fn decode(broker: &Broker, sent: &Value) -> Option<Decoded> {
    has_undeclared_keys(&broker.schema.shape, sent).then(|| {
        let mut decoded = Decoded::default();
        decoded.value =
            read(&mut decoded, sent, (Some(&broker.schema.shape), Some(&broker.server_types().shape)), ("", ""));
        decoded
    })
}

/// `paths` are the value's place with each key in its proper case, and as it was sent.
fn read(
    decoded: &mut Decoded,
    value: &Value,
    (declared, known): (Option<&Shape>, Option<&Shape>),
    paths: (&str, &str),
) -> Value {
    let declared = declared.map(|shape| shape.settled(value));
    if let Value::Array(items) = value {
        let shapes = (declared.and_then(Shape::item), known.and_then(Shape::item));
        let read_item = |(index, item)| {
            read(decoded, item, shapes, (&pointer::item(paths.0, index), &pointer::item(paths.1, index)))
        };
        return items.iter().enumerate().map(read_item).collect();
    }
    let known_members = known.map(Shape::members).unwrap_or_default();
    if !value.is_object() || known_members.is_empty() {
        return value.clone();
    }
    let mut object = empty_object();
    for (key, member) in value.members() {
        let sent_path = pointer::child(paths.1, key);
        let declared = declared.and_then(|shape| shape.member(key));
        let known = known_members.iter().find(|shape| shape.key.eq_ignore_ascii_case(key));
        let Some(proper_key) = known.or(declared).map(|shape| &shape.key) else {
            decoded.ignored.push(sent_path);
            continue;
        };
        let path = pointer::child(paths.0, proper_key);
        if !member.is_null() {
            put(&mut object, proper_key, read(decoded, member, (declared, known), (&path, &sent_path)));
        }
        if proper_key != key {
            decoded.respelt.insert(path, sent_path);
        }
    }
    object
}

fn has_undeclared_keys(shape: &Shape, value: &Value) -> bool {
    let shape = shape.settled(value);
    match (value, shape.item()) {
        (Value::Array(items), Some(item)) => items.iter().any(|value| has_undeclared_keys(item, value)),
        (Value::Object(map), _) if !shape.members().is_empty() => {
            map.iter().any(|(key, value)| shape.member(key).is_none_or(|member| has_undeclared_keys(member, value)))
        }
        _ => false,
    }
}
