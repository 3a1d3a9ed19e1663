//! Output for programs: JSON and SARIF.

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::path::Path;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde::Serialize;
use serde_json::{Value, json};

use super::{Leniency, Locate, in_full};
use crate::document::{TextRange, put};
use crate::report::{Report, Severity};
use crate::repository::Checked;

/// What a URI's path cannot hold as it is.
const RESERVED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_').remove(b'~').remove(b'/');

#[derive(Serialize)]
struct FileReport<'a> {
    file: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    root: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    environment: Option<&'a str>,
    form: &'a str,
    name: &'a str,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    accepted: bool,
    #[serde(flatten)]
    report: Report,
}

/// An array with one report on each line, written as they come.
#[derive(Default)]
pub struct Reports {
    has_any: bool,
}

impl Reports {
    pub fn add(&mut self, out: &mut dyn Write, checked: &Checked, accepted: bool) -> io::Result<()> {
        let Checked { file, root, environment, form, name, verdict, .. } = checked;
        let (root, environment) = (root.as_deref(), environment.as_deref());
        let entry = FileReport { file, root, environment, form, name, accepted, report: verdict.render() };
        writeln!(out, "{}", if self.has_any { "," } else { "[" })?;
        self.has_any = true;
        Ok(serde_json::to_writer(out, &entry)?)
    }

    pub fn finish(self, out: &mut dyn Write) -> io::Result<()> {
        writeln!(out, "{}]", if self.has_any { "\n" } else { "[" })
    }
}

#[derive(Default)]
pub struct Sarif {
    results: Vec<Value>,
    rules: BTreeSet<&'static str>,
    effect_kinds: BTreeSet<&'static str>,
}

/// A relative path stays relative, which is what code scanning needs to find the file in a repository.
fn uri(path: &str) -> String {
    let slashed = path.replace(std::path::MAIN_SEPARATOR, "/");
    let encoded = utf8_percent_encode(slashed.trim_start_matches("./"), RESERVED).to_string();
    if Path::new(path).has_root() { format!("file:///{}", encoded.trim_start_matches('/')) } else { encoded }
}

fn result(rule: &str, severity: Severity, text: String, file: &str, TextRange { start, end }: TextRange) -> Value {
    json!({
        "ruleId": rule,
        "level": if severity == Severity::Info { "note" } else { severity.name() },
        "message": { "text": text },
        "locations": [{
            "physicalLocation": {
                "artifactLocation": { "uri": uri(file) },
                "region": {
                    "startLine": start.line,
                    "startColumn": start.column,
                    "endLine": end.line,
                    "endColumn": end.column,
                },
            },
        }],
    })
}

fn rule_of_effect(kind: &str) -> String {
    format!("destructive/{kind}")
}

impl Sarif {
    pub(super) fn add(&mut self, checked: &Checked, leniency: Leniency, locate: Locate) {
        for finding in &checked.verdict.findings {
            let (file, range) = (locate(checked.file_of(finding)), finding.range.unwrap_or(TextRange::START));
            self.rules.insert(finding.rule);
            self.results.push(result(finding.rule, finding.severity, in_full(finding).to_string(), &file, range));
        }
        for effect in checked.verdict.destructive_effects() {
            let (rule, text) = (rule_of_effect(effect.kind.id()), format!("{}: {}", checked.title(), effect.message));
            let mut result = result(&rule, leniency.severity(), text, &locate(&checked.file), checked.range);
            if leniency == Leniency::Accepted {
                put(&mut result, "suppressions", json!([{ "kind": "external", "status": "accepted" }]));
            }
            self.effect_kinds.insert(effect.kind.id());
            self.results.push(result);
        }
    }

    /// A run that is not complete could not check all that it was given.
    pub fn finish(self, out: &mut dyn Write, is_complete: bool) -> io::Result<()> {
        let rules = crate::rules().filter(|rule| self.rules.contains(rule.id)).map(|rule| {
            json!({
                "id": rule.id,
                "shortDescription": { "text": rule.summary },
                "fullDescription": { "text": rule.reason },
                "help": { "text": format!("{} {} Example: {}", rule.summary, rule.reason, rule.example) },
            })
        });
        let effects = self.effect_kinds.iter().map(|kind| {
            let text = "Saving can take away nodes, pods, addresses or someone's access.";
            json!({ "id": rule_of_effect(kind), "shortDescription": { "text": text } })
        });
        let rules = rules.chain(effects);
        let driver =
            json!({ "name": "cluster-forms", "version": env!("CARGO_PKG_VERSION"), "rules": rules.collect::<Value>() });
        let run = json!({
            "tool": { "driver": driver },
            "invocations": [{ "executionSuccessful": is_complete }],
            "columnKind": "unicodeCodePoints",
            "results": self.results,
        });
        let log =
            json!({ "$schema": "https://json.schemastore.org/sarif-2.1.0.json", "version": "2.1.0", "runs": [run] });
        writeln!(out, "{log:#}")
    }
}
