//! A resource with its report, ready for any output format.

use std::path::Path;
use std::rc::Rc;

use serde_json::Value;

use super::baseline::Stored;
use super::documents::Found;
use super::failure::Failure;
use super::file::File;
use crate::check::Removal;
use crate::check::{FileCheckers, Operation, Verdict};
use crate::document::{Fields, Lines, TextRange, put};
use crate::engine::Local;
use crate::provider::files::FileType;
use crate::providers::kubernetes::impact::Assessment;
use crate::report::Finding;
use crate::rule::Origin;
use crate::source::{Input, Resource};
use crate::terraform::{self, Fault, Instance, Judgement, Step};

pub struct Checked {
    pub file: String,
    /// The Terraform root module, where that is not the folder of `file`.
    pub root: Option<String>,
    /// Empty, like `name`, for a text that does not parse.
    pub form: &'static str,
    pub name: String,
    pub range: TextRange,
    pub standing: Standing,
    pub verdict: Verdict,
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
    pub operation: Rc<Operation>,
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
        let (operation, assumption) = checkers.open(files, &told, counterpart.as_ref(), Origin::File)?;
        Ok(Job { files, resource: found.resource.clone(), operation, assumption, declared })
    }

    pub fn check(self, file: &File, lines: &Lines, is_compared: bool) -> Checked {
        let verdict = match self.operation.read(&self.resource, &Local) {
            Ok(input) => {
                let is_unchanged = self.declared.as_ref() == Some(&input.value);
                self.operation.check(&Input { is_unchanged, ..input }.with_remarks(self.assumption))
            }
            Err(finding) => Verdict::unreadable(*finding),
        };
        let standing = match self.operation.current {
            Some(_) => Standing::Stored,
            None if is_compared => Standing::New,
            None => Standing::Uncompared,
        };
        let place = self.resource.claim.parts.first().map(|part| self.resource.parsed.spans.range(&part.path));
        let (form, name, range) = (self.files.form.name, self.resource.claim.name, place.unwrap_or(TextRange::START));
        Checked { form, name, range, standing, ..Checked::in_text(file, lines, verdict) }
    }
}

impl Checked {
    fn new(file: String, verdict: Verdict) -> Checked {
        let (range, standing) = (TextRange::START, Standing::Uncompared);
        Checked { file, root: None, form: "", name: String::new(), range, standing, verdict }
    }

    fn in_text(file: &File, lines: &Lines, mut verdict: Verdict) -> Checked {
        for finding in &mut verdict.findings {
            finding.excerpt = finding.excerpt_from(&file.text, lines).map(String::from);
        }
        Checked::new(file.name.clone(), verdict)
    }

    pub fn broken(file: &File, finding: Finding) -> Checked {
        // A plan or a state that is cut off still holds its secrets.
        if file.text.contains("terraform_version") {
            return Checked::new(file.name.clone(), Verdict::unreadable(finding));
        }
        Checked::in_text(file, &Lines::of(&file.text), Verdict::unreadable(finding))
    }

    pub fn faulty(folder: &Path, fault: &Fault) -> Checked {
        let mut finding = fault.finding();
        let file = finding.file.take().unwrap_or_else(|| folder.display().to_string());
        Checked::new(file, Verdict::unreadable(finding))
    }

    pub fn deleted(files: &FileType, file: String, name: String, assessment: Option<Assessment>) -> Checked {
        let verdict = Verdict::deleted(Removal { effect: files.deletion(), assessment });
        Checked { form: files.form.name, name, standing: Standing::Stored, ..Checked::new(file, verdict) }
    }

    pub fn instance(
        instance: &Instance,
        step: &Step,
        checkers: &FileCheckers,
        is_compared: bool,
    ) -> Result<Checked, Failure> {
        let Judgement { verdict, file, range } = terraform::judge(instance, step, checkers)?;
        let standing = match step {
            Step::Create if is_compared => Standing::New,
            Step::Create => Standing::Uncompared,
            _ => Standing::Stored,
        };
        let (form, name) = (instance.kind.files.form.name, instance.address.clone());
        Ok(Checked { form, name, range, standing, ..Checked::new(file, verdict) })
    }

    /// An error is the backend's, and stays.
    pub fn ignoring(mut self, rules: &[String]) -> Checked {
        self.verdict.findings.retain(|finding| finding.is_error() || !rules.iter().any(|id| id == finding.rule));
        self
    }

    /// Its name, and the root module that it is an instance of.
    pub fn title(&self) -> String {
        self.root.iter().fold(self.name.clone(), |name, root| format!("{name} of {root}"))
    }

    pub fn file_of<'a>(&'a self, finding: &'a Finding) -> &'a str {
        finding.file.as_deref().unwrap_or(&self.file)
    }
}
