//! What saving will do, and the footer with the submit button.

use std::rc::Rc;

use super::{CONFIRM, NOTHING_TO_SEND, Node, Painter, button, element, labelled_group};
use crate::editor::{Action, Checks};
use crate::layout::Layout;
use crate::report::Effect;
use crate::words;

const MOST_HARMLESS_EFFECTS: usize = 12;

fn effect_line(effect: &Effect) -> Node {
    if !effect.destructive {
        return element("li", "effect").text(effect.message.clone());
    }
    element("li", "message error")
        .child(element("strong", "").text("Destructive: "))
        .child(element("span", "").text(effect.message.clone()))
}

impl Painter<'_> {
    /// Many a value is wrong until its last key, so the card is hidden meanwhile, not built again.
    pub(super) fn review(&mut self, layout: &Layout) -> Node {
        let card = self.review_card(layout).map(Rc::new);
        let mut holder = element("div", "held").attribute_if(card.is_none(), "hidden", "");
        self.painted.review = card.or(self.painted.review.take());
        holder.children.extend(self.painted.review.clone());
        holder
    }

    fn review_card(&mut self, layout: &Layout) -> Option<Node> {
        let editor = self.editor;
        if editor.first_error().is_some() || layout.nothing_to_send {
            return None;
        }
        let (destructive, harmless): (Vec<_>, Vec<_>) = editor.effects.iter().partition(|effect| effect.destructive);
        let unlisted = harmless.len().saturating_sub(MOST_HARMLESS_EFFECTS);
        let listed = destructive.into_iter().chain(harmless.into_iter().take(MOST_HARMLESS_EFFECTS));
        let list =
            element("ul", "").children(listed.zip(0..).map(|(effect, index)| effect_line(effect).numbered(index)));
        let more = (unlisted > 0).then(|| element("p", "note").text(format!("And {unlisted} more, none destructive.")));
        let title = "What saving will do";
        let card = labelled_group("card review", title).child(element("p", "title").text(title));
        let list = if list.children.is_empty() { element("p", "note").text("Nothing changes.") } else { list };
        let outputs = editor.provider().outputs(editor.subject());
        Some(card.child(list).maybe(more).children(outputs.iter().map(|code| self.code(code, ""))))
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
