//! Regular expressions, read as Go reads them. Compiling one is slow, so each is kept, and charged for.

use std::cell::{Cell, RefCell};
use std::collections::HashMap;
use std::rc::Rc;

use regex::{Regex, RegexBuilder};

/// The most bytes that a compiled pattern may take, each with what trying that costs in steps.
const SIZES: [(usize, usize); 2] = [(20_000, 1_000), (1_000_000, 50_000)];

#[derive(Default)]
pub struct Regexes {
    compiled: RefCell<HashMap<String, Option<Rc<Regex>>>>,
    unpaid_steps: Cell<usize>,
}

impl Regexes {
    /// Nothing for a pattern that is refused here.
    pub(super) fn get(&self, pattern: &str) -> Option<Rc<Regex>> {
        let compile = |(bytes, steps): (usize, usize)| {
            self.unpaid_steps.set(self.unpaid_steps.get() + steps);
            RegexBuilder::new(&with_ascii_classes(pattern)).size_limit(bytes).build().ok().map(Into::into)
        };
        self.compiled
            .borrow_mut()
            .entry(pattern.to_owned())
            .or_insert_with(|| SIZES.into_iter().find_map(compile))
            .clone()
    }

    pub fn take_unpaid_steps(&self) -> usize {
        self.unpaid_steps.take()
    }
}

/// In Go, `\w`, `\d`, `\s` and `\b` know only ASCII.
fn with_ascii_classes(pattern: &str) -> String {
    let (mut ascii, mut characters) = (String::new(), pattern.chars());
    while let Some(character) = characters.next() {
        let escaped = if character == '\\' { characters.next() } else { None };
        match escaped {
            Some('w') => ascii += "[[:word:]]",
            Some('W') => ascii += "[[:^word:]]",
            Some('d') => ascii += "[0-9]",
            Some('D') => ascii += "[^0-9]",
            Some('s') => ascii += r"[\t\n\f\r ]",
            Some('S') => ascii += r"[^\t\n\f\r ]",
            Some('b') => ascii += r"(?-u:\b)",
            Some('B') => ascii += r"(?-u:\B)",
            _ => ascii.extend([character].into_iter().chain(escaped)),
        }
    }
    ascii
}
