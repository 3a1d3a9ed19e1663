//! What is stored, and which of it each resource updates.

mod base;
mod current;

use std::path::Path;
use std::rc::Rc;

pub use base::Base;
pub use current::Current;
use serde_json::Value;

use super::documents::Found;
use super::failure::Failure;
use crate::check::{Counterpart, stored_value};
use crate::engine::Local;
use crate::provider::files::FileType;
use crate::source::Resource;
use crate::terraform::{Configuration, Instance, Pairing};

pub enum Baseline<'a> {
    None,
    Current(Current),
    Base(Box<Base<'a>>),
}

#[derive(Clone)]
pub struct Stored {
    pub counterpart: Counterpart,
    pub is_vacant: bool,
    /// As an earlier revision declares it, with the context that was given there.
    pub declared: Option<Value>,
}

/// Something stored that is no longer declared.
pub enum Leftover {
    Resource { files: &'static FileType, file: String, name: String, stored: Counterpart },
    Instance(Instance),
}

impl Stored {
    fn read(resource: &Resource) -> Result<Stored, Failure> {
        let value = stored_value(Some(Rc::unwrap_or_clone(resource.read(&Local)?.value)))?.unwrap_or_default();
        let counterpart = Counterpart { context: resource.claim.context.clone(), value };
        Ok(Stored { counterpart, is_vacant: resource.claim.is_vacant, declared: None })
    }
}

impl Baseline<'_> {
    pub fn is_some(&self) -> bool {
        !matches!(self, Baseline::None)
    }

    /// For each resource of a file. One that is alone in a named file also takes the only stored one.
    pub fn counterparts(&self, path: &Path, found: &[Found], is_named: bool) -> Vec<Result<Option<Stored>, Failure>> {
        match self {
            Baseline::None => found.iter().map(|_| Ok(None)).collect(),
            Baseline::Base(base) => base.counterparts(path, found).into_iter().map(Ok).collect(),
            Baseline::Current(current) => {
                let is_alone = is_named && found.iter().filter(|found| !found.resource.claim.is_vacant).count() == 1;
                found
                    .iter()
                    .map(|found| current.counterpart(found, is_alone && !found.resource.claim.is_vacant))
                    .collect()
            }
        }
    }

    /// Only a revision tells at once which instances are gone: one state may be compared with several root modules.
    pub fn pair(&self, folder: &Path, configuration: &Configuration) -> Pairing {
        match self {
            Baseline::None => configuration.pair(&[]),
            Baseline::Current(current) => current.pair(configuration),
            Baseline::Base(base) => configuration.pair(&base.instances_of(folder)),
        }
    }

    pub fn leftovers(&self) -> Vec<Leftover> {
        match self {
            Baseline::None => Vec::new(),
            Baseline::Current(current) => current.leftovers(),
            Baseline::Base(base) => base.leftovers(),
        }
    }
}
