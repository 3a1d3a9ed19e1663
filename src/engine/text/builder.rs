//! Builds documents from either parser, noting quirks and the positions that were asked for.

use std::collections::BTreeMap;

use serde_json::{Map, Value};

use super::over_limit;
use crate::document::limits::{MAX_DEPTH, too_deep};
use crate::document::pointer;
use crate::engine::{Format, Parsed, Position, Quirk, QuirkKind, TextError};

/// YAML's key for merging another mapping into this one.
pub const MERGE_KEY: &str = "<<";

/// A list or an object that is still being read.
struct Open {
    value: Value,
    pointer_length: usize,
    key: Option<String>,
}

pub struct Builder<'a> {
    /// The first is the list of documents.
    open: Vec<Open>,
    pointer: String,
    quirks: Vec<Quirk>,
    wanted: BTreeMap<&'a str, Option<Position>>,
}

impl<'a> Builder<'a> {
    pub fn new(wanted: &'a [String]) -> Self {
        Builder {
            open: vec![Open { value: Value::Array(Vec::new()), pointer_length: 0, key: None }],
            pointer: String::new(),
            quirks: Vec::new(),
            wanted: wanted.iter().flat_map(|path| pointer::lineage(path)).map(|path| (path, None)).collect(),
        }
    }

    pub fn expects_key(&self) -> bool {
        self.open.last().is_some_and(|open| open.value.is_object() && open.key.is_none())
    }

    pub fn depth(&self) -> usize {
        self.open.len() - 1
    }

    pub fn key(&mut self, key: String, position: impl FnOnce() -> Position) {
        let Some(open) = self.open.last_mut() else { return };
        self.pointer.truncate(open.pointer_length);
        pointer::push(&mut self.pointer, &key);
        let repeated = open.value.get(&key).is_some();
        open.key = Some(key);
        if repeated {
            self.quirk(QuirkKind::DuplicateKey, "");
        }
        self.mark(position);
    }

    /// Comes before each value. A member of an object has its place from its key already.
    pub fn begin(&mut self, position: impl FnOnce() -> Position) {
        if let Some(Open { value: Value::Array(items), pointer_length, .. }) = self.open.last() {
            self.pointer.truncate(*pointer_length);
            pointer::push(&mut self.pointer, &items.len().to_string());
            self.mark(position);
        }
    }

    fn mark(&mut self, position: impl FnOnce() -> Position) {
        if let Some(slot) = self.wanted.get_mut(self.pointer.as_str()) {
            *slot = Some(position());
        }
    }

    pub fn quirk(&mut self, kind: QuirkKind, written: &str) {
        self.quirks.push(Quirk { path: self.pointer.clone(), kind, written: written.to_owned() });
    }

    pub fn open(&mut self, empty: Value, position: impl FnOnce() -> Position) -> Result<(), TextError> {
        if self.depth() >= MAX_DEPTH {
            return Err(over_limit(too_deep(), position()));
        }
        self.open.push(Open { value: empty, pointer_length: self.pointer.len(), key: None });
        Ok(())
    }

    /// Ends a list or an object and hands it out, to be passed to `value`.
    pub fn close(&mut self) -> Value {
        self.open.pop().map(|open| open.value).unwrap_or_default()
    }

    pub fn value(&mut self, value: Value) {
        match self.open.last_mut() {
            Some(Open { value: Value::Array(items), .. }) => items.push(value),
            Some(Open { value: Value::Object(map), key, .. }) => {
                drop(map.insert(key.take().unwrap_or_default(), value))
            }
            _ => {}
        }
    }

    pub fn position_of(&self, path: &str) -> Position {
        pointer::lineage(path).find_map(|path| *self.wanted.get(path)?).unwrap_or(Position::START)
    }

    pub fn into_parsed(mut self, format: Format) -> Parsed {
        self.quirks.sort_by(|left, right| left.path.cmp(&right.path));
        Parsed { format, documents: self.close(), quirks: self.quirks }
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
