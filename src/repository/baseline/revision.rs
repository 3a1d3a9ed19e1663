//! What `--base` declares. A resource is looked for at its own path first, and then wherever it may have moved from.
//!
//! The paths that are kept here are absolute.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use indexmap::IndexSet;
use serde_json::Value;

use super::moves::{ChangedFile, EarlierResource, Moves, likeness};
use super::{StoredResource, Undeclared};
use crate::repository::BaseAssumption;
use crate::repository::discover::{is_document, roots_among};
use crate::repository::documents::Declared;
use crate::repository::failure::Failure;
use crate::repository::reader::{FileContent, LoadedOptions, Setting, SkipReason, TreeReader};
use crate::repository::system::{FileKind, System, folder_of};
use crate::repository::tree::Revision;
use crate::terraform::{Instance, is_configuration};

pub struct BaseRevision {
    system: Rc<dyn System>,
    then: TreeReader,
    now: Rc<TreeReader>,
    /// The paths that the user gave.
    scope: Vec<PathBuf>,
    moves: Moves,
    /// The changed files that cannot be read in the revision.
    unreadable: Vec<PathBuf>,
    /// The earlier folder of each root module that has moved.
    moved_roots: HashMap<PathBuf, PathBuf>,
    gone_roots: Vec<PathBuf>,
    /// Those that held our resources and still exist, whatever they hold now.
    kept_roots: Vec<PathBuf>,
    pub assumptions: Vec<BaseAssumption>,
}

/// A folder that cannot be listed may have one, and reading it then says why it cannot.
fn may_have_configuration(tree: &TreeReader, folder: &Path) -> bool {
    !tree.configuration_files(folder).is_ok_and(|files| files.is_empty())
}

impl BaseRevision {
    pub fn new(revision: Rc<Revision>, now: Rc<TreeReader>, given: Rc<LoadedOptions>) -> Result<BaseRevision, Failure> {
        let system = given.system.clone();
        let in_scope =
            |path: &PathBuf| system.real(&if is_configuration(path) { folder_of(path) } else { path.clone() });
        let borrowed = given.options.var_files().filter(|path| revision.borrows(path));
        let mut base = BaseRevision {
            scope: given.options.paths.iter().map(in_scope).collect(),
            assumptions: borrowed.cloned().map(BaseAssumption::SameVariables).collect(),
            then: TreeReader::new(revision.clone(), given.clone()),
            now,
            system,
            moves: Moves::default(),
            unreadable: Vec::new(),
            moved_roots: HashMap::new(),
            gone_roots: Vec::new(),
            kept_roots: Vec::new(),
        };
        let changed = revision.changed()?;
        base.follow_documents(&changed);
        if changed.iter().any(|path| is_configuration(path)) {
            base.follow_roots(&revision, &changed);
        }
        Ok(base)
    }

    fn is_in_scope(&self, path: &Path) -> bool {
        self.scope.iter().any(|given| path.starts_with(given))
    }

    fn is_named(&self, path: &Path) -> bool {
        self.scope.iter().any(|given| given == path)
    }

    /// The revision's own options, over those of today: a first `.cluster-forms.yaml` describes the earlier files too.
    /// Where today's is broken, scanning the working tree says so.
    fn setting_then(&self, then: Setting, now: Result<Setting, Failure>) -> Result<Setting, Failure> {
        let mut now = now.map(|setting| setting.options).unwrap_or_default();
        now.var_files.iter_mut().for_each(|files| files.retain(|path| self.then.tree.has_file(path)));
        now.context = None;
        let mut setting = self.then.setting(then.options.over(now))?;
        setting.options.skip = None;
        Ok(setting)
    }

    fn read_then(&self, path: &Path) -> Result<Vec<EarlierResource>, Failure> {
        if !self.then.tree.has_file(path) {
            return Ok(Vec::new());
        }
        let shown = self.system.relative(path);
        let read = || {
            let setting = self.setting_then(self.then.setting_of_file(&shown)?, self.now.setting_of_file(&shown))?;
            let declared = match self.then.read_file(&shown, self.is_named(path), &setting)? {
                FileContent::Documents(documents) => documents.declared,
                FileContent::Broken(_, finding) => return Err(finding.into()),
                FileContent::Skipped(_) | FileContent::Listing(_) | FileContent::Configuration(_) => Vec::new(),
            };
            let requests = declared.into_iter().filter(|declared| !declared.resource.claim.is_stored);
            requests.map(|declared| earlier(path, declared, &setting)).collect()
        };
        read().map_err(|cause: Failure| cause.in_base(&shown))
    }

    /// Nothing where there is no telling what the file declares. Scanning it says why.
    fn read_now(&self, path: &Path) -> Option<Vec<Declared>> {
        let shown = self.system.relative(path);
        let setting = self.now.setting_of_file(&shown).ok().filter(|setting| setting.options.skip != Some(true))?;
        if !self.system.exists(path) {
            return Some(Vec::new());
        }
        match self.now.read_file(&shown, self.is_named(path), &setting).ok()? {
            FileContent::Documents(documents) => Some(documents.declared),
            FileContent::Skipped(SkipReason::NotOurs) => Some(Vec::new()),
            _ => None,
        }
    }

    fn follow_documents(&mut self, changed: &BTreeSet<PathBuf>) {
        let is_link = |path: &Path| self.system.metadata(path, false).is_ok_and(|it| it.kind == FileKind::Link);
        let (mut files, mut unreadable) = (Vec::new(), Vec::new());
        for path in changed.iter().filter(|path| is_document(path) && !is_link(path)) {
            let Some(now) = self.read_now(path) else { continue };
            match self.read_then(path) {
                Ok(then) => files.push(ChangedFile { path: path.clone(), then, now }),
                Err(_) => unreadable.push(path.clone()),
            }
        }
        (self.moves, self.unreadable) = (Moves::among(files), unreadable);
    }

