//! What is stored, and which of it each resource updates.

mod accounting;
mod bearing;
mod current;
mod documents;
mod moves;
mod revision;
mod roots;
mod unlisted;

use std::path::Path;
use std::rc::Rc;

pub use accounting::ChangedFiles;
pub use current::Current;
pub use revision::BaseRevision;
use serde_json::Value;

use super::discover::ScanPath;
use super::documents::Declared;
use super::failure::Failure;
use super::unverified::Unverified;
use crate::check::{Counterpart, stored_value};
use crate::engine::Local;
use crate::provider::Management;
use crate::provider::files::FileType;
use crate::provider::node_groups::NodeGroup;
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
    pub management: Management,
    pub node_groups: Vec<NodeGroup>,
    /// As an earlier revision declares it, with the context that was given there.
    pub declared: Option<Value>,
}

/// Something stored that is no longer declared.
pub enum Undeclared {
    Resource {
        files: &'static FileType,
        file: String,
        name: String,
        stored: Counterpart,
    },
    /// With the environment that it ran in.
    Instance(Box<Instance>, Option<String>),
    Unverified(Unverified),
}

impl StoredResource {
    fn read(resource: &Resource) -> Result<StoredResource, Failure> {
        let value = stored_value(Some(Rc::unwrap_or_clone(resource.read(&Local)?.value)))?.unwrap_or_default();
        let (claim, counterpart) = (&resource.claim, Counterpart { context: resource.claim.context.clone(), value });
        Ok(StoredResource {
            counterpart,
            is_vacant: claim.is_vacant,
            management: claim.management,
            node_groups: claim.node_groups.clone(),
            declared: None,
        })
    }
}

/// Whether a resource has a stored counterpart. It fails where several could be meant.
pub type Match = Result<Option<StoredResource>, Failure>;

impl Baseline {
    pub fn is_some(&self) -> bool {
        !matches!(self, Baseline::None)
    }

    pub fn revision(&self) -> Option<&BaseRevision> {
        if let Baseline::Revision(base) = self { Some(base) } else { None }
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
    pub fn pair(&self, at: &ScanPath, configuration: &Configuration) -> Result<(Pairing, Vec<Unverified>), Failure> {
        Ok(match self {
            Baseline::None => (configuration.all_new(), Vec::new()),
            Baseline::Current(current) => (current.pair(configuration), Vec::new()),
            Baseline::Revision(base) => base.pair(at, configuration)?,
        })
    }

    pub fn undeclared(&self) -> Vec<Undeclared> {
        match self {
            Baseline::None => Vec::new(),
            Baseline::Current(current) => current.undeclared(),
            Baseline::Revision(base) => base.gone_resources().into_iter().chain(base.gone_instances()).collect(),
        }
    }
}
