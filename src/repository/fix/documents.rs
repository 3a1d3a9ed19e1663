//! Applies the safe fixes to a JSON or YAML text.

use std::collections::BTreeSet;
use std::rc::Rc;

use serde_json::Value;

use crate::document::{Edit, pointer};
use crate::engine::{Comments, Engine, Local, PatchError};
use crate::message::Message;
use crate::report::Finding;
use crate::repository::checked::Paired;
use crate::repository::scanned::FileResources;

/// One fix can uncover another, as when a renamed key turns out to hold the wrong type.
const MOST_ROUNDS: usize = 20;

/// The rule and the title of each fix that was made.
type Applied = Vec<(&'static str, Message)>;

pub fn fix(FileResources { file, parsed, paired, .. }: &FileResources) -> Result<(String, Applied), PatchError> {
    let (mut documents, mut edits, mut applied) = (parsed.documents.clone(), Vec::new(), Vec::new());
    for Paired { operation, resource, .. } in paired.iter().filter(|it| it.is_sent) {
        // One that cannot be read has its error still, when the text is checked again.
        let Ok(mut input) = operation.read(resource, &Local) else { continue };
        let before = input.value.clone();
        for _ in 0..MOST_ROUNDS {
            let findings = operation.check(&input).findings;
            if !apply_independent(&findings, Rc::make_mut(&mut input.value), &mut applied) {
                break;
            }
        }
        edits.extend(resource.file_edits(&mut documents, (&before, &input.value), Comments::Stay, &Local)?);
    }
    let text = if edits.is_empty() { file.text.clone() } else { Local.patch(&file.text, &edits, Comments::Stay)? };
    Ok((text, applied))
}

/// Applies the safe fixes that do not get in each other's way. Returns whether there were any.
fn apply_independent(findings: &[Finding], value: &mut Value, applied: &mut Applied) -> bool {
    let mut touched = BTreeSet::new();
    for finding in findings {
        let Some(fix) = finding.fixes.iter().find(|fix| fix.safe) else { continue };
        let places: Vec<_> = fix.patch.iter().flat_map(|edit| places_of(edit, value)).collect();
        if places.iter().any(|place| pointer::lineage(place).any(|holder| touched.contains(holder))) {
            continue;
        }
        if fix.patch.iter().all(|edit| edit.apply(value).is_some()) {
            touched.extend(places);
            applied.push((finding.rule, fix.title.clone()));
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
