//! The rules as the editor reaches them. In a browser they are in the other wasm module.

#[cfg(feature = "engine")]
mod local;

use serde_json::Value;

use crate::check::Report;
use crate::diagnostic::Finding;
use crate::engine::{Engine, Quirk};

pub trait LoadedEngine: Engine {
    fn judge(&self, form: &str, context: &Value, current: Option<&Value>) -> Result<Box<dyn Judge>, String>;
}

/// Judges the drafts of one form, with one context and one stored value.
pub trait Judge {
    /// The value differs from that of the last verdict only at `edited`, a place that both have.
    fn verdict(&mut self, value: &Value, quirks: &[Quirk], edited: &str) -> Verdict;

    fn report(&self, value: &Value, quirks: &[Quirk]) -> Report;

    /// What to send for a valid draft.
    fn submit(&self, value: &Value) -> Value;

    /// The text of one of the verdict's outputs.
    fn output(&self, value: &Value, title: &str) -> String;
}

/// What the page shows after each key: far less than a whole report.
#[derive(Default)]
pub struct Verdict {
    pub findings: Vec<Finding>,
    /// What saving will do, in words: all that is destructive, and the first of the rest.
    pub destructive: Vec<String>,
    pub harmless: Vec<String>,
    pub unlisted_effects: usize,
    /// The title and the note of each preview and export.
    pub outputs: Vec<(&'static str, &'static str)>,
}
