//! Annotations, as the workflow commands of GitHub Actions.

use std::io::{self, Write};

use super::consequences::pods;
use super::{Leniency, Locate, in_full};
use crate::cli::escape::harmless;
use crate::document::TextRange;
use crate::message::Message;
use crate::report::Severity;
use crate::repository::Checked;

/// Only `%` needs escaping, since `harmless` has already replaced every line break.
fn data(text: &str) -> String {
    harmless(text).replace('%', "%25")
}

fn property(text: &str) -> String {
    data(text).replace(':', "%3A").replace(',', "%2C")
}

/// GitHub takes columns only for an annotation on one line.
fn place(TextRange { start, end }: TextRange) -> String {
    if start.line == end.line {
        format!("line={},col={},endLine={},endColumn={}", start.line, start.column, end.line, end.column)
    } else {
        format!("line={},endLine={}", start.line, end.line)
    }
}

pub fn command(out: &mut dyn Write, level: &str, text: &Message) -> io::Result<()> {
    writeln!(out, "::{level}::{}", data(&text.to_string()))
}

pub(super) fn annotate(out: &mut dyn Write, checked: &Checked, leniency: Leniency, locate: Locate) -> io::Result<()> {
    let subject = Some(checked.title()).filter(|title| !title.is_empty()).map(|title| title + ": ").unwrap_or_default();
    let mut command = |level: &str, file: &str, range: TextRange, title: &str, text: &Message| {
        let (file, title) = (property(locate(file).trim_start_matches("./")), property(title));
        let place = place(range);
        writeln!(out, "::{level} file={file},{place},title={title}::{}", data(&format!("{subject}{text}")))
    };
    for finding in &checked.verdict.findings {
        let level = if finding.severity == Severity::Info { "notice" } else { finding.severity.name() };
        command(
            level,
            checked.file_of(finding),
            finding.range.unwrap_or(checked.range),
            finding.rule,
            &in_full(finding),
        )?;
    }
    let (level, mark) =
        (leniency.severity().name(), if leniency == Leniency::Accepted { "accepted" } else { "destructive" });
    for pods in checked.verdict.assessment().into_iter().flat_map(pods).filter(|pods| pods.is_destructive) {
        command(level, &checked.file, checked.range, &format!("{mark}: pods"), &pods.message)?;
    }
    for effect in checked.verdict.destructive_effects() {
        command(level, &checked.file, checked.range, &format!("{mark}: {}", effect.kind.id()), &effect.message)?;
    }
    Ok(())
}
