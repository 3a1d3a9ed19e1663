//! A set of places in a document.

use std::collections::BTreeSet;

use super::pointer;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct PointerSet(BTreeSet<String>);

impl PointerSet {
    pub const EMPTY: &PointerSet = &PointerSet(BTreeSet::new());

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn iter(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(String::as_str)
    }

    pub fn insert(&mut self, path: String) {
        self.0.insert(path);
    }

    pub fn contains(&self, path: &str) -> bool {
        self.0.contains(path)
    }

    /// Whether `path` lies at or under one of them.
    pub fn covers(&self, path: &str) -> bool {
        !self.is_empty() && pointer::lineage(path).any(|place| self.contains(place))
    }

    /// Whether `path` lies at, under or above one of them.
    pub fn touches(&self, path: &str) -> bool {
        let has_one_below = || {
            let start = format!("{path}/");
            self.0.range(start.clone()..).next().is_some_and(|first| first.starts_with(&start))
        };
        !self.is_empty() && (self.covers(path) || has_one_below())
    }
}

impl<P: Into<String>> FromIterator<P> for PointerSet {
    fn from_iter<I: IntoIterator<Item = P>>(paths: I) -> PointerSet {
        PointerSet(paths.into_iter().map(P::into).collect())
    }
}
