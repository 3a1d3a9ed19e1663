//! What the editor remembers about a place in the draft, besides its value.

use std::collections::HashMap;

use serde_json::Value;

use super::variants::VariantMemory;
use crate::document::pointer;

/// Rows that were there from the start have their first index as their id. Later ones count from here.
const FIRST_NEW_ID: u64 = 1 << 32;

/// A row of a key-value map, as typed.
#[derive(Clone)]
pub struct MapEntry {
    pub id: u64,
    pub key: String,
    pub value: Value,
    pub is_multiline: bool,
}

#[derive(Clone, Default)]
pub struct Note {
    pub open: Option<bool>,
    /// The user has been in the field and left it.
    pub touched: bool,
    /// The user has only begun this document or row, so a missing field in it is no mistake yet.
    pub fresh: bool,
    /// An edit brought it into being, so it goes again when that edit is taken back by hand.
    pub made: bool,
    /// The user has emptied the field, so its line in the text is kept in reserve.
    pub emptied: bool,
    /// Its box has several lines, and keeps them when the last line break is deleted.
    pub is_multiline: bool,
    pub visits: VariantMemory,
    pub row_ids: Vec<u64>,
    pub entries: Vec<MapEntry>,
}

#[derive(Clone, Default)]
pub struct Notes {
    by_path: HashMap<String, Note>,
    issued: u64,
}

impl Notes {
    pub fn get(&self, path: &str) -> Option<&Note> {
        self.by_path.get(path)
    }

    pub fn at(&mut self, path: &str) -> &mut Note {
        self.by_path.entry(path.to_owned()).or_default()
    }

    pub fn is_open(&self, path: &str) -> Option<bool> {
        self.get(path)?.open
    }

    pub fn is_made(&self, path: &str) -> bool {
        self.get(path).is_some_and(|note| note.made)
    }

    /// What has been saved is no longer the edit's own to take away.
    pub fn forget_made_within(&mut self, stored: &Value) {
        self.by_path.iter_mut().for_each(|(path, note)| note.made &= stored.pointer(path).is_none());
    }

    pub fn awaits_input(&self, path: &str) -> bool {
        !self.get(path).is_some_and(|note| note.touched)
            && pointer::lineage(path).any(|place| self.get(place).is_some_and(|note| note.fresh))
    }

    pub fn new_id(&mut self) -> u64 {
        self.issued += 1;
        FIRST_NEW_ID + self.issued
    }

    pub fn row_id(&self, list: &str, length: usize, index: usize) -> u64 {
        let noted = self.get(list).map(|note| &note.row_ids).filter(|ids| ids.len() == length);
        noted.map_or(index as u64, |ids| ids[index])
    }

    /// Follows the insertion or the removal of a row in a list that had `length` rows.
    pub fn shift(&mut self, list: &str, length: usize, index: usize, is_insertion: bool) {
        let mut ids = (0..length).map(|index| self.row_id(list, length, index)).collect::<Vec<_>>();
        if is_insertion {
            ids.insert(index, self.new_id());
        } else {
            ids.remove(index);
        }
        for (path, note) in std::mem::take(&mut self.by_path) {
            if let Some(moved) = pointer::shifted(&path, list, index, is_insertion) {
                self.by_path.insert(moved, note);
            }
        }
        self.at(list).row_ids = ids;
    }

    /// The places that hold typed map entries.
    pub fn maps(&self) -> impl Iterator<Item = (&String, &[MapEntry])> {
        self.by_path.iter().filter(|(_, note)| !note.entries.is_empty()).map(|(path, note)| (path, &note.entries[..]))
    }
}
