//! Builds documents from either parser, noting spans and quirks.

use std::collections::HashSet;

use serde_json::{Map, Value};

use crate::document::limits::{Limit, MAX_DEPTH};
use crate::document::{Position, pointer, put};
use crate::engine::{Format, Parsed, Quirk, QuirkKind, Spans, SyntaxError, TextError};

/// A list or an object that is still being read.
struct OpenCollection {
    value: Value,
    span: usize,
    /// The key or the index of the value that is being read in it, and the span of that.
    step: Option<String>,
    step_span: Option<usize>,
    /// The members that only a merge key has given so far.
    merged: HashSet<String>,
    /// Set while the value of a merge key is read, to where that key stands.
    merge_key: Option<Position>,
}

impl OpenCollection {
    fn new(value: Value, span: usize) -> OpenCollection {
        OpenCollection { value, span, step: None, step_span: None, merged: HashSet::new(), merge_key: None }
    }
}

pub struct Builder {
    /// The first is the list of documents.
    open: Vec<OpenCollection>,
    spans: Spans,
    latest_span: usize,
    /// The end of all that has been read.
    reached: Position,
    quirks: Vec<Quirk>,
}

impl Builder {
    pub fn new() -> Builder {
        let documents = OpenCollection::new(Value::Array(Vec::new()), Spans::ROOT);
        Builder {
            open: vec![documents],
            spans: Spans::default(),
            latest_span: Spans::ROOT,
            reached: Position::START,
            quirks: Vec::new(),
        }
    }

    pub fn expects_key(&self) -> bool {
        self.open.last().is_some_and(|open| open.value.is_object() && open.step.is_none())
    }

    pub fn depth(&self) -> usize {
        self.open.len() - 1
    }

    pub fn key(&mut self, key: String, position: Position) {
        let is_repeated =
            self.open.last_mut().is_some_and(|open| !open.merged.remove(&key) && open.value.get(&key).is_some());
        self.enter(key, position);
        if is_repeated {
            self.quirk(QuirkKind::DuplicateKey, "");
        }
    }

    pub fn merge_key(&mut self, position: Position) {
        self.enter("<<".to_owned(), position);
        if let Some(open) = self.open.last_mut() {
            open.merge_key = Some(position);
        }
    }

    /// Comes before each value. A member of an object has its place from its key already.
    pub fn begin(&mut self, position: Position) {
        if let Some(OpenCollection { value: Value::Array(items), .. }) = self.open.last() {
            self.enter(items.len().to_string(), position);
        }
    }

    fn enter(&mut self, step: String, position: Position) {
        if let Some(open) = self.open.last_mut() {
            self.latest_span = self.spans.add(open.span, step.clone(), position);
            (open.step, open.step_span) = (Some(step), Some(self.latest_span));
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
        self.open.push(OpenCollection::new(empty, self.latest_span));
        Ok(())
    }

    /// Ends a list or an object and hands it out, to be passed to `value`.
    pub fn close(&mut self) -> Value {
        self.open.pop().map(|open| open.value).unwrap_or_default()
    }

    /// Comes after each token: a key, a scalar or a closing bracket.
    pub fn reach(&mut self, end: Position) {
        self.reached = end;
    }

    pub fn value(&mut self, value: Value) -> Result<(), TextError> {
        let Some(open) = self.open.last_mut() else { return Ok(()) };
        let step = open.step.take().unwrap_or_default();
        open.step_span.take().inspect(|span| self.spans.end(*span, self.reached));
        match (&mut open.value, open.merge_key.take()) {
            (_, Some(position)) => self.merge(merged_members(value, position)?, position),
            (Value::Array(items), _) => items.push(value),
            (object, _) => put(object, &step, value),
        }
        Ok(())
    }

    /// kubectl goes through a mapping in order, so a merge key wins over the members before it.
    fn merge(&mut self, members: Map<String, Value>, position: Position) {
        for (key, value) in members {
            self.enter(key.clone(), position);
            self.spans.end(self.latest_span, self.reached);
            let is_contested = |open: &OpenCollection| open.value.get(&key).is_some_and(|earlier| *earlier != value);
            if self.open.last().is_some_and(is_contested) {
                self.quirk(QuirkKind::MergedOver, "");
            }
            if let Some(open) = self.open.last_mut() {
                put(&mut open.value, &key, value);
                open.merged.insert(key);
                open.step = None;
            }
        }
    }

    pub fn into_parsed(mut self, format: Format) -> Parsed {
        self.quirks.sort_by(|left, right| left.path.cmp(&right.path));
        Parsed { format, documents: self.close(), spans: self.spans.sorted(), quirks: self.quirks }
    }
}

/// In a list of mappings the earlier ones win.
fn merged_members(source: Value, position: Position) -> Result<Map<String, Value>, TextError> {
    let sources = match source {
        Value::Array(sources) => sources,
        single => vec![single],
    };
    let mut members = Map::new();
    for source in sources {
        let Value::Object(source) = source else {
            return Err(TextError::Syntax(SyntaxError::BadMergeKey, position));
        };
        for (key, value) in source {
            members.entry(key).or_insert(value);
        }
    }
    Ok(members)
}
