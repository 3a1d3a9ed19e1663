//! The parameters as the broker's code sees them. It matches keys in any letter case, takes `null` as absent and
//! skips what it does not know, whatever the schema declares.

use std::borrow::Cow;
use std::collections::BTreeMap;

use serde_json::Value;

use super::Broker;
use super::keys::{CREATE_ONLY, CREATE_ONLY_HIDDEN, VOCABULARY};
use crate::document::{Fields, bundled, empty_object, pointer, put, take};
use crate::report::Finding;
use crate::schema::{Schema, Shape};

pub struct Decoded<'a> {
    pub value: Cow<'a, Value>,
    /// Keys that nothing reads.
    pub ignored: Vec<String>,
    /// From the pointer of a key in its proper case to the pointer as sent.
    pub folded: BTreeMap<String, String>,
}

/// The types that the broker's code demands of every field that it knows.
pub fn server_types(is_update: bool) -> Schema {
    let mut json: Value = bundled(include_str!("data/server-types.json"));
    if let Some(properties) = json.get_mut("properties").filter(|_| is_update) {
        for key in CREATE_ONLY.iter().chain(CREATE_ONLY_HIDDEN) {
            take(properties, key);
        }
    }
    Schema::new(json, &VOCABULARY)
}

impl<'a> Decoded<'a> {
    pub fn new(broker: &Broker, sent: &'a Value) -> Decoded<'a> {
        let mut decoded = Decoded { value: Cow::Borrowed(sent), ignored: Vec::new(), folded: BTreeMap::new() };
        if has_undeclared_keys(&broker.schema.shape, sent) {
            let shapes = (Some(&broker.schema.shape), Some(&broker.server_types().shape));
            decoded.value = Cow::Owned(decoded.read(sent, shapes, ("", "")));
        }
        decoded
    }

    /// Points a finding about the decoded value back at the keys that were sent.
    pub fn respell(&self, mut finding: Finding) -> Finding {
        if !self.folded.is_empty() {
            finding.relocate(&|path| self.path_as_sent(path));
        }
        finding
    }

    pub fn path_as_sent(&self, path: &str) -> String {
        let renamed = pointer::lineage(path).find_map(|ancestor| Some((self.folded.get(ancestor)?, ancestor.len())));
        renamed.map_or_else(|| path.to_owned(), |(sent, length)| format!("{sent}{}", &path[length..]))
    }

    fn read(
        &mut self,
        value: &Value,
        (declared, known): (Option<&Shape>, Option<&Shape>),
        paths: (&str, &str),
    ) -> Value {
        let declared = declared.map(|shape| shape.settled(value));
        if let Value::Array(items) = value {
            let shapes = (declared.and_then(Shape::item), known.and_then(Shape::item));
            let read = |(index, item)| {
                self.read(item, shapes, (&pointer::item(paths.0, index), &pointer::item(paths.1, index)))
            };
            return items.iter().enumerate().map(read).collect();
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
                self.ignored.push(sent_path);
                continue;
            };
            let path = pointer::child(paths.0, proper_key);
            if !member.is_null() {
                put(&mut object, proper_key, self.read(member, (declared, known), (&path, &sent_path)));
            }
            if proper_key != key {
                self.folded.insert(path, sent_path);
            }
        }
        object
    }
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
