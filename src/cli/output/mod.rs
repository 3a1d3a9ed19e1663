//! The output formats of `check`.

mod consequences;
mod escape;
mod excerpt;
mod github;
mod machine;
mod markdown;
pub mod terminal;

use std::io::{self, Write};

use machine::{Reports, Sarif};
use markdown::Markdown;
use terminal::count;

use super::Status;
use super::arguments::{Format, Gate};
use super::checked::Checked;
use crate::message::{Message, message, sentences};
use crate::report::{Finding, Severity};

#[derive(Default)]
pub struct Totals {
    resources: usize,
    pub errors: usize,
    pub warnings: usize,
    pub destructive: usize,
}

impl Totals {
    pub fn add(&mut self, checked: &Checked) {
        let amount = |severity| checked.verdict.findings.iter().filter(|finding| finding.severity == severity).count();
        self.resources += 1;
        self.errors += amount(Severity::Error);
        self.warnings += amount(Severity::Warning);
        self.destructive += checked.verdict.destructive_effects().count();
    }

    fn sentence(&self) -> String {
        let destructive =
            Some(self.destructive).filter(|it| *it > 0).map(|it| format!(", {}", count(it, "destructive effect")));
        let (errors, warnings) = (count(self.errors, "error"), count(self.warnings, "warning"));
        format!(
            "Checked {}: {errors}, {warnings}{}.",
            count(self.resources, "resource"),
            destructive.unwrap_or_default()
        )
    }
}

/// A finding with its help and its fixes, as one paragraph.
fn in_full(finding: &Finding) -> Message {
    let fixes = finding.fixes.iter().map(|fix| message!("Fix: {title}.", title = fix.title));
    sentences([finding.message.clone()].into_iter().chain(finding.help.clone()).chain(fixes))
}

/// Most formats write each report as it comes, so that a long listing needs little memory.
pub enum Output {
    Text,
    Json(Reports),
    Sarif(Sarif),
    Github { denies_destructive: bool },
    Markdown(Markdown),
}

impl Output {
    pub fn new(gate: &Gate) -> Output {
        match gate.format {
            Format::Text => Output::Text,
            Format::Json => Output::Json(Reports::default()),
            Format::Sarif => Output::Sarif(Sarif::default()),
            Format::Github => Output::Github { denies_destructive: gate.deny_destructive },
            Format::Markdown => Output::Markdown(Markdown::default()),
        }
    }

    pub fn add(&mut self, out: &mut dyn Write, checked: &Checked) -> io::Result<()> {
        match self {
            Output::Text => return terminal::report(out, checked),
            Output::Json(reports) => return reports.add(out, checked),
            Output::Github { denies_destructive } => return github::annotate(out, checked, *denies_destructive),
            Output::Sarif(sarif) => checked.verdict.findings.iter().for_each(|it| sarif.add(checked.file_of(it), it)),
            Output::Markdown(markdown) => markdown.add(checked),
        }
        Ok(())
    }

    /// About the run, and no one resource.
    pub fn note(&mut self, out: &mut dyn Write, note: &str) -> io::Result<()> {
        match self {
            Output::Text => return writeln!(out, "note: {}\n", terminal::harmless(note)),
            Output::Github { .. } => return github::notice(out, note),
            Output::Markdown(markdown) => markdown.note(note),
            Output::Json(_) | Output::Sarif(_) => terminal::aside(&format!("note: {note}")),
        }
        Ok(())
    }

    pub fn finish(self, out: &mut dyn Write, totals: &Totals, status: Status) -> io::Result<()> {
        match self {
            Output::Text | Output::Github { .. } if totals.resources == 0 => Ok(()),
            Output::Text | Output::Github { .. } => writeln!(out, "{}", totals.sentence()),
            Output::Json(reports) => reports.finish(out),
            Output::Sarif(sarif) => sarif.finish(out, status != Status::CouldNotRun),
            Output::Markdown(markdown) => markdown.finish(out, totals, status),
        }
    }
}
