//! Prints a finding with the lines that it stands on.

use std::io::{self, Write};

use annotate_snippets::{Annotation, AnnotationKind, Element, Level, Origin, Renderer, Snippet};

use crate::cli::escape::harmless;
use crate::document::{Lines, Position, TextRange};
use crate::report::{Finding, Severity};

/// `resource` is the name of what the finding is about, if that has one.
pub fn print(out: &mut dyn Write, finding: &Finding, file: &str, resource: &str) -> io::Result<()> {
    let (range, file) = (finding.range.unwrap_or(TextRange::START), harmless(file));
    let level = match finding.severity {
        Severity::Error => Level::ERROR,
        Severity::Warning => Level::WARNING,
        Severity::Info => Level::INFO,
    };
    let label = (!resource.is_empty()).then(|| format!("in {}", harmless(resource)));
    let (place, note): (Element, _) = match &finding.excerpt {
        Some(lines) => (snippet(lines, range, label).path(&file).into(), None),
        None => (Origin::path(&file).line(range.start.line).char_column(range.start.column).into(), label),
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

/// `excerpt` starts at the range's first line. Where it ends before the range does, the mark runs to its end.
fn snippet<'a>(excerpt: &str, range: TextRange, label: Option<String>) -> Snippet<'a, Annotation<'a>> {
    let lines = Lines::of(excerpt);
    let shown =
        |text: &str| text.replace("\r\n", "\n").split(['\n', '\r']).map(harmless).collect::<Vec<_>>().join("\n");
    let [start, end] = [range.start, range.end].map(|Position { line, column }| {
        let within = Position { line: line - range.start.line + 1, column };
        let is_shown = within <= Position::START.after(excerpt);
        shown(&excerpt[..if is_shown { lines.offset(excerpt, within) } else { excerpt.len() }]).len()
    });
    let mark = AnnotationKind::Primary.span(start..end).label(label);
    Snippet::source(shown(excerpt)).line_start(range.start.line).annotation(mark)
}
