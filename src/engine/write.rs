//! Writes JSON, and YAML in which every string reads back as that string, under YAML 1.1 and 1.2 alike.

use serde_json::Value;

use super::{Format, scalar};

/// A longer key must stand after a `?`, on a line of its own.
const LONGEST_IMPLICIT_KEY: usize = 1024;

/// It needs no library, so both wasm modules have it.
pub fn write(value: &Value, format: Format) -> String {
    match format {
        Format::Json => format!("{value:#}\n"),
        Format::Yaml => block(value),
    }
}

pub fn block(value: &Value) -> String {
    let mut text = String::new();
    write_block(value, 0, &mut text);
    text
}

pub fn is_block(value: &Value) -> bool {
    value.as_object().is_some_and(|map| !map.is_empty()) || value.as_array().is_some_and(|items| !items.is_empty())
}

/// Writes a value whose first line has its indentation already.
fn write_block(value: &Value, indent: usize, text: &mut String) {
    let indent_to = |text: &mut String, width: usize| text.extend(std::iter::repeat_n(' ', width));
    match value {
        Value::Object(map) if !map.is_empty() => {
            for (index, (key, member)) in map.iter().enumerate() {
                indent_to(text, if index == 0 { 0 } else { indent });
                let key = string(key);
                if key.len() < LONGEST_IMPLICIT_KEY {
                    text.push_str(&key);
                } else {
                    text.extend(["? ", &key, "\n"]);
                    indent_to(text, indent);
                }
                text.push_str(if is_block(member) { ":\n" } else { ": " });
                indent_to(text, if is_block(member) { indent + 2 } else { 0 });
                write_block(member, indent + 2, text);
            }
        }
        Value::Array(items) if !items.is_empty() => {
            for (index, item) in items.iter().enumerate() {
                indent_to(text, if index == 0 { 0 } else { indent });
                text.push_str("- ");
                write_block(item, indent + 2, text);
            }
        }
        _ => {
            text.push_str(&flow(value));
            text.push('\n');
        }
    }
}

/// The value on one line.
pub fn flow(value: &Value) -> String {
    match value {
        Value::String(text) => string(text),
        Value::Array(items) => format!("[{}]", items.iter().map(flow).collect::<Vec<_>>().join(", ")),
        Value::Object(map) => {
            let members: Vec<_> =
                map.iter().map(|(key, member)| format!("{}: {}", string(key), flow(member))).collect();
            format!("{{{}}}", members.join(", "))
        }
        other => other.to_string(),
    }
}

pub fn string(text: &str) -> String {
    let is_harmless = |character: char| character.is_ascii_alphanumeric() || "-_./@=:+ ()".contains(character);
    // Dates and base-60 numbers are typed in YAML 1.1; an address range such as 10.0.0.0/8 is not.
    let starts_safely = text.starts_with(|first: char| first.is_ascii_alphabetic())
        || (text.starts_with(|first: char| first.is_ascii_digit()) && text.contains('/') && !text.contains(':'));
    let is_plain = starts_safely
        && text.chars().all(is_harmless)
        && !text.ends_with([' ', ':'])
        && !text.contains(": ")
        && scalar::resolve(text).is_none();
    if is_plain { text.to_owned() } else { double_quoted(text) }
}

/// Whether YAML can hold the character as it is on one line.
pub fn is_printable(character: char) -> bool {
    !character.is_control() && !matches!(character, '\u{2028}' | '\u{2029}' | '\u{feff}' | '\u{fffe}' | '\u{ffff}')
}

pub fn double_quoted(text: &str) -> String {
    let mut quoted = String::from('"');
    for character in text.chars() {
        match character {
            '"' | '\\' => quoted.extend(['\\', character]),
            '\n' => quoted.push_str("\\n"),
            _ if is_printable(character) => quoted.push(character),
            _ => quoted += &format!("\\u{:04x}", u32::from(character)),
        }
    }
    quoted + "\""
}
