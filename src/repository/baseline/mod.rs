//! What is stored, and which of it each resource updates.

mod current;
mod moves;
mod revision;

use std::path::Path;
use std::rc::Rc;

pub use current::Current;
pub use revision::BaseRevision;
use serde_json::Value;

use super::documents::Declared;
use super::failure::Failure;
use crate::check::{Counterpart, stored_value};
use crate::engine::Local;
use crate::provider::files::FileType;
use crate::source::Resource;
use crate::terraform::{Configuration, Instance, Pairing};

pub enum Baseline {
    None,
    Current(Current),
    Revision(Box<BaseRevision>),
}

#[derive(Clone)]
pub struct StoredResource {
    pub counterpart: Counterpart,
    pub is_vacant: bool,
    /// As an earlier revision declares it, with the context that was given there.
    pub declared: Option<Value>,
}

/// Something stored that is no longer declared.
pub enum Undeclared {
    Resource { files: &'static FileType, file: String, name: String, stored: Counterpart },
    Instance(Instance),
}

impl StoredResource {
    fn read(resource: &Resource) -> Result<StoredResource, Failure> {
        let value = stored_value(Some(Rc::unwrap_or_clone(resource.read(&Local)?.value)))?.unwrap_or_default();
        let counterpart = Counterpart { context: resource.claim.context.clone(), value };
        Ok(StoredResource { counterpart, is_vacant: resource.claim.is_vacant, declared: None })
    }
}

/// Whether a resource has a stored counterpart. It fails where several could be meant.
pub type Match = Result<Option<StoredResource>, Failure>;

impl Baseline {
    pub fn is_some(&self) -> bool {
        !matches!(self, Baseline::None)
    }

    /// For each resource of a file. One that is alone in a named file also takes the only stored one.
    /// It fails where the base revision's file cannot be read.
    pub fn counterparts(&self, path: &Path, declared: &[Declared], is_named: bool) -> Result<Vec<Match>, Failure> {
        Ok(match self {
            _ if declared.is_empty() => Vec::new(),
            Baseline::None => declared.iter().map(|_| Ok(None)).collect(),
            Baseline::Revision(base) => base.counterparts(path, declared)?.into_iter().map(Ok).collect(),
            Baseline::Current(current) => {
                let is_vacant = |declared: &Declared| declared.resource.claim.is_vacant;
                let is_alone = is_named && declared.iter().filter(|it| !is_vacant(it)).count() == 1;
                declared.iter().map(|it| current.counterpart(it, is_alone && !is_vacant(it))).collect()
            }
        })
    }

    /// Only a revision tells at once which instances are gone: one state may be compared with several root modules.
    pub fn pair(&self, folder: &Path, configuration: &Configuration) -> Result<Pairing, Failure> {
        Ok(match self {
            Baseline::None => configuration.all_new(),
            Baseline::Current(current) => current.pair(configuration),
            Baseline::Revision(base) => configuration.pair(&base.instances_of(folder)?),
        })
    }

    /// With what could not be read, which may have held more.
    pub fn undeclared(&self) -> Vec<Result<Undeclared, Failure>> {
        match self {
            Baseline::None => Vec::new(),
            Baseline::Current(current) => current.undeclared().into_iter().map(Ok).collect(),
            Baseline::Revision(base) => base.undeclared(),
        }
    }
}
