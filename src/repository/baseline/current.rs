//! What `--current` holds.

use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, HashSet};
use std::path::Path;

use super::{StoredResource, Undeclared};
use crate::document::Fields;
use crate::engine::Local;
use crate::provider::files::FileType;
use crate::providers;
use crate::repository::documents::Declared;
use crate::repository::failure::Failure;
use crate::repository::file::TextFile;
use crate::source;
use crate::terraform::{self, Configuration, Instance, Pairing};

struct CurrentEntry {
    stored: StoredResource,
    object: Option<String>,
    is_taken: Cell<bool>,
}

type ByName = BTreeMap<String, Vec<CurrentEntry>>;

#[derive(Default)]
pub struct Current {
    file: String,
    /// By form. Bare values have none, and can be any form's.
    by_form: BTreeMap<Option<&'static str>, ByName>,
    /// The resource instances, where the file is a Terraform state.
    instances: Vec<Instance>,
    declared: RefCell<HashSet<String>>,
}

impl Current {
    pub fn read(file: &TextFile) -> Result<Current, Failure> {
        let mut current = Current { file: file.name.clone(), ..Current::default() };
        let parsed = source::parse(&file.text, file.syntax(), &Local)?;
        if let Some(listing) = terraform::read_listing(Path::new(&file.name), &file.text, &parsed).transpose()? {
            if listing.is_plan {
                return Err(Failure::PlanAsCurrent);
            }
            current.instances =
                listing.steps.into_iter().map(|(instance, _)| instance).filter(Instance::is_ours).collect();
            return Ok(current);
        }
        for document in source::documents(&parsed) {
            let mut resources: Vec<_> =
                document.resources().into_iter().map(|(form, it)| (Some(form.name), it)).collect();
            if resources.is_empty() {
                resources.extend(document.as_bare_value().map(|resource| (None, resource)));
            }
            for (form, resource) in resources {
                let entry = CurrentEntry {
                    stored: StoredResource::read(&resource)?,
                    object: document.identity(),
                    is_taken: Cell::new(false),
                };
                current.by_form.entry(form).or_default().entry(resource.claim.name).or_default().push(entry);
            }
        }
        if current.by_form.is_empty() { Err(Failure::NothingStored) } else { Ok(current) }
    }

    fn entries_of(&self, files: &FileType) -> impl Iterator<Item = (&String, &CurrentEntry)> {
        let by_name = self.by_form.get(&Some(files.form.name)).into_iter().flatten();
        by_name.flat_map(|(name, entries)| entries.iter().map(move |entry| (name, entry)))
    }

    /// The form that it tells enough about to check a bare value.
    pub fn owner_of_bare_values(&self) -> Option<&'static FileType> {
        let is_told = |files: &&FileType| {
            files
                .claims_bare_values_with
                .is_some_and(|key| self.entries_of(files).any(|(_, it)| it.stored.counterpart.context.has(key)))
        };
        providers::FILES.into_iter().find(is_told)
    }

    /// The one of the same name. A resource without a name, or alone in its file, also takes the only one there is.
    pub(super) fn counterpart(&self, found: &Declared, is_alone: bool) -> Result<Option<StoredResource>, Failure> {
        let (form, name) = (found.files.form.name, &found.resource.claim.name);
        let Some(by_name) = self.by_form.get(&Some(form)).or(self.by_form.get(&None)) else { return Ok(None) };
        let is_same_object = |entry: &&CurrentEntry| {
            entry.object.as_ref().is_some_and(|it| found.identity.starts_with(&format!("{it} ")))
        };
        let candidates: Vec<_> = match by_name.get(name) {
            Some(namesakes) => match namesakes.iter().find(is_same_object) {
                Some(same) => vec![same],
                None => namesakes.iter().take(2).collect(),
            },
            None if name.is_empty() || (is_alone && by_name.len() == 1) => by_name.values().flatten().take(2).collect(),
            None => Vec::new(),
        };
        match candidates[..] {
            [_, _] if !found.resource.claim.is_vacant => Err(Failure::SeveralCounterparts),
            [only] => {
                only.is_taken.set(true);
                Ok(Some(only.stored.clone()))
            }
            _ => Ok(None),
        }
    }

    pub(super) fn pair(&self, configuration: &Configuration) -> Pairing {
        let pairing = configuration.pair(&self.instances);
        let gone: HashSet<_> = pairing.gone.iter().map(|instance| &instance.address).collect();
        let declared =
            self.instances.iter().map(|instance| &instance.address).filter(|address| !gone.contains(address));
        self.declared.borrow_mut().extend(declared.cloned());
        Pairing { gone: Vec::new(), undeclared: Vec::new(), ..pairing }
    }

    pub(super) fn undeclared(&self) -> Vec<Undeclared> {
        let of_form = |files: &'static FileType| {
            let left = self.entries_of(files).filter(|(_, entry)| !entry.is_taken.get() && !entry.stored.is_vacant);
            left.map(move |(name, entry)| Undeclared::Resource {
                files,
                file: self.file.clone(),
                name: name.clone(),
                stored: entry.stored.counterpart.clone(),
            })
        };
        let instances = self.instances.iter().filter(|instance| !self.declared.borrow().contains(&instance.address));
        providers::FILES
            .into_iter()
            .flat_map(of_form)
            .chain(instances.map(|it| Undeclared::Instance(Box::new(it.clone()), None)))
            .collect()
    }
}
