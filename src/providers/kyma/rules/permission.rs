//! What only some accounts may use.

use crate::message::{Message, message};
use crate::report::{Finding, Rule};

pub struct Restriction {
    /// Says who may use it.
    pub requirement: Message,
    /// Says that too, and that this account may not.
    pub refused: Message,
}

/// An error, or a warning where the account is not known.
pub fn needs_permission(rule: Rule, path: &str, permitted: Option<bool>, restriction: Restriction) -> Option<Finding> {
    let unchecked = message!("That was not checked, because the account is not known.");
    match permitted {
        Some(true) => None,
        Some(false) => Some(rule.error(path, restriction.refused)),
        None => Some(rule.warning(path, restriction.requirement.then(unchecked))),
    }
}
