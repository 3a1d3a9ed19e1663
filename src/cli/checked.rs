//! A resource with its report, ready for any output format.

use std::path::Path;

use serde_json::Value;

use super::baseline::Stored;
use super::documents::Found;
use super::failure::Failure;
use super::file::File;
use crate::check::{FileCheckers, Operation};
use crate::document::{Fields, Lines, Position, put};
use crate::engine::Local;
use crate::provider::files::FileType;
use crate::report::{Finding, Impact, RenderedFinding, Report};
use crate::source::Resource;
use crate::terraform::{self, Fault, Instance, Step};

pub struct Checked {
    pub file: String,
    /// The Terraform root module, where that is not the folder of `file`.
    pub root: Option<String>,
    /// Empty, like `name`, for a text that does not parse.
    pub form: &'static str,
    pub name: String,
    pub position: Position,
    pub standing: Standing,
    pub report: Report,
    /// For each finding its line, where that can be shown.
    pub excerpts: Vec<Option<String>>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Standing {
    /// Nothing tells what is stored.
    Uncompared,
    New,
    Stored,
}

/// A resource of a JSON or YAML file, ready to be checked.
pub struct Job {
    pub files: &'static FileType,
    pub resource: Resource,
    pub operation: Operation,
    assumption: Option<Finding>,
    /// Its value in `--base`, if the context was the same there.
    declared: Option<Value>,
}

impl Job {
    pub fn new(found: &Found, stored: Option<Stored>, checkers: &FileCheckers) -> Result<Job, Failure> {
        let (files, mut told) = (found.files, found.resource.claim.context.clone());
        let declared = stored.as_ref().and_then(|stored| stored.declared.clone());
        // Between two revisions, another plan in the configuration is a change of plan.
        let given = checkers.context();
        if let Some(key) =
            files.claims_bare_values_with.filter(|key| declared.is_some() && given.has(key) && !told.has(key))
        {
            put(&mut told, key, given.field(key).clone());
        }
        let counterpart = stored.map(|stored| stored.counterpart);
        let declared = declared.filter(|_| counterpart.as_ref().is_some_and(|stored| stored.context == told));
        let (operation, assumption) = checkers.open(files, &told, counterpart.as_ref())?;
        Ok(Job { files, resource: found.resource.clone(), operation, assumption, declared })
    }

    pub fn check(self, file: &File, lines: &Lines, is_compared: bool) -> Checked {
        let mut report = self.operation.check_resource(&self.resource, Vec::from_iter(self.assumption), &Local);
        if self.declared.is_some_and(|declared| self.resource.read(&Local).is_ok_and(|input| *input.value == declared))
        {
            report.effects.clear();
        }
        let standing = match self.operation.current {
            Some(_) => Standing::Stored,
            None if is_compared => Standing::New,
            None => Standing::Uncompared,
        };
        let place = self.resource.claim.parts.first().map(|part| self.resource.parsed.spans.position(&part.path));
        let (form, name, position) = (self.files.form.name, self.resource.claim.name, place.unwrap_or(Position::START));
        Checked { form, name, position, standing, ..Checked::in_text(file, lines, report) }
    }
}

impl Checked {
    fn new(file: String, report: Report) -> Checked {
        let (position, standing) = (Position::START, Standing::Uncompared);
        Checked { file, root: None, form: "", name: String::new(), position, standing, report, excerpts: Vec::new() }
    }

    fn in_text(file: &File, lines: &Lines, report: Report) -> Checked {
        let line = |finding: &RenderedFinding| {
            Some(lines.line(&file.text, finding.position.map_or(1, |at| at.line))?.to_owned())
        };
        Checked { excerpts: report.findings.iter().map(line).collect(), ..Checked::new(file.name.clone(), report) }
    }

    /// A plan or a state that is cut off still holds its secrets.
    pub fn broken(file: &File, finding: Finding) -> Checked {
        let mut checked = Checked::in_text(file, &Lines::of(&file.text), Report::unreadable(finding));
        checked.excerpts.retain(|_| !file.text.contains("terraform_version"));
        checked
    }

    pub fn faulty(folder: &Path, fault: &Fault) -> Checked {
        let (mut finding, excerpt) = fault.finding();
        let file = finding.file.take().unwrap_or_else(|| folder.display().to_string());
        Checked { excerpts: vec![excerpt], ..Checked::new(file, Report::unreadable(finding)) }
    }

    pub fn deleted(files: &FileType, file: String, name: String, impact: Option<Impact>) -> Checked {
        let report = Report { impact, ..Report::without_value(vec![files.deletion().render()]) };
        Checked { form: files.form.name, name, standing: Standing::Stored, ..Checked::new(file, report) }
    }

    pub fn instance(
        instance: &Instance,
        step: &Step,
        checkers: &FileCheckers,
        is_compared: bool,
    ) -> Result<Checked, Failure> {
        let verdict = terraform::judge(instance, step, checkers)?;
        let standing = match step {
            Step::Create if is_compared => Standing::New,
            Step::Create => Standing::Uncompared,
            _ => Standing::Stored,
        };
        let (form, name) = (instance.kind.files.form.name, instance.address.clone());
        let checked = Checked::new(verdict.file, verdict.report);
        Ok(Checked { form, name, position: verdict.position, standing, excerpts: verdict.excerpts, ..checked })
    }

    /// An error is the backend's, and stays.
    pub fn ignoring(mut self, rules: &[String]) -> Checked {
        self.excerpts.resize(self.report.findings.len(), None);
        let all = std::mem::take(&mut self.report.findings).into_iter().zip(std::mem::take(&mut self.excerpts));
        (self.report.findings, self.excerpts) =
            all.filter(|(it, _)| it.is_error() || !rules.iter().any(|id| id == it.rule)).unzip();
        self
    }

    /// Its name, and the root module that it is an instance of.
    pub fn title(&self) -> String {
        self.root.iter().fold(self.name.clone(), |name, root| format!("{name} of {root}"))
    }

    pub fn file_of<'a>(&'a self, finding: &'a RenderedFinding) -> &'a str {
        finding.file.as_deref().unwrap_or(&self.file)
    }
}
