//! What is demanded of a request, as opposed to the value in it.

use serde_json::Value;

use crate::diagnostic::Finding;
use crate::document::{Fields, empty_object, limits, put};

/// The request itself is at fault: an unknown form or plan, or a malformed context.
#[derive(Clone, Debug, PartialEq)]
pub struct RequestError(pub String);

impl std::fmt::Display for RequestError {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.write_str(&self.0)
    }
}

impl std::error::Error for RequestError {}

/// For text that is part of the request rather than the value to judge.
impl From<Box<Finding>> for RequestError {
    fn from(finding: Box<Finding>) -> RequestError {
        let place = finding.position.map(|at| format!("Line {}, column {}: ", at.line, at.column));
        RequestError(place.unwrap_or_default() + &finding.message)
    }
}

/// The host's context with what a document adds to it, if it adds anything.
pub fn completed(context: &Value, from_document: &Value) -> Option<Value> {
    let mut completed = None;
    for (key, value) in from_document.members().filter(|(key, _)| !context.has(key)) {
        let copy = || if context.is_null() { empty_object() } else { context.clone() };
        put(completed.get_or_insert_with(copy), key, value.clone());
    }
    completed
}

pub fn within_limits(name: &str, value: &Value) -> Result<(), RequestError> {
    limits::breach(value).map_or(Ok(()), |(path, reason)| Err(RequestError(format!("{name}{path}: {reason}"))))
}

/// Whether there is a stored value.
pub fn require_object(current: Option<&Value>) -> Result<bool, RequestError> {
    match current {
        Some(current) if current.is_object() => within_limits("current", current).map(|()| true),
        Some(_) => Err(RequestError("current must be an object".into())),
        None => Ok(false),
    }
}
