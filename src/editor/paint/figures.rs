//! Charts, and text to copy.

use std::rc::Rc;

use super::{Painter, fold, labelled_group};
use crate::form::{Chart, Code};
use crate::view::{Action, Node, button, element, id};

pub fn chart(chart: &Chart) -> Node {
    let percent = |amount: i64| (amount.saturating_mul(100) / chart.scale.max(1)).clamp(0, 100);
    let mut node = labelled_group("chart", chart.title).child(element("p", "title").text(chart.title));
    for (index, bar) in chart.bars.iter().enumerate() {
        let (low, high) = (percent(bar.low), percent(bar.high));
        let mut track =
            element("span", "track").attribute("style", format!("background-size:{low}% 100%,{high}% 100%"));
        if let Some(mark) = bar.mark {
            track = track.child(element("span", "mark").attribute("style", format!("left:{}%", percent(mark))));
        }
        let line = element("div", if bar.mark.is_some() { "bar marked" } else { "bar" })
            .child(element("span", "name").text(bar.label.clone()))
            .child(track)
            .child(element("span", "caption").text(bar.caption.clone()));
        node = node.child(Node { key: index as u64, ..line });
    }
    node
}

impl Painter<'_> {
    /// Its text may depend on all of the draft, so it is kept only while it is folded.
    pub(super) fn code(&mut self, code: &Code, place: &str) -> Rc<Node> {
        let key = [place, "/#", code.title].concat();
        match self.is_open(&key, false) {
            true => Rc::new(self.listing(code, &key, true)),
            false => self.part(&key, &|painter| Rc::new(painter.listing(code, &key, false))),
        }
    }

    fn listing(&self, code: &Code, key: &str, is_open: bool) -> Node {
        let head = element("div", "head").child(fold("fold", key, is_open).child(element("span", "").text(code.title)));
        let node = element("div", "code").keyed(code.title);
        if !is_open {
            return node.child(head);
        }
        let text = (code.content)().written(self.editor.engine());
        let copy = button("lite add", id("copy", key), Action::Copy(Some(text.as_str().into())));
        let copy = copy.attribute("aria-label", format!("Copy: {}{}", code.title, self.owner)).text("Copy");
        let listing = element("pre", "").attribute("role", "group").attribute("aria-label", code.title);
        node.child(head.child(copy))
            .maybe((!code.note.is_empty()).then(|| element("p", "note").text(code.note)))
            .child(listing.attribute("tabindex", "0").text(text))
    }
}
