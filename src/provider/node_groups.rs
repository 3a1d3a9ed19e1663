//! Groups of nodes that a resource declares beside the value that is checked, as a Rancher cluster does.

use crate::message::{Message, message};

pub const REMEDY: Message = message!("Make sure that the pods on those nodes have somewhere to go.");

#[derive(Clone, Debug, PartialEq)]
pub struct NodeGroup {
    pub name: String,
    /// Its size and its maximum, where those are set and known.
    pub sizes: [Option<i64>; 2],
}

/// No rule follows them, so all that can be told is that nodes may go.
pub fn possible_loss(before: &[NodeGroup], after: &[NodeGroup]) -> Option<Message> {
    let is_kept = |old: &NodeGroup| {
        after.iter().any(|new| new.name == old.name && old.sizes.iter().zip(new.sizes).all(|(old, new)| new >= *old))
    };
    (!before.iter().all(is_kept))
        .then_some(message!("One of its groups of nodes goes or shrinks, and those are not checked."))
}
