//! The Terraform root modules of the base revision.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use indexmap::IndexSet;

use super::Undeclared;
use super::moves::likeness;
use super::revision::BaseRevision;
use crate::message::{message, quoted};
use crate::repository::BaseAssumption;
use crate::repository::config::{Environment, PathOptions};
use crate::repository::discover::{ScanPath, roots_among};
use crate::repository::failure::Failure;
use crate::repository::reader::TreeReader;
use crate::repository::system::folder_of;
use crate::repository::unverified::Unverified;
use crate::terraform::{
    CHECK_A_PLAN, Configuration, Pairing, Sources, evaluate_before, is_configuration, is_variables,
};

/// A folder that cannot be listed may have one, and reading it then says why it cannot.
pub(super) fn may_have_configuration(tree: &TreeReader, folder: &Path) -> bool {
    !tree.configuration_files(folder).is_ok_and(|files| files.is_empty())
}

/// The name that an environment has in other options: its own, or that of one that is defined the same.
fn namesake<'a>(name: &str, own: &Environment, options: &'a PathOptions) -> Option<&'a str> {
    let is_alike = |other: &Environment| (&own.var_files, &own.workspace) == (&other.var_files, &other.workspace);
    let same_name = options.each_environment().find(|(other, _)| *other == name);
    same_name.or_else(|| options.each_environment().find(|(_, other)| is_alike(other))).map(|(name, _)| name.as_str())
}

impl BaseRevision {
    pub(super) fn follow_roots(&mut self) {
        let (system, revision) = (self.system.clone(), self.revision.clone());
        let folders_of = |paths: &mut dyn Iterator<Item = &PathBuf>| -> IndexSet<_> {
            paths.filter(|path| is_configuration(path)).map(|path| system.relative(&folder_of(path))).collect()
        };
        let mut folders = folders_of(&mut revision.paths());
        folders.retain(|folder| self.then.modules.may_hold_ours(folder));
        let roots = roots_among(&folders, &HashSet::new(), &self.then.modules);
        (self.kept_roots, self.gone_roots) =
            roots.iter().map(|root| system.absolute(root)).partition(|root| may_have_configuration(&self.now, root));
        let left_out = folders_of(&mut revision.changed.iter().filter(|path| revision.is_left_out_of_checkout(path)));
        self.gone_roots.retain(|root| !left_out.contains(&system.relative(root)));
        let is_run = |root: &PathBuf| self.terragrunt()[0].modules.contains(root);
        let is_library = |root: &PathBuf| self.then.modules.is_library(&system.relative(root)) && !is_run(root);
        let (libraries, gone): (Vec<_>, Vec<_>) = self.gone_roots.iter().cloned().partition(is_library);
        self.gone_roots = gone;
        self.ledger.get_mut().folders.extend(libraries);
        if self.gone_roots.is_empty() {
            return;
        }
        let mut arrived = folders_of(&mut revision.changed.iter());
        arrived
            .retain(|folder| !may_have_configuration(&self.then, folder) && may_have_configuration(&self.now, folder));
        for folder in roots_among(&arrived, &HashSet::new(), &self.now.modules) {
            if let Some(old) = self.origin_of(&folder).map(|index| self.gone_roots.remove(index)) {
                self.moved_roots.insert(system.real(&folder), old.clone());
                self.assumptions.push(BaseAssumption::MovedRoot { from: system.relative(&old), to: folder });
            }
        }
    }

    /// Which of the vanished root modules a new one is: it has the same state, and the most of its resources.
    /// One that cannot be read on either side is no match, and is reported where it is read again.
    fn origin_of(&self, folder: &Path) -> Option<usize> {
        let options = self.now.options_of_root(folder).ok()?;
        let environment = self.now.environments(&options).swap_remove(0);
        let configuration =
            self.now.read_root(folder, &self.now.setting(options.in_environment(environment.as_deref())).ok()?).ok()?;
        let fit = |(index, old): (usize, &PathBuf)| {
            let earlier = self.evaluate_then(old, folder, environment.as_deref(), &configuration).ok()?;
            let wrappers = earlier.wrappers.iter().filter(|it| !it.is_covered).count()
                - configuration.changed_wrappers(&earlier.wrappers).len();
            let kept = earlier.instances.len() - configuration.pair(&earlier.instances).gone.len() + wrappers;
            (kept > 0 && earlier.state == configuration.state)
                .then(|| (kept, likeness(old, &self.system.real(folder)), index))
        };
        self.gone_roots.iter().enumerate().filter_map(fit).max().map(|(.., index)| index)
    }

