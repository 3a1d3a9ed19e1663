//! A digest that tells whether a value, or what an unknown value rests on, is the same in two revisions.

use std::hash::{DefaultHasher, Hash, Hasher};

/// The default is that of something that was not traced. It matches nothing, and neither does anything made from it.
#[derive(Clone, Copy, Default)]
pub struct Fingerprint(Option<u64>);

impl Fingerprint {
    pub fn of(facts: impl Hash) -> Fingerprint {
        let mut hasher = DefaultHasher::new();
        facts.hash(&mut hasher);
        Fingerprint(Some(hasher.finish()))
    }

    pub fn and(self, other: Fingerprint) -> Fingerprint {
        self.0.zip(other.0).map(Fingerprint::of).unwrap_or_default()
    }

    pub fn with(self, facts: impl Hash) -> Fingerprint {
        self.and(Fingerprint::of(facts))
    }

    pub fn digest(self) -> Option<u64> {
        self.0
    }

    pub fn matches(self, other: Fingerprint) -> bool {
        self.0.is_some() && self.0 == other.0
    }
}

impl FromIterator<Fingerprint> for Fingerprint {
    fn from_iter<T: IntoIterator<Item = Fingerprint>>(parts: T) -> Fingerprint {
        parts.into_iter().fold(Fingerprint::of(()), Fingerprint::and)
    }
}
