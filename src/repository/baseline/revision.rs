//! What `--base` declares. A resource is looked for at its own path first, and then wherever it may have moved from.
//!
//! The paths that are kept here are absolute.

use std::cell::{OnceCell, RefCell};
use std::collections::{BTreeSet, HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::moves::Moves;
use crate::repository::BaseAssumption;
use crate::repository::config::PathOptions;
use crate::repository::failure::Failure;
use crate::repository::reader::{LoadedOptions, Setting, TreeReader};
use crate::repository::system::{System, folder_of};
use crate::repository::terragrunt::Terragrunt;
use crate::repository::tree::Revision;
use crate::terraform::{Files, is_configuration, is_variables};

pub struct BaseRevision {
    pub(super) system: Rc<dyn System>,
    pub revision: Rc<Revision>,
    pub(super) then: TreeReader,
    pub(super) now: Rc<TreeReader>,
    /// The paths that the user gave.
    scope: Vec<PathBuf>,
    pub(super) moves: Moves,
    /// The changed documents that hold nothing of ours that was not read, each with whether it declares a resource now.
    pub(super) read_documents: HashMap<PathBuf, bool>,
    /// The earlier folder of each root module that has moved.
    pub(super) moved_roots: HashMap<PathBuf, PathBuf>,
    pub(super) gone_roots: Vec<PathBuf>,
    /// Those that held our resources and still exist, whatever they hold now.
    pub(super) kept_roots: Vec<PathBuf>,
    pub(super) ledger: RefCell<Ledger>,
    terragrunt: OnceCell<[Terragrunt; 2]>,
    pub assumptions: Vec<BaseAssumption>,
}

/// What the run has compared so far, or has reported in some other way.
#[derive(Default)]
pub(super) struct Ledger {
    pub files: HashSet<PathBuf>,
    /// The folders of which that holds for every Terraform file.
    pub folders: HashSet<PathBuf>,
    pub roots: HashSet<PathBuf>,
    /// Those that held something of ours in the base, under their names of then and of today.
    pub holding_roots: HashSet<PathBuf>,
    /// The folders of all the modules that the roots call.
    pub modules: HashSet<PathBuf>,
}

impl BaseRevision {
    pub fn new(revision: Rc<Revision>, now: Rc<TreeReader>, given: Rc<LoadedOptions>) -> BaseRevision {
        let system = given.system.clone();
        let in_scope = |path: &PathBuf| {
            system.real(&if is_configuration(path) || is_variables(path) { folder_of(path) } else { path.clone() })
        };
        let borrowed = given.options.var_files().filter(|path| revision.borrows(path));
        let mut base = BaseRevision {
            scope: given.options.paths.iter().map(in_scope).collect(),
            assumptions: borrowed.cloned().map(BaseAssumption::SameVariables).collect(),
            then: TreeReader::new(revision.clone(), given.clone()),
            revision,
            now,
            system,
            moves: Moves::default(),
            read_documents: HashMap::new(),
            moved_roots: HashMap::new(),
            gone_roots: Vec::new(),
            kept_roots: Vec::new(),
            ledger: RefCell::default(),
            terragrunt: OnceCell::new(),
        };
        if !base.revision.changed.is_empty() {
            base.follow_documents();
            base.follow_roots();
        }
        base
    }

    /// That of the base, and that of today.
    pub(super) fn terragrunt(&self) -> &[Terragrunt; 2] {
        self.terragrunt.get_or_init(|| {
            let paths: BTreeSet<_> = self.revision.paths().chain(&self.revision.changed).collect();
            [&self.then, self.now.as_ref()]
                .map(|tree| Terragrunt::among(tree, self.revision.top(), paths.iter().copied()))
        })
    }

    pub(super) fn is_in_scope(&self, path: &Path) -> bool {
        self.scope.iter().any(|given| path.starts_with(given))
    }

    pub(super) fn is_named(&self, path: &Path) -> bool {
        self.scope.iter().any(|given| given == path)
    }

    /// The revision's own options, over those of today: a first `.cluster-forms.yaml` describes the earlier files too.
    /// Where today's is broken, scanning the working tree says so.
    pub(super) fn options_then(&self, then: PathOptions, now: Result<PathOptions, Failure>) -> PathOptions {
        let mut now = now.unwrap_or_default();
        let was_there = |path: &PathBuf| self.revision.read(path).is_ok();
        now.var_files.iter_mut().for_each(|files| files.retain(was_there));
        now.environments.iter_mut().flatten().for_each(|(_, environment)| environment.var_files.retain(was_there));
        (now.context, now.skip) = (None, None);
        then.over(now)
    }

    /// Only today's side has live objects.
    pub(super) fn setting_then(&self, mut options: PathOptions) -> Result<Setting, Failure> {
        options.cluster = None;
        self.then.setting(options)
    }

    /// Whether a path that does not exist is one that the revision had.
    pub fn had(&self, path: &Path) -> bool {
        self.then.tree.has_file(path) || self.then.tree.list_below(path).is_ok_and(|files| !files.is_empty())
    }

    /// For a file, or a root module, whose own report stands for any change in it.
    pub fn mark_reported(&self, path: &Path, is_root: bool) {
        let mut ledger = self.ledger.borrow_mut();
        if is_root {
            let modules = [&self.then, &self.now].into_iter().flat_map(|tree| tree.modules.reached_from(path));
            ledger.folders.extend(modules.map(|folder| self.system.real(&folder)));
            ledger.roots.insert(self.system.real(path));
        } else {
            ledger.files.insert(self.system.real(path));
        }
    }
}
