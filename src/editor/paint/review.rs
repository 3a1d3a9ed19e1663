//! What saving will do, and the footer with the submit button.

use super::{CONFIRM, NOTHING_TO_SEND, Painter, labelled_group};
use crate::diagnostic::Effect;
use crate::editor::Checks;
use crate::editor::act::destructive;
use crate::form::{Code, Content, Layout};
use crate::view::{Action, Node, button, element};
use crate::words;

impl Painter<'_> {
    pub(super) fn review(&self, effects: &[Effect], layout: &Layout) -> Option<Node> {
        let editor = self.editor;
        if editor.first_error().is_some() || layout.nothing_to_send {
            return None;
        }
        let mut list = element("ul", "");
        for (index, effect) in effects.iter().enumerate() {
            let line = element("li", if effect.destructive { "message error" } else { "effect" });
            let mark = effect.destructive.then(|| element("strong", "").text("Destructive: "));
            let line = line.maybe(mark).child(element("span", "").text(effect.message.clone()));
            list = list.child(Node { key: index as u64, ..line });
        }
        let unlisted = editor.verdict.unlisted_effects;
        let more = (unlisted > 0).then(|| element("p", "note").text(format!("And {unlisted} more, none destructive.")));
        let title = "What saving will do";
        let card = labelled_group("card review", title).child(element("p", "title").text(title));
        let judge = editor.judge.as_ref()?;
        let output = |&(title, note): &(&'static str, &'static str)| {
            self.code(&Code::new(title, note, || Content::Text(judge.output(&editor.draft.value, title))), "")
        };
        let outputs = editor.verdict.outputs.iter().map(output).collect();
        let list = if effects.is_empty() { element("p", "note").text("Nothing changes.") } else { list };
        Some(card.child(list).maybe(more).children(outputs))
    }

    pub(super) fn footer(&self, effects: &[Effect], layout: &Layout) -> Node {
        let editor = self.editor;
        let destructive = destructive(effects);
        let note = |text| Some(element("p", "note").text(text));
        let status = match self.board.errors {
            0 if matches!(editor.checks, Checks::Loading) => note("Loading the checks…"),
            0 if layout.nothing_to_send => note(NOTHING_TO_SEND),
            0 => None,
            errors => Some(
                button("lite error", "errors".into(), Action::ShowSummary).text(words::count(errors as i64, "error")),
            ),
        };
        let confirm = (!destructive.is_empty()).then(|| {
            let checkbox = element("input", "").attribute("type", "checkbox").attribute("data-action", "confirm");
            let checkbox = Node {
                checked: Some(editor.screen.confirmed == destructive),
                ..checkbox.acts(CONFIRM.into(), Action::Confirm)
            };
            let text = format!("I accept {}", words::count(destructive.len() as i64, "destructive change"));
            element("label", "confirm").child(checkbox).child(element("span", "").text(text))
        });
        // Never disabled: pressing it leads to whatever stands in the way.
        let submit = button("primary", "submit".into(), Action::Submit).attribute("data-action", "submit");
        element("div", "footer").maybe(status).maybe(confirm).child(submit.text(layout.submit_label))
    }
}
