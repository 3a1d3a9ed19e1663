//! Output for programs: JSON and SARIF.

use std::collections::BTreeSet;
use std::io::{self, Write};

use cluster_forms::files::Checked;
use cluster_forms::{Finding, Position, Severity};
use serde_json::{Value, json};

/// An array with one report on each line, written as they come.
#[derive(Default)]
pub struct Reports {
    has_any: bool,
}

impl Reports {
    pub fn add(&mut self, out: &mut dyn Write, file: &str, checked: Checked) -> io::Result<()> {
        let mut entry = json!({ "file": file, "form": checked.form, "name": checked.name });
        if let (Value::Object(entry), Value::Object(report)) = (&mut entry, checked.report.into_json()) {
            entry.extend(report);
        }
        writeln!(out, "{}", if std::mem::replace(&mut self.has_any, true) { "," } else { "[" })?;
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
}

fn uri(path: &str) -> String {
    let encode = |byte: u8| match byte {
        _ if std::path::is_separator(byte.into()) => "/".to_owned(),
        _ if byte.is_ascii_alphanumeric() || b"-._~".contains(&byte) => char::from(byte).to_string(),
        _ => format!("%{byte:02X}"),
    };
    path.bytes().map(encode).collect()
}

impl Sarif {
    pub fn add(&mut self, file: &str, finding: &Finding) {
        let at = finding.position.unwrap_or(Position::START);
        let fixes = finding.fixes.iter().map(|fix| format!("Fix: {}.", fix.title));
        let text: Vec<_> = [finding.message.clone()].into_iter().chain(finding.help.clone()).chain(fixes).collect();
        self.rules.insert(finding.rule);
        self.results.push(json!({
            "ruleId": finding.rule,
            "level": if finding.severity == Severity::Info { "note" } else { finding.severity.name() },
            "message": { "text": text.join(" ") },
            "locations": [{
                "physicalLocation": {
                    "artifactLocation": { "uri": uri(file) },
                    "region": { "startLine": at.line, "startColumn": at.column },
                },
            }],
        }));
    }

    pub fn finish(self, out: &mut dyn Write) -> io::Result<()> {
        let rules = cluster_forms::rules().filter(|rule| self.rules.contains(rule.id)).map(|rule| {
            json!({ "id": rule.id, "shortDescription": { "text": rule.summary }, "fullDescription": { "text": rule.reason } })
        });
        let driver =
            json!({ "name": "cluster-forms", "version": env!("CARGO_PKG_VERSION"), "rules": rules.collect::<Value>() });
        let run = json!({ "tool": { "driver": driver }, "columnKind": "unicodeCodePoints", "results": self.results });
        let log =
            json!({ "$schema": "https://json.schemastore.org/sarif-2.1.0.json", "version": "2.1.0", "runs": [run] });
        writeln!(out, "{log:#}")
    }
}
