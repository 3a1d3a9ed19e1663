//! How much evaluating a configuration may take.

use super::fault::{Outcome, fatal};
use crate::message::message;
use crate::rule::input::LIMIT;

pub const MOST_STEPS: usize = 10_000_000;
pub const MOST_INSTANCES: usize = 50_000;
pub const MOST_MODULE_LEVELS: usize = 32;
/// How deep expressions may nest, counting the steps through references too.
pub const MOST_EXPRESSION_LEVELS: usize = 1_000;
pub const MOST_VALUE_BYTES: usize = 20_000_000;

/// Refuses a result that would be too large, before it is built.
pub fn within_limit(repeats: usize, bytes: usize) -> Outcome<()> {
    if repeats.saturating_mul(bytes) > MOST_VALUE_BYTES { too_large() } else { Ok(()) }
}

pub fn too_large<T>() -> Outcome<T> {
    fatal(LIMIT, message!("A value grows past 20 MB here."))
}
