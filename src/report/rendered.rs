//! A report with its messages rendered: what a program gets, as a struct or as JSON.

use serde::{Serialize, Serializer};
use serde_json::Value;

use super::{Cost, Effect, Finding, Fix, Impact, Severity};
use crate::document::{Edit, Position, to_json};

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Report {
    /// No finding is an error.
    pub valid: bool,
    pub findings: Vec<RenderedFinding>,
    /// Exactly what to send; `null` unless valid.
    pub submit: Value,
    /// The state afterwards, with the platform's defaults and merge applied.
    pub resolved: Value,
    /// Empty unless valid.
    pub effects: Vec<RenderedEffect>,
    /// Empty unless valid.
    pub preview: Value,
    /// An estimate for Kyma's nodes. An error elsewhere does not hide it.
    pub cost: Option<Cost>,
    /// Set for a valid update, where the context has `cluster`.
    pub impact: Option<Impact>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct RenderedFinding {
    pub rule: &'static str,
    pub severity: Severity,
    /// A JSON pointer into the value.
    pub path: String,
    /// Other places that take part in the fault.
    #[serde(skip)]
    pub related: Vec<String>,
    pub message: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub help: Option<String>,
    pub fixes: Vec<RenderedFix>,
    /// Where it starts, when the input was text.
    #[serde(flatten)]
    pub position: Option<Position>,
    /// Just past its last character.
    #[serde(flatten, serialize_with = "serialize_end")]
    pub end: Option<Position>,
    /// Set when it stands in another file than the one that the report is about.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct RenderedFix {
    pub title: String,
    /// It makes a refused request say what it plainly meant, or leaves what the platform does as it is.
    pub safe: bool,
    pub patch: Vec<Edit>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct RenderedEffect {
    pub kind: &'static str,
    pub path: String,
    pub message: String,
    pub destructive: bool,
}

fn serialize_end<S: Serializer>(end: &Option<Position>, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(end.iter().flat_map(|end| [("endLine", end.line), ("endColumn", end.column)]))
}

impl Report {
    pub fn into_json(self) -> Value {
        to_json(self)
    }
}

impl RenderedFinding {
    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    pub fn to_json(&self) -> Value {
        to_json(self)
    }
}

impl RenderedEffect {
    pub fn to_json(&self) -> Value {
        to_json(self)
    }
}

impl Finding {
    pub fn render(&self) -> RenderedFinding {
        RenderedFinding {
            rule: self.rule,
            severity: self.severity,
            path: self.path.clone(),
            related: self.related.clone(),
            message: self.message.to_string(),
            help: self.help.as_ref().map(ToString::to_string),
            fixes: self.fixes.iter().map(Fix::render).collect(),
            position: self.start(),
            end: self.range.map(|range| range.end),
            file: self.file.clone(),
        }
    }
}

impl Fix {
    fn render(&self) -> RenderedFix {
        RenderedFix { title: self.title.to_string(), safe: self.safe, patch: self.patch.clone() }
    }
}

impl Effect {
    pub fn render(&self) -> RenderedEffect {
        let (path, message) = (self.path.clone(), self.message.to_string());
        RenderedEffect { kind: self.kind.id(), path, message, destructive: self.destructive }
    }
}
