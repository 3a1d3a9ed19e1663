//! Schema and rules together: from a value to a report.

pub mod ids;
pub mod text;

use serde_json::Value;

use crate::diagnostic::{About, Effect, Finding, Fix};
use crate::document::{Edit, empty_object, limits, pointer};
use crate::engine::{Compiler, Quirk, QuirkKind};
use crate::object;
use crate::provider::Rules;
use crate::rule::{Review, Subject};
use crate::words::quoted;

#[derive(Clone, Debug, PartialEq)]
pub struct Report {
    /// No finding is an error.
    pub valid: bool,
    pub findings: Vec<Finding>,
    /// Exactly what to send; `null` unless valid.
    pub submit: Value,
    /// The state afterwards, with the platform's defaults and merge applied.
    pub resolved: Value,
    /// Empty unless valid.
    pub effects: Vec<Effect>,
    /// Empty unless valid.
    pub preview: Value,
}

impl Report {
    /// The report on input that could not be read at all.
    pub(crate) fn unreadable(finding: Finding) -> Report {
        Report {
            valid: false,
            findings: vec![finding],
            submit: Value::Null,
            resolved: Value::Null,
            effects: Vec::new(),
            preview: empty_object(),
        }
    }

    pub(crate) fn new(form: &dyn Rules, subject: Subject, findings: Vec<Finding>) -> Report {
        let valid = is_valid(&findings);
        let is_readable = subject.value.is_object() && findings.iter().all(|finding| finding.rule != ids::LIMIT.0);
        Report {
            valid,
            findings,
            submit: if valid { form.submit(subject) } else { Value::Null },
            resolved: if is_readable { form.resolved(subject) } else { Value::Null },
            effects: if valid { form.effects(subject) } else { Vec::new() },
            preview: if valid { form.preview(subject) } else { empty_object() },
        }
    }

    pub fn into_json(self) -> Value {
        object! {
            "valid": self.valid,
            "findings": self.findings.iter().map(Finding::to_json).collect::<Value>(),
            "submit": self.submit,
            "resolved": self.resolved,
            "effects": self.effects.iter().map(Effect::to_json).collect::<Value>(),
            "preview": self.preview,
        }
    }
}

pub fn is_valid(findings: &[Finding]) -> bool {
    !findings.iter().any(Finding::is_error)
}

pub fn judge(form: &dyn Rules, subject: Subject, quirks: &[Quirk], compiler: &dyn Compiler) -> Vec<Finding> {
    if let Some((path, reason)) = subject.stale.edited.and_then(|edited| limits::breach_at(subject.value, edited)) {
        return vec![ids::LIMIT.error(&path, reason)];
    }
    let mut review = Review::new(compiler);
    for quirk in quirks.iter().filter(|quirk| quirk.kind == QuirkKind::DuplicateKey) {
        let repeated =
            || ids::DUPLICATE_KEY.error(&quirk.path, repeated_key_message(&quirk.path)).help("Keep one of them.");
        review.add(form.repeated_key(&quirk.path).unwrap_or_else(repeated).about(About::Key));
    }
    form.judge(subject, &mut review);
    for quirk in quirks.iter().filter(|quirk| quirk.kind == QuirkKind::Ambiguous) {
        review.add(ambiguous(quirk, subject.value));
    }
    let mut findings = review.finish();
    for finding in &mut findings {
        keep_spelling(finding, quirks, subject.value);
        finding.fixes.iter_mut().for_each(|fix| fix.anchor(subject.value));
    }
    findings
}

pub fn repeated_key_message(path: &str) -> String {
    format!("The key {} stands twice.", quoted(&pointer::last(path)))
}

fn ambiguous(quirk: &Quirk, root: &Value) -> Finding {
    let value = root.pointer(&quirk.path).unwrap_or(&Value::Null);
    let reading =
        if value.is_boolean() || value.is_number() { value.to_string() } else { pointer::last(&quirk.path).into() };
    let message =
        format!("Unquoted {} is read as {reading} here, as kubectl reads it. Other tools differ.", quirk.written);
    ids::AMBIGUOUS_SCALAR.warning(&quirk.path, message).help(format!("Write {reading}, or put it in quotes."))
}

/// Where text belongs, `yes` or `1.10` must become that very text, not `"true"` or `"1.1"`.
fn keep_spelling(finding: &mut Finding, quirks: &[Quirk], root: &Value) {
    let first = quirks.partition_point(|quirk| quirk.path < finding.path);
    let mut here = quirks[first..].iter().take_while(|quirk| quirk.path == finding.path);
    let Some(quirk) = here.find(|quirk| quirk.kind != QuirkKind::DuplicateKey) else { return };
    let Some(read_as) = root.pointer(&quirk.path).map(Value::to_string) else { return };
    for fix in &mut finding.fixes {
        if matches!(&fix.patch[..], [Edit::Add { value, .. }] if *value == read_as) {
            *fix =
                Fix::set(format!("Write it as \"{}\"", quirk.written), &quirk.path, quirk.written.as_str()).safe(true);
            finding.help = Some(format!("Without quotes, {} is read as {read_as}.", quirk.written));
        }
    }
}
