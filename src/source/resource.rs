//! A value for one form, as a text holds it.

use std::rc::Rc;

use serde_json::Value;

use super::{Places, unreadable};
use crate::document::{PointerSet, Position, empty_object, pointer, put};
use crate::engine::{Engine, Parsed, Quirk, Syntax, TextError};
use crate::message::message;
use crate::provider::{Claim, Part};
use crate::report::Finding;

#[derive(Clone)]
pub struct Resource {
    pub claim: Claim,
    pub parsed: Rc<Parsed>,
}

/// A value on its way to the rules, with what its text adds.
#[derive(Default)]
pub struct Input {
    pub value: Rc<Value>,
    /// With pointers into the value, and sorted by them.
    pub quirks: Vec<Quirk>,
    /// Findings about the text around the value.
    pub remarks: Vec<Finding>,
    pub places: Places,
    /// The revision that it is compared with declares the same, so applying it does nothing new.
    pub is_unchanged: bool,
    /// The places that are not known before apply. The value has `null` there.
    pub unknown: PointerSet,
    /// The same for what is stored, which has been filled in there already.
    pub stored_unknown: PointerSet,
    /// The places that are sent on create, and never again.
    pub create_only: PointerSet,
    /// The context had to be guessed, as Kyma's plan must be where it is not known.
    pub is_guess: bool,
}

impl Input {
    /// One that came from no text.
    pub fn of(value: Rc<Value>) -> Input {
        Input { value, ..Input::default() }
    }

    /// `remarks` are the caller's findings on how it came to check this value.
    pub fn with_remarks(mut self, remarks: impl IntoIterator<Item = Finding>) -> Input {
        self.remarks.extend(remarks);
        self
    }
}

impl Resource {
    pub fn new(claim: Claim, parsed: &Rc<Parsed>) -> Resource {
        Resource { claim, parsed: parsed.clone() }
    }

    /// Fails where a string that should hold JSON does not.
    pub fn read(&self, engine: &dyn Engine) -> Result<Input, Box<Finding>> {
        let places = Places::new(&self.claim.parts, &self.parsed);
        let (mut value, mut quirks) = (empty_object(), Vec::new());
        for part in &self.claim.parts {
            let embedded = self.embedded(part, engine).map_err(|error| fault_within(part, &error, &places))?;
            let (parsed, path) =
                embedded.as_ref().map_or((self.parsed.as_ref(), part.path.as_str()), |inner| (inner, "/0"));
            quirks.extend(quirks_below(&parsed.quirks, path, &part.mount()));
            let is_unset = |held: &Value| held.is_null() || (part.is_encoded && *held == "");
            match (parsed.documents.pointer(path).filter(|held| !is_unset(held)), part.member) {
                (Some(held), Some(member)) => put(&mut value, member, held.clone()),
                (Some(held), None) => value = held.clone(),
                (None, _) => {}
            }
        }
        quirks.sort_by(|left: &Quirk, right| left.path.cmp(&right.path));
        Ok(Input { quirks, places, ..Input::of(Rc::new(value)) }.with_remarks(self.claim.remark.clone()))
    }

    fn embedded(&self, part: &Part, engine: &dyn Engine) -> Result<Option<Parsed>, TextError> {
        part.embedded_text(&self.parsed.documents).map(|text| engine.parse_as(text, Syntax::BareJson)).transpose()
    }
}

fn fault_within(part: &Part, error: &TextError, places: &Places) -> Box<Finding> {
    let Position { line, column } = error.position();
    let help = message!("The fault is at line {line}, column {column} of the JSON within this string.", line, column);
    let mut finding = Finding { path: part.mount(), ..unreadable(error).help(help) };
    places.place(&mut finding);
    Box::new(finding)
}

/// Those at or under `path`, moved to `mount`.
fn quirks_below(quirks: &[Quirk], path: &str, mount: &str) -> Vec<Quirk> {
    let first = quirks.partition_point(|quirk| quirk.path.as_str() < path);
    let moved =
        |quirk: &Quirk| Some(Quirk { path: format!("{mount}{}", pointer::below(&quirk.path, path)?), ..quirk.clone() });
    quirks[first..].iter().take_while(|quirk| quirk.path.starts_with(path)).filter_map(moved).collect()
}
