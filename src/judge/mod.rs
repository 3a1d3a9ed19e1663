//! The rules as the editor reaches them. In a browser they are in the other wasm module.

#[cfg(feature = "engine")]
mod local;

use serde_json::Value;

use crate::check::Report;
use crate::diagnostic::{Effect, Finding};
use crate::engine::{Engine, Quirk};

pub trait LoadedEngine: Engine {
    fn judge(&self, form: &str, context: &Value, current: Option<&Value>) -> Result<Box<dyn Judge>, String>;
}

/// Judges the drafts of one form, with one context and one stored value.
pub trait Judge {
    fn verdict(&self, value: &Value, quirks: &[Quirk]) -> Verdict;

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
    /// All the destructive ones, and the first of the others.
    pub effects: Vec<Effect>,
    pub unlisted_effects: usize,
    /// The title and the note of each preview and export.
    pub outputs: Vec<(&'static str, &'static str)>,
}
