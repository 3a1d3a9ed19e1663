//! A resource with its verdict, ready for any output format.

use std::path::Path;
use std::rc::Rc;

use serde_json::Value;

use super::baseline::{StoredResource, Undeclared};
use super::documents::Declared;
use super::failure::Failure;
use super::file::TextFile;
use crate::check::{FileCheckers, Operation, Removal, Verdict};
use crate::document::{Lines, TextRange};
use crate::engine::Local;
use crate::provider::files::FileType;
use crate::report::Finding;
use crate::rule::Origin;
use crate::source::{Input, Resource};
use crate::terraform::{self, Fault, Instance, Judgement, PlanAction, Unjudged};

pub struct Checked {
    pub file: String,
    /// The Terraform root module, where that is not the folder of `file`.
    pub root: Option<String>,
    /// Empty, like `name`, for a text that does not parse.
    pub form: &'static str,
    pub name: String,
    pub range: TextRange,
    pub comparison: Comparison,
    pub verdict: Verdict,
}

/// What comparing a resource with what is stored has shown.
#[derive(Clone, Copy, PartialEq)]
pub enum Comparison {
    /// Nothing tells what is stored.
    None,
    New,
    Stored,
}

impl Comparison {
    fn of(is_compared: bool, is_stored: bool) -> Comparison {
        match (is_compared, is_stored) {
            (_, true) => Comparison::Stored,
            (true, false) => Comparison::New,
            (false, false) => Comparison::None,
        }
    }
}

/// A resource of a JSON or YAML file, paired with what is stored and with its rules.
pub struct Paired {
    files: &'static FileType,
    pub resource: Resource,
    pub operation: Rc<Operation>,
    assumption: Option<Finding>,
    /// Its value in `--base`, if the context was the same there.
    declared: Option<Value>,
}

impl Paired {
    pub fn new(
        declared: &Declared,
        stored: Option<StoredResource>,
        checkers: &FileCheckers,
    ) -> Result<Paired, Failure> {
        let (files, resource) = (declared.files, declared.resource.clone());
        let (counterpart, earlier) = stored.map(|stored| (stored.counterpart, stored.declared)).unzip();
        let earlier = earlier.flatten();
        let told = if earlier.is_some() { declared.context_with(checkers) } else { resource.claim.context.clone() };
        let (operation, assumption) = checkers.open(files, &told, counterpart.as_ref(), Origin::File)?;
        let has_same_context = counterpart.is_some_and(|stored| stored.context == told);
        Ok(Paired { files, resource, operation, assumption, declared: if has_same_context { earlier } else { None } })
    }

    pub fn verdict(&self) -> Verdict {
        match self.operation.read(&self.resource, &Local) {
            Ok(input) => {
                let is_unchanged = self.declared.as_ref() == Some(&input.value);
                self.operation.check(&Input { is_unchanged, ..input }.with_remarks(self.assumption.clone()))
            }
            Err(finding) => Verdict::unreadable(*finding),
        }
    }

    pub fn check(&self, file: &TextFile, lines: &Lines, is_compared: bool) -> Checked {
        let Resource { claim, parsed } = &self.resource;
        Checked {
            form: self.files.form.name,
            name: claim.name.clone(),
            range: claim.parts.first().map_or(TextRange::START, |part| parsed.spans.range(&part.path)),
            comparison: Comparison::of(is_compared, self.operation.current.is_some()),
            ..Checked::in_text(file, lines, self.verdict())
        }
    }
}

impl Checked {
    fn new(file: String, verdict: Verdict) -> Checked {
        let (range, comparison) = (TextRange::START, Comparison::None);
        Checked { file, root: None, form: "", name: String::new(), range, comparison, verdict }
    }

    fn in_text(file: &TextFile, lines: &Lines, mut verdict: Verdict) -> Checked {
        for finding in &mut verdict.findings {
            finding.excerpt = finding.excerpt_from(&file.text, lines).map(String::from);
        }
        Checked::new(file.name.clone(), verdict)
    }

    pub(super) fn broken(file: &TextFile, finding: Finding) -> Checked {
        // A plan or a state that is cut off still holds its secrets.
        if file.text.contains("terraform_version") {
            return Checked::new(file.name.clone(), Verdict::unreadable(finding));
        }
        Checked::in_text(file, &Lines::of(&file.text), Verdict::unreadable(finding))
    }

    pub(super) fn faulty(folder: &Path, fault: &Fault) -> Checked {
        let mut finding = fault.finding();
        let file = finding.file.take().unwrap_or_else(|| folder.display().to_string());
        Checked::new(file, Verdict::unreadable(finding))
    }

    /// Nothing if it is of a form that is not looked for.
    pub(super) fn deleted(undeclared: Undeclared, checkers: &FileCheckers) -> Result<Option<Checked>, Failure> {
        Ok(match undeclared {
            Undeclared::Resource { files, file, name, stored } if checkers.has_form(files) => {
                // Without its context there is no impact to tell, and it is deleted all the same.
                let operation = checkers.open(files, &stored.context, Some(&stored), Origin::File).ok();
                let assessment = operation.and_then(|(operation, _)| operation.impact_of_deletion());
                let verdict = Verdict::deleted(Removal { effect: files.deletion(), assessment });
                Some(Checked {
                    form: files.form.name,
                    name,
                    comparison: Comparison::Stored,
                    ..Checked::new(file, verdict)
                })
            }
            Undeclared::Instance(instance) if checkers.has_form(instance.kind.files) => {
                Some(Checked::instance(&instance, &PlanAction::Delete, checkers, true)?)
            }
            _ => None,
        })
    }

    pub(super) fn instance(
        instance: &Instance,
        step: &PlanAction,
        checkers: &FileCheckers,
        is_compared: bool,
    ) -> Result<Checked, Unjudged> {
        let Judgement { verdict, file, range } = terraform::judge(instance, step, checkers)?;
        let comparison = Comparison::of(is_compared, !matches!(step, PlanAction::Create));
        let (form, name) = (instance.kind.files.form.name, instance.address.clone());
        Ok(Checked { form, name, range, comparison, ..Checked::new(file, verdict) })
    }

    /// Without the warnings and notes of these rules. An error is the backend's, and stays.
    pub(super) fn ignoring(mut self, rules: &[String]) -> Checked {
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
