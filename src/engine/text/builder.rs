//! Builds documents from either parser, noting spans and quirks.

use serde_json::{Map, Value};

use crate::document::limits::{Limit, MAX_DEPTH};
use crate::document::{Position, pointer};
use crate::engine::{Format, Parsed, Quirk, QuirkKind, Spans, TextError};

/// YAML's key for merging another mapping into this one.
const MERGE_KEY: &str = "<<";

/// A list or an object that is still being read.
struct Open {
    value: Value,
    span: usize,
    /// The key or the index of the value that is being read in it.
    step: Option<String>,
}

pub struct Builder {
    /// The first is the list of documents.
    open: Vec<Open>,
    spans: Spans,
    latest_span: usize,
    quirks: Vec<Quirk>,
}

impl Builder {
    pub fn new() -> Builder {
        let documents = Open { value: Value::Array(Vec::new()), span: Spans::ROOT, step: None };
        Builder { open: vec![documents], spans: Spans::default(), latest_span: Spans::ROOT, quirks: Vec::new() }
    }

    pub fn expects_key(&self) -> bool {
        self.open.last().is_some_and(|open| open.value.is_object() && open.step.is_none())
    }

    pub fn depth(&self) -> usize {
        self.open.len() - 1
    }

    pub fn key(&mut self, key: String, position: Position) {
        let is_repeated = self.open.last().is_some_and(|open| open.value.get(&key).is_some());
        self.enter(key, position);
        if is_repeated {
            self.quirk(QuirkKind::DuplicateKey, "");
        }
    }

    /// Comes before each value. A member of an object has its place from its key already.
    pub fn begin(&mut self, position: Position) {
        if let Some(Open { value: Value::Array(items), .. }) = self.open.last() {
            self.enter(items.len().to_string(), position);
        }
    }

    fn enter(&mut self, step: String, position: Position) {
        if let Some(open) = self.open.last_mut() {
            self.latest_span = self.spans.add(open.span, step.clone(), position);
            open.step = Some(step);
        }
    }

    /// Notes a quirk of the member or the item that is being read.
    pub fn quirk(&mut self, kind: QuirkKind, written: &str) {
        let path = self.open.iter().flat_map(|open| &open.step).map(|step| pointer::child("", step)).collect();
        self.quirks.push(Quirk { path, kind, written: written.to_owned() });
    }

    pub fn open(&mut self, empty: Value, position: Position) -> Result<(), TextError> {
        if self.depth() >= MAX_DEPTH {
            return Err(TextError::Limit(Limit::Depth, position));
        }
        self.open.push(Open { value: empty, span: self.latest_span, step: None });
        Ok(())
    }

    /// Ends a list or an object and hands it out, to be passed to `value`.
    pub fn close(&mut self) -> Value {
        self.open.pop().map(|open| open.value).unwrap_or_default()
    }

    pub fn value(&mut self, value: Value) {
        let Some(open) = self.open.last_mut() else { return };
        let step = open.step.take().unwrap_or_default();
        match &mut open.value {
            Value::Array(items) => items.push(value),
            Value::Object(map) => {
                map.insert(step, value);
            }
            _ => {}
        }
    }

    pub fn into_parsed(mut self, format: Format) -> Parsed {
        self.quirks.sort_by(|left, right| left.path.cmp(&right.path));
        Parsed { format, documents: self.close(), spans: self.spans.sorted(), quirks: self.quirks }
    }
}

/// Resolves a merge key: the mapping's own members win, then earlier sources over later ones.
pub fn merge(map: &mut Map<String, Value>) {
    let sources = match map.get(MERGE_KEY) {
        Some(source @ Value::Object(_)) => vec![source.clone()],
        Some(Value::Array(sources)) if sources.iter().all(Value::is_object) => sources.clone(),
        _ => return,
    };
    map.shift_remove(MERGE_KEY);
    for source in sources {
        if let Value::Object(members) = source {
            for (key, value) in members {
                map.entry(key).or_insert(value);
            }
        }
    }
}
