//! The engine that calls the libraries directly.

use jsonschema::error::ValidationErrorKind as Kind;
use jsonschema::{Draft, PatternOptions, ValidationError};
use serde_json::Value;

use super::{Compiler, Engine, Format, Parsed, Position, TextError, Validator, Violation, text};
use crate::document::{Edit, pointer};

/// Steps after which a pattern with look-around is given up, some milliseconds' worth.
const BACKTRACK_LIMIT: usize = 100_000;

pub struct Local;

impl Compiler for Local {
    fn compile(&self, schema: &Value) -> Result<Box<dyn Validator>, String> {
        let built = jsonschema::options()
            .with_draft(Draft::Draft4)
            .offline()
            .should_validate_formats(true)
            .with_pattern_options(PatternOptions::fancy_regex().backtrack_limit(BACKTRACK_LIMIT))
            .build(schema);
        match built {
            Ok(validator) => Ok(Box::new(validator)),
            Err(error) if matches!(error.kind(), Kind::Referencing(_)) => {
                Err(format!("a $ref does not resolve within the schema, and none is ever fetched: {error}"))
            }
            Err(error) => Err(format!("at \"{}\": {}", error.instance_path(), error.masked())),
        }
    }
}

impl Engine for Local {
    fn parse(&self, text: &str) -> Result<Parsed, TextError> {
        text::parse(text)
    }

    fn locate(&self, text: &str, pointers: &[String]) -> Vec<Position> {
        text::locate(text, pointers)
    }

    fn patch(&self, text: &str, edits: &[Edit]) -> Result<String, String> {
        text::patch(text, edits)
    }

    fn write(&self, value: &Value, format: Format) -> String {
        text::write(value, format)
    }
}

impl Validator for jsonschema::Validator {
    fn validate(&self, value: &Value) -> Vec<Violation> {
        let mut violations = Vec::new();
        for error in self.iter_errors(value) {
            flatten(&error, &mut violations);
        }
        violations
    }
}

fn flatten(error: &ValidationError, violations: &mut Vec<Violation>) {
    let path = error.instance_path().as_str();
    let mut push = |path: String, keyword: &str, detail: Value| {
        violations.push(Violation { path, keyword: keyword.to_owned(), detail });
    };
    let detail = match error.kind() {
        Kind::Required { property } => {
            return push(pointer::child(path, property.as_str().unwrap_or_default()), "required", Value::Null);
        }
        Kind::AdditionalProperties { unexpected } => {
            return unexpected
                .iter()
                .for_each(|key| push(pointer::child(path, key), "additionalProperties", Value::Null));
        }
        Kind::BacktrackLimitExceeded { .. } => return push(path.to_owned(), "backtrackLimit", Value::Null),
        Kind::OneOfNotValid { context } | Kind::AnyOf { context } if !context.is_empty() => {
            let meant = context.iter().min_by_key(|branch| distance(branch, path));
            return meant.into_iter().flatten().for_each(|error| flatten(error, violations));
        }
        Kind::Minimum { limit }
        | Kind::Maximum { limit }
        | Kind::ExclusiveMinimum { limit }
        | Kind::ExclusiveMaximum { limit } => limit.clone(),
        Kind::MinLength { limit } | Kind::MaxLength { limit } | Kind::MinItems { limit } | Kind::MaxItems { limit } => {
            (*limit).into()
        }
        Kind::Format { format } => format.as_str().into(),
        _ => Value::Null,
    };
    push(path.to_owned(), error.kind().keyword(), detail);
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
