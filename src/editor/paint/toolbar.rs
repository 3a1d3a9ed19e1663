//! The view switch, and the buttons that act on the whole draft.

use std::rc::Rc;

use super::Painter;
use crate::engine::Format;
use crate::view::{Action, Node, Tab, button, element, id};

#[derive(Clone, Copy, PartialEq)]
pub struct Toolbar {
    tab: Tab,
    can_undo: bool,
    can_revert: bool,
}

impl Painter<'_> {
    pub(super) fn toolbar(&mut self) -> Rc<Node> {
        let editor = self.editor;
        let toolbar =
            Toolbar { tab: editor.tab(), can_undo: !editor.history.is_empty(), can_revert: editor.is_dirty() };
        let kept = self.kept.toolbar.take().filter(|(last, _)| *last == toolbar);
        let kept = kept.unwrap_or_else(|| (toolbar, Rc::new(toolbar.paint())));
        self.kept.toolbar.insert(kept).1.clone()
    }
}

impl Toolbar {
    fn paint(self) -> Node {
        let mut tabs = element("div", "tabs").attribute("role", "group").attribute("aria-label", "View");
        for (label, tab) in [("Form", Tab::Form), ("YAML", Tab::Text(Format::Yaml)), ("JSON", Tab::Text(Format::Json))]
        {
            let switch = button("", id("tab-", label), Action::Show(tab)).keyed(label).text(label);
            tabs = tabs.child(switch.state("aria-pressed", self.tab == tab));
        }
        let mut tools = element("div", "tools");
        for (label, action, is_enabled) in [
            ("Undo", Action::Undo, self.can_undo),
            ("Revert", Action::Revert, self.can_revert),
            ("Copy", Action::Copy(None), true),
            ("Download", Action::Download, true),
        ] {
            let tool = button("lite", id("tool-", label), action).keyed(label).text(label);
            tools = tools.child(tool.attribute_if(!is_enabled, "disabled", ""));
        }
        element("div", "toolbar").child(tabs).child(tools)
    }
}