    /// `present` is the folder that stands for it today.
    fn options_of_root_then(&self, folder: &Path, present: &Path) -> Result<PathOptions, Failure> {
        Ok(self
            .options_then(self.then.options_of_root(&self.system.relative(folder))?, self.now.options_of_root(present)))
    }

    /// `environment` has today's name, and `successor` is what it is today. It is empty if it is new.
    fn evaluate_then(
        &self,
        folder: &Path,
        present: &Path,
        environment: Option<&str>,
        successor: &Configuration,
    ) -> Result<Configuration, Failure> {
        let shown = self.system.relative(folder);
        if !may_have_configuration(&self.then, &shown) {
            return Ok(Configuration::default());
        }
        let (then, now) =
            (self.options_of_root_then(folder, present)?, self.now.options_of_root(present).unwrap_or_default());
        let today = now.each_environment().find(|(name, _)| Some(name.as_str()) == environment);
        let earlier_name = match today.map(|(name, own)| namesake(name, own, &then)) {
            Some(None) => return Ok(Configuration::default()),
            Some(name) => name.map(String::from),
            None => environment.map(String::from),
        };
        let setting = self.setting_then(then.in_environment(earlier_name.as_deref()))?;
        let mut configuration = evaluate_before(&self.then.modules, &shown, &setting.inputs, successor)?;
        configuration.instances.retain(|instance| instance.is_ours());
        Ok(configuration)
    }

    fn earlier_folder(&self, folder: &Path) -> PathBuf {
        let whole = self.system.real(folder);
        self.moved_roots.get(&whole).cloned().unwrap_or(whole)
    }

    pub(super) fn pair(
        &self,
        at: &ScanPath,
        configuration: &Configuration,
    ) -> Result<(Pairing, Vec<Unverified>), Failure> {
        let folder = self.earlier_folder(&at.path);
        let earlier = self.evaluate_then(&folder, &at.path, at.environment.as_deref(), configuration)?;
        let form_of =
            |tree: &TreeReader, folder: &Path| tree.options_of_root(folder).ok().and_then(|options| options.form);
        // A new `form` hides the other forms' resources, as a new `skip` would.
        let form = form_of(&self.now, &at.path);
        let hides_nothing =
            earlier.instances.iter().all(|it| form.as_ref().is_none_or(|form| form == it.kind.files.form.name));
        if hides_nothing || form == form_of(&self.then, &self.system.relative(&folder)) {
            self.note_sources(&at.path, &self.now, &configuration.sources);
            self.note_sources(&folder, &self.then, &earlier.sources);
        }
        if earlier.holds_ours() {
            self.ledger.borrow_mut().holding_roots.extend([self.system.real(&at.path), folder.clone()]);
        }
        let wrappers = configuration.changed_wrappers(&earlier.wrappers).into_iter();
        let mut unverified: Vec<_> = wrappers.map(|wrapper| Unverified::of_wrapper(wrapper, None)).collect();
        if !earlier.state.is_empty() && earlier.state != configuration.state && !earlier.instances.is_empty() {
            let problem = message!("Its backend or workspace now names another state, whose resources are not known.");
            unverified.push(Unverified::of_path(&at.path, problem.then(CHECK_A_PLAN)));
        }
        if at.environment.is_none() && [&earlier, configuration].iter().any(|it| self.has_changed(&it.sources)) {
            let (then, now) = (
                self.setting_then(self.options_of_root_then(&folder, &at.path)?)?,
                self.now.setting(self.now.options_of_root(&at.path)?)?,
            );
            unverified.extend(self.unlisted_losses((&folder, &then, &earlier), Some((&at.path, &now)), configuration));
        }
        Ok((configuration.pair(&earlier.instances), unverified))
    }

    fn note_sources(&self, root: &Path, tree: &TreeReader, sources: &Sources) {
        let both = |path: &PathBuf| [self.system.absolute(path), tree.tree.real(path)];
        let mut ledger = self.ledger.borrow_mut();
        ledger.files.extend(sources.files.iter().flat_map(both));
        ledger.modules.extend(sources.modules.iter().flat_map(both));
        ledger.roots.insert(self.system.real(root));
    }

    /// The root modules to read even if they no longer hold anything of ours.
    pub fn kept_roots(&self) -> impl Iterator<Item = PathBuf> {
        self.kept_roots.iter().filter(|folder| self.is_in_scope(folder)).map(|folder| self.system.relative(folder))
    }

