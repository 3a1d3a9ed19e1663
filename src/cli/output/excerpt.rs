//! Prints a finding with the line that it stands on.

use std::io::{self, Write};

use annotate_snippets::{Annotation, AnnotationKind, Element, Level, Origin, Renderer, Snippet};

use super::escape::harmless;
use crate::document::Position;
use crate::report::{Finding, Severity};

/// `resource` is the name of what the finding is about, if that has one.
pub fn print(out: &mut dyn Write, finding: &Finding, file: &str, resource: &str) -> io::Result<()> {
    let (at, file) = (finding.position.unwrap_or(Position::START), harmless(file));
    let level = match finding.severity {
        Severity::Error => Level::ERROR,
        Severity::Warning => Level::WARNING,
        Severity::Info => Level::INFO,
    };
    let label = (!resource.is_empty()).then(|| format!("in {}", harmless(resource)));
    let (place, note): (Element, _) = match &finding.excerpt {
        Some(line) => (snippet(line, at, label).path(&file).into(), None),
        None => (Origin::path(&file).line(at.line).char_column(at.column).into(), label),
    };
    let notes = note.into_iter().map(|note| Level::NOTE.message(note));
    let help = finding.help.iter().map(|help| Level::HELP.message(harmless(help)));
    let fixes = finding
        .fixes
        .iter()
        .map(|it| Level::HELP.with_name(if it.safe { "safe fix" } else { "fix" }).message(harmless(&it.title)));
    let title = level.primary_title(harmless(&finding.message)).id(finding.rule);
    writeln!(out, "{}\n", Renderer::styled().render(&[title.element(place).elements(notes.chain(help).chain(fixes))]))
}

fn snippet<'a>(line: &str, at: Position, label: Option<String>) -> Snippet<'a, Annotation<'a>> {
    let before: String = line.chars().take(at.column.saturating_sub(1)).collect();
    let column = harmless(&before).len();
    Snippet::source(harmless(line))
        .line_start(at.line)
        .annotation(AnnotationKind::Primary.span(column..column).label(label))
}
