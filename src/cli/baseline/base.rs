//! What `--base` declares. A resource is looked for at its own path first, and then wherever it may have moved from.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use indexmap::IndexSet;
use serde_json::Value;

use super::{Leftover, Stored};
use crate::cli::discover::{Source, is_document, roots_among};
use crate::cli::documents::Found;
use crate::cli::failure::Failure;
use crate::cli::output::terminal::aside;
use crate::cli::survey::{Reading, Reason, Setting, Survey};
use crate::cli::tree::{Revision, folder_of, real, relative};
use crate::document::{Fields, put};
use crate::provider::files::FileType;
use crate::terraform::{Instance, is_configuration};

/// A resource as the revision has it.
struct Earlier {
    path: PathBuf,
    name: String,
    identity: String,
    is_anonymous: bool,
    files: &'static FileType,
    stored: Stored,
}

pub struct Base<'a> {
    then: Survey<'a>,
    now: &'a Survey<'a>,
    /// The paths that the user gave. Here all paths are absolute.
    scope: Vec<PathBuf>,
    /// By the path and the identity that a resource has now.
    moved: HashMap<(PathBuf, String), Stored>,
    gone: Vec<Earlier>,
    /// The earlier folder of each root module that has moved.
    moved_roots: HashMap<PathBuf, PathBuf>,
    gone_roots: Vec<PathBuf>,
    /// Those that held our resources and still exist, whatever they hold now.
    kept_roots: Vec<PathBuf>,
}

/// Of several places that something may have come from, the likeliest has the most steps in common with its new one.
fn likeness(one: &Path, other: &Path) -> usize {
    one.components().filter(|step| other.components().any(|own| own == *step)).count()
}

fn has_configuration(survey: &Survey, folder: &Path) -> bool {
    survey.tree.list(folder).iter().any(|path| is_configuration(path))
}

