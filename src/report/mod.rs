//! What a check finds, and what saving will do.

mod cost;
mod impact;

pub use cost::Estimate;
pub use cost::{Cost, CostRange};
pub use impact::{Fate, Impact, PodImpact};
pub(crate) use impact::{MOST_WORKLOADS, headline};
use serde::Serialize;
use serde_json::Value;

use crate::document::{Edit, Position, empty_object, to_json};

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Report {
    /// No finding is an error.
    pub valid: bool,
    pub findings: Vec<Finding>,
    /// Exactly what to send; `null` unless valid.
    pub submit: Value,
    /// The state afterwards, with the platform's defaults and merge applied.
    pub resolved: Value,
    /// Empty unless valid.
    pub effects: Vec<Effect>,
    /// Empty unless valid.
    pub preview: Value,
    /// An estimate for Kyma's nodes. An error elsewhere does not hide it.
    pub cost: Option<Cost>,
    /// Set for a valid update, where the context has `cluster`.
    pub impact: Option<Impact>,
}

impl Report {
    /// The report on input that could not be read at all.
    pub(crate) fn unreadable(finding: Finding) -> Report {
        Report { valid: false, findings: vec![finding], ..Report::without_value(Vec::new()) }
    }

    /// The report on a resource for which nothing is sent.
    pub(crate) fn without_value(effects: Vec<Effect>) -> Report {
        let (submit, resolved) = (Value::Null, Value::Null);
        Report {
            valid: true,
            findings: Vec::new(),
            submit,
            resolved,
            effects,
            preview: empty_object(),
            cost: None,
            impact: None,
        }
    }

    pub fn into_json(self) -> Value {
        to_json(self)
    }
}

/// A rule's stable id, such as `kyma/pool-ha-min`. Declared with `rules!`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rule(pub &'static str);

impl Rule {
    pub fn finding(self, severity: Severity, path: &str, message: String) -> Finding {
        Finding {
            rule: self.0,
            severity,
            path: path.to_owned(),
            related: Vec::new(),
            premise: None,
            message,
            help: None,
            fixes: Vec::new(),
            position: None,
            file: None,
            about: About::Value,
        }
    }

    pub fn error(self, path: &str, message: impl Into<String>) -> Finding {
        self.finding(Severity::Error, path, message.into())
    }

    pub fn warning(self, path: &str, message: impl Into<String>) -> Finding {
        self.finding(Severity::Warning, path, message.into())
    }

    pub fn info(self, path: &str, message: impl Into<String>) -> Finding {
        self.finding(Severity::Info, path, message.into())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    /// The platform would refuse it.
    Error,
    /// Accepted but likely to hurt, or it could not be checked.
    Warning,
    Info,
}

impl Severity {
    pub fn name(self) -> &'static str {
        match self {
            Severity::Error => "error",
            Severity::Warning => "warning",
            Severity::Info => "info",
        }
    }
}

/// Which side of a member a finding is about, so that the form can mark the right box at the right time.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum About {
    Value,
    Key,
    Missing,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Finding {
    pub rule: &'static str,
    pub severity: Severity,
    /// A JSON pointer into the value.
    pub path: String,
    /// Other places that take part in the fault.
    #[serde(skip)]
    pub related: Vec<String>,
    /// A field that the finding relies on. While that one has an error, this finding would only be noise.
    #[serde(skip)]
    pub(crate) premise: Option<String>,
    pub message: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub help: Option<String>,
    pub fixes: Vec<Fix>,
    /// Set when the input was text.
    #[serde(flatten)]
    pub position: Option<Position>,
    /// Set when it stands in another file than the one that the report is about.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    #[serde(skip)]
    pub(crate) about: About,
}

impl Finding {
    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    pub fn to_json(&self) -> Value {
        to_json(self)
    }

    /// The message after its line and column, for a text that is not itself the one being checked.
    pub(crate) fn with_place(&self) -> String {
        let place = self.position.map(|at| format!("Line {}, column {}: ", at.line, at.column));
        place.unwrap_or_default() + &self.message
    }

    pub(crate) fn is(&self, rule: Rule) -> bool {
        self.rule == rule.0
    }

    pub(crate) fn at(mut self, position: Position) -> Self {
        self.position = Some(position);
        self
    }

    pub(crate) fn help(mut self, help: impl Into<String>) -> Self {
        self.help = Some(help.into());
        self
    }

    pub(crate) fn fix(mut self, fix: impl Into<Option<Fix>>) -> Self {
        self.fixes.extend(fix.into());
        self
    }

    pub(crate) fn related(mut self, path: &str) -> Self {
        self.related.push(path.to_owned());
        self
    }

    pub(crate) fn premise(mut self, path: &str) -> Self {
        self.premise = Some(path.to_owned());
        self
    }

    pub(crate) fn about(mut self, about: About) -> Self {
        self.about = about;
        self
    }

    /// Moves the finding and its fixes to the pointers that `relocate` gives.
    pub(crate) fn relocate(&mut self, relocate: &dyn Fn(&str) -> String) {
        self.path = relocate(&self.path);
        for path in &mut self.related {
            *path = relocate(path);
        }
        for edit in self.fixes.iter_mut().flat_map(|fix| &mut fix.patch) {
            *edit = edit.clone().relocated(relocate);
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Fix {
    pub title: String,
    /// It makes a refused request say what it plainly meant, or leaves what the platform does as it is.
    pub safe: bool,
    pub patch: Vec<Edit>,
}

impl Fix {
    pub(crate) fn new(title: impl Into<String>, patch: Vec<Edit>) -> Fix {
        Fix { title: title.into(), safe: false, patch }
    }

    /// `anchor` later turns the edit into one that fits the value.
    pub(crate) fn set(title: impl Into<String>, path: &str, value: impl Into<Value>) -> Fix {
        Fix::new(title, vec![Edit::Add { path: path.to_owned(), value: value.into() }])
    }

    pub(crate) fn remove(title: impl Into<String>, path: &str) -> Fix {
        Fix::new(title, vec![Edit::Remove { path: path.to_owned() }])
    }

    pub(crate) fn rename(title: impl Into<String>, from: &str, path: String) -> Fix {
        Fix::new(title, vec![Edit::Move { from: from.to_owned(), path }])
    }

    pub(crate) fn safe(mut self, safe: bool) -> Fix {
        self.safe = safe;
        self
    }

    /// Makes the patch apply to `root` as RFC 6902 has it, whatever is missing above the places it sets.
    pub(crate) fn anchor(&mut self, root: &Value) {
        for edit in &mut self.patch {
            if let Edit::Add { path, value } = edit {
                *edit = Edit::set(root, path, value.take());
            }
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Effect {
    pub kind: &'static str,
    pub path: String,
    pub message: String,
    pub destructive: bool,
}

impl Effect {
    pub fn to_json(&self) -> Value {
        to_json(self)
    }

    pub(crate) fn new(kind: &'static str, path: &str, message: String) -> Effect {
        Effect { kind, path: path.to_owned(), message, destructive: false }
    }

    pub(crate) fn destructive(mut self, destructive: bool) -> Effect {
        self.destructive = destructive;
        self
    }
}
