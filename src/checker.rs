//! The entry point for checking one value or text.

use std::cell::RefCell;

use serde_json::Value;

use crate::check::text::Reading;
use crate::check::{self, Report};
use crate::document::Fields;
use crate::engine::Local;
use crate::provider::{Opened, Provider};
use crate::providers;
use crate::request::{RequestError, completed, require_object, within_limits};
use crate::rule::{Origin, Subject};

/// One form with one context, read and compiled once.
pub struct Checker {
    provider: &'static dyn Provider,
    context: Value,
    /// For a new resource and for an update.
    forms: RefCell<[Option<Opened>; 2]>,
}

impl Checker {
    pub fn new(form: &str, context: Value) -> Result<Checker, RequestError> {
        let checker = Checker::unopened(form, context)?;
        checker.form(false)?;
        Ok(checker)
    }

    pub(crate) fn unopened(form: &str, context: Value) -> Result<Checker, RequestError> {
        let provider = providers::find(form).map_err(RequestError)?;
        within_limits("context", &context)?;
        Ok(Checker { provider, context, forms: RefCell::default() })
    }

    pub(crate) fn form(&self, is_update: bool) -> Result<Opened, RequestError> {
        let slot = &mut self.forms.borrow_mut()[usize::from(is_update)];
        if let Some(form) = slot {
            return Ok(form.clone());
        }
        let form = self.provider.open(&self.context, is_update).map_err(RequestError)?;
        form.schema().validator(&Local).map_err(RequestError)?;
        Ok(slot.insert(form).clone())
    }

    /// Checks what the user wants to send. `current` is what is stored, for an update.
    pub fn check(&self, current: Option<&Value>, value: &Value) -> Result<Report, RequestError> {
        let form = self.form(require_object(current)?)?;
        let subject = Subject::new(value, current, Origin::Request);
        Ok(Report::new(form.as_ref(), subject, check::judge(form.as_ref(), subject, &[], &Local)))
    }

    /// Checks JSON or YAML text: a bare value, or a document of a known shape that holds one.
    pub fn check_text(&self, current: Option<&Value>, text: &str) -> Result<Report, RequestError> {
        let is_update = require_object(current)?;
        let reading = match Reading::new(text, self.provider, &self.context, &Local) {
            Ok(reading) => reading,
            Err(finding) => return Ok(Report::unreadable(*finding)),
        };
        let form = match completed(&self.context, &reading.resource().context) {
            Some(context) => Checker::unopened(self.provider.name(), context)?.form(is_update)?,
            None => self.form(is_update)?,
        };
        let (value, quirks) = match reading.value(form.as_ref(), &Local) {
            Ok(read) => read,
            Err(finding) => return Ok(Report::unreadable(*finding)),
        };
        let subject = Subject::new(&value, current, Origin::Request);
        let mut findings = check::judge(form.as_ref(), subject, &quirks, &Local);
        findings.extend(reading.remarks(&self.context));
        reading.locate(&mut findings, &Local);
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
pub fn check(request: &Value) -> Result<Report, RequestError> {
    let form = request.text("form").unwrap_or_default();
    Checker::unopened(form, request.field("context").clone())?.check_input(request)
}
