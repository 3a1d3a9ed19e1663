//! Edits YAML text in place.

use std::str::FromStr;

use serde_json::Value;
use yaml_edit::{Document, Mapping, MappingEntry, YamlFile, YamlNode};

use crate::document::{Edit, pointer};
use crate::engine::write;

pub fn apply(text: &str, edits: &[Edit]) -> Option<String> {
    let file = YamlFile::from_str(text).ok()?;
    for edit in edits {
        apply_one(&file, edit)?;
    }
    Some(file.to_string())
}

fn apply_one(file: &YamlFile, edit: &Edit) -> Option<()> {
    let (parent, key) = pointer::split(edit.path())?;
    let mut steps = pointer::steps(parent);
    let root = root_of(&file.documents().nth(steps.next()?.parse().ok()?)?)?;
    let parent = steps.try_fold(root, |node, step| match node.as_mapping() {
        Some(mapping) => entry(mapping, &step)?.value_node(),
        None => node.as_sequence()?.get(step.parse().ok()?),
    })?;
    if let Some(mapping) = parent.as_mapping() {
        let is_flow = mapping.is_flow_style();
        match (edit, entry(mapping, &key)) {
            (Edit::Add { value, .. } | Edit::Replace { value, .. }, Some(found)) => {
                found.set_value(node(value, found.value_node(), is_flow)?, is_flow);
            }
            (Edit::Add { value, .. }, None) => {
                mapping.set(node(&key.into(), None, is_flow)?, node(value, None, is_flow)?)
            }
            // Unlike these two, `MappingEntry::remove` leaves its indentation behind.
            (Edit::Remove { .. }, Some(_)) if mapping.len() == 1 => mapping.clear(),
            (Edit::Remove { .. }, Some(_)) => {
                while let Some(found) = entry(mapping, &key) {
                    mapping.remove(&found.key_node()?)?;
                }
            }
            (Edit::Move { from, .. }, None) => {
                let old_key = entry(mapping, &pointer::last(from))?.key_node()?;
                mapping.rename_key(&old_key, node(&key.into(), Some(old_key.clone()), is_flow)?);
            }
            _ => return None,
        }
        return Some(());
    }
    let (sequence, index) = (parent.as_sequence()?, key.parse().ok()?);
    let is_flow = sequence.is_flow_style();
    match edit {
        Edit::Add { value, .. } => sequence.insert(index, node(value, None, is_flow)?),
        Edit::Replace { value, .. } => sequence.set(index, node(value, sequence.get(index), is_flow)?).then_some(())?,
        Edit::Remove { .. } => drop(sequence.remove(index)?),
        Edit::Move { .. } => return None,
    }
    Some(())
}

fn root_of(document: &Document) -> Option<YamlNode> {
    let collection =
        document.as_mapping().map(YamlNode::Mapping).or_else(|| document.as_sequence().map(YamlNode::Sequence));
    collection.or_else(|| document.as_scalar().map(YamlNode::Scalar))
}

/// Of a repeated key the last one counts.
fn entry(mapping: &Mapping, key: &str) -> Option<MappingEntry> {
    let has_key = |node: YamlNode| node.as_scalar().is_some_and(|scalar| scalar.as_string() == key);
    mapping.entries().filter(|entry| entry.key_node().is_some_and(has_key)).last()
}

/// Spells the value ourselves: left to itself the library drops quotes, and leaves `y` unquoted.
fn node(value: &Value, replaced: Option<YamlNode>, in_flow: bool) -> Option<YamlNode> {
    let old = replaced.and_then(|node| node.as_scalar().map(|scalar| scalar.value())).unwrap_or_default();
    let spelt = match value {
        Value::String(text) if old.starts_with('"') => write::double_quoted(text),
        Value::String(text) if old.starts_with('\'') && text.chars().all(write::is_printable) => {
            format!("'{}'", text.replace('\'', "''"))
        }
        Value::String(text) if old.starts_with('|') && fits_literal_block(text) => {
            let lines: String = text.lines().map(|line| format!("  {line}\n")).collect();
            format!("{}\n{lines}", if text.ends_with('\n') { "|" } else { "|-" })
        }
        _ if write::is_block(value) && !in_flow => write::block(value),
        _ => write::flow(value),
    };
    root_of(&Document::from_str(&spelt).ok()?)
}

fn fits_literal_block(text: &str) -> bool {
    text.starts_with(|first: char| !first.is_whitespace())
        && !text.ends_with("\n\n")
        && text.chars().all(|character| character == '\n' || write::is_printable(character))
}
