//! The output formats of `check`.

mod consequences;
mod excerpt;
mod github;
mod machine;
mod markdown;
pub mod terminal;

use std::io::{self, Write};

use machine::{Reports, Sarif};
use markdown::Markdown;

use super::arguments::{CheckFlags, OutputFormat};
use super::console::{Console, ExitStatus};
use super::escape::harmless;
use crate::message::{Message, message, plural, sentences, series};
use crate::report::{Finding, Severity};
use crate::repository::Checked;

#[derive(Default)]
pub struct Totals {
    resources: usize,
    pub errors: usize,
    pub warnings: usize,
    pub destructive: usize,
}

impl Totals {
    fn add(&mut self, checked: &Checked) {
        let amount = |severity| checked.verdict.findings.iter().filter(|finding| finding.severity == severity).count();
        self.resources += 1;
        self.errors += amount(Severity::Error);
        self.warnings += amount(Severity::Warning);
        self.destructive += checked.verdict.destructive_effects().count();
    }

    fn sentence(&self) -> Message {
        let Totals { resources, errors, warnings, destructive } = *self;
        let mut found = vec![
            plural!(errors, "{errors} error", "{errors} errors", errors),
            plural!(warnings, "{warnings} warning", "{warnings} warnings", warnings),
        ];
        if destructive > 0 {
            found.push(plural!(
                destructive,
                "{destructive} destructive effect",
                "{destructive} destructive effects",
                destructive
            ));
        }
        plural!(
            resources,
            "Checked {resources} resource: {found}.",
            "Checked {resources} resources: {found}.",
            resources,
            found = series(found)
        )
    }
}

/// A finding with its help and its fixes, as one paragraph.
fn in_full(finding: &Finding) -> Message {
    let fixes = finding.fixes.iter().map(|fix| message!("Fix: {title}.", title = fix.title));
    sentences([finding.message.clone()].into_iter().chain(finding.help.clone()).chain(fixes))
}

pub struct Output {
    pub totals: Totals,
    writer: ReportWriter,
}

/// Most formats write each report as it comes, so that a long listing needs little memory.
enum ReportWriter {
    Text,
    Json(Reports),
    Sarif(Sarif),
    Github { denies_destructive: bool },
    Markdown(Markdown),
}

impl Output {
    pub fn new(flags: &CheckFlags) -> Output {
        let writer = match flags.format {
            OutputFormat::Text => ReportWriter::Text,
            OutputFormat::Json => ReportWriter::Json(Reports::default()),
            OutputFormat::Sarif => ReportWriter::Sarif(Sarif::default()),
            OutputFormat::Github => ReportWriter::Github { denies_destructive: flags.deny_destructive },
            OutputFormat::Markdown => ReportWriter::Markdown(Markdown::default()),
        };
        Output { totals: Totals::default(), writer }
    }

    pub fn add(&mut self, out: &mut dyn Write, checked: &Checked) -> io::Result<()> {
        self.totals.add(checked);
        match &mut self.writer {
            ReportWriter::Text => return terminal::report(out, checked),
            ReportWriter::Json(reports) => return reports.add(out, checked),
            ReportWriter::Github { denies_destructive } => return github::annotate(out, checked, *denies_destructive),
            ReportWriter::Sarif(sarif) => {
                checked.verdict.findings.iter().for_each(|it| sarif.add(checked.file_of(it), it))
            }
            ReportWriter::Markdown(markdown) => markdown.add(checked),
        }
        Ok(())
    }

    /// Prints a remark that is about the whole run, and not about one resource.
    pub fn note(&mut self, console: &mut Console, note: &str) -> io::Result<()> {
        match &mut self.writer {
            ReportWriter::Text => return writeln!(console, "note: {}\n", harmless(note)),
            ReportWriter::Github { .. } => return github::notice(console, note),
            ReportWriter::Markdown(markdown) => markdown.note(note),
            ReportWriter::Json(_) | ReportWriter::Sarif(_) => console.aside(format_args!("note: {note}")),
        }
        Ok(())
    }

    pub fn finish(self, out: &mut dyn Write, status: ExitStatus) -> io::Result<()> {
        match self.writer {
            ReportWriter::Text | ReportWriter::Github { .. } if self.totals.resources == 0 => Ok(()),
            ReportWriter::Text | ReportWriter::Github { .. } => writeln!(out, "{}", self.totals.sentence()),
            ReportWriter::Json(reports) => reports.finish(out),
            ReportWriter::Sarif(sarif) => sarif.finish(out, status != ExitStatus::CouldNotRun),
            ReportWriter::Markdown(markdown) => markdown.finish(out, &self.totals, status),
        }
    }
}