impl<'a> Base<'a> {
    pub fn new(
        revision: &Revision,
        then: Survey<'a>,
        now: &'a Survey<'a>,
        paths: &[PathBuf],
    ) -> Result<Base<'a>, Failure> {
        let mut base = Base {
            then,
            now,
            scope: paths
                .iter()
                .map(|path| real(&if is_configuration(path) { folder_of(path) } else { path.clone() }))
                .collect(),
            moved: HashMap::new(),
            gone: Vec::new(),
            moved_roots: HashMap::new(),
            gone_roots: Vec::new(),
            kept_roots: Vec::new(),
        };
        let changed = revision.changed()?;
        base.follow_documents(&changed);
        if changed.iter().any(|path| is_configuration(path)) {
            base.follow_roots(revision, &changed);
        }
        Ok(base)
    }

    fn is_in_scope(&self, path: &Path) -> bool {
        self.scope.iter().any(|given| path.starts_with(given))
    }

    /// The revision's own options, over those of today: a first `.cluster-forms.yaml` describes the earlier files too.
    fn setting_then(&self, then: Result<Setting, Failure>, now: Result<Setting, Failure>) -> Option<Setting> {
        let mut now = now.map(|setting| setting.options).unwrap_or_default();
        now.var_files.iter_mut().for_each(|files| files.retain(|path| self.then.tree.has_file(path)));
        now.context = None;
        self.then.setting(then.map(|setting| setting.options).unwrap_or_default().over(now)).ok()
    }

    fn read_then(&self, path: &Path) -> Vec<Earlier> {
        let shown = relative(path);
        let setting = self.setting_then(self.then.setting_of_file(&shown), self.now.setting_of_file(&shown));
        let Some(mut setting) = setting.filter(|_| self.then.tree.has_file(path)) else { return Vec::new() };
        setting.options.skip = None;
        let found = match self.then.read_file(&shown, self.scope.iter().any(|given| given == path), &setting) {
            Ok(Reading::Documents(documents)) => documents.found,
            Ok(Reading::Broken(..)) => {
                aside(&format!("{}: it does not parse in --base, so its resources count as new", shown.display()));
                Vec::new()
            }
            _ => Vec::new(),
        };
        let earlier = |Found { files, resource, identity, is_anonymous, .. }| {
            let mut stored = Stored::read(&resource).ok()?;
            let given = setting.checkers.context();
            if let Some(key) =
                files.claims_bare_values_with.filter(|key| given.has(key) && !resource.claim.context.has(key))
            {
                put(&mut stored.counterpart.context, key, given.field(key).clone());
            }
            stored.declared = Some(Value::clone(&stored.counterpart.value));
            files.forget_drift.inspect(|forget| forget(Rc::make_mut(&mut stored.counterpart.value)));
            Some(Earlier { path: path.to_owned(), name: resource.claim.name, identity, is_anonymous, files, stored })
        };
        found.into_iter().filter(|found| !found.resource.claim.is_stored).filter_map(earlier).collect()
    }

    /// Nothing where there is no telling what the file declares.
    fn read_now(&self, path: &Path) -> Option<Vec<Found>> {
        let shown = relative(path);
        let setting = self.now.setting_of_file(&shown).ok().filter(|setting| setting.options.skip != Some(true))?;
        if !path.exists() {
            return Some(Vec::new());
        }
        match self.now.read_file(&shown, self.scope.iter().any(|given| given == path), &setting).ok()? {
            Reading::Documents(documents) => Some(documents.found),
            Reading::Skipped(Reason::NotOurs) => Some(Vec::new()),
            _ => None,
        }
    }

    fn follow_documents(&mut self, changed: &BTreeSet<PathBuf>) {
        let (mut left, mut arrived) = (HashMap::<String, Vec<Earlier>>::new(), Vec::new());
        for path in changed.iter().filter(|path| is_document(path) && !path.is_symlink()) {
            let (Some(now), then) = (self.read_now(path), self.read_then(path)) else { continue };
            let identities_then: HashSet<_> = then.iter().map(|earlier| earlier.identity.clone()).collect();
            let identities_now: HashSet<_> = now.iter().map(|found| found.identity.clone()).collect();
            arrived.extend(now.into_iter().filter(|it| !identities_then.contains(&it.identity)).map(|it| (path, it)));
            for earlier in then.into_iter().filter(|earlier| !identities_now.contains(&earlier.identity)) {
                left.entry(earlier.identity.clone()).or_default().push(earlier);
            }
        }
        arrived.retain(|(path, found)| {
            let namesakes = left.entry(found.identity.clone()).or_default();
            let likeliest = (0..namesakes.len()).max_by_key(|index| likeness(&namesakes[*index].path, path));
            let stored = likeliest.map(|index| namesakes.swap_remove(index).stored);
            stored.map(|stored| self.moved.insert(((*path).clone(), found.identity.clone()), stored)).is_none()
        });
        self.gone = left.into_values().flatten().collect();
        self.gone.sort_by(|one, other| (&one.path, &one.name).cmp(&(&other.path, &other.name)));
        // A file of bare parameters stands for its cluster, whatever that is called.
        for own in arrived.chunk_by(|one, other| one.0 == other.0) {
            let [(path, found @ Found { is_anonymous: true, .. })] = own else { continue };
            let start = self.gone.partition_point(|earlier| earlier.path < **path);
            let end = self.gone.partition_point(|earlier| earlier.path <= **path);
            if end == start + 1
                && self.gone[start].is_anonymous
                && self.gone[start].files.form.name == found.files.form.name
            {
                self.moved.insert(((*path).clone(), found.identity.clone()), self.gone.remove(start).stored);
            }
        }
    }

    pub(super) fn counterparts(&self, path: &Path, found: &[Found]) -> Vec<Option<Stored>> {
        let path = real(path);
        let earlier: HashMap<_, _> = self.read_then(&path).into_iter().map(|it| (it.identity, it.stored)).collect();
        let counterpart =
            |found: &Found| earlier.get(&found.identity).or(self.moved.get(&(path.clone(), found.identity.clone())));
        found.iter().map(|found| counterpart(found).cloned()).collect()
    }

    fn follow_roots(&mut self, revision: &Revision, changed: &BTreeSet<PathBuf>) {
        let folders_of = |paths: &mut dyn Iterator<Item = &PathBuf>| -> IndexSet<_> {
            paths.filter(|path| is_configuration(path)).map(|path| relative(&folder_of(path))).collect()
        };
        let mut folders = folders_of(&mut revision.paths());
        folders.retain(|folder| self.then.modules.may_hold_ours(folder));
        let roots = roots_among(&folders, &HashSet::new(), &self.then.modules);
        (self.kept_roots, self.gone_roots) =
            roots.iter().map(|it| real(it)).partition(|it| has_configuration(self.now, it));
        let mut arrived = folders_of(&mut changed.iter());
        arrived.retain(|folder| {
            !self.gone_roots.is_empty() && !has_configuration(&self.then, folder) && has_configuration(self.now, folder)
        });
        for folder in roots_among(&arrived, &HashSet::new(), &self.now.modules) {
            let setting = self.now.setting_of_root(&folder).ok();
            let Some(configuration) = setting.and_then(|it| self.now.read_root(&folder, &it).ok()) else { continue };
            let fit = |old: &PathBuf| {
                let has_same_state =
                    self.then.modules.backend_of(&relative(old)) == self.now.modules.backend_of(&folder);
                let stored = if has_same_state { self.evaluate_then(old, &folder) } else { Vec::new() };
                (stored.len() - configuration.pair(&stored).gone.len(), likeness(old, &real(&folder)))
            };
            let best = self.gone_roots.iter().map(fit).zip(0..).filter(|((kept, _), _)| *kept > 0).max();
            if let Some(old) = best.map(|(_, index)| self.gone_roots.remove(index)) {
                aside(&format!(
                    "{} is taken as {} under a new name, with the same state",
                    folder.display(),
                    relative(&old).display()
                ));
                self.moved_roots.insert(real(&folder), old);
            }
        }
    }

    /// `present` is the folder that stands for it today.
    fn evaluate_then(&self, folder: &Path, present: &Path) -> Vec<Instance> {
        let shown = relative(folder);
        let setting = self.setting_then(self.then.setting_of_root(&shown), self.now.setting_of_root(present));
        let read = setting.filter(|_| has_configuration(&self.then, &shown)).map(|it| self.then.read_root(&shown, &it));
        let configuration = read.transpose().unwrap_or_else(|fault| {
            aside(&format!(
                "{}: it cannot be read in --base, so its resources count as new. {}",
                shown.display(),
                fault.message
            ));
            None
        });
        configuration.map(|it| it.instances).unwrap_or_default().into_iter().filter(Instance::is_ours).collect()
    }

    pub(super) fn instances_of(&self, folder: &Path) -> Vec<Instance> {
        let whole = real(folder);
        self.evaluate_then(self.moved_roots.get(&whole).unwrap_or(&whole), folder)
    }

    /// The root modules to read even if they no longer hold anything of ours.
    pub fn kept_roots(&self) -> impl Iterator<Item = Source> {
        let wanted = self.kept_roots.iter().filter(|folder| self.is_in_scope(folder));
        wanted.map(|folder| Source::Root { folder: relative(folder), is_named: false })
    }

    /// Whether a path that does not exist is one that the revision had.
    pub fn had(&self, path: &Path) -> bool {
        self.then.tree.has_file(path) || !self.then.tree.list(path).is_empty()
    }

    pub(super) fn leftovers(&self) -> Vec<Leftover> {
        let resources = self.gone.iter().filter(|earlier| self.is_in_scope(&earlier.path) && !earlier.stored.is_vacant);
        let resources = resources.map(|earlier| Leftover::Resource {
            files: earlier.files,
            file: relative(&earlier.path).display().to_string(),
            name: earlier.name.clone(),
            stored: earlier.stored.counterpart.clone(),
        });
        let is_skipped = |folder: &Path| {
            self.now.setting_of_file(&folder.join("main.tf")).is_ok_and(|it| it.options.skip == Some(true))
        };
        let roots = self.gone_roots.iter().filter(|folder| self.is_in_scope(folder) && !is_skipped(folder));
        resources.chain(roots.flat_map(|folder| self.evaluate_then(folder, folder)).map(Leftover::Instance)).collect()
    }
}
