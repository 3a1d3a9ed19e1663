//! Prints findings with the lines that they stand on.

use std::io::{self, Write};

use annotate_snippets::{Annotation, AnnotationKind, Element, Level, Origin, Renderer, Snippet};

use super::file::File;
use super::print::harmless;
use crate::document::Position;
use crate::report::{Finding, Severity};

/// The renderer reads all that it is given for each finding, and a minified file is one long line.
const LONGEST_LINE_BYTES: usize = 2_000;

pub struct Excerpts<'a> {
    file: String,
    lines: Vec<&'a str>,
}

impl<'a> Excerpts<'a> {
    pub fn new(file: &'a File) -> Excerpts<'a> {
        let lines = file.text.lines().flat_map(|line| line.split('\r')).collect();
        Excerpts { file: harmless(&file.name), lines }
    }

    /// `resource` is the name of what the finding is about, if that has one.
    pub fn print(&self, out: &mut dyn Write, finding: &Finding, resource: &str) -> io::Result<()> {
        let at = finding.position.unwrap_or(Position::START);
        let level = match finding.severity {
            Severity::Error => Level::ERROR,
            Severity::Warning => Level::WARNING,
            Severity::Info => Level::INFO,
        };
        let help = finding.help.iter().map(|help| Level::HELP.message(harmless(help)));
        let fixes = finding
            .fixes
            .iter()
            .map(|fix| Level::HELP.with_name(if fix.safe { "safe fix" } else { "fix" }).message(harmless(&fix.title)));
        let title = level.primary_title(harmless(&finding.message)).id(finding.rule);
        let place: Element = match self.snippet(at, resource) {
            Some(snippet) => snippet.into(),
            None => Origin::path(&self.file).line(at.line).char_column(at.column).into(),
        };
        let group = title.element(place).elements(help.chain(fixes));
        writeln!(out, "{}\n", Renderer::styled().render(&[group]))
    }

    fn snippet(&self, at: Position, resource: &str) -> Option<Snippet<'_, Annotation<'_>>> {
        let line = self.lines.get(at.line.checked_sub(1)?).filter(|line| line.len() <= LONGEST_LINE_BYTES)?;
        let before: String = line.chars().take(at.column.saturating_sub(1)).collect();
        let column = harmless(&before).len();
        let label = (!resource.is_empty()).then(|| format!("in {}", harmless(resource)));
        let mark = AnnotationKind::Primary.span(column..column).label(label);
        Some(Snippet::source(harmless(line)).path(&self.file).line_start(at.line).annotation(mark))
    }
}
