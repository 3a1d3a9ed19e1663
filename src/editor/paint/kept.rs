//! The fields and groups of earlier views. One that is handed out again is skipped when the page is patched.

use std::collections::HashMap;
use std::rc::Rc;

use super::toolbar::Toolbar;
use super::{Painter, findings};
use crate::document::{Stale, pointer};
use crate::editor::Editor;
use crate::view::Node;

#[derive(Default)]
pub struct Kept {
    parts: HashMap<String, Rc<Node>>,
    /// For one view: parts that hold something stale. Their other rows are still good.
    outdated: HashMap<String, Rc<Node>>,
    /// The last review of a valid draft.
    pub review: Option<Rc<Node>>,
    pub toolbar: Option<(Toolbar, Rc<Node>)>,
}

/// What has happened since the last view.
#[derive(Default)]
pub struct Unpainted {
    edited: Option<String>,
    flagged: Vec<String>,
}

impl Unpainted {
    pub fn add(&mut self, path: &str) {
        let holds_both = |place: &&str| self.edited.as_ref().is_none_or(|edited| pointer::is_within(edited, place));
        self.edited = Some(pointer::lineage(path).find(holds_both).unwrap_or_default().to_owned());
    }

    pub fn stale(&self) -> Stale<'_> {
        Stale { edited: self.edited.as_deref(), flagged: &self.flagged }
    }
}

impl Editor {
    /// A place that shows more than its value is stale in this view, and in the next.
    pub(super) fn take_unpainted(&mut self) -> Unpainted {
        let mut flagged = Vec::new();
        for finding in findings::on_show(self) {
            flagged.push(finding.path.clone());
            flagged.extend_from_slice(&finding.related);
        }
        flagged.extend(self.screen.picker.as_ref().map(|picker| picker.path.clone()));
        flagged.extend(self.screen.removal.as_ref().map(|(path, _)| path.clone()));
        let mut unpainted = std::mem::take(&mut self.screen.unpainted);
        unpainted.flagged.extend_from_slice(&flagged);
        self.screen.unpainted.flagged = flagged;
        unpainted
    }
}

impl Kept {
    pub fn without(mut self, stale: Stale) -> Kept {
        self.outdated.clear();
        self.parts.retain(|path, _| !stale.covers(path));
        for place in stale.places().flat_map(pointer::lineage) {
            if let Some((path, node)) = self.parts.remove_entry(place) {
                self.outdated.insert(path, node);
            }
        }
        self
    }

    pub fn outdated(&self, path: &str) -> Option<Rc<Node>> {
        self.outdated.get(path).cloned()
    }
}

impl Painter<'_> {
    /// The part that shows `path`, painted only if it is stale.
    pub(super) fn part(&mut self, path: &str, paint: &dyn Fn(&mut Painter) -> Rc<Node>) -> Rc<Node> {
        if let Some(node) = self.kept.parts.get(path) {
            return node.clone();
        }
        let node = paint(self);
        self.kept.parts.insert(path.to_owned(), node.clone());
        node
    }
}
