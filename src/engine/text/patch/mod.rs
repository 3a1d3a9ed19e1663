//! Edits JSON and YAML in place, in one pass: only the characters of what changes are replaced.

mod block;
mod change;
mod flow;
mod outline;
mod page;
mod yaml_outline;

use std::collections::{HashMap, HashSet};

use change::{Change, ChangedItem, Member};
use indexmap::IndexMap;
use outline::{OutlineEntry, OutlineNode, Style};
use page::SplicedText;
use serde_json::Value;

use crate::document::{Edit, Fields};
use crate::engine::{Comments, Format, write};

struct Patcher<'a> {
    page: SplicedText<'a>,
    format: Format,
    comments: Comments,
}

/// What becomes of a list or a mapping: its entries in their new order.
enum Slot<'a> {
    Kept(&'a OutlineEntry),
    Removed(&'a OutlineEntry),
    New { key: Option<&'a str>, value: &'a Value },
}

/// A change within an entry that stays.
struct Inner<'a> {
    entry: &'a OutlineEntry,
    new_key: Option<&'a str>,
    change: &'a Change,
    value: &'a Value,
}

/// `documents` are those of the text, and are edited too. Nothing where the edits cannot be made in place.
pub fn apply(text: &str, format: Format, documents: &mut Value, edits: &[Edit], comments: Comments) -> Option<String> {
    let mut change = Change::None;
    for edit in edits {
        change.record(documents, edit)?;
        edit.apply(documents)?;
    }
    let Change::Items(changes) = change else { return Some(text.to_owned()) };
    let missing_end = if text.ends_with(['\n', '\r']) { "" } else { page::line_end_of(text) };
    let whole_lines = [text, missing_end].concat();
    let outline = match format {
        Format::Json => outline::of_json(&whole_lines)?,
        Format::Yaml => yaml_outline::of_yaml(&whole_lines)?,
    };
    let mut patcher = Patcher { page: SplicedText::new(&whole_lines, outline.comments), format, comments };
    for ((root, item), value) in outline.documents.iter().zip(&changes).zip(documents.items()) {
        if !patcher.edit_within(root, &item.change, value) {
            patcher.replace_root(root, value);
        }
    }
    if comments == Comments::Stay {
        patcher.page.rescue_comments();
    }
    Some(patcher.page.finish()?.strip_suffix(missing_end)?.to_owned())
}

impl Patcher<'_> {
    /// Returns `false`, having done nothing, where the node must be replaced as a whole.
    fn edit_within(&mut self, node: &OutlineNode, change: &Change, value: &Value) -> bool {
        let (slots, inner) = match change {
            Change::None => return true,
            Change::Whole => return false,
            Change::Members(members) => member_slots(node, members, value),
            Change::Items(items) => item_slots(node, items, value),
        };
        if !slots.iter().any(|slot| matches!(slot, Slot::Kept(_))) {
            return false;
        }
        for Inner { entry, new_key, change, value } in inner {
            if let Some((key, name)) = entry.key.as_ref().zip(new_key) {
                self.page.replace(key.range.clone(), &self.spelt(&name.into(), &self.page.text[key.range.clone()]));
            }
            match (self.edit_within(&entry.value, change, value), node.style) {
                (true, _) => {}
                (false, Style::Block) => self.replace_in_block(entry, value),
                (false, _) => self.replace_in_flow(node, entry, value),
            }
        }
        match node.style {
            _ if slots.iter().all(|slot| matches!(slot, Slot::Kept(_))) => {}
            Style::Block => self.rearrange_block(node, &slots),
            _ => self.rearrange_flow(node, &slots),
        }
        true
    }

    fn replace_root(&mut self, root: &OutlineNode, value: &Value) {
        let written = write::write(value, self.format);
        let own_line = if self.page.indentation_before(root.range.start).is_some() { "" } else { "\n" };
        self.page.replace(root.range.clone(), &[own_line, written.trim_end()].concat());
    }

    /// The value on one line. A string takes the quotes of what it replaces.
    fn spelt(&self, value: &Value, replaced: &str) -> String {
        match value {
            _ if self.format == Format::Json => value.to_string(),
            Value::String(text) if replaced.starts_with('"') => write::double_quoted(text),
            Value::String(text) if replaced.starts_with('\'') && text.chars().all(write::is_printable) => {
                format!("'{}'", text.replace('\'', "''"))
            }
            _ => write::flow(value),
        }
    }

    /// Where the lines that go with an entry start. A comment above a member may be about more than that member.
    fn first_line_of(&self, entry: &OutlineEntry) -> usize {
        if entry.key.is_none() && self.comments == Comments::Follow {
            self.page.start_with_comments(entry.start)
        } else {
            self.page.line_start(entry.start)
        }
    }
}

fn member_slots<'a>(
    node: &'a OutlineNode,
    members: &'a IndexMap<String, Member>,
    value: &'a Value,
) -> (Vec<Slot<'a>>, Vec<Inner<'a>>) {
    let present = || members.iter().filter_map(|(key, member)| Some((key.as_str(), member, value.get(key)?)));
    let mut by_old_key: HashMap<_, _> =
        present().map(|it| (it.1.renamed_from.as_deref().unwrap_or(it.0), it)).collect();
    let (mut slots, mut inner, mut placed) = (Vec::new(), Vec::new(), HashSet::new());
    // Backwards, since of a repeated key the last one counts.
    for entry in node.entries.iter().rev() {
        let old_key = entry.key.as_ref().map_or("", |key| key.name.as_str());
        if let Some((key, member, value)) = by_old_key.remove(old_key) {
            inner.push(Inner {
                entry,
                new_key: Some(key).filter(|key| *key != old_key),
                change: &member.change,
                value,
            });
            placed.insert(key);
            slots.push(Slot::Kept(entry));
        } else if members.contains_key(old_key) && !placed.contains(old_key) {
            slots.push(Slot::Removed(entry));
        } else {
            slots.push(Slot::Kept(entry));
        }
    }
    slots.reverse();
    let new = present().filter(|(key, ..)| !placed.contains(key));
    slots.extend(new.map(|(key, _, value)| Slot::New { key: Some(key), value }));
    (slots, inner)
}

fn item_slots<'a>(
    node: &'a OutlineNode,
    items: &'a [ChangedItem],
    value: &'a Value,
) -> (Vec<Slot<'a>>, Vec<Inner<'a>>) {
    let (mut slots, mut inner) = (Vec::new(), Vec::new());
    let mut entries = node.entries.iter().enumerate();
    for (item, value) in items.iter().zip(value.items()) {
        let Some(origin) = item.origin else {
            slots.push(Slot::New { key: None, value });
            continue;
        };
        for (index, entry) in entries.by_ref() {
            if index == origin {
                slots.push(Slot::Kept(entry));
                inner.push(Inner { entry, new_key: None, change: &item.change, value });
                break;
            }
            slots.push(Slot::Removed(entry));
        }
    }
    slots.extend(entries.map(|(_, entry)| Slot::Removed(entry)));
    (slots, inner)
}
