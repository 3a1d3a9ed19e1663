//! A request without the pools that were sound at the last key and have not changed since.

use std::borrow::Cow;

use serde_json::Value;

use super::keys::{POOLS, POOLS_PATH};
use crate::document::{Fields, Stale, empty_object, pointer, put};

/// With one of these, a schema's verdict on the list is more than its verdict on each pool.
const ENTANGLING: [&str; 10] =
    ["$ref", "allOf", "anyOf", "oneOf", "not", "enum", "dependencies", "patternProperties", "minItems", "maxItems"];

pub fn judges_pools_apart(schema: &Value) -> bool {
    let list = schema.nested(&["properties", POOLS]);
    list.field("items").is_object() && !ENTANGLING.iter().any(|keyword| schema.has(keyword) || list.has(keyword))
}

pub struct Excerpt<'a> {
    pub value: Cow<'a, Value>,
    pub stale: Stale<'a>,
    /// The index in the request of each pool here.
    pub indices: Vec<usize>,
}

impl<'a> Excerpt<'a> {
    pub fn new(sent: &'a Value, stale: Stale<'a>) -> Excerpt<'a> {
        let pools = sent.list(POOLS);
        let indices = stale.rows(POOLS_PATH, pools.len());
        if indices.len() == pools.len() {
            return Excerpt { value: Cow::Borrowed(sent), stale, indices };
        }
        let mut value = empty_object();
        for (key, member) in sent.members() {
            let kept =
                if key == POOLS { indices.iter().map(|index| pools[*index].clone()).collect() } else { member.clone() };
            put(&mut value, key, kept);
        }
        Excerpt { value: Cow::Owned(value), stale, indices }
    }

    pub fn path_in_request(&self, path: String) -> String {
        let moved = |(row, inner): (usize, &str)| Some(pointer::item(POOLS_PATH, *self.indices.get(row)?) + inner);
        pointer::row(&path, POOLS_PATH).and_then(moved).unwrap_or(path)
    }
}
