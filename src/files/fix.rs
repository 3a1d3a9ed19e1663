//! Applies the safe fixes to a text.

use std::collections::BTreeSet;

use serde_json::Value;

use super::{Inspector, Opened};
use crate::check::text;
use crate::diagnostic::Finding;
use crate::document::{Edit, pointer};
use crate::engine::{Engine, Local, Quirk};
use crate::request::RequestError;

/// One fix can uncover another, as when a renamed key turns out to hold the wrong type.
const MOST_ROUNDS: usize = 20;

pub struct Fixed {
    pub text: String,
    /// The rule and the title of each fix that was made.
    pub applied: Vec<(&'static str, String)>,
}

impl Inspector {
    /// A text that does not parse comes back as it is.
    pub fn fix(&mut self, text: &str) -> Result<Fixed, RequestError> {
        let mut fixed = Fixed { text: text.to_owned(), applied: Vec::new() };
        let Ok(parsed) = text::parse(text, &Local) else { return Ok(fixed) };
        let (mut documents, mut edits) = (parsed.documents.clone(), Vec::new());
        for opened in self.open_all(&parsed).resources {
            let Ok((before, quirks)) = opened.read(&parsed) else { continue };
            let after = mend(&opened, before.clone(), &quirks, &mut fixed);
            let own = opened.found.resource.file_edits(&mut documents, (&before, &after), &Local);
            edits.extend(own.map_err(RequestError)?);
        }
        if !edits.is_empty() {
            fixed.text = Local.patch(text, &edits).map_err(RequestError)?;
        }
        Ok(fixed)
    }
}

fn mend(opened: &Opened, mut value: Value, quirks: &[Quirk], fixed: &mut Fixed) -> Value {
    for _ in 0..MOST_ROUNDS {
        if !apply_independent(&opened.judge(&value, quirks), &mut value, fixed) {
            break;
        }
    }
    value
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
            fixed.applied.push((finding.rule, fix.title.clone()));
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
