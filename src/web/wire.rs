//! Verdicts and reports as the JSON that passes between the two modules.

use std::cell::RefCell;

use serde_json::Value;

use crate::check::Report;
use crate::diagnostic::{About, Effect, Finding, Fix, Rule, Severity};
use crate::document::{Edit, Fields, plain_text, take};
use crate::engine::{Quirk, QuirkKind};
use crate::judge::Verdict;
use crate::object;

macro_rules! list {
    ($($item:expr),*) => { Value::Array(vec![$(Value::from($item)),*]) };
}

thread_local! {
    static CONSTANTS: RefCell<Vec<&'static str>> = const { RefCell::new(Vec::new()) };
}

/// For ids, kinds and titles. They are constants in the engine, so only a few are ever kept.
fn constant(value: &Value) -> &'static str {
    let text = value.as_str().unwrap_or_default();
    CONSTANTS.with_borrow_mut(|known| {
        known.iter().copied().find(|own| *own == text).unwrap_or_else(|| {
            let kept: &str = text.to_owned().leak();
            known.push(kept);
            kept
        })
    })
}

pub fn text(value: &Value, key: &str) -> String {
    value.text(key).unwrap_or_default().to_owned()
}

fn texts(list: &Value) -> Vec<String> {
    list.items().iter().map(plain_text).collect()
}

pub fn from_quirks(quirks: &[Quirk]) -> Value {
    let encode =
        |it: &Quirk| object! { "path": it.path.as_str(), "kind": it.kind as u8, "written": it.written.as_str() };
    quirks.iter().map(encode).collect()
}

pub fn to_quirks(quirks: &Value) -> Vec<Quirk> {
    let decode = |quirk: &Value| {
        let kinds = [QuirkKind::DuplicateKey, QuirkKind::Ambiguous, QuirkKind::Respelt];
        let kind = kinds.into_iter().find(|kind| quirk.integer("kind") == Some(*kind as i64))?;
        Some(Quirk { path: text(quirk, "path"), kind, written: text(quirk, "written") })
    };
    quirks.items().iter().filter_map(decode).collect()
}

/// Lists, not objects: this crosses on every key, and each member of an object is hashed on both sides.
pub fn from_verdict(verdict: Verdict) -> Value {
    let finding = |finding: Finding| {
        let fixes: Value = finding.fixes.iter().map(Fix::to_json).collect();
        let Finding { rule, severity, path, message, help, related, about, .. } = finding;
        list![rule, severity as u8, path, message, help, related, about as u8, fixes]
    };
    let findings: Value = verdict.findings.into_iter().map(finding).collect();
    let outputs: Value = verdict.outputs.into_iter().map(|(title, note)| list![title, note]).collect();
    list![findings, verdict.destructive, verdict.harmless, verdict.unlisted_effects, outputs]
}

pub fn to_verdict(json: &Value) -> Verdict {
    Verdict {
        findings: json[0].items().iter().map(to_finding).collect(),
        destructive: texts(&json[1]),
        harmless: texts(&json[2]),
        unlisted_effects: json[3].as_u64().unwrap_or_default() as usize,
        outputs: json[4].items().iter().map(|output| (constant(&output[0]), constant(&output[1]))).collect(),
    }
}

pub fn from_report(mut report: Report) -> Value {
    let verdict = Verdict { findings: std::mem::take(&mut report.findings), ..Verdict::default() };
    list![from_verdict(verdict), report.into_json()]
}

pub fn to_report(mut json: Value) -> Report {
    let (findings, mut rest) = (to_verdict(&json[0]).findings, json.get_mut(1).map(Value::take).unwrap_or_default());
    let [submit, resolved, preview] =
        ["submit", "resolved", "preview"].map(|key| take(&mut rest, key).unwrap_or_default());
    let effects = rest.list("effects").iter().map(to_effect).collect();
    Report { valid: rest.is_on("valid"), findings, submit, resolved, effects, preview }
}

fn to_finding(json: &Value) -> Finding {
    let severity = [Severity::Warning, Severity::Info].into_iter().find(|it| json[1] == *it as u8);
    let about = [About::Key, About::Missing].into_iter().find(|it| json[6] == *it as u8);
    let fix = |fix: &Value| {
        Fix::new(text(fix, "title"), fix.list("patch").iter().filter_map(Edit::from_json).collect())
            .safe(fix.is_on("safe"))
    };
    let (rule, severity) = (Rule(constant(&json[0])), severity.unwrap_or(Severity::Error));
    Finding {
        help: json[4].as_str().map(String::from),
        related: texts(&json[5]),
        about: about.unwrap_or(About::Value),
        fixes: json[7].items().iter().map(fix).collect(),
        ..rule.finding(severity, json[2].as_str().unwrap_or_default(), plain_text(&json[3]))
    }
}

fn to_effect(json: &Value) -> Effect {
    Effect::new(constant(json.field("kind")), &text(json, "path"), text(json, "message"))
        .destructive(json.is_on("destructive"))
}
