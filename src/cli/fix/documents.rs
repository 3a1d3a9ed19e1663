//! Applies the safe fixes to a JSON or YAML text.

use std::collections::BTreeSet;
use std::rc::Rc;

use serde_json::Value;

use crate::check::Operation;
use crate::cli::checked::Job;
use crate::cli::failure::Failure;
use crate::cli::survey::Documents;
use crate::document::{Edit, pointer};
use crate::engine::{Comments, Engine, Local};
use crate::report::Finding;
use crate::source::Input;

/// One fix can uncover another, as when a renamed key turns out to hold the wrong type.
const MOST_ROUNDS: usize = 20;

pub struct Fixed {
    pub text: String,
    /// The rule and the title of each fix that was made.
    pub applied: Vec<(&'static str, String)>,
}

pub fn fix(read: &Documents, jobs: &[Job]) -> Result<Fixed, Failure> {
    let mut fixed = Fixed { text: read.file.text.clone(), applied: Vec::new() };
    let mut documents = read.parsed.documents.clone();
    let mut edits = Vec::new();
    for job in jobs {
        let Ok(mut input) = job.operation.read(&job.resource, &Local) else { continue };
        let before = input.value.clone();
        mend(&job.operation, &mut input, &mut fixed);
        edits.extend(job.resource.file_edits(&mut documents, (&before, &input.value), Comments::Stay, &Local)?);
    }
    if !edits.is_empty() {
        fixed.text = Local.patch(&read.file.text, &edits, Comments::Stay)?;
    }
    Ok(fixed)
}

fn mend(operation: &Rc<Operation>, input: &mut Input, fixed: &mut Fixed) {
    for _ in 0..MOST_ROUNDS {
        let findings = operation.check(input).findings;
        if !apply_independent(&findings, Rc::make_mut(&mut input.value), fixed) {
            break;
        }
    }
}

/// Applies the safe fixes that do not get in each other's way. Returns whether there were any.
fn apply_independent(findings: &[Finding], value: &mut Value, fixed: &mut Fixed) -> bool {
    let mut touched = BTreeSet::new();
    for finding in findings {
        let Some(fix) = finding.fixes.iter().find(|fix| fix.safe) else { continue };
        let places: Vec<_> = fix.patch.iter().flat_map(|edit| places_of(edit, value)).collect();
        if places.iter().any(|place| pointer::lineage(place).any(|holder| touched.contains(holder))) {
            continue;
        }
        if fix.patch.iter().all(|edit| edit.apply(value).is_some()) {
            touched.extend(places);
            fixed.applied.push((finding.rule, fix.title.to_string()));
        }
    }
    !touched.is_empty()
}

/// Adding or removing an item moves the others, so it touches the whole list.
fn places_of<'a>(edit: &'a Edit, value: &Value) -> Vec<&'a str> {
    let parent = pointer::parent(edit.path());
    match edit {
        Edit::Move { from, path } => vec![from, path],
        Edit::Add { .. } | Edit::Remove { .. } if value.pointer(parent).is_some_and(Value::is_array) => vec![parent],
        _ => vec![edit.path()],
    }
}
