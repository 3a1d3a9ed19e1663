//! The output formats of `check`.

mod consequences;
mod excerpt;
mod github;
mod machine;
mod markdown;
pub mod terminal;

use std::io::{self, Write};
use std::rc::Rc;

use machine::{Reports, Sarif};
use markdown::Markdown;

use super::arguments::{CheckFlags, OutputFormat};
use super::console::{Console, ExitStatus};
use super::escape::harmless;
use super::scan::Remark;
use crate::message::{Message, message, plural, sentences, series};
use crate::report::{EffectKind, Finding, Severity};
use crate::repository::{Checked, System};

#[derive(Default)]
pub struct Totals {
    resources: usize,
    pub errors: usize,
    pub warnings: usize,
    /// Those that nobody has accepted.
    pub destructive: usize,
    /// How many of those could not be followed.
    pub unverified: usize,
    accepted: usize,
}

impl Totals {
    fn add(&mut self, checked: &Checked, is_accepted: bool) {
        let amount = |severity| checked.verdict.findings.iter().filter(|finding| finding.severity == severity).count();
        let (verdict, effects) = (&checked.verdict, checked.verdict.destructive_effects().count());
        self.resources += usize::from(!checked.form.is_empty() || !verdict.is_valid());
        self.errors += amount(Severity::Error);
        self.warnings += amount(Severity::Warning);
        if is_accepted {
            self.accepted += effects;
        } else {
            self.destructive += effects;
            self.unverified += verdict.effects().iter().filter(|effect| effect.kind == EffectKind::Unverified).count();
        }
    }

    fn sentence(&self) -> Message {
        let Totals { resources, errors, warnings, destructive, unverified, accepted } = *self;
        let destructive = destructive - unverified;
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
        if unverified > 0 {
            found.push(plural!(unverified, "{count} unverified change", "{count} unverified changes"));
        }
        if accepted > 0 {
            found.push(plural!(accepted, "{count} accepted effect", "{count} accepted effects"));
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

/// What a report's destructive effects mean for the run.
#[derive(Clone, Copy, PartialEq)]
enum Leniency {
    Denied,
    Allowed,
    Accepted,
}

impl Leniency {
    fn of(denies_destructive: bool, is_accepted: bool) -> Leniency {
        match (is_accepted, denies_destructive) {
            (true, _) => Leniency::Accepted,
            (false, true) => Leniency::Denied,
            (false, false) => Leniency::Allowed,
        }
    }

    fn severity(self) -> Severity {
        if self == Leniency::Denied { Severity::Error } else { Severity::Warning }
    }
}

/// Gives a file's path from the top of its repository.
type Locate<'a> = &'a dyn Fn(&str) -> String;

pub struct Output {
    pub totals: Totals,
    writer: ReportWriter,
    system: Rc<dyn System>,
}

/// Most formats write each report as it comes, so that a long listing needs little memory.
enum ReportWriter {
    Text,
    Json(Reports),
    Sarif { log: Sarif, denies_destructive: bool },
    Github { denies_destructive: bool },
    Markdown(Markdown),
}

impl Output {
    pub fn new(flags: &CheckFlags, system: Rc<dyn System>) -> Output {
        let writer = match flags.format {
            OutputFormat::Text => ReportWriter::Text,
            OutputFormat::Json => ReportWriter::Json(Reports::default()),
            OutputFormat::Sarif => {
                ReportWriter::Sarif { log: Sarif::default(), denies_destructive: flags.deny_destructive }
            }
            OutputFormat::Github => ReportWriter::Github { denies_destructive: flags.deny_destructive },
            OutputFormat::Markdown => ReportWriter::Markdown(Markdown::default()),
        };
        Output { totals: Totals::default(), writer, system }
    }

    pub fn add(&mut self, out: &mut dyn Write, checked: &Checked, is_accepted: bool) -> io::Result<()> {
        self.totals.add(checked, is_accepted);
        let locate = |file: &str| self.system.in_repository(file.as_ref()).display().to_string();
        match &mut self.writer {
            ReportWriter::Text => return terminal::report(out, checked, is_accepted),
            ReportWriter::Json(reports) => return reports.add(out, checked, is_accepted),
            ReportWriter::Github { denies_destructive } => {
                return github::annotate(out, checked, Leniency::of(*denies_destructive, is_accepted), &locate);
            }
            ReportWriter::Sarif { log, denies_destructive } => {
                log.add(checked, Leniency::of(*denies_destructive, is_accepted), &locate)
            }
            ReportWriter::Markdown(markdown) => markdown.add(checked, is_accepted),
        }
        Ok(())
    }

    pub fn remark(&mut self, console: &mut Console, remark: &Remark) -> io::Result<()> {
        self.totals.warnings += usize::from(matches!(remark, Remark::Warning(_)));
        match (&mut self.writer, remark) {
            (ReportWriter::Markdown(markdown), _) => markdown.remark(remark),
            (ReportWriter::Json(_) | ReportWriter::Sarif { .. }, _) | (_, Remark::Skipped(_)) => console.aside(remark),
            (ReportWriter::Text, _) => return writeln!(console, "{}\n", harmless(remark)),
            (ReportWriter::Github { .. }, Remark::Warning(text)) => return github::command(console, "warning", text),
            (ReportWriter::Github { .. }, Remark::Note(text)) => return github::command(console, "notice", text),
        }
        Ok(())
    }

    pub fn finish(self, out: &mut dyn Write, status: ExitStatus) -> io::Result<()> {
        match self.writer {
            ReportWriter::Text | ReportWriter::Github { .. }
                if self.totals.resources + self.totals.destructive + self.totals.accepted == 0 =>
            {
                Ok(())
            }
            ReportWriter::Text | ReportWriter::Github { .. } => writeln!(out, "{}", self.totals.sentence()),
            ReportWriter::Json(reports) => reports.finish(out),
            ReportWriter::Sarif { log, .. } => log.finish(out, status != ExitStatus::CouldNotRun),
            ReportWriter::Markdown(markdown) => markdown.finish(out, &self.totals, status),
        }
    }
}
