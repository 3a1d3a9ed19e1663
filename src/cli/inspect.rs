//! Pairs each resource of a file with the operation that checks it.

use std::collections::{BTreeMap, HashSet};
use std::rc::Rc;

use serde_json::Value;

use super::failure::Failure;
use super::stored::Stored;
use crate::check::{Checker, Operation, SetupError};
use crate::document::{Fields, put};
use crate::engine::{Local, Parsed, Syntax};
use crate::provider::{FormType, Overview};
use crate::providers;
use crate::report::{Finding, Report};
use crate::rule::{Origin, input};
use crate::source::{self, Resource};

pub struct Inspector {
    /// One for each form to look for.
    checkers: Vec<Checker>,
    /// The form that was named, which then owns the bare values.
    named: Option<&'static FormType>,
    stored: Stored,
}

/// A resource, ready to be checked.
pub struct Job {
    pub form: &'static FormType,
    pub resource: Resource,
    pub operation: Operation,
    assumption: Option<Finding>,
}

/// The documents of a text that gave no job.
#[derive(Default)]
pub struct LeftOut {
    /// How many there are of each other kind.
    pub skipped: BTreeMap<String, usize>,
    /// The resources that could not be checked, by reason.
    pub unchecked: BTreeMap<String, Vec<String>>,
}

pub struct Checked {
    /// Empty, like `name`, for a text that does not parse.
    pub form: &'static str,
    pub name: String,
    pub is_update: bool,
    pub report: Report,
}

impl LeftOut {
    fn add(&mut self, name: String, failure: &Failure) {
        self.unchecked.entry(failure.to_string()).or_default().push(name);
    }
}

impl Job {
    fn check(self) -> Checked {
        let report = self.operation.check_resource(&self.resource, Vec::from_iter(self.assumption), &Local);
        Checked {
            form: self.form.name,
            name: self.resource.claim.name,
            is_update: self.operation.current.is_some(),
            report,
        }
    }

    fn overview(&self) -> Result<Overview, Failure> {
        let input = self.operation.read(&self.resource, &Local)?;
        if !input.value.is_object() {
            return Err(Failure::ValueIsNoObject);
        }
        Ok(self.operation.provider.overview(self.operation.subject(&input.value)))
    }
}

impl Inspector {
    /// What a document tells, such as its plan, wins over `context`.
    pub fn new(form: Option<&str>, context: &Value, stored: Stored) -> Result<Inspector, SetupError> {
        let names = form.map_or_else(|| providers::ALL.map(|form| form.name).to_vec(), |name| vec![name]);
        let checkers = names.into_iter().map(|name| Checker::unread(name, context.clone(), Some(Rc::new(Local))));
        Ok(Inspector { checkers: checkers.collect::<Result<_, _>>()?, named: form.and_then(providers::find), stored })
    }

    pub fn check(&self, text: &str, syntax: Syntax) -> (Vec<Checked>, LeftOut) {
        match source::parse(text, syntax, &Local) {
            Ok(parsed) => {
                let (jobs, left_out) = self.jobs(&parsed);
                (jobs.into_iter().map(Job::check).collect(), left_out)
            }
            Err(finding) => {
                let report = Report::unreadable(*finding);
                (vec![Checked { form: "", name: String::new(), is_update: false, report }], LeftOut::default())
            }
        }
    }

    /// Each resource's name and settings.
    pub fn show(&self, text: &str, syntax: Syntax) -> Result<(Vec<(String, Overview)>, LeftOut), Failure> {
        let (jobs, mut left_out) = self.jobs(&source::parse(text, syntax, &Local)?);
        let mut overviews = Vec::new();
        for job in jobs {
            match job.overview() {
                Ok(overview) => overviews.push((job.resource.claim.name, overview)),
                Err(failure) => left_out.add(job.resource.claim.name, &failure),
            }
        }
        Ok((overviews, left_out))
    }

    pub fn jobs(&self, parsed: &Rc<Parsed>) -> (Vec<Job>, LeftOut) {
        let mut left_out = LeftOut::default();
        let found = self.find(parsed, &mut left_out);
        let is_alone = found.len() == 1;
        let mut jobs = Vec::new();
        for (checker, resource) in found {
            let name = resource.claim.name.clone();
            match self.job(checker, resource, is_alone) {
                Ok(job) => jobs.push(job),
                Err(failure) => left_out.add(name, &failure),
            }
        }
        (jobs, left_out)
    }

    fn find(&self, parsed: &Rc<Parsed>, left_out: &mut LeftOut) -> Vec<(&Checker, Resource)> {
        let owner_of_bare = self.owner_of_bare_values();
        let (mut found, mut declared) = (Vec::new(), HashSet::new());
        for document in source::documents(parsed) {
            let mut resources = document.resources();
            if let Some((_, resource)) = resources.first_mut()
                && document.identity().is_some_and(|identity| !declared.insert(identity))
            {
                let message = "An earlier document declares the same object. Whichever is applied last wins.";
                resource.claim.remark.get_or_insert(input::DUPLICATE_RESOURCE.warning("", message));
            }
            let bare = document.as_bare_value().filter(|_| resources.is_empty());
            let other_kind = if bare.is_some() { "of no known shape" } else { "with nothing to check" };
            resources.extend(owner_of_bare.zip(bare));
            let before = found.len();
            found.extend(
                resources
                    .into_iter()
                    .filter_map(|(form, resource)| Some((self.checker_for(form, &resource)?, resource))),
            );
            if found.len() == before {
                *left_out.skipped.entry(document.value.text("kind").unwrap_or(other_kind).to_owned()).or_default() += 1;
            }
        }
        found
    }

    fn owner_of_bare_values(&self) -> Option<&'static FormType> {
        let claims_them = |checker: &&Checker| {
            let mut contexts = self.stored.contexts(checker.form).chain([&checker.context]);
            checker.form.claims_bare_values_with.is_some_and(|key| contexts.any(|context| context.has(key)))
        };
        self.named.or_else(|| Some(self.checkers.iter().find(claims_them)?.form))
    }

    /// A place that holds nothing counts only where something is stored, which the file then removes.
    fn checker_for(&self, form: &FormType, resource: &Resource) -> Option<&Checker> {
        let claim = &resource.claim;
        let is_removal =
            || matches!(self.stored.counterpart(form, &claim.name, false), Ok(Some(stored)) if !stored.is_vacant);
        let counts = !claim.is_vacant || (!claim.is_stored && is_removal());
        self.checkers.iter().find(|checker| counts && checker.form.name == form.name)
    }

    fn job(&self, checker: &Checker, resource: Resource, is_alone: bool) -> Result<Job, Failure> {
        let form = checker.form;
        let stored = self.stored.counterpart(form, &resource.claim.name, is_alone)?;
        let stored_context = stored.map(|stored| &stored.context);
        let mut told = resource.claim.context.clone();
        for (key, value) in stored_context.into_iter().flat_map(Value::members) {
            if !told.has(key) {
                put(&mut told, key, value.clone());
            }
        }
        let assumption =
            form.complete_file_context.and_then(|complete| complete(&mut told, &checker.context, stored_context));
        let operation = checker.operation(&told, stored.and_then(|stored| stored.value.clone()), Origin::File)?;
        Ok(Job { form, resource, operation, assumption })
    }
}
