//! What saving will do.

use std::rc::Rc;

use super::{Node, Painter, REVIEW, element, labelled_group};
use crate::layout::Layout;
use crate::message::message;
use crate::report::{Effect, Estimate};

const MOST_HARMLESS_EFFECTS: usize = 12;

fn effect_line(effect: &Effect) -> Node {
    if !effect.destructive {
        return element("li", "effect").text(effect.message.clone());
    }
    element("li", "message error")
        .child(element("strong", "").text(message!("Destructive: ")))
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
        if !editor.verdict().is_valid() || layout.nothing_to_send {
            return None;
        }
        let (destructive, harmless): (Vec<_>, Vec<_>) =
            editor.verdict().effects().iter().partition(|effect| effect.destructive);
        let unlisted = harmless.len().saturating_sub(MOST_HARMLESS_EFFECTS);
        let listed = destructive.into_iter().chain(harmless.into_iter().take(MOST_HARMLESS_EFFECTS));
        let list =
            element("ul", "").children(listed.zip(0..).map(|(effect, index)| effect_line(effect).numbered(index)));
        let more = (unlisted > 0)
            .then(|| element("p", "note").text(message!("And {unlisted} more, none destructive.", unlisted)));
        let title = message!("What saving will do");
        let card = labelled_group("card review", title.clone()).attribute("id", REVIEW).attribute("tabindex", "-1");
        let card = card.child(element("p", "title").text(title));
        let list =
            if list.children.is_empty() { element("p", "note").text(message!("Nothing changes.")) } else { list };
        let outputs = editor.outputs();
        let outputs = element("div", "outputs").children(outputs.iter().map(|code| self.code(code, "", false)));
        let estimate = editor.verdict().estimate().filter(|it| it.cost.before.is_some() && it.cost.is_changed());
        let cost = estimate.map(|Estimate { cost, caveat, .. }| {
            element("p", "note").keyed("cost").attribute("title", caveat.clone()).text(cost.summary())
        });
        Some(card.child(list).maybe(more).maybe(self.impact()).maybe(cost).child(outputs))
    }
}
