//! The JSON and YAML files of the base revision.

use std::collections::HashMap;
use std::path::Path;
use std::rc::Rc;

use serde_json::Value;

use super::moves::{ChangedFile, EarlierResource, Moves};
use super::revision::BaseRevision;
use super::{StoredResource, Undeclared};
use crate::providers;
use crate::repository::discover::is_document;
use crate::repository::documents::{Declared, wrappers};
use crate::repository::failure::Failure;
use crate::repository::reader::{FileContent, Setting, SkipReason, TreeReader};
use crate::repository::system::FileKind;
use crate::terraform::read_roughly;

/// What one side of a file holds.
struct Holdings<T> {
    resources: Vec<T>,
    /// The documents that wrap something of ours. Nothing where the text was not read for them.
    wrappers: Option<Vec<Value>>,
}

fn holdings(tree: &TreeReader, path: &Path, content: FileContent) -> Result<Holdings<Declared>, Failure> {
    let wraps_ours = || read_roughly(tree.tree.as_ref(), path).is_ok_and(|text| providers::is_wrapped_in(&text));
    Ok(match content {
        FileContent::Documents(documents) => {
            Holdings { wrappers: Some(wrappers(&documents.parsed)), resources: documents.declared }
        }
        FileContent::Broken(_, finding) => return Err(finding.into()),
        FileContent::Skipped(SkipReason::NotOurs) if !wraps_ours() => Holdings::none(),
        _ => Holdings { resources: Vec::new(), wrappers: None },
    })
}

impl<T> Holdings<T> {
    fn none() -> Holdings<T> {
        Holdings { resources: Vec::new(), wrappers: Some(Vec::new()) }
    }
}

impl BaseRevision {
    fn read_then(&self, path: &Path) -> Result<Holdings<EarlierResource>, Failure> {
        if !self.then.tree.has_file(path) {
            return Ok(Holdings::none());
        }
        let shown = self.system.relative(path);
        let setting =
            self.setting_then(self.options_then(self.then.options_of_file(&shown)?, self.now.options_of_file(&shown)))?;
        let Holdings { resources, wrappers } =
            holdings(&self.then, &shown, self.then.read_file(&shown, self.is_named(path), &setting)?)?;
        let requests = resources.into_iter().filter(|declared| !declared.resource.claim.is_stored);
        Ok(Holdings {
            resources: requests.map(|declared| earlier(path, declared, &setting)).collect::<Result<_, _>>()?,
            wrappers,
        })
    }

    /// Nothing where there is no telling what the file declares.
    fn read_now(&self, path: &Path) -> Option<Holdings<Declared>> {
        let shown = self.system.relative(path);
        let options = self.now.options_of_file(&shown).ok()?;
        if options.is_skipped() || self.revision.is_left_out_of_checkout(path) {
            return None;
        }
        if !self.system.exists(path) {
            return Some(Holdings::none());
        }
        let content = self.now.read_file(&shown, self.is_named(path), &self.now.setting(options).ok()?).ok()?;
        holdings(&self.now, &shown, content).ok().filter(|it| it.wrappers.is_some())
    }

    pub(super) fn follow_documents(&mut self) {
        let was_link = |path: &Path| !self.then.tree.has_file(path) && self.then.tree.bytes(path).is_ok();
        let is_link = |path: &Path| self.system.metadata(path, false).is_ok_and(|it| it.kind == FileKind::Link);
        let (mut files, mut read) = (Vec::new(), HashMap::new());
        for path in self.revision.changed.iter().filter(|path| is_document(path) && !is_link(path) && !was_link(path)) {
            let Some((now, Ok(then))) = self.read_now(path).map(|now| (now, self.read_then(path))) else { continue };
            if then.wrappers == now.wrappers {
                read.insert(path.clone(), !now.resources.is_empty());
            }
            files.push(ChangedFile { path: path.clone(), then: then.resources, now: now.resources });
        }
        (self.moves, self.read_documents) = (Moves::among(files), read);
    }

    /// Why a changed document cannot be read in the revision.
    pub(super) fn failure_then(&self, path: &Path) -> Option<Failure> {
        if is_document(path) { self.read_then(path).err() } else { None }
    }

    /// Bare parameters name none of our kinds, so only reading them tells.
    pub(super) fn declared_then(&self, path: &Path) -> bool {
        is_document(path) && self.read_then(path).is_ok_and(|then| !then.resources.is_empty())
    }

    pub(super) fn counterparts(
        &self,
        path: &Path,
        declared: &[Declared],
    ) -> Result<Vec<Option<StoredResource>>, Failure> {
        let path = self.system.real(path);
        let earlier: HashMap<_, _> =
            self.read_then(&path)?.resources.into_iter().map(|it| (it.identity, it.stored)).collect();
        if self.read_documents.contains_key(&path) {
            self.mark_reported(&path, false);
        }
        let counterpart = |Declared { identity, .. }: &Declared| {
            earlier.get(identity).or_else(|| self.moves.moved.get(&(path.clone(), identity.clone()))).cloned()
        };
        Ok(declared.iter().map(counterpart).collect())
    }

    pub(super) fn gone_resources(&self) -> Vec<Undeclared> {
        let is_deleted =
            |it: &&EarlierResource| self.is_in_scope(&it.path) && !it.stored.is_vacant && it.stored.management.deletes;
        let undeclared = |earlier: &EarlierResource| Undeclared::Resource {
            files: earlier.files,
            file: self.system.relative(&earlier.path).display().to_string(),
            name: earlier.name.clone(),
            stored: earlier.stored.counterpart.clone(),
        };
        self.moves.gone.iter().filter(is_deleted).map(undeclared).collect()
    }
}

fn earlier(path: &Path, declared: Declared, setting: &Setting) -> Result<EarlierResource, Failure> {
    let mut stored = StoredResource::read(&declared.resource)?;
    stored.counterpart.context = declared.context_with(&setting.checkers);
    stored.declared = Some(Value::clone(&stored.counterpart.value));
    let Declared { files, resource, identity, is_anonymous, .. } = declared;
    if let Some(forget_drift) = files.forget_drift {
        forget_drift(Rc::make_mut(&mut stored.counterpart.value));
    }
    Ok(EarlierResource { path: path.to_owned(), name: resource.claim.name, identity, is_anonymous, files, stored })
}
