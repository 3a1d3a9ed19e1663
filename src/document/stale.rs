//! What must be looked at again after a key. All that was worked out for the rest still holds.

use std::cell::{Ref, RefCell};

use super::pointer;

#[derive(Clone, Copy)]
pub struct Stale<'a> {
    /// Anything at or under this place may have changed.
    pub edited: Option<&'a str>,
    /// Places with a finding. What holds one is never taken over from last time.
    pub flagged: &'a [String],
}

impl Stale<'_> {
    pub const ALL: Stale<'static> = Stale { edited: Some(""), flagged: &[] };

    /// Whether all of `path` may have changed.
    pub fn covers(&self, path: &str) -> bool {
        self.edited.is_some_and(|edited| pointer::is_within(path, edited))
    }

    pub fn places(&self) -> impl Iterator<Item = &str> {
        self.flagged.iter().map(String::as_str).chain(self.edited)
    }

    /// The indices of the stale rows in a list, in order.
    pub fn rows(&self, list: &str, length: usize) -> Vec<usize> {
        if self.covers(list) {
            return (0..length).collect();
        }
        let mut rows = Vec::new();
        for place in self.places() {
            if let Some((index, _)) = pointer::row(place, list)
                && index < length
                && let Err(position) = rows.binary_search(&index)
            {
                rows.insert(position, index);
            }
        }
        rows
    }
}

/// One fact about each row of a list. It must be told of every edit.
#[derive(Default)]
pub struct RowFacts<T>(RefCell<Vec<T>>);

impl<T> RowFacts<T> {
    pub fn follow(&self, stale: Stale, list: &str, length: usize, read: &dyn Fn(usize) -> T) -> Ref<'_, Vec<T>> {
        if self.0.borrow().len() == length {
            stale.rows(list, length).into_iter().for_each(|index| self.0.borrow_mut()[index] = read(index));
        } else {
            self.0.replace((0..length).map(read).collect());
        }
        self.0.borrow()
    }
}
