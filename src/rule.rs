//! Declaring rules, and what they work with.

use std::collections::BTreeSet;

use serde_json::Value;

use crate::diagnostic::Finding;
use crate::document::{Fields, Stale};
use crate::engine::{Compiler, Violation};
use crate::schema::Schema;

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

/// Declares a constant for each rule, and `DOCS`, which the wasm modules leave out.
macro_rules! rules {
    ($prefix:literal $(from $source:literal { $($name:ident $id:literal: $summary:literal, $reason:literal, $example:literal;)* })*) => {
        $($(pub const $name: $crate::diagnostic::Rule = $crate::diagnostic::Rule(concat!($prefix, "/", $id));)*)*

        #[cfg(not(target_arch = "wasm32"))]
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

/// How the value will reach the platform.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Origin {
    /// Given to `check`; the caller sends the report's `submit`.
    Request,
    /// A form's draft, which for an update also shows stored fields that will not be sent.
    Form,
    /// Applied as written, with no conversion.
    File,
}

/// What is being judged.
#[derive(Clone, Copy)]
pub struct Subject<'a> {
    pub value: &'a Value,
    /// What is stored; present exactly for an update.
    pub current: Option<&'a Value>,
    pub origin: Origin,
    /// How it differs from the subject that this form was last asked about.
    pub stale: Stale<'a>,
}

impl<'a> Subject<'a> {
    pub fn new(value: &'a Value, current: Option<&'a Value>, origin: Origin) -> Subject<'a> {
        Subject { value, current, origin, stale: Stale::ALL }
    }

    /// What is stored; `null` for a new resource.
    pub fn stored(&self) -> &'a Value {
        self.current.unwrap_or(&Value::Null)
    }
}

/// Collects findings so that one mistake gives one message.
pub struct Review<'a> {
    compiler: &'a dyn Compiler,
    findings: Vec<Finding>,
    refused: BTreeSet<String>,
}

impl<'a> Review<'a> {
    pub fn new(compiler: &'a dyn Compiler) -> Self {
        Review { compiler, findings: Vec::new(), refused: BTreeSet::new() }
    }

    /// Another review, with no findings yet.
    pub fn aside(&self) -> Review<'a> {
        Review::new(self.compiler)
    }

    /// What the value breaks in the schema. A malformed schema was refused when the form was opened.
    pub fn violations(&self, schema: &Schema, value: &Value) -> Vec<Violation> {
        schema.validator(self.compiler).map(|validator| validator.validate(value)).unwrap_or_default()
    }

    pub fn is_refused(&self, path: &str) -> bool {
        self.refused.contains(path)
    }

    /// Adds the finding, unless its field or a related one has an error already.
    pub fn add(&mut self, finding: Finding) {
        if ![&finding.path]
            .into_iter()
            .chain(&finding.related)
            .chain(&finding.premise)
            .any(|path| self.is_refused(path))
        {
            self.add_regardless(finding);
        }
    }

    pub fn add_some(&mut self, finding: Option<Finding>) {
        finding.into_iter().for_each(|finding| self.add(finding));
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

/// A value from the host, with the name that a complaint about it uses.
pub struct Given<'a> {
    pub value: &'a Value,
    name: String,
}

impl<'a> Given<'a> {
    pub fn context(value: &'a Value) -> Result<Given<'a>, String> {
        Given { value, name: "context".to_owned() }.object()
    }

    pub fn get(&self, key: &str) -> Given<'a> {
        Given { value: self.value.field(key), name: format!("{}.{key}", self.name) }
    }

    pub fn is_present(&self) -> bool {
        !self.value.is_null()
    }

    pub fn complaint(&self, expected: &str) -> String {
        format!("{} must be {expected}", self.name)
    }

    fn optional<T>(&self, found: Option<T>, expected: &str) -> Result<Option<T>, String> {
        if found.is_none() && self.is_present() { Err(self.complaint(expected)) } else { Ok(found) }
    }

    pub fn object(self) -> Result<Given<'a>, String> {
        self.optional(self.value.as_object(), "an object")?;
        Ok(self)
    }

    pub fn entries(self) -> Result<Vec<(&'a str, Given<'a>)>, String> {
        let object = self.object()?;
        Ok(object.value.members().map(|(key, _)| (key.as_str(), object.get(key))).collect())
    }

    pub fn text(&self) -> Result<Option<&'a str>, String> {
        self.optional(self.value.as_str(), "a string")
    }

    pub fn flag(&self) -> Result<Option<bool>, String> {
        self.optional(self.value.as_bool(), "true or false")
    }

    pub fn count(&self) -> Result<Option<i64>, String> {
        self.optional(self.value.as_i64().filter(|count| *count >= 0), "a whole number, 0 or more")
    }

    pub fn texts(&self) -> Result<Option<Vec<String>>, String> {
        let items =
            self.value.as_array().and_then(|items| items.iter().map(|item| item.as_str().map(String::from)).collect());
        self.optional(items, "a list of strings")
    }

    pub fn one_of(&self, options: &[&'static str]) -> Result<Option<&'static str>, String> {
        let found = options.iter().find(|option| self.value.as_str() == Some(option));
        self.optional(found.copied(), &crate::words::list(options, "or"))
    }
}
