//! An entry of the list of pools that is sent.

use serde_json::Value;

use crate::document::Fields;
use crate::message::{Message, message, quoted};
use crate::providers::kyma::keys::POOLS_PATH;

pub struct SentPool<'a> {
    pub index: usize,
    pub value: &'a Value,
    /// The stored pool of the same name.
    pub stored: Option<&'a Value>,
}

impl SentPool<'_> {
    pub fn path(&self, key: &str) -> String {
        format!("{POOLS_PATH}/{}/{key}", self.index)
    }

    /// The pool as the subject of a sentence.
    pub fn title(&self) -> Message {
        match self.value.text("name").unwrap_or_default() {
            "" => message!("This pool"),
            name => message!("Pool {name}", name = quoted(name)),
        }
    }
}
