//! Which resources a text holds, and which stored one each of them updates.

use std::collections::BTreeMap;
use std::rc::Rc;

use serde_json::Value;

use super::Inspector;
use crate::check::text;
use crate::document::Fields;
use crate::engine::{Local, Parsed};
use crate::provider::Provider;
use crate::providers;
use crate::request::{RequestError, require_object};
use crate::resource::{Resource, documents_in, has_kind};

pub struct Found {
    pub provider: &'static dyn Provider,
    pub resource: Resource,
}

pub struct Counterpart {
    pub context: Value,
    pub value: Rc<Value>,
    is_vacant: bool,
}

/// By provider, then by name. Bare values stand under `BARE`, and can be any provider's.
#[derive(Default)]
pub struct Stored(BTreeMap<&'static str, BTreeMap<String, Vec<Counterpart>>>);

const BARE: &str = "";

fn bare(path: &str, document: &Value) -> Resource {
    Resource::new(document.text("name").unwrap_or_default(), path)
}

impl Stored {
    pub fn read(text: &str) -> Result<Stored, RequestError> {
        let (parsed, mut stored) = (text::parse(text, &Local)?, Stored::default());
        for (path, document) in documents_in(&parsed.documents) {
            let known = providers::recognise(&path, document).into_iter();
            let mut resources: Vec<_> = known.map(|(provider, resource)| (provider.name(), resource)).collect();
            if resources.is_empty() && !has_kind(document) {
                resources.push((BARE, bare(&path, document)));
            }
            for (provider, resource) in resources {
                let value = Rc::new(text::extract(&resource, &parsed, &Local)?.value);
                require_object(Some(&value))?;
                let counterpart = Counterpart { context: resource.context, value, is_vacant: resource.vacant };
                stored.0.entry(provider).or_default().entry(resource.name).or_default().push(counterpart);
            }
        }
        if stored.0.is_empty() { Err(RequestError("it holds no resource to compare with".into())) } else { Ok(stored) }
    }

    /// The one of the same name. A resource without a name, or alone in its file, also takes the only one there is.
    pub fn counterpart(&self, found: &Found, is_alone: bool) -> Result<Option<&Counterpart>, RequestError> {
        let Some(by_name) = self.0.get(found.provider.name()).or(self.0.get(BARE)) else { return Ok(None) };
        let name = &found.resource.name;
        let candidates: Vec<_> = match by_name.get(name) {
            Some(namesakes) => namesakes.iter().take(2).collect(),
            None if name.is_empty() || (is_alone && by_name.len() == 1) => by_name.values().flatten().take(2).collect(),
            None => Vec::new(),
        };
        match candidates[..] {
            [_, _] => Err(RequestError("--current holds several resources that it could be an update of".into())),
            _ => Ok(candidates.first().copied()),
        }
    }
}

impl Inspector {
    /// Also counts the documents of other kinds.
    pub(super) fn find(&self, parsed: &Parsed) -> (Vec<Found>, BTreeMap<String, usize>) {
        let claims = |provider: &&dyn Provider| {
            let mut stored = self.stored.0.get(provider.name()).into_iter().flat_map(BTreeMap::values).flatten();
            provider.claims_bare_values(&self.context) || stored.any(|it| provider.claims_bare_values(&it.context))
        };
        let owner_of_bare = self.only.or_else(|| providers::ALL.iter().copied().find(claims));
        let (mut all, mut skipped) = (Vec::new(), BTreeMap::new());
        for (path, document) in documents_in(&parsed.documents) {
            let mut resources = providers::recognise(&path, document);
            let is_bare = resources.is_empty() && !has_kind(document);
            resources.extend(owner_of_bare.filter(|_| is_bare).map(|provider| (provider, bare(&path, document))));
            let found = resources.into_iter().map(|(provider, resource)| Found { provider, resource });
            let before = all.len();
            all.extend(found.filter(|found| self.wants(found)));
            if all.len() == before {
                let kind = document.text("kind").unwrap_or(if is_bare {
                    "of no known shape"
                } else {
                    "with nothing to check"
                });
                *skipped.entry(kind.to_owned()).or_default() += 1;
            }
        }
        (all, skipped)
    }

    /// A place that holds nothing counts only where something is stored, which the file then removes.
    fn wants(&self, found: &Found) -> bool {
        let is_removal = || matches!(self.stored.counterpart(found, false), Ok(Some(stored)) if !stored.is_vacant);
        self.only.is_none_or(|only| only.name() == found.provider.name())
            && (!found.resource.vacant || (!found.resource.stored && is_removal()))
    }
}
