//! Verdicts and reports as the JSON that passes between the two modules.

use std::cell::RefCell;

use serde_json::Value;

use crate::check::Report;
use crate::diagnostic::{About, Effect, Finding, Fix, Rule, Severity};
use crate::document::{Edit, Fields, put, take};
use crate::engine::{Quirk, QuirkKind};
use crate::judge::Verdict;
use crate::object;

thread_local! {
    static CONSTANTS: RefCell<Vec<&'static str>> = const { RefCell::new(Vec::new()) };
}

/// For ids, kinds and titles. They are constants in the engine, so only a few are ever kept.
fn constant(value: &Value, key: &str) -> &'static str {
    let text = value.text(key).unwrap_or_default();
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
    quirks.as_array().into_iter().flatten().filter_map(decode).collect()
}

pub fn from_verdict(verdict: &Verdict) -> Value {
    let finding = |finding: &Finding| {
        let mut json = finding.to_json();
        put(&mut json, "related", finding.related.clone().into());
        put(&mut json, "about", (finding.about as u8).into());
        json
    };
    let output = |&(title, note): &(&str, &str)| object! { "title": title, "note": note };
    object! {
        "findings": verdict.findings.iter().map(finding).collect::<Value>(),
        "effects": verdict.effects.iter().map(Effect::to_json).collect::<Value>(),
        "unlistedEffects": verdict.unlisted_effects,
        "outputs": verdict.outputs.iter().map(output).collect::<Value>(),
    }
}

pub fn to_verdict(json: &Value) -> Verdict {
    Verdict {
        findings: json.list("findings").iter().map(to_finding).collect(),
        effects: json.list("effects").iter().map(to_effect).collect(),
        unlisted_effects: json.integer("unlistedEffects").unwrap_or_default() as usize,
        outputs: json.list("outputs").iter().map(|it| (constant(it, "title"), constant(it, "note"))).collect(),
    }
}

pub fn to_report(mut json: Value) -> Report {
    let Verdict { findings, effects, .. } = to_verdict(&json);
    let [submit, resolved, preview] =
        ["submit", "resolved", "preview"].map(|key| take(&mut json, key).unwrap_or_default());
    Report { valid: json.is_on("valid"), findings, submit, resolved, effects, preview }
}

fn to_finding(json: &Value) -> Finding {
    let severity = [Severity::Warning, Severity::Info].into_iter().find(|it| json.text("severity") == Some(it.name()));
    let about = [About::Key, About::Missing].into_iter().find(|it| json.integer("about") == Some(*it as i64));
    let fix = |fix: &Value| {
        Fix::new(text(fix, "title"), fix.list("patch").iter().filter_map(Edit::from_json).collect())
            .safe(fix.is_on("safe"))
    };
    let rule = Rule(constant(json, "rule"));
    Finding {
        related: json.texts("related").into_iter().map(String::from).collect(),
        help: json.text("help").map(String::from),
        fixes: json.list("fixes").iter().map(fix).collect(),
        about: about.unwrap_or(About::Value),
        ..rule.finding(severity.unwrap_or(Severity::Error), &text(json, "path"), text(json, "message"))
    }
}

fn to_effect(json: &Value) -> Effect {
    Effect::new(constant(json, "kind"), &text(json, "path"), text(json, "message"))
        .destructive(json.is_on("destructive"))
}
