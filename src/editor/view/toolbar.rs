//! The view switch, and the buttons that act on the whole draft.

use super::field::option;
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
        let tool = |label: &'static str, action| button("lite", id("tool-", label), action).keyed(label).text(label);
        let revert = tool("Revert", Action::Revert).attribute_if(!editor.is_dirty(), "disabled", "");
        let formats = editor.export_choices().into_iter().map(|choice| option(choice.id.into(), choice.title.into()));
        let format =
            element("select", "").acts("export".into(), Action::ChooseExport).attribute("data-action", "export");
        let format = format.attribute("aria-label", "What to copy or download").children(formats);
        let tools = element("div", "tools")
            .child(format.value(editor.export_choice().id.into()))
            .child(tool("Copy", Action::Copy))
            .child(tool("Download", Action::Download));
        element("div", "toolbar").child(tabs).maybe((!editor.mode.read_only).then_some(revert)).child(tools)
    }
}
