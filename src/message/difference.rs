//! What goes and what comes between two lists whose order does not matter.

use indexmap::IndexSet;

use super::{Argument, Message, message, quoted_list};

pub struct Difference {
    pub gone: Vec<String>,
    pub come: Vec<String>,
}

/// Names so many items of one kind, as in `the labels "a" and "b"`.
pub type Naming = fn(count: usize, items: Argument) -> Message;

impl Difference {
    /// Nothing where the lists hold the same.
    pub fn between<T: Into<String>>(
        before: impl IntoIterator<Item = T>,
        after: impl IntoIterator<Item = T>,
    ) -> Option<Difference> {
        let before: IndexSet<String> = before.into_iter().map(T::into).collect();
        let after: IndexSet<String> = after.into_iter().map(T::into).collect();
        (before != after).then(|| Difference {
            gone: before.difference(&after).cloned().collect(),
            come: after.difference(&before).cloned().collect(),
        })
    }

    /// `owner` is what has the list, as the subject of a sentence.
    pub fn message(&self, owner: &Message, naming: Naming) -> Message {
        let named = |items: &[String]| naming(items.len(), quoted_list(items));
        match (&self.gone[..], &self.come[..]) {
            ([], come) => message!("{owner} gains {come}.", owner, come = named(come)),
            (gone, []) => message!("{owner} loses {gone}.", owner, gone = named(gone)),
            (gone, come) => {
                message!("{owner} loses {gone}, and gains {come}.", owner, gone = named(gone), come = named(come))
            }
        }
    }
}
