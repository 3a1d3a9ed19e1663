//! Every resource in a file's text, for the command.

mod find;
mod fix;

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::rc::Rc;

use find::{Found, Stored};
pub use fix::Fixed;
use serde_json::Value;

use crate::check::{self, Report, text};
use crate::checker::Checker;
use crate::diagnostic::Finding;
pub use crate::document::limits::MAX_TEXT_BYTES;
use crate::document::{Fields, empty_object};
use crate::engine::{Engine, Local, Parsed, Quirk};
pub use crate::provider::Overview;
use crate::provider::{Provider, Rules};
use crate::providers;
use crate::request::{RequestError, completed};
use crate::rule::{Origin, Subject};

pub struct Inspector {
    /// The only provider to look for, if one was named.
    only: Option<&'static dyn Provider>,
    context: Value,
    stored: Stored,
    /// By provider and by what a document adds to the context.
    checkers: BTreeMap<String, Checker>,
}

/// What became of the documents in one text.
pub struct Outcome<T> {
    pub resources: Vec<T>,
    /// How many documents of each other kind there are.
    pub skipped: BTreeMap<String, usize>,
    /// The resources that could not be checked, by reason.
    pub unchecked: BTreeMap<String, Vec<String>>,
}

pub struct Checked {
    /// Empty, like `name`, for a text that does not parse.
    pub form: &'static str,
    pub name: String,
    pub is_update: bool,
    pub report: Report,
}

/// A resource with the form that judges it.
struct Opened {
    found: Found,
    form: Rc<dyn Rules>,
    current: Option<Rc<Value>>,
    assumption: Option<Finding>,
}

impl Opened {
    fn read(&self, parsed: &Parsed) -> Result<(Value, Vec<Quirk>), Box<Finding>> {
        text::value_of(&self.found.resource, parsed, self.form.as_ref(), &Local)
    }

    fn subject<'a>(&'a self, value: &'a Value) -> Subject<'a> {
        Subject::new(value, self.current.as_deref(), Origin::File)
    }

    fn judge(&self, value: &Value, quirks: &[Quirk]) -> Vec<Finding> {
        check::judge(self.form.as_ref(), self.subject(value), quirks, &Local)
    }

    fn report(&self, parsed: &Parsed) -> Report {
        self.read(parsed).map_or_else(
            |finding| Report::unreadable(*finding),
            |(value, quirks)| {
                let mut findings = self.judge(&value, &quirks);
                findings.extend(self.found.resource.remark.iter().chain(&self.assumption).cloned());
                Report::new(self.form.as_ref(), self.subject(&value), findings)
            },
        )
    }
}

impl<T> Outcome<T> {
    fn with<U>(self, change: impl FnOnce(Vec<T>) -> Vec<U>) -> Outcome<U> {
        Outcome { resources: change(self.resources), skipped: self.skipped, unchecked: self.unchecked }
    }
}

impl Inspector {
    /// What a document tells, such as its plan, wins over `context`.
    pub fn new(form: Option<&str>, context: Value) -> Result<Inspector, RequestError> {
        let only = form.map(providers::find).transpose().map_err(RequestError)?;
        Ok(Inspector { only, context, stored: Stored::default(), checkers: BTreeMap::new() })
    }

    /// From now on a resource that `text` also holds is judged as an update of that one.
    pub fn compare_with(&mut self, text: &str) -> Result<(), RequestError> {
        Stored::read(text).map(|stored| self.stored = stored)
    }

    pub fn check(&mut self, text: &str) -> Outcome<Checked> {
        let parsed = match text::parse(text, &Local) {
            Ok(parsed) => parsed,
            Err(finding) => {
                let report = Report::unreadable(*finding);
                let resources = vec![Checked { form: "", name: String::new(), is_update: false, report }];
                return Outcome { resources, skipped: BTreeMap::new(), unchecked: BTreeMap::new() };
            }
        };
        let mut pointers = Vec::new();
        let mut check = |opened: Opened| {
            let (report, resource) = (opened.report(&parsed), opened.found.resource);
            pointers.extend(report.findings.iter().map(|finding| resource.file_pointer(&finding.path)));
            Checked {
                form: opened.found.provider.name(),
                name: resource.name,
                is_update: opened.current.is_some(),
                report,
            }
        };
        let mut outcome = self.open_all(&parsed).with(|opened| opened.into_iter().map(&mut check).collect());
        if !pointers.is_empty() {
            let findings = outcome.resources.iter_mut().flat_map(|checked| &mut checked.report.findings);
            findings.zip(Local.locate(text, &pointers)).for_each(|(finding, at)| finding.position = Some(at));
        }
        outcome
    }

    /// Each resource's name and settings.
    pub fn show(&mut self, text: &str) -> Result<Outcome<(String, Overview)>, RequestError> {
        let parsed = text::parse(text, &Local)?;
        let mut unreadable = Vec::new();
        let mut overview = |opened: Opened| {
            let name = opened.found.resource.name.clone();
            match opened.read(&parsed) {
                Ok((value, _)) if value.is_object() => {
                    return Some((name, opened.form.overview(opened.subject(&value))));
                }
                Ok(_) => unreadable.push(("it is not an object".to_owned(), name)),
                Err(finding) => unreadable.push((finding.message, name)),
            }
            None
        };
        let mut outcome = self.open_all(&parsed).with(|opened| opened.into_iter().filter_map(&mut overview).collect());
        unreadable.into_iter().for_each(|(reason, name)| outcome.unchecked.entry(reason).or_default().push(name));
        Ok(outcome)
    }

    fn open_all(&mut self, parsed: &Parsed) -> Outcome<Opened> {
        let (found, skipped) = self.find(parsed);
        let mut outcome = Outcome { resources: Vec::new(), skipped, unchecked: BTreeMap::new() };
        let is_alone = found.len() == 1;
        for found in found {
            let name = found.resource.name.clone();
            match self.open(found, is_alone) {
                Ok(opened) => outcome.resources.push(opened),
                Err(error) => outcome.unchecked.entry(error.0).or_default().push(name),
            }
        }
        outcome
    }

    fn open(&mut self, found: Found, is_alone: bool) -> Result<Opened, RequestError> {
        let (provider, told) = (found.provider, &found.resource.context);
        let stored = self.stored.counterpart(&found, is_alone)?;
        let stored_context = stored.map(|stored| &stored.context);
        // The context can be a whole catalog, so it is copied only for a checker that is new.
        let mut own = completed(told, stored_context.unwrap_or(&Value::Null)).unwrap_or_else(|| told.clone());
        let assumption = provider.complete_file_context(&mut own, &self.context, stored_context);
        let checker = match self.checkers.entry(format!("{} {own}", provider.name())) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(place) => {
                let context = completed(&own, &self.context).unwrap_or(own);
                place.insert(Checker::unopened(provider.name(), context)?)
            }
        };
        let current = stored.map(|stored| stored.value.clone());
        Ok(Opened { form: checker.form(current.is_some())?, found, current, assumption })
    }
}

/// Reads a context from JSON or YAML.
pub fn read_context(text: &str) -> Result<Value, RequestError> {
    let parsed = text::parse(text, &Local)?;
    match parsed.documents.items() {
        [] | [Value::Null] => Ok(empty_object()),
        [context @ Value::Object(_)] => Ok(context.clone()),
        _ => Err(RequestError("the context must be one object".into())),
    }
}