    fn was_checked(&self, folder: &Path) -> bool {
        self.is_in_scope(folder)
            && !self.then.options_of_root(&self.system.relative(folder)).is_ok_and(|it| it.is_skipped())
    }

    /// Each environment of a root module as the revision has it, with nothing after it.
    fn evaluate_alone(&self, folder: &Path) -> Result<Vec<(Option<String>, Configuration)>, Failure> {
        let (options, shown) = (self.options_of_root_then(folder, folder)?, self.system.relative(folder));
        let evaluate = |environment: Option<String>| {
            let setting = self.setting_then(options.clone().in_environment(environment.as_deref()))?;
            Ok((environment, self.then.read_root(&shown, &setting)?))
        };
        self.then.environments(&options).into_iter().map(evaluate).collect()
    }

    pub(super) fn gone_instances(&self) -> Vec<Undeclared> {
        let mut all = Vec::new();
        for folder in self.gone_roots.iter().filter(|folder| self.was_checked(folder)) {
            self.mark_reported(folder, true);
            match self.evaluate_alone(folder) {
                Ok(runs) => {
                    if let ([(None, earlier)], Ok(then)) =
                        (&runs[..], self.options_of_root_then(folder, folder).and_then(|it| self.setting_then(it)))
                    {
                        let losses = self.unlisted_losses((folder, &then, earlier), None, &Configuration::default());
                        all.extend(losses.into_iter().map(Undeclared::Unverified));
                    }
                    for (environment, Configuration { instances, wrappers, sources, .. }) in runs {
                        self.note_sources(folder, &self.then, &sources);
                        let ours = instances.into_iter().filter(|instance| instance.is_ours());
                        all.extend(
                            ours.map(|it| Undeclared::Instance(Box::new(it.unprotected()), environment.clone())),
                        );
                        all.extend(
                            wrappers
                                .into_iter()
                                .filter(|it| !it.is_covered)
                                .map(|it| Undeclared::Unverified(Unverified::of_wrapper(it, None))),
                        );
                    }
                }
                Err(cause) => all.push(Undeclared::Unverified(Unverified::of_unreadable_base(
                    &self.system.relative(folder),
                    &cause,
                ))),
            }
        }
        all
    }

    /// What the revision's options had checked, and today's leave out although it has changed.
    pub(super) fn dropped_runs(&self) -> Vec<Unverified> {
        let moved = self.moved_roots.iter().map(|(new, old)| (old, new));
        let mut dropped = Vec::new();
        for (folder, present) in
            self.kept_roots.iter().map(|it| (it, it)).chain(moved).filter(|(_, it)| self.was_checked(it))
        {
            let shown = self.system.relative(present);
            let (Ok(then), Ok(now)) = (self.options_of_root_then(folder, present), self.now.options_of_root(present))
            else {
                continue;
            };
            if !self.ledger.borrow().roots.contains(present) {
                if self.has_changed_sources(folder) {
                    let problem = message!("It changes, and this change also leaves it out in .cluster-forms.yaml.");
                    dropped.push(Unverified::of_path(&shown, problem.then(message!("Make that a change of its own."))));
                    self.mark_reported(present, true);
                }
                continue;
            }
            for (name, _) in then.each_environment().filter(|(name, own)| namesake(name, own, &now).is_none()) {
                let problem = message!(
                    "Its environment {name} is no longer listed, so it was not compared.",
                    name = quoted(name)
                );
                dropped.push(Unverified::of_path(
                    &shown,
                    problem.then(message!("List it again, or accept that it goes.")),
                ));
            }
        }
        dropped
    }

    fn has_changed(&self, sources: &Sources) -> bool {
        let changed = &self.revision.changed;
        let folders: HashSet<_> = sources.modules.iter().map(|module| self.then.tree.real(module)).collect();
        let is_in_module =
            |path: &PathBuf| (is_configuration(path) || is_variables(path)) && folders.contains(&folder_of(path));
        sources.files.union(&sources.possible_files).any(|file| changed.contains(&self.then.tree.real(file)))
            || changed.iter().any(is_in_module)
    }

    fn has_changed_sources(&self, folder: &Path) -> bool {
        match self.evaluate_alone(folder) {
            Ok(runs) => runs.iter().any(|(_, configuration)| self.has_changed(&configuration.sources)),
            Err(_) => self.revision.changed.iter().any(|path| folder_of(path) == folder),
        }
    }
}
