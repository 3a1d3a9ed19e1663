//! What one parse of a text gives: its values, their places, and what the values no longer show.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::document::{Position, TextRange, pointer};

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Format {
    #[default]
    Yaml,
    Json,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Parsed {
    pub format: Format,
    /// A list of the documents in the text.
    pub documents: Value,
    pub spans: Spans,
    /// Sorted by path.
    pub quirks: Vec<Quirk>,
}

/// Something in the text that the parsed value no longer shows.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Quirk {
    pub path: String,
    pub kind: QuirkKind,
    /// The scalar as it was written.
    pub written: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum QuirkKind {
    DuplicateKey,
    /// YAML versions disagree about it, as with `yes` or `010`.
    Ambiguous,
    /// The same for a key, as with `on`.
    AmbiguousKey,
    /// A later merge key replaces the member. Other tools let the member win.
    MergedOver,
    /// It prints differently once parsed, as `1.10` does.
    Respelt,
}

/// Where each member and item stands, from its key to the end of its value.
/// A span names only its own step, so a long key is not repeated for all below it.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Spans(Vec<Span>);

#[derive(Debug, Serialize, Deserialize)]
struct Span {
    id: usize,
    parent: usize,
    step: String,
    range: TextRange,
}

impl Spans {
    /// The id of the list of documents.
    pub const ROOT: usize = 0;

    /// Returns the new span's id.
    pub fn add(&mut self, parent: usize, step: String, start: Position) -> usize {
        let id = self.0.len() + 1;
        self.0.push(Span { id, parent, step, range: TextRange::at(start) });
        id
    }

    /// It keeps one character where nothing is written for it, as with an empty item.
    pub fn end(&mut self, id: usize, end: Position) {
        if let Some(span) = self.0.get_mut(id - 1) {
            span.range.end = span.range.end.max(end);
        }
    }

    /// Orders the spans for `range`.
    pub fn sorted(mut self) -> Spans {
        self.0.sort_unstable_by(|a, b| (a.parent, &a.step, a.id).cmp(&(b.parent, &b.step, b.id)));
        self
    }

    /// Where the pointer stands in the text; for one that is missing, where its nearest ancestor does.
    pub fn range(&self, path: &str) -> TextRange {
        let (mut parent, mut range) = (Spans::ROOT, TextRange::START);
        for step in pointer::steps(path) {
            let Some(span) = self.child(parent, &step) else { break };
            (parent, range) = (span.id, span.range);
        }
        range
    }

    /// Of a repeated key the last one counts.
    fn child(&self, parent: usize, step: &str) -> Option<&Span> {
        let end = self.0.partition_point(|span| (span.parent, span.step.as_str()) <= (parent, step));
        self.0[..end].last().filter(|span| span.parent == parent && span.step == step)
    }
}
