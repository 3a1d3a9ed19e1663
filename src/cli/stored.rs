//! What `--current` holds, and which of it a resource updates.

use std::collections::BTreeMap;
use std::rc::Rc;

use serde_json::Value;

use super::failure::Failure;
use super::file::File;
use crate::check::stored_value;
use crate::engine::Local;
use crate::provider::FormType;
use crate::source;

pub struct Counterpart {
    pub context: Value,
    pub value: Option<Rc<Value>>,
    pub is_vacant: bool,
}

type ByName = BTreeMap<String, Vec<Counterpart>>;

/// By form. Bare values have none, and can be any form's.
#[derive(Default)]
pub struct Stored(BTreeMap<Option<&'static str>, ByName>);

impl Stored {
    pub fn read(file: &File) -> Result<Stored, Failure> {
        let mut stored = Stored::default();
        for document in source::documents(&source::parse(&file.text, file.syntax(), &Local)?) {
            let mut resources: Vec<_> =
                document.resources().into_iter().map(|(form, resource)| (Some(form.name), resource)).collect();
            if resources.is_empty() {
                resources.extend(document.as_bare_value().map(|resource| (None, resource)));
            }
            for (form, resource) in resources {
                let value = stored_value(Some(resource.read(&Local)?.value.into_owned()))?;
                let claim = resource.claim;
                let counterpart = Counterpart { context: claim.context, value, is_vacant: claim.is_vacant };
                stored.0.entry(form).or_default().entry(claim.name).or_default().push(counterpart);
            }
        }
        if stored.0.is_empty() { Err(Failure::NothingStored) } else { Ok(stored) }
    }

    pub fn contexts(&self, form: &FormType) -> impl Iterator<Item = &Value> {
        self.0.get(&Some(form.name)).into_iter().flat_map(BTreeMap::values).flatten().map(|stored| &stored.context)
    }

    /// The one of the same name. A resource without a name, or alone in its file, also takes the only one there is.
    pub fn counterpart(&self, form: &FormType, name: &str, is_alone: bool) -> Result<Option<&Counterpart>, Failure> {
        let Some(by_name) = self.0.get(&Some(form.name)).or(self.0.get(&None)) else { return Ok(None) };
        let candidates: Vec<_> = match by_name.get(name) {
            Some(namesakes) => namesakes.iter().take(2).collect(),
            None if name.is_empty() || (is_alone && by_name.len() == 1) => by_name.values().flatten().take(2).collect(),
            None => Vec::new(),
        };
        match candidates[..] {
            [_, _] => Err(Failure::SeveralCounterparts),
            _ => Ok(candidates.first().copied()),
        }
    }
}
