//! Charts, and text to copy.

use super::{Painter, fold, labelled_group};
use crate::form::{Chart, Code};
use crate::view::{Action, Node, button, element, id};

pub fn chart(chart: &Chart) -> Node {
    let percent = |amount: i64| (amount.saturating_mul(100) / chart.scale.max(1)).clamp(0, 100);
    let span = |class, from: i64, to: i64| {
        let style = format!("left:{}%;width:{}%", percent(from), (percent(to) - percent(from)).max(0));
        element("span", class).attribute("style", style)
    };
    let mut node = labelled_group("chart", chart.title).child(element("p", "title").text(chart.title));
    for (index, bar) in chart.bars.iter().enumerate() {
        let fixed = bar.mark.map_or_else(|| span("floor", 0, bar.low), |mark| span("mark", mark, mark));
        let line = element("div", "bar")
            .child(element("span", "name").text(bar.label.clone()))
            .child(element("span", "track").child(span("range", bar.low, bar.high)).child(fixed))
            .child(element("span", "caption").text(bar.caption.clone()));
        node = node.child(Node { key: index as u64, ..line });
    }
    node
}

impl Painter<'_> {
    pub(super) fn code(&self, code: &Code, place: &str) -> Node {
        let key = [place, "/#", code.title].concat();
        let is_open = self.is_open(&key, false);
        let head =
            element("div", "head").child(fold("fold", &key, is_open).child(element("span", "").text(code.title)));
        let node = element("div", "code").keyed(code.title);
        if !is_open {
            return node.child(head);
        }
        let text = (code.content)().written(self.editor.engine());
        let copy = button("lite add", id("copy", &key), Action::Copy(Some(text.as_str().into())));
        let copy = copy.attribute("aria-label", format!("Copy: {}{}", code.title, self.owner)).text("Copy");
        let listing = element("pre", "").attribute("role", "group").attribute("aria-label", code.title);
        node.child(head.child(copy))
            .maybe((!code.note.is_empty()).then(|| element("p", "note").text(code.note)))
            .child(listing.attribute("tabindex", "0").text(text))
    }
}
