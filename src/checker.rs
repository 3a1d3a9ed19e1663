//! The entry point for checking one value or text.

use std::cell::RefCell;
use std::rc::Rc;

use serde_json::Value;

use crate::check::text::Reading;
use crate::check::{self, Report};
use crate::diagnostic::Finding;
use crate::document::{Fields, empty_object, limits, put};
use crate::engine::Engine;
use crate::provider::{Form, Provider};
use crate::providers;
use crate::rule::{Origin, Subject};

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

/// One form with one context, read and compiled once.
pub struct Checker {
    provider: &'static dyn Provider,
    context: Value,
    engine: Rc<dyn Engine>,
    /// For a new resource and for an update.
    forms: RefCell<[Option<Rc<dyn Form>>; 2]>,
}

impl Checker {
    #[cfg(feature = "engine")]
    pub fn new(form: &str, context: Value) -> Result<Checker, RequestError> {
        Checker::with_engine(form, context, Rc::new(crate::engine::Local))
    }

    #[doc(hidden)]
    pub fn with_engine(form: &str, context: Value, engine: Rc<dyn Engine>) -> Result<Checker, RequestError> {
        let checker = Checker::unopened(form, context, engine)?;
        checker.form(false)?;
        Ok(checker)
    }

    pub(crate) fn unopened(form: &str, context: Value, engine: Rc<dyn Engine>) -> Result<Checker, RequestError> {
        let provider = providers::find(form).map_err(RequestError)?;
        within_limits("context", &context)?;
        Ok(Checker { provider, context, engine, forms: RefCell::default() })
    }

    pub(crate) fn form(&self, is_update: bool) -> Result<Rc<dyn Form>, RequestError> {
        let slot = &mut self.forms.borrow_mut()[usize::from(is_update)];
        if let Some(form) = slot {
            return Ok(form.clone());
        }
        let form = self.provider.open(&self.context, is_update).map_err(RequestError)?;
        form.schema().validator(self.engine.as_ref()).map_err(RequestError)?;
        Ok(slot.insert(form).clone())
    }

    /// Checks what the user wants to send. `current` is what is stored, for an update.
    pub fn check(&self, current: Option<&Value>, value: &Value) -> Result<Report, RequestError> {
        let form = self.form(require_object(current)?)?;
        let subject = Subject { value, current, origin: Origin::Request };
        Ok(Report::new(form.as_ref(), subject, check::judge(form.as_ref(), subject, &[], Some(self.engine.as_ref()))))
    }

    /// Checks JSON or YAML text: a bare value, or a document of a known shape that holds one.
    pub fn check_text(&self, current: Option<&Value>, text: &str) -> Result<Report, RequestError> {
        let engine = self.engine.as_ref();
        let is_update = require_object(current)?;
        let reading = match Reading::new(text, self.provider, &self.context, engine) {
            Ok(reading) => reading,
            Err(finding) => return Ok(Report::unreadable(*finding)),
        };
        let form = match completed(&self.context, &reading.resource().context) {
            Some(context) => Checker::unopened(self.provider.name(), context, self.engine.clone())?.form(is_update)?,
            None => self.form(is_update)?,
        };
        let (value, quirks) = match reading.value(form.as_ref(), engine) {
            Ok(read) => read,
            Err(finding) => return Ok(Report::unreadable(*finding)),
        };
        let subject = Subject { value: &value, current, origin: Origin::Request };
        let mut findings = check::judge(form.as_ref(), subject, &quirks, Some(engine));
        findings.extend(reading.remarks(&self.context));
        reading.locate(&mut findings, engine);
        Ok(Report::new(form.as_ref(), subject, findings))
    }

    /// Checks the `current` and the `value` or `text` of a request.
    pub fn check_input(&self, input: &Value) -> Result<Report, RequestError> {
        let current = input.get("current").filter(|current| !current.is_null());
        match (input.get("value"), input.field("text")) {
            (Some(value), Value::Null) => self.check(current, value),
            (None | Some(Value::Null), Value::String(text)) => self.check_text(current, text),
            (None, Value::Null) => Err(RequestError("the request needs a value or a text".into())),
            (None, _) => Err(RequestError("text must be a string".into())),
            (Some(_), _) => Err(RequestError("give a value or a text, not both".into())),
        }
    }
}

/// Checks a whole request: `form`, `context`, `current`, and `value` or `text`.
#[cfg(feature = "engine")]
pub fn check(request: &Value) -> Result<Report, RequestError> {
    check_with(request, Rc::new(crate::engine::Local))
}

pub(crate) fn check_with(request: &Value, engine: Rc<dyn Engine>) -> Result<Report, RequestError> {
    let form = request.text("form").unwrap_or_default();
    Checker::unopened(form, request.field("context").clone(), engine)?.check_input(request)
}

/// The host's context with what a document adds to it, if it adds anything.
pub(crate) fn completed(context: &Value, from_document: &Value) -> Option<Value> {
    let mut completed = None;
    for (key, value) in from_document.members().filter(|(key, _)| !context.has(key)) {
        let copy = || if context.is_null() { empty_object() } else { context.clone() };
        put(completed.get_or_insert_with(copy), key, value.clone());
    }
    completed
}

pub(crate) fn within_limits(name: &str, value: &Value) -> Result<(), RequestError> {
    limits::breach(value).map_or(Ok(()), |(path, reason)| Err(RequestError(format!("{name}{path}: {reason}"))))
}

/// Whether there is a stored value.
pub(crate) fn require_object(current: Option<&Value>) -> Result<bool, RequestError> {
    match current {
        Some(current) if current.is_object() => within_limits("current", current).map(|()| true),
        Some(_) => Err(RequestError("current must be an object".into())),
        None => Ok(false),
    }
}
