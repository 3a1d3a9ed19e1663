//! Turns a broken schema keyword into a message in the user's terms, with a fix where there is one.

use serde_json::{Number, Value};

use super::{Gate, Shape};
use crate::document::limits::MAX_EXACT_INTEGER;
use crate::document::{Fields, plain_text, pointer};
use crate::engine::{Keyword, Violation};
use crate::report::{About, Finding, Fix, Rule, Severity};
use crate::words::{self, quoted};

pub fn reword(rule: Rule, violation: &Violation, gate: &Gate) -> Finding {
    reword_with_titles(rule, violation, gate, &gate.schema.shape)
}

/// Calls the fields as `titles` does.
pub fn reword_with_titles(rule: Rule, violation: &Violation, gate: &Gate, titles: &Shape) -> Finding {
    let (root_shape, root) = (&gate.schema.shape, gate.value.as_ref());
    let path = violation.path.as_str();
    let shape = root_shape.at(root, path);
    let value = root.pointer(path).unwrap_or(&Value::Null);
    let label = match titles.at(root, path) {
        _ if path.is_empty() => "The input".to_owned(),
        Some(shape) => shape.title.clone(),
        None => format!("The value of {}", quoted(&pointer::last(path))),
    };
    let spelt = |limit: &Number| limit.as_i64().map_or_else(|| limit.to_string(), words::number);
    let error = |text: &str| rule.error(path, format!("{label} {text}."));
    let use_limit = |limit: &Number| Fix::set(format!("Use {}", spelt(limit)), path, limit.clone());
    let shown = value.as_i64().map_or_else(|| quoted(&plain_text(value)), words::number);
    match &violation.keyword {
        Keyword::Required => {
            error("is required").about(About::Missing).fix(shape.and_then(|shape| default_fix(shape, path)))
        }
        Keyword::MinLength(_) | Keyword::Enum if value == "" => error("is required").about(About::Missing),
        Keyword::Type => wrong_type(rule, path, &label, shape, root),
        Keyword::AdditionalProperties => {
            let parent_path = pointer::parent(path);
            let parent = root.pointer(parent_path).unwrap_or(&Value::Null);
            let known = root_shape.at(root, parent_path).map(|shape| shape.settled(parent).keys()).unwrap_or_default();
            unknown_key(rule, Severity::Error, path, parent, &known, "is not a known field, so it is refused")
        }
        Keyword::Enum => unlisted(rule, path, &label, shape, value),
        Keyword::Const(only) => {
            error(&format!("must be {only}")).fix(Fix::set(format!("Use {}", plain_text(only)), path, only.clone()))
        }
        Keyword::Minimum(limit) => {
            error(&format!("must be at least {}, not {shown}", spelt(limit))).fix(use_limit(limit))
        }
        Keyword::Maximum(limit) => {
            error(&format!("can be at most {}, not {shown}", spelt(limit))).fix(use_limit(limit))
        }
        Keyword::ExclusiveMinimum(limit) => error(&format!("must be above {}", spelt(limit))),
        Keyword::ExclusiveMaximum(limit) => error(&format!("must be below {}", spelt(limit))),
        Keyword::MinLength(limit) => error(&format!("needs at least {} characters", spelt(limit))),
        Keyword::MaxLength(limit) => {
            error(&format!("can have at most {} characters, not {}", spelt(limit), plain_text(value).chars().count()))
        }
        Keyword::MinItems(limit) => error(&format!("must have {} or more entries", spelt(limit)))
            .fix(shape.and_then(|shape| default_fix(shape, path))),
        Keyword::MaxItems(limit) => error(&format!("can have at most {} entries", spelt(limit))),
        Keyword::UniqueItems => repeated_entry(rule, path, value).unwrap_or_else(|| error("has the same entry twice")),
        Keyword::OneOf => error("fits more than one of its variants, so it is unclear which is meant"),
        Keyword::SlowPattern => error("could not be checked: the schema's test for it takes too long"),
        Keyword::DateTime => error("must be a time such as 2026-01-31T09:00:00Z"),
        Keyword::Pattern | Keyword::Other => {
            let mut finding = error(&format!("cannot be {shown}: it is not in an accepted form"));
            finding.help =
                shape.and_then(|shape| shape.example.as_ref()).map(|example| format!("For example: {example}"));
            finding
        }
    }
}

