//! The amounts that many messages have.

use super::{Message, plural};

pub fn nodes(count: i64) -> Message {
    plural!(count, "{count} node", "{count} nodes")
}

pub fn zones(count: i64) -> Message {
    plural!(count, "{count} zone", "{count} zones")
}

pub fn pods(count: usize) -> Message {
    plural!(count, "{count} pod", "{count} pods")
}
