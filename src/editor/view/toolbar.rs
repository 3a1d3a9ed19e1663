//! The view switch, and the buttons that act on the whole draft.

use super::{Node, Painter, button, element, id};
use crate::editor::{Action, Tab};
use crate::engine::Format;

impl Painter<'_> {
    pub(super) fn toolbar(&self) -> Node {
        let editor = self.editor;
        let mut tabs = element("div", "tabs").attribute("role", "group").attribute("aria-label", "View");
        for (label, tab) in [("Form", Tab::Form), ("YAML", Tab::Text(Format::Yaml)), ("JSON", Tab::Text(Format::Json))]
        {
            let switch = button("", id("tab-", label), Action::Show(tab)).keyed(label).text(label);
            tabs = tabs.child(switch.state("aria-pressed", editor.tab() == tab));
        }
        let mut tools = element("div", "tools");
        for (label, action, is_enabled) in [
            ("Undo", Action::Undo, !editor.history.is_empty()),
            ("Revert", Action::Revert, editor.is_dirty()),
            ("Copy", Action::Copy(None), true),
            ("Download", Action::Download, true),
        ] {
            let tool = button("lite", id("tool-", label), action).keyed(label).text(label);
            tools = tools.child(tool.attribute_if(!is_enabled, "disabled", ""));
        }
        element("div", "toolbar").child(tabs).child(tools)
    }
}