    pub(super) fn counterparts(
        &self,
        path: &Path,
        declared: &[Declared],
    ) -> Result<Vec<Option<StoredResource>>, Failure> {
        let path = self.system.real(path);
        let earlier: HashMap<_, _> = self.read_then(&path)?.into_iter().map(|it| (it.identity, it.stored)).collect();
        let counterpart = |Declared { identity, .. }: &Declared| {
            earlier.get(identity).or_else(|| self.moves.moved.get(&(path.clone(), identity.clone()))).cloned()
        };
        Ok(declared.iter().map(counterpart).collect())
    }

    fn follow_roots(&mut self, revision: &Revision, changed: &BTreeSet<PathBuf>) {
        let system = self.system.clone();
        let folders_of = |paths: &mut dyn Iterator<Item = &PathBuf>| -> IndexSet<_> {
            paths.filter(|path| is_configuration(path)).map(|path| system.relative(&folder_of(path))).collect()
        };
        let mut folders = folders_of(&mut revision.paths());
        folders.retain(|folder| self.then.modules.may_hold_ours(folder));
        let roots = roots_among(system.as_ref(), &folders, &HashSet::new(), &self.then.modules);
        (self.kept_roots, self.gone_roots) =
            roots.iter().map(|root| system.real(root)).partition(|root| may_have_configuration(&self.now, root));
        if self.gone_roots.is_empty() {
            return;
        }
        let mut arrived = folders_of(&mut changed.iter());
        arrived
            .retain(|folder| !may_have_configuration(&self.then, folder) && may_have_configuration(&self.now, folder));
        for folder in roots_among(system.as_ref(), &arrived, &HashSet::new(), &self.now.modules) {
            if let Some(old) = self.origin_of(&folder).map(|index| self.gone_roots.remove(index)) {
                self.moved_roots.insert(system.real(&folder), old.clone());
                self.assumptions.push(BaseAssumption::MovedRoot { from: system.relative(&old), to: folder });
            }
        }
    }

    /// Which of the vanished root modules a new one is: it has the same state, and the most of its resources.
    /// One that cannot be read on either side is no match, and is reported where it is read again.
    fn origin_of(&self, folder: &Path) -> Option<usize> {
        let configuration = self.now.read_root(folder, &self.now.setting_of_root(folder).ok()?).ok()?;
        let backend = self.now.modules.backend_of(folder);
        let fit = |(index, old): (usize, &PathBuf)| {
            if self.then.modules.backend_of(&self.system.relative(old)) != backend {
                return None;
            }
            let stored = self.evaluate_then(old, folder).ok()?;
            let kept = stored.len() - configuration.pair(&stored).gone.len();
            (kept > 0).then(|| (kept, likeness(old, &self.system.real(folder)), index))
        };
        self.gone_roots.iter().enumerate().filter_map(fit).max().map(|(.., index)| index)
    }

    /// `present` is the folder that stands for it today.
    fn evaluate_then(&self, folder: &Path, present: &Path) -> Result<Vec<Instance>, Failure> {
        let shown = self.system.relative(folder);
        if !may_have_configuration(&self.then, &shown) {
            return Ok(Vec::new());
        }
        let read = || {
            let setting = self.setting_then(self.then.setting_of_root(&shown)?, self.now.setting_of_root(present))?;
            Ok(self.then.read_root(&shown, &setting)?.instances.into_iter().filter(Instance::is_ours).collect())
        };
        read().map_err(|cause: Failure| cause.in_base(&shown))
    }

    pub(super) fn instances_of(&self, folder: &Path) -> Result<Vec<Instance>, Failure> {
        let whole = self.system.real(folder);
        self.evaluate_then(self.moved_roots.get(&whole).unwrap_or(&whole), folder)
    }

    /// The root modules to read even if they no longer hold anything of ours.
    pub fn kept_roots(&self) -> impl Iterator<Item = PathBuf> {
        self.kept_roots.iter().filter(|folder| self.is_in_scope(folder)).map(|folder| self.system.relative(folder))
    }

    /// Whether a path that does not exist is one that the revision had.
    pub fn had(&self, path: &Path) -> bool {
        self.then.tree.has_file(path) || self.then.tree.list(path).is_ok_and(|files| !files.is_empty())
    }

    pub(super) fn undeclared(&self) -> Vec<Result<Undeclared, Failure>> {
        let unreadable = self.unreadable.iter().filter(|path| self.is_in_scope(path));
        let mut all: Vec<_> = unreadable.filter_map(|path| self.read_then(path).err()).map(Err).collect();
        for earlier in
            self.moves.gone.iter().filter(|earlier| self.is_in_scope(&earlier.path) && !earlier.stored.is_vacant)
        {
            all.push(Ok(Undeclared::Resource {
                files: earlier.files,
                file: self.system.relative(&earlier.path).display().to_string(),
                name: earlier.name.clone(),
                stored: earlier.stored.counterpart.clone(),
            }));
        }
        let is_skipped = |folder: &Path| {
            self.now.setting_of_file(&folder.join("main.tf")).is_ok_and(|it| it.options.skip == Some(true))
        };
        for folder in self.gone_roots.iter().filter(|folder| self.is_in_scope(folder) && !is_skipped(folder)) {
            match self.evaluate_then(folder, folder) {
                Ok(instances) => all.extend(instances.into_iter().map(Undeclared::Instance).map(Ok)),
                Err(failure) => all.push(Err(failure)),
            }
        }
        all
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
