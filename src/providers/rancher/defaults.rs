//! The two global settings, as the host gives them.

use serde_json::{Value, json};

use super::reader::Reader;
use super::{Context, HALVES, Half};
use crate::document::{Fields, empty_object, put};
use crate::provider::ContextError;

/// The halves that the host gave, parsed.
pub fn given(context: &Context) -> Result<Value, ContextError> {
    let settings = &context.settings;
    let expected = "the two settings, as objects or as Setting objects that hold JSON";
    let malformed = || ContextError::Unexpected { path: "context.settings", expected };
    if !matches!(settings, Value::Null | Value::Object(_) | Value::Array(_)) {
        return Err(malformed());
    }
    let mut halves = empty_object();
    for half in HALVES {
        let found = find(settings, half, &context.agent().setting_name(half));
        let json = if found.has("metadata") || found.has("default") { content(found) } else { found };
        match json.as_str().map(serde_json::from_str::<Value>) {
            _ if json.is_null() || *json == "" => {}
            Some(Ok(parsed @ Value::Object(_))) => put(&mut halves, half.key, parsed),
            None if json.is_object() => put(&mut halves, half.key, json.clone()),
            _ => return Err(malformed()),
        }
    }
    Ok(halves)
}

fn find<'a>(settings: &'a Value, half: &Half, name: &str) -> &'a Value {
    let list = settings.as_array().map_or(settings.list("items"), Vec::as_slice);
    let mut objects = list.iter().chain(settings.members().map(|(_, member)| member)).chain([settings]);
    let named = objects.find(|setting| setting.field("metadata").text("name") == Some(name));
    named.unwrap_or_else(|| settings.field(if settings.has(name) { name } else { half.key }))
}

/// A Setting's value, or its default where that is empty.
fn content(setting: &Value) -> &Value {
    setting.field(if setting.has("value") && *setting.field("value") != "" { "value" } else { "default" })
}

/// What a new cluster starts with.
pub fn completed(given: &Value) -> Value {
    let mut defaults = json!({
        "priorityClass": { "value": 10_000_000, "preemptionPolicy": "PreemptLowerPriority" },
        "podDisruptionBudget": { "minAvailable": "1", "maxUnavailable": "0" },
    });
    Reader::Settings.read(given).members().for_each(|(key, half)| put(&mut defaults, key, half.clone()));
    defaults
}
