//! How large and how deep an input may be.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::pointer;
use crate::message::{Message, message};

pub const MAX_DEPTH: usize = 64;
pub const MAX_TEXT_BYTES: usize = 100_000_000;
/// Bounds the values in a text before any is parsed: each needs a line or a comma of its own.
pub const MAX_LINES_OR_COMMAS: usize = 5_000_000;
pub const MAX_STRING_BYTES: usize = 1_000_000;
/// Roughly the memory that YAML anchors and aliases may copy.
pub const MAX_ALIAS_BYTES: usize = 50_000_000;
/// Beyond this JavaScript rounds an integer, so native code and wasm would disagree about it.
pub const MAX_EXACT_INTEGER: u64 = (1 << 53) - 1;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Limit {
    Depth,
    TextBytes,
    LinesOrCommas,
    StringBytes,
    AliasBytes,
    ProtoKey,
    NotFinite,
}

impl Limit {
    pub fn message(self) -> Message {
        match self {
            Limit::Depth => message!("The input is nested more than {levels} levels deep.", levels = MAX_DEPTH),
            Limit::TextBytes => message!("The text is larger than 100 MB."),
            Limit::LinesOrCommas => message!("The text has more than 5,000,000 lines or commas."),
            Limit::StringBytes => message!("A text value is longer than 1 MB."),
            Limit::AliasBytes => message!("The aliases expand to more than 50 MB."),
            Limit::ProtoKey => message!("The key __proto__ is not allowed: JavaScript cannot hold it as data."),
            Limit::NotFinite => {
                message!("Unquoted, .inf and .nan are numbers that JSON cannot hold. Put it in quotes if it is text.")
            }
        }
    }
}

#[derive(Debug, PartialEq, thiserror::Error)]
#[error("{path}: {}", limit.message())]
pub struct Breach {
    pub path: String,
    pub limit: Limit,
}

/// Fails with the first place where the value breaks a limit.
pub fn check(value: &Value) -> Result<(), Breach> {
    check_below(value, MAX_DEPTH)
}

fn check_below(value: &Value, levels_left: usize) -> Result<(), Breach> {
    let here = |limit| Err(Breach { path: String::new(), limit });
    match value {
        Value::String(text) if text.len() > MAX_STRING_BYTES => here(Limit::StringBytes),
        Value::Array(_) | Value::Object(_) if levels_left == 0 => here(Limit::Depth),
        Value::Array(items) => items.iter().enumerate().try_for_each(|(index, item)| {
            check_below(item, levels_left - 1).map_err(|breach| breach.under(&index.to_string()))
        }),
        Value::Object(map) => map.iter().try_for_each(|(key, member)| {
            let checked = if key == "__proto__" { here(Limit::ProtoKey) } else { check_below(member, levels_left - 1) };
            checked.map_err(|breach| breach.under(key))
        }),
        _ => Ok(()),
    }
}

impl Breach {
    fn under(self, key: &str) -> Breach {
        Breach { path: pointer::child("", key) + &self.path, ..self }
    }
}
