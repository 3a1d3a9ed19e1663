//! Edits in YAML's block style, where each entry has its own lines.

use serde_json::{Value, json};

use super::outline::{OutlineEntry, OutlineNode, Style};
use super::page::indented;
use super::{Patcher, Slot};
use crate::engine::write;

const STEP: &str = "  ";

impl Patcher<'_> {
    pub(super) fn replace_in_block(&mut self, entry: &OutlineEntry, value: &Value) {
        let old = &entry.value;
        let written = &self.page.text[old.range.clone()];
        let stays_in_flow = old.style == Style::Flow && !old.entries.is_empty();
        let inner_column = self.page.column(entry.start) + STEP;
        let is_after_bare_dash = entry.key.is_none() && entry.head_end == entry.start + 1;
        let space = if written.is_empty() { " " } else { "" };
        match value {
            Value::String(text) if written.starts_with('|') && fits_literal(text) => self.replace_literal(entry, text),
            _ if write::is_block(value) && !stays_in_flow && !is_after_bare_dash => {
                let at = self.clear(entry);
                self.page.insert(at, &format!("\n{inner_column}{}", indented(&write::block(value), &inner_column)));
            }
            _ if write::is_block(value) && !stays_in_flow => {
                let block = indented(&write::block(value), &inner_column);
                self.page.replace(entry.head_end..entry.end(), &format!(" {block}"));
            }
            _ if old.style == Style::Block && entry.key.is_some() => {
                self.page.insert(entry.head_end, &format!(" {}", write::flow(value)));
                self.clear(entry);
            }
            _ => self.page.replace(old.range.clone(), &[space, &self.spelt(value, written)].concat()),
        }
    }

    /// Takes out a member's value, and leaves a comment on its key's line. Returns the end of what is left.
    fn clear(&mut self, entry: &OutlineEntry) -> usize {
        let end = self.page.line_stop(entry.end());
        if self.page.is_one_line(entry.head_end..entry.value.range.start) {
            self.page.replace(entry.head_end..entry.end(), "");
        } else {
            self.page.replace(self.page.line_stop(entry.head_end)..end, "");
        }
        end
    }

    /// The header's comment and the indentation stay.
    fn replace_literal(&mut self, entry: &OutlineEntry, text: &str) {
        let start = entry.value.range.start;
        let header_length = self.page.text[start..].find(char::is_whitespace).unwrap_or_default();
        let body_start = self.page.line_stop(start);
        let body = self.page.text.get(body_start..entry.end()).unwrap_or_default();
        let column = match body.find(|character: char| !character.is_whitespace()) {
            Some(first) => self.page.column(body_start + first),
            None => self.page.column(entry.start) + STEP,
        };
        self.page.replace(start..start + header_length, if text.ends_with('\n') { "|" } else { "|-" });
        self.page
            .replace(body_start..self.page.line_stop(entry.end()), &format!("\n{column}{}", indented(text, &column)));
    }

    pub(super) fn rearrange_block(&mut self, node: &OutlineNode, slots: &[Slot]) {
        let start = node.range.start;
        let column = self.page.column(start);
        // The first entry may share its line with the dash of an outer list.
        let mut shares_line = self.page.indentation_before(start).is_none();
        let mut at =
            if shares_line { start } else { node.entries.first().map_or(start, |first| self.first_line_of(first)) };
        for slot in slots {
            match slot {
                Slot::Kept(entry) => (at, shares_line) = (self.page.next_line(entry.end()), false),
                Slot::Removed(entry) if shares_line => {
                    let rest = self.page.text[self.page.next_line(entry.end())..].trim_ascii_start();
                    let end = self.page.text.len() - rest.len();
                    self.page.replace(at..end, "");
                    at = end;
                }
                Slot::Removed(entry) => {
                    at = self.page.next_line(entry.end());
                    self.page.replace(self.first_line_of(entry)..at, "");
                }
                Slot::New { key, value } => {
                    let alone = key.map_or_else(|| json!([value]), |key| json!({ key: value }));
                    let lines = indented(&write::block(&alone), &column);
                    let text = if shares_line { format!("{lines}\n{column}") } else { format!("{column}{lines}\n") };
                    self.page.insert(at, &text);
                }
            }
        }
    }
}

fn fits_literal(text: &str) -> bool {
    text.starts_with(|first: char| !first.is_whitespace())
        && !text.ends_with("\n\n")
        && text.chars().all(|character| character == '\n' || write::is_printable(character))
}
