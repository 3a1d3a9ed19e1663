//! What keeps painting cheap. A part is a pure function of its inputs, so with equal inputs its node is handed out
//! again, and `web` then skips it when it patches the page.

use std::collections::HashMap;
use std::rc::Rc;

use super::Node;
use super::field::FieldState;
use super::rows::RowHead;

/// The parts of the last view.
#[derive(Default)]
pub struct Painted {
    pub(super) fields: NodeCache<FieldState>,
    pub(super) rows: NodeCache<RowHead>,
    /// The last review of a valid draft.
    pub(super) review: Option<Rc<Node>>,
}

type ByPath<Inputs> = HashMap<String, (Inputs, Rc<Node>)>;

pub struct NodeCache<Inputs> {
    last_view: ByPath<Inputs>,
    this_view: ByPath<Inputs>,
}

impl<Inputs> Default for NodeCache<Inputs> {
    fn default() -> Self {
        NodeCache { last_view: HashMap::new(), this_view: HashMap::new() }
    }
}

impl<Inputs: PartialEq> NodeCache<Inputs> {
    pub fn paint(&mut self, path: &str, inputs: Inputs, paint: fn(&Inputs) -> Node) -> Rc<Node> {
        let node = match self.last_view.get(path) {
            Some((last, node)) if *last == inputs => node.clone(),
            _ => Rc::new(paint(&inputs)),
        };
        self.this_view.insert(path.to_owned(), (inputs, node.clone()));
        node
    }

    /// Forgets the parts that the view no longer has.
    fn end_view(&mut self) {
        std::mem::swap(&mut self.last_view, &mut self.this_view);
        self.this_view.clear();
    }
}

impl Painted {
    pub(super) fn end_view(&mut self) {
        self.fields.end_view();
        self.rows.end_view();
    }

    /// The next view paints every part anew.
    pub(super) fn forget_parts(&mut self) {
        self.end_view();
    }
}
