//! What a series of edits does to each part of a value, so that the text is gone through once.

use indexmap::IndexMap;
use serde_json::Value;

use crate::document::{Edit, Fields, pointer};

#[derive(Default)]
pub enum Change {
    #[default]
    None,
    /// It is new, replaced or gone. The edited value tells which.
    Whole,
    /// Only the members that were touched, by their new keys.
    Members(IndexMap<String, Member>),
    Items(Vec<ChangedItem>),
}

#[derive(Default)]
pub struct Member {
    pub renamed_from: Option<String>,
    pub change: Change,
}

pub struct ChangedItem {
    /// Its index in the text, unless it is new.
    pub origin: Option<usize>,
    pub change: Change,
}

impl Change {
    /// `value` is what this change is about, before the edit. The edit must apply to it.
    pub fn record(&mut self, value: &Value, edit: &Edit) -> Option<()> {
        let (parent, step) = pointer::split(edit.path())?;
        let (mut change, mut value) = (self, value);
        for step in pointer::steps(parent) {
            (change, value) = match change.opened(value) {
                Change::Members(members) => {
                    (&mut members.entry(step.to_string()).or_default().change, value.field(&step))
                }
                Change::Items(items) => {
                    let index: usize = step.parse().ok()?;
                    (&mut items.get_mut(index)?.change, value.get(index)?)
                }
                _ => return Some(()),
            };
        }
        match change.opened(value) {
            Change::Members(members) => record_member(members, step.into_owned(), edit),
            Change::Items(items) => record_item(items, step.parse().ok()?, edit)?,
            _ => {}
        }
        Some(())
    }

    fn opened(&mut self, value: &Value) -> &mut Change {
        if let Change::None = self {
            let untouched = |index| ChangedItem { origin: Some(index), change: Change::None };
            *self = match value {
                Value::Array(items) => Change::Items((0..items.len()).map(untouched).collect()),
                _ => Change::Members(IndexMap::new()),
            };
        }
        self
    }
}

fn record_member(members: &mut IndexMap<String, Member>, key: String, edit: &Edit) {
    let whole = Member { renamed_from: None, change: Change::Whole };
    let member = match edit {
        Edit::Move { from, .. } => {
            let old_key = pointer::last(from).into_owned();
            let moved = members.insert(old_key.clone(), whole).unwrap_or_default();
            Member { renamed_from: moved.renamed_from.or(Some(old_key)), change: moved.change }
        }
        _ => whole,
    };
    members.insert(key, member);
}

fn record_item(items: &mut Vec<ChangedItem>, index: usize, edit: &Edit) -> Option<()> {
    match edit {
        Edit::Add { .. } if index <= items.len() => {
            items.insert(index, ChangedItem { origin: None, change: Change::Whole })
        }
        Edit::Remove { .. } if index < items.len() => {
            items.remove(index);
        }
        Edit::Replace { .. } => items.get_mut(index)?.change = Change::Whole,
        _ => return None,
    }
    Some(())
}