fn default_fix(shape: &Shape, path: &str) -> Option<Fix> {
    let default = shape.default.clone().or_else(|| shape.item().map(|_| shape.blank()))?;
    Some(Fix::set(format!("Use {}", plain_text(&default)), path, default))
}

/// A key that the platform does not know, with the nearest one that it does.
pub fn unknown_key(
    rule: Rule,
    severity: Severity,
    path: &str,
    parent: &Value,
    known: &[&str],
    verdict: &str,
) -> Finding {
    let key = pointer::last(path);
    let mut finding = rule.finding(severity, path, format!("{} {verdict}.", quoted(&key))).about(About::Key);
    if let Some(meant) = words::nearest(&key, known).filter(|meant| parent.get(meant).is_none()) {
        let rename = Fix::rename(format!("Rename to {meant}"), path, pointer::child(pointer::parent(path), meant));
        finding = finding.help(format!("Did you mean {meant}?")).fix(rename);
    }
    finding.fix(Fix::remove("Remove it", path))
}

fn unlisted(rule: Rule, path: &str, label: &str, shape: Option<&Shape>, value: &Value) -> Finding {
    let text = plain_text(value);
    let finding = rule.error(path, format!("{label} {} is not on offer.", quoted(&text)));
    let mut options = shape.map(Shape::options).unwrap_or_default();
    options.retain(|option| !option.is_empty());
    match words::nearest(&text, &options) {
        Some(meant) => {
            let fix = Fix::set(format!("Use {meant}"), path, meant).safe(meant.eq_ignore_ascii_case(text.trim()));
            finding.help(format!("Did you mean {meant}?")).fix(fix)
        }
        None if options.is_empty() => finding,
        None => finding.help(format!("Choose {}.", words::list(&options, "or"))),
    }
}

fn wrong_type(rule: Rule, path: &str, label: &str, shape: Option<&Shape>, root: &Value) -> Finding {
    let value = root.pointer(path).unwrap_or(&Value::Null);
    // Only the values of a key-value map have no shape of their own.
    let type_name = shape.map_or("string", |shape| shape.type_name.as_str());
    let expected = match type_name {
        "string" => "text",
        "integer" => "a whole number",
        "number" => "a number",
        "boolean" => "true or false",
        "array" => "a list",
        "object" => "an object with named fields",
        _ => "of another type",
    };
    let choices = shape.map(Shape::choices).unwrap_or_default();
    let is_allowed = |value: &Value| choices.is_empty() || choices.iter().any(|choice| choice.value == *value);
    let converted = convert(value, type_name).filter(is_allowed);
    let found = match value {
        Value::String(text) if converted.is_some() => format!("the text {}", quoted(text)),
        Value::String(text) => quoted(text),
        Value::Array(_) => "a list".to_owned(),
        Value::Object(_) => "an object".to_owned(),
        other => other.to_string(),
    };
    let finding = rule.error(path, format!("{label} must be {expected}, not {found}."));
    let is_member =
        root.pointer(pointer::parent(path)).is_some_and(|parent| parent.field(&pointer::last(path)).is_null());
    match converted {
        Some(converted) => finding.fix(Fix::set(format!("Write it as {converted}"), path, converted).safe(true)),
        None if value.is_null() && is_member && !path.is_empty() && !shape.is_some_and(|shape| shape.required) => {
            finding.fix(Fix::remove("Leave it out", path).safe(shape.is_some()))
        }
        None => finding,
    }
}

/// The same value in the expected type, where there is no doubt about it.
fn convert(value: &Value, type_name: &str) -> Option<Value> {
    match (type_name, value) {
        ("string", Value::Number(_) | Value::Bool(_)) => Some(value.to_string().into()),
        ("integer", Value::String(_) | Value::Number(_)) => {
            let integer = words::parse_number(plain_text(value).trim().trim_end_matches(".0"))?;
            (integer.unsigned_abs() <= MAX_EXACT_INTEGER).then(|| integer.into())
        }
        ("boolean", Value::String(text)) => text.trim().to_ascii_lowercase().parse::<bool>().ok().map(Value::from),
        _ => None,
    }
}

fn repeated_entry(rule: Rule, path: &str, list: &Value) -> Option<Finding> {
    let mut seen = std::collections::BTreeSet::new();
    let index = list.as_array()?.iter().position(|item| !seen.insert(item.to_string()))?;
    let path = pointer::item(path, index);
    Some(rule.error(&path, "This entry is the same as an earlier one.").fix(Fix::remove("Remove it", &path).safe(true)))
}
