//! Charts, the cost, and text to copy.

use super::{Node, Painter, button, element, fold, id, labelled_group};
use crate::editor::Action;
use crate::layout::{Chart, Code};
use crate::message::message;
use crate::report::{Estimate, PoolCost};

pub fn chart(chart: &Chart) -> Node {
    let percent = |amount: i64| (amount.saturating_mul(100) / chart.scale.max(1)).clamp(0, 100);
    let mut node = labelled_group("chart", chart.title.clone()).child(element("p", "title").text(chart.title.clone()));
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
        node = node.child(line.numbered(index as u64));
    }
    node
}

/// Each additional pool has its own figure in its row.
pub fn estimate(estimate: Option<&Estimate>) -> Node {
    let lines = estimate.into_iter().flat_map(|Estimate { cost, pools, caveat }| {
        let caption = match &pools[..] {
            [PoolCost { name, range: Some(range), .. }, _, ..] => {
                message!("Of that, {cost} for {pool}.", cost = range.describe(), pool = name).then(caveat.clone())
            }
            _ => caveat.clone(),
        };
        [element("p", "sum").text(cost.summary()), element("p", "caption").text(caption)]
    });
    labelled_group("chart cost", message!("Estimated cost")).children(lines)
}

impl Painter<'_> {
    /// What is no snippet is copied from the toolbar.
    pub(super) fn code(&self, code: &Code, place: &str, is_snippet: bool) -> Node {
        let key = &format!("{place}/#{}", code.id);
        let is_open = self.is_open(key, false);
        let head = element("div", "head")
            .child(fold("fold", key, is_open).child(element("span", "").text(code.title.clone())));
        let node = element("div", "code").keyed(code.id);
        if !is_open {
            return node.child(head);
        }
        let text = (code.content)().written();
        let copy = button("lite add", id("copy", key), Action::CopySnippet(text.as_str().into()));
        let copy = copy
            .attribute("aria-label", message!("Copy snippet: {title}", title = self.within_row(code.title.clone())));
        let listing = element("pre", "").attribute("role", "group").attribute("aria-label", code.title.clone());
        node.child(head.maybe(is_snippet.then(|| copy.text(message!("Copy snippet")))))
            .maybe(code.note.clone().map(|note| element("p", "note").text(note)))
            .child(listing.attribute("tabindex", "0").text(text))
    }
}
