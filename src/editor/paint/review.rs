//! What saving will do, and the footer with the submit button.

use std::rc::Rc;

use super::{CONFIRM, NOTHING_TO_SEND, Painter, labelled_group};
use crate::editor::Checks;
use crate::form::{Code, Content, Layout};
use crate::view::{Action, Node, button, element};
use crate::words;

impl Painter<'_> {
    /// Many a value is wrong until its last key, so the card is hidden meanwhile, not built again.
    pub(super) fn review(&mut self, layout: &Layout) -> Node {
        let card = self.review_card(layout).map(Rc::new);
        let mut holder = element("div", "held").attribute_if(card.is_none(), "hidden", "");
        self.kept.review = card.or(self.kept.review.take());
        holder.children.extend(self.kept.review.clone());
        holder
    }

    fn review_card(&mut self, layout: &Layout) -> Option<Node> {
        let editor = self.editor;
        if editor.first_error().is_some() || layout.nothing_to_send {
            return None;
        }
        let (mut list, mut lines) = (element("ul", ""), Vec::new());
        for message in &editor.verdict.destructive {
            let line = element("li", "message error").child(element("strong", "").text("Destructive: "));
            lines.push(line.child(element("span", "").text(message.clone())));
        }
        lines.extend(editor.verdict.harmless.iter().map(|message| element("li", "effect").text(message.clone())));
        for (line, key) in lines.into_iter().zip(0..) {
            list = list.child(Node { key, ..line });
        }
        let unlisted = editor.verdict.unlisted_effects;
        let more = (unlisted > 0).then(|| element("p", "note").text(format!("And {unlisted} more, none destructive.")));
        let title = "What saving will do";
        let card = labelled_group("card review", title).child(element("p", "title").text(title));
        let judge = editor.judge.as_ref()?;
        let list = if list.children.is_empty() { element("p", "note").text("Nothing changes.") } else { list };
        let mut card = card.child(list).maybe(more);
        for &(title, note) in &editor.verdict.outputs {
            let content = || Content::Text(judge.output(&editor.draft.value, title));
            card = card.shared(self.code(&Code::new(title, note, content), ""));
        }
        Some(card)
    }

    pub(super) fn footer(&self, layout: &Layout) -> Node {
        let editor = self.editor;
        let destructive = editor.destructive();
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
