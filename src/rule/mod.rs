//! Declaring rules, and what they work with.

pub mod impact;
pub mod input;
pub mod policy;
mod subject;
pub mod terraform;

use std::collections::BTreeSet;

pub use subject::{Decoded, Origin, Subject};

use crate::document::PointerSet;
use crate::report::Finding;

/// A rule's entry in the reference and in `explain`.
#[derive(Debug)]
pub struct RuleDoc {
    pub id: &'static str,
    pub summary: &'static str,
    pub reason: &'static str,
    /// Input that the rule reports.
    pub example: &'static str,
    /// Where the platform states or enforces it.
    pub source: &'static str,
}

/// Declares a constant for each rule, and `DOCS`, which the wasm modules never refer to.
macro_rules! rules {
    ($prefix:literal $(from $source:literal { $($name:ident $id:literal: $summary:literal, $reason:literal, $example:literal;)* })*) => {
        $($(pub const $name: $crate::report::Rule = $crate::report::Rule(concat!($prefix, "/", $id));)*)*

        pub const DOCS: &[$crate::rule::RuleDoc] = &[$($($crate::rule::RuleDoc {
            id: $name.0,
            summary: $summary,
            reason: $reason,
            example: $example,
            source: $source,
        },)*)*];
    };
}
pub(crate) use rules;

/// Collects findings so that one mistake gives one message.
#[derive(Default)]
pub struct Review {
    findings: Vec<Finding>,
    refused: BTreeSet<String>,
    unknown: PointerSet,
}

impl Review {
    /// For a value that is not known at these places.
    pub fn new(unknown: &PointerSet) -> Review {
        Review { unknown: unknown.clone(), ..Review::default() }
    }
    pub fn is_refused(&self, path: &str) -> bool {
        self.refused.contains(path)
    }

    /// Adds the finding, unless its field or a related one has an error already, or is not known.
    pub fn add(&mut self, finding: Finding) {
        let mut places = std::iter::once(&finding.path).chain(&finding.related).chain(&finding.premise);
        if !places.any(|path| self.is_refused(path) || self.unknown.covers(path)) {
            self.add_regardless(finding);
        }
    }

    pub fn add_some(&mut self, finding: Option<Finding>) {
        if let Some(finding) = finding {
            self.add(finding);
        }
    }

    /// For faults that are independent although they share a path, as those of the whole request do.
    pub fn add_regardless(&mut self, finding: Finding) {
        if finding.is_error() {
            self.refused.insert(finding.path.clone());
        }
        self.findings.push(finding);
    }

    /// The findings, errors first.
    pub fn finish(self) -> Vec<Finding> {
        let (mut errors, mut others): (Vec<_>, Vec<_>) = self.findings.into_iter().partition(Finding::is_error);
        others.retain(|finding| finding.path.is_empty() || !self.refused.contains(&finding.path));
        errors.append(&mut others);
        errors
    }
}
