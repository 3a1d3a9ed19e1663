//! The draft as YAML or JSON. Text that someone wrote is patched, never written afresh.

use std::rc::Rc;

use serde_json::Value;

use crate::document::Fields;
use crate::engine::{self, Comments, Engine, Format, PatchError, Quirk};
use crate::report::Finding;
use crate::source::Selection;

/// A text that parses, and the value that it held when it was read.
pub struct Source {
    pub text: String,
    pub selection: Selection,
    pub value: Value,
    pub quirks: Vec<Quirk>,
    pub remarks: Vec<Finding>,
}

pub struct Broken {
    pub tab: Format,
    pub text: String,
    pub finding: Finding,
}

#[derive(Clone, Default)]
pub struct Texts {
    /// One for each tab, so that an edit in the JSON costs the YAML no comment.
    sources: [Option<Rc<Source>>; 2],
    /// The tab whose text was read last.
    latest: usize,
    pub broken: Option<Rc<Broken>>,
    /// Why the text had to be written afresh.
    pub rewritten: Option<PatchError>,
}

impl Texts {
    pub fn source(&self, tab: Format) -> Option<&Rc<Source>> {
        self.sources[tab as usize].as_ref()
    }

    pub fn latest(&self) -> Option<&Source> {
        self.sources[self.latest].as_deref()
    }

    pub fn adopt(&mut self, tab: Format, source: Source) {
        self.latest = tab as usize;
        self.broken = None;
        self.replace(tab, Some(source));
    }

    pub fn replace(&mut self, tab: Format, source: Option<Source>) {
        self.sources[tab as usize] = source.map(Rc::new);
    }
}

impl Source {
    /// The text for `value`, and why its comments and layout were lost, if they were.
    pub fn text_for(&self, value: &Value, engine: &dyn Engine) -> (String, Option<PatchError>) {
        if self.value == *value {
            return (self.text.clone(), None);
        }
        let resource = self.selection.resource();
        let mut documents = resource.parsed.documents.clone();
        let edits = resource.file_edits(&mut documents, (&self.value, value), Comments::Follow, engine);
        match edits.and_then(|edits| engine.patch(&self.text, &edits, Comments::Follow)) {
            Ok(text) => (text, None),
            Err(reason) => {
                let written = documents.items().iter().map(|document| engine::write(document, resource.parsed.format));
                (written.collect::<Vec<_>>().join("---\n"), Some(reason))
            }
        }
    }

    /// Whether the text has a place for all of `value`. A file with one Rancher setting has none for the other.
    pub fn can_hold(&self, value: &Value) -> bool {
        self.selection.resource().can_hold(&self.value, value)
    }
}
