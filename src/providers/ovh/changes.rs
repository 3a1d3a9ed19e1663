//! What applying a manifest changes.

use serde_json::Value;

use super::pool::*;
use crate::document::{Fields, without_nulls};

pub struct PoolChanges<'a> {
    pub pool: NodePool<'a>,
    pub size: PoolSize,
    /// The manifest as it is live, with its defaults. A new pool has none.
    pub before: Option<Value>,
    /// The same for what it will be.
    pub after: Value,
}

impl<'a> PoolChanges<'a> {
    /// There are none to tell while the size is not usable.
    pub fn new(pool: NodePool<'a>) -> Option<PoolChanges<'a>> {
        Some(PoolChanges { pool, size: pool.size()?, before: pool.live.map(as_live), after: pool.resolved() })
    }

    pub fn name(&self) -> Option<&'a str> {
        self.pool
            .live
            .into_iter()
            .chain([self.pool.manifest])
            .find_map(|manifest| manifest.field("metadata").text("name"))
    }

    /// The field that limits the size from now on, and how many nodes it allows.
    pub fn limit(&self) -> (&'static str, i64) {
        if self.size.is_given { (DESIRED, self.size.nodes) } else { (MAX, self.size.max) }
    }
}

/// A live manifest with its defaults.
pub fn as_live(live: &Value) -> Value {
    NodePool::new(&without_nulls(live), None).resolved()
}
