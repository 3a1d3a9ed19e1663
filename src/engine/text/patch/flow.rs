//! Edits between brackets and braces: all of JSON, and YAML's flow style.

use serde::Serialize;
use serde_json::ser::PrettyFormatter;
use serde_json::{Serializer, Value};

use super::outline::{OutlineEntry, OutlineNode};
use super::page::indented;
use super::{Patcher, Slot};
use crate::engine::Format;

impl Patcher<'_> {
    pub(super) fn replace_in_flow(&mut self, parent: &OutlineNode, entry: &OutlineEntry, value: &Value) {
        let range = entry.value.range.clone();
        let space = if range.is_empty() { " " } else { "" };
        let text = self.laid_out(parent, entry, value, &self.page.text[range.clone()]);
        self.page.replace(range, &[space, &text].concat());
    }

    /// JSON takes several lines where `sibling` has a line of its own, with the same step of indentation.
    fn laid_out(&self, parent: &OutlineNode, sibling: &OutlineEntry, value: &Value, replaced: &str) -> String {
        let (Format::Json, Some(indentation)) = (self.format, self.page.indentation_before(sibling.start)) else {
            return self.spelt(value, replaced);
        };
        let step = indentation.strip_prefix(self.page.indentation_of_line(parent.range.start)).unwrap_or(indentation);
        let mut json = Vec::new();
        // JSON data always serializes into memory.
        value.serialize(&mut Serializer::with_formatter(&mut json, PrettyFormatter::with_indent(step.as_bytes()))).ok();
        indented(&String::from_utf8_lossy(&json), indentation)
    }

    fn new_entry(&self, parent: &OutlineNode, sibling: &OutlineEntry, key: Option<&str>, value: &Value) -> String {
        let value = self.laid_out(parent, sibling, value, "");
        let is_tight = sibling.key.as_ref().is_some_and(|key| key.range.end + 1 == sibling.value.range.start);
        let colon = if is_tight && self.format == Format::Json { ":" } else { ": " };
        key.map(|key| self.spelt(&key.into(), "") + colon).unwrap_or_default() + &value
    }

    fn comma_after(&self, entry: &OutlineEntry) -> Option<usize> {
        Some(self.page.past_gap(entry.end())).filter(|at| self.page.text[*at..].starts_with(','))
    }

    fn has_own_lines(&self, entry: &OutlineEntry) -> bool {
        let end = self.comma_after(entry).map_or(entry.end(), |comma| comma + 1);
        self.page.indentation_before(entry.start).is_some()
            && self.page.is_one_line(entry.end()..end)
            && !self.page.is_one_line(end..self.page.past_gap(end))
    }

    pub(super) fn rearrange_flow(&mut self, node: &OutlineNode, slots: &[Slot]) {
        if node.entries.iter().all(|entry| self.has_own_lines(entry)) {
            self.rearrange_lines(node, slots);
        } else {
            self.rearrange_inline(node, slots);
        }
    }

    fn rearrange_lines(&mut self, node: &OutlineNode, slots: &[Slot]) {
        let (Some(first), Some(last)) = (node.entries.first(), node.entries.last()) else { return };
        let indentation = self.page.indentation_of_line(first.start);
        let has_trailing_comma = self.comma_after(last).is_some();
        let final_slot = slots.iter().rposition(|slot| !matches!(slot, Slot::Removed(_)));
        let mut at = self.first_line_of(first);
        for (index, slot) in slots.iter().enumerate() {
            let needs_comma = has_trailing_comma || Some(index) != final_slot;
            match slot {
                Slot::Kept(entry) => {
                    at = self.page.next_line(entry.end());
                    match (self.comma_after(entry), needs_comma) {
                        (None, true) => self.page.insert(entry.end(), ","),
                        (Some(comma), false) => self.page.replace(comma..comma + 1, ""),
                        _ => {}
                    }
                }
                Slot::Removed(entry) => {
                    at = self.page.next_line(entry.end());
                    self.page.replace(self.first_line_of(entry)..at, "");
                }
                Slot::New { key, value } => {
                    let (text, comma) = (self.new_entry(node, first, *key, value), if needs_comma { "," } else { "" });
                    self.page.insert(at, &format!("{indentation}{text}{comma}\n"));
                }
            }
        }
    }

    /// An entry before the first that stays owns the comma after it, and any other the comma before it.
    fn rearrange_inline(&mut self, node: &OutlineNode, slots: &[Slot]) {
        let Some(first) = node.entries.first() else { return };
        let is_tight = node.entries.get(1).is_some_and(|second| first.end() + 1 == second.start);
        let comma = if is_tight { "," } else { ", " };
        let (mut at, mut follows_kept) = (first.start, false);
        for slot in slots {
            match slot {
                Slot::Kept(entry) => (at, follows_kept) = (entry.end(), true),
                Slot::Removed(entry) => {
                    let end = match self.comma_after(entry) {
                        Some(comma) if !follows_kept => self.page.past_gap(comma + 1),
                        _ => entry.end(),
                    };
                    self.page.replace(at..end, "");
                    at = end;
                }
                Slot::New { key, value } => {
                    let text = self.new_entry(node, first, *key, value);
                    self.page.insert(at, &if follows_kept { [comma, &text] } else { [&text, comma] }.concat());
                }
            }
        }
    }
}
