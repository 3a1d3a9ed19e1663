//! What a rule is given.

use std::collections::BTreeMap;

use serde_json::Value;

use crate::document::{PointerSet, pointer};
use crate::report::Finding;

/// How the value will reach the platform.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Origin {
    /// Given to `check`; the caller sends the report's `submit`.
    Request,
    /// A form's draft, which for an update also shows stored fields that will not be sent.
    Form,
    /// Applied as written, with no conversion.
    File,
    /// Sent by a Terraform provider: the whole value, in an update too, and through the platform's API.
    Terraform,
}

impl Origin {
    /// Nothing converts the value on its way.
    pub fn is_sent_as_written(self) -> bool {
        matches!(self, Origin::File | Origin::Terraform)
    }
}

/// What is being checked.
#[derive(Clone, Copy)]
pub struct Subject<'a> {
    pub value: &'a Value,
    pub decoded: Option<&'a Decoded>,
    /// What is stored; present exactly for an update.
    pub current: Option<&'a Value>,
    pub origin: Origin,
    /// The places that are not known before apply. They hold `null`, but they are not left out and take no default.
    pub unknown: &'a PointerSet,
    /// The places that are sent on create, and never again.
    pub create_only: &'a PointerSet,
}

/// A value as the platform's code reads it.
#[derive(Default)]
pub struct Decoded {
    pub value: Value,
    /// The pointers of the keys that nothing reads.
    pub ignored: Vec<String>,
    /// From the pointer of a key in its proper letter case to the pointer as sent.
    pub respelt: BTreeMap<String, String>,
}

impl From<Value> for Decoded {
    fn from(value: Value) -> Decoded {
        Decoded { value, ..Decoded::default() }
    }
}

impl<'a> Subject<'a> {
    /// The value as the platform's code reads it.
    pub fn read(&self) -> &'a Value {
        self.decoded.map_or(self.value, |decoded| &decoded.value)
    }

    /// What is stored; `null` for a new resource.
    pub fn stored(&self) -> &'a Value {
        self.current.unwrap_or(&Value::Null)
    }

    /// Whether the place, in what `read` gives, is not known.
    pub fn is_unknown(&self, path: &str) -> bool {
        !self.unknown.is_empty() && self.unknown.covers(&self.path_as_sent(path))
    }

    /// Points a finding about what `read` gives back at the keys that were sent.
    pub fn as_sent(&self, mut finding: Finding) -> Finding {
        if self.decoded.is_some_and(|decoded| !decoded.respelt.is_empty()) {
            finding.relocate(&|path| self.path_as_sent(path));
        }
        finding
    }

    pub fn path_as_sent(&self, path: &str) -> String {
        let renamed =
            pointer::lineage(path).find_map(|ancestor| Some((self.decoded?.respelt.get(ancestor)?, ancestor.len())));
        renamed.map_or_else(|| path.to_owned(), |(sent, length)| format!("{sent}{}", &path[length..]))
    }
}
