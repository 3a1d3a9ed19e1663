//! How large and how deep an input may be.

use serde_json::Value;

use super::pointer;

pub const MAX_DEPTH: usize = 64;
pub const MAX_TEXT_BYTES: usize = 100_000_000;
/// Bounds the values in a text before any is parsed: each needs a line or a comma of its own.
pub const MAX_LINES_OR_COMMAS: usize = 5_000_000;
pub const MAX_STRING_BYTES: usize = 1_000_000;
/// Roughly the memory that YAML anchors and aliases may copy.
pub const MAX_ALIAS_BYTES: usize = 50_000_000;
/// Beyond this JavaScript rounds an integer, so native code and wasm would disagree about it.
pub const MAX_EXACT_INTEGER: u64 = (1 << 53) - 1;

pub fn too_deep() -> String {
    format!("The input is nested more than {MAX_DEPTH} levels deep.")
}

/// The first place where the value breaks a limit, and why.
pub fn breach(value: &Value) -> Option<(String, String)> {
    breach_below(value, MAX_DEPTH)
}

/// The same, where only what is at `path` can break one.
pub fn breach_at(root: &Value, path: &str) -> Option<(String, String)> {
    let depth = MAX_DEPTH.saturating_sub(pointer::steps(path).count());
    breach_below(root.pointer(path)?, depth).map(|(below, reason)| ([path, &below].concat(), reason))
}

fn breach_below(value: &Value, depth: usize) -> Option<(String, String)> {
    let here = |reason: String| Some((String::new(), reason));
    match value {
        Value::String(text) if text.len() > MAX_STRING_BYTES => here("A text value is longer than 1 MB.".into()),
        Value::Array(_) | Value::Object(_) if depth == 0 => here(too_deep()),
        Value::Array(items) => items.iter().enumerate().find_map(|(index, item)| {
            breach_below(item, depth - 1).map(|(path, reason)| (pointer::item("", index) + &path, reason))
        }),
        Value::Object(map) => map.iter().find_map(|(key, member)| {
            let found = match key.as_str() {
                "__proto__" => here("The key __proto__ is not allowed: JavaScript cannot hold it as data.".into()),
                _ => breach_below(member, depth - 1),
            };
            found.map(|(path, reason)| (pointer::child("", key) + &path, reason))
        }),
        _ => None,
    }
}
