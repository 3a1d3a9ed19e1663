//! Hashes, CSV and YAML.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use md5::Md5;
use serde_json::Value;
use sha1::Sha1;
use sha2::{Digest, Sha256, Sha512};

use super::misuse;
use crate::message::message;
use crate::terraform::fault::{Outcome, invalid};
use crate::terraform::limits::within_limit;
use crate::terraform::value::{BYTES_PER_VALUE, ListKind, ObjectKind, Val};

pub const NAMES: [&str; 8] =
    ["base64sha256", "base64sha512", "csvdecode", "md5", "sha1", "sha256", "sha512", "yamlencode"];

/// Terraform folds a line at a space past this column.
const YAML_WIDTH: usize = 80;

pub fn call(name: &str, arguments: &[Val]) -> Outcome<Val> {
    let [value] = arguments else { return misuse(name) };
    let hash = match name.trim_start_matches("base64") {
        "csvdecode" => return csv_rows(&value.as_text()?),
        "yamlencode" => return Ok(yaml(&value.to_json())),
        "md5" => Md5::digest(value.as_text()?).to_vec(),
        "sha1" => Sha1::digest(value.as_text()?).to_vec(),
        "sha256" => Sha256::digest(value.as_text()?).to_vec(),
        _ => Sha512::digest(value.as_text()?).to_vec(),
    };
    let hexadecimal = || hash.iter().map(|byte| format!("{byte:02x}")).collect();
    Ok(Val::text(if name.starts_with("base64") { BASE64_STANDARD.encode(&hash) } else { hexadecimal() }))
}

fn csv_rows(text: &str) -> Outcome<Val> {
    let mut reader = csv::Reader::from_reader(text.as_bytes());
    let Some(names) = reader.headers().ok().filter(|names| !names.is_empty()).cloned() else {
        return invalid(message!("the CSV has no header line"));
    };
    within_limit(text.lines().count(), names.len() * BYTES_PER_VALUE + names.as_slice().len())?;
    let row = |record: csv::StringRecord| {
        Val::object(ObjectKind::Object, names.iter().map(String::from).zip(record.iter().map(Val::text)))
    };
    match reader.records().map(|record| record.map(row)).collect::<Result<Vec<_>, _>>() {
        Ok(rows) => Ok(Val::list(ListKind::List, rows)),
        Err(_) => invalid(message!("the lines of the CSV differ in their number of fields")),
    }
}

/// Terraform's ways with line breaks, long lines and other alphabets are not copied.
fn yaml(value: &Value) -> Val {
    let lines = yaml_lines(value);
    let is_plain = |line: &String| line.len() <= YAML_WIDTH && line.is_ascii() && !line.contains('\\');
    if !lines.iter().all(is_plain) {
        return Val::unknown(message!("yamlencode of long or special text"));
    }
    let is_bare_word = value.is_number() || value.is_boolean() || value.is_null();
    Val::text(lines.join("\n") + if is_bare_word { "\n...\n" } else { "\n" })
}

fn yaml_lines(value: &Value) -> Vec<String> {
    let indented = |first: &'static str, value: &Value| {
        let lines = yaml_lines(value).into_iter().enumerate();
        lines.map(move |(index, line)| format!("{}{line}", if index == 0 { first } else { "  " }))
    };
    let member = |(key, member): (&String, &Value)| {
        let key = Value::from(key.as_str());
        match member {
            Value::Array(items) if !items.is_empty() => [vec![format!("{key}:")], yaml_lines(member)].concat(),
            Value::Object(members) if !members.is_empty() => {
                [format!("{key}:")].into_iter().chain(indented("  ", member)).collect()
            }
            _ => vec![format!("{key}: {member}")],
        }
    };
    match value {
        Value::Array(items) if !items.is_empty() => items.iter().flat_map(|item| indented("- ", item)).collect(),
        Value::Object(members) if !members.is_empty() => members.iter().flat_map(member).collect(),
        _ => vec![value.to_string()],
    }
}
