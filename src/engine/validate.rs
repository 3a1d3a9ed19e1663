//! Validates with `jsonschema`, and flattens its errors into violations.

use std::collections::BTreeMap;

use jsonschema::error::ValidationErrorKind as Kind;
use jsonschema::{Draft, PatternOptions, ValidationError};
use serde_json::Value;

use super::{Dialect, Keyword, SchemaError, Validator, Violation};
use crate::document::{Fields, pointer};

/// Steps after which a pattern with look-around is given up, some milliseconds' worth.
const BACKTRACK_LIMIT: usize = 100_000;

/// `jsonschema` follows references on the stack, and a wasm module does not survive running out of that.
const MOST_REFERENCE_LEVELS: usize = 500;

pub fn compile(schema: &Value, dialect: Dialect) -> Result<Validator, SchemaError> {
    let draft = match dialect {
        Dialect::Draft4 => Draft::Draft4,
        Dialect::Declared => Draft::Draft7.detect(schema),
    };
    if draft == Draft::Unknown {
        return Err(SchemaError::UnknownDraft(schema.text("$schema").unwrap_or_default().to_owned()));
    }
    let mut references = BTreeMap::new();
    find_references(schema, 0, &mut references);
    if references.values().sum::<usize>() > MOST_REFERENCE_LEVELS {
        return Err(SchemaError::TooManyReferences);
    }
    let validator = jsonschema::options()
        .with_draft(draft)
        .offline()
        .should_validate_formats(true)
        .with_pattern_options(PatternOptions::fancy_regex().backtrack_limit(BACKTRACK_LIMIT))
        .build(schema)
        .map_err(|error| match error.kind() {
            Kind::Referencing(_) => SchemaError::Reference(error.to_string()),
            _ => SchemaError::Malformed { path: error.instance_path().to_string(), reason: error.masked().to_string() },
        })?;
    Ok(Box::new(move |value| Ok(validator.iter_errors(value).flat_map(|error| violations(&error)).collect())))
}

/// Notes the deepest level at which each target is referred to. No chain of references is deeper than their sum.
fn find_references<'a>(schema: &'a Value, level: usize, found: &mut BTreeMap<&'a str, usize>) {
    for target in ["$ref", "$dynamicRef", "$recursiveRef"].into_iter().filter_map(|key| schema.text(key)) {
        let deepest = found.entry(target).or_default();
        *deepest = level.max(*deepest);
    }
    let inner = schema.members().map(|(_, member)| member).chain(schema.items());
    inner.for_each(|inner| find_references(inner, level + 1, found));
}

fn violations(error: &ValidationError) -> Vec<Violation> {
    let path = error.instance_path().as_str();
    let at_member = |key: &str, keyword| Violation { path: pointer::child(path, key), keyword };
    match error.kind() {
        Kind::Required { property } => vec![at_member(property.as_str().unwrap_or_default(), Keyword::Required)],
        Kind::AdditionalProperties { unexpected } => {
            unexpected.iter().map(|key| at_member(key, Keyword::AdditionalProperties)).collect()
        }
        Kind::OneOfNotValid { context } | Kind::AnyOf { context } if !context.is_empty() => {
            let meant = context.iter().min_by_key(|branch| distance(branch, path));
            meant.into_iter().flatten().flat_map(violations).collect()
        }
        kind => vec![Violation { path: path.to_owned(), keyword: keyword(kind) }],
    }
}

fn keyword(kind: &Kind) -> Keyword {
    match kind {
        Kind::Type { .. } => Keyword::Type,
        Kind::Enum { .. } => Keyword::Enum,
        Kind::Constant { expected_value } => Keyword::Const(Value::clone(expected_value)),
        Kind::Minimum { limit: Value::Number(limit) } => Keyword::Minimum(limit.clone()),
        Kind::Maximum { limit: Value::Number(limit) } => Keyword::Maximum(limit.clone()),
        Kind::ExclusiveMinimum { limit: Value::Number(limit) } => Keyword::ExclusiveMinimum(limit.clone()),
        Kind::ExclusiveMaximum { limit: Value::Number(limit) } => Keyword::ExclusiveMaximum(limit.clone()),
        Kind::MinLength { limit } => Keyword::MinLength((*limit).into()),
        Kind::MaxLength { limit } => Keyword::MaxLength((*limit).into()),
        Kind::MinItems { limit } => Keyword::MinItems((*limit).into()),
        Kind::MaxItems { limit } => Keyword::MaxItems((*limit).into()),
        Kind::UniqueItems => Keyword::UniqueItems,
        Kind::OneOfMultipleValid { .. } => Keyword::OneOf,
        Kind::Pattern { .. } => Keyword::Pattern,
        Kind::BacktrackLimitExceeded { .. } => Keyword::SlowPattern,
        Kind::Format { format } if format == "date-time" => Keyword::DateTime,
        _ => Keyword::Other,
    }
}

/// How far a value is from one of several alternatives: faults in its outline count, faults deeper down do not.
fn distance(branch: &[ValidationError], path: &str) -> (usize, usize) {
    let (mut faults, mut foreign_keys) = (0, 0);
    for error in branch.iter().filter(|error| error.instance_path().as_str() == path) {
        match error.kind() {
            Kind::AdditionalProperties { unexpected } => foreign_keys += unexpected.len(),
            _ => faults += 1,
        }
    }
    (faults + foreign_keys, foreign_keys)
}
