//! Annotations, as the workflow commands of GitHub Actions.

use std::io::{self, Write};

use super::consequences::pods;
use super::escape::harmless;
use super::in_full;
use crate::cli::checked::Checked;
use crate::document::Position;
use crate::message::Message;
use crate::report::Severity;

/// `harmless` leaves no line break.
fn data(text: &str) -> String {
    harmless(text).replace('%', "%25")
}

fn property(text: &str) -> String {
    data(text).replace(':', "%3A").replace(',', "%2C")
}

pub fn notice(out: &mut dyn Write, text: &str) -> io::Result<()> {
    writeln!(out, "::notice::{}", data(text))
}

pub fn annotate(out: &mut dyn Write, checked: &Checked, denies_destructive: bool) -> io::Result<()> {
    let subject = Some(checked.title()).filter(|title| !title.is_empty()).map(|title| title + ": ").unwrap_or_default();
    let mut command = |level: &str, file: &str, Position { line, column }, title: &str, text: &Message| {
        let (file, title) = (property(file.trim_start_matches("./")), property(title));
        writeln!(
            out,
            "::{level} file={file},line={line},col={column},title={title}::{}",
            data(&format!("{subject}{text}"))
        )
    };
    for finding in &checked.verdict.findings {
        let level = if finding.severity == Severity::Info { "notice" } else { finding.severity.name() };
        command(
            level,
            checked.file_of(finding),
            finding.position.unwrap_or(checked.position),
            finding.rule,
            &in_full(finding),
        )?;
    }
    let level = if denies_destructive { "error" } else { "warning" };
    for pods in checked.verdict.assessment().into_iter().flat_map(pods).filter(|pods| pods.is_destructive) {
        command(level, &checked.file, checked.position, "destructive: pods", &pods.message)?;
    }
    for effect in checked.verdict.destructive_effects() {
        command(
            level,
            &checked.file,
            checked.position,
            &format!("destructive: {}", effect.kind.id()),
            &effect.message,
        )?;
    }
    Ok(())
}
