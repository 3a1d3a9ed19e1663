//! Output for programs: JSON and SARIF.

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::path::Path;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde::Serialize;
use serde_json::{Value, json};

use super::in_full;
use crate::document::TextRange;
use crate::report::{Finding, Report, Severity};
use crate::repository::Checked;

/// What a URI's path cannot hold as it is.
const RESERVED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_').remove(b'~').remove(b'/');

#[derive(Serialize)]
struct FileReport<'a> {
    file: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    root: Option<&'a str>,
    form: &'a str,
    name: &'a str,
    #[serde(flatten)]
    report: Report,
}

/// An array with one report on each line, written as they come.
#[derive(Default)]
pub struct Reports {
    has_any: bool,
}

impl Reports {
    pub fn add(&mut self, out: &mut dyn Write, checked: &Checked) -> io::Result<()> {
        let Checked { file, root, form, name, verdict, .. } = checked;
        let entry = FileReport { file, root: root.as_deref(), form, name, report: verdict.render() };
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
}

/// A relative path stays relative, which is what code scanning needs to find the file in a repository.
fn uri(path: &str) -> String {
    let slashed = path.replace(std::path::MAIN_SEPARATOR, "/");
    let encoded = utf8_percent_encode(slashed.trim_start_matches("./"), RESERVED).to_string();
    if Path::new(path).has_root() { format!("file:///{}", encoded.trim_start_matches('/')) } else { encoded }
}

impl Sarif {
    pub fn add(&mut self, file: &str, finding: &Finding) {
        let TextRange { start, end } = finding.range.unwrap_or(TextRange::START);
        self.rules.insert(finding.rule);
        self.results.push(json!({
            "ruleId": finding.rule,
            "level": if finding.severity == Severity::Info { "note" } else { finding.severity.name() },
            "message": { "text": in_full(finding).to_string() },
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
        }));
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
