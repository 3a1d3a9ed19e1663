//! The ways to run a root module that no option lists: with a file of variables beside it, or through Terragrunt.
//!
//! Nobody has said that those are in use, so their errors are not reported, and what they would destroy is unverified.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::revision::BaseRevision;
use super::roots::may_have_configuration;
use crate::check::FileCheckers;
use crate::message::{Message, message};
use crate::repository::failure::Failure;
use crate::repository::reader::Setting;
use crate::repository::unverified::Unverified;
use crate::terraform::{
    self, CHECK_A_PLAN, Configuration, PlanAction, RootInputs, Variable, is_variables, read_assignments, read_roughly,
};

enum UnlistedRun {
    Variables(PathBuf),
    /// With the variables that it may set.
    Terragrunt(Vec<String>),
}

impl UnlistedRun {
    fn inputs(&self, listed: &RootInputs) -> RootInputs {
        let mut inputs = listed.clone();
        match self {
            UnlistedRun::Variables(file) => inputs.variables.push(Variable::File(file.clone())),
            UnlistedRun::Terragrunt(names) => inputs.set_elsewhere.clone_from(names),
        }
        inputs
    }

    fn explain(&self, effect: &Message) -> Message {
        match self {
            UnlistedRun::Variables(file) => {
                message!("With the values of {file}: {effect}", file = file.display().to_string(), effect)
                    .then(message!("If that file is in use, list it under environments in .cluster-forms.yaml."))
            }
            UnlistedRun::Terragrunt(_) => message!("Where Terragrunt sets its variables: {effect}", effect),
        }
    }
}

/// Each instance that the later configuration may harm, with the first such effect.
fn losses(earlier: &Configuration, later: &Configuration, checkers: &FileCheckers) -> Vec<Unverified> {
    let stored: Vec<_> = earlier.instances.iter().filter(|instance| instance.is_ours()).cloned().collect();
    let pairing = later.pair(&stored);
    let updates =
        later.instances.iter().cloned().zip(pairing.steps).filter(|(_, step)| matches!(step, PlanAction::Update(_)));
    let steps = updates.chain(pairing.undeclared).chain(pairing.gone.into_iter().map(|it| (it, PlanAction::Delete)));
    let loss = |(instance, step)| {
        let judgement = terraform::judge(&instance, &step, checkers).ok()?;
        let message = judgement.verdict.destructive_effects().next()?.message.clone();
        Some(Unverified { file: judgement.file, name: instance.address, range: judgement.range, message })
    };
    let wrappers =
        later.changed_wrappers(&earlier.wrappers).into_iter().map(|it| Unverified::of_wrapper(it, Some(CHECK_A_PLAN)));
    steps.filter_map(loss).chain(wrappers).collect()
}

impl BaseRevision {
    /// The folder that a file of variables is for: the nearest one at or above it that has a configuration.
    pub(super) fn owner_of_variables<'a>(&self, file: &'a Path) -> Option<&'a Path> {
        let mut above = file.ancestors().skip(1).take_while(|folder| folder.starts_with(self.revision.top()));
        above.find(|folder| may_have_configuration(&self.then, folder) || may_have_configuration(&self.now, folder))
    }

    fn changes_a_variable_of(&self, folder: &Path, file: &Path) -> bool {
        if !self.revision.changed.contains(file) {
            return false;
        }
        let [before, after] = [&self.then, &self.now].map(|tree| {
            let text = read_roughly(tree.tree.as_ref(), file).unwrap_or_default();
            read_assignments(file, &text).unwrap_or_default()
        });
        self.then.modules.variables_of(folder).iter().any(|name| before.get(name) != after.get(name))
    }

    /// A file that gives one of the variables another value is accounted for by itself.
    fn unlisted_runs(&self, folder: &Path, earlier: &Configuration) -> Vec<UnlistedRun> {
        let used: HashSet<_> = earlier.sources.files.iter().map(|file| self.system.absolute(file)).collect();
        let files = self.revision.paths().filter(|path| is_variables(path) && !used.contains(*path));
        let own = files.filter(|path| self.owner_of_variables(path).is_none_or(|owner| owner == folder));
        let own = own.filter(|path| !self.changes_a_variable_of(folder, path));
        let mut runs: Vec<_> = own.map(|path| UnlistedRun::Variables(self.system.relative(path))).collect();
        let [terragrunt, _] = self.terragrunt();
        if terragrunt.modules.iter().any(|module| module == folder) {
            let mut names = self.then.modules.variables_of(&self.system.relative(folder));
            names.retain(|name| terragrunt.mentions(name));
            runs.push(UnlistedRun::Terragrunt(names));
        }
        runs
    }

    /// What they lose beyond the listed run, which goes from `earlier` to `later`. `now` is nothing if the folder is gone.
    pub(super) fn unlisted_losses(
        &self,
        (folder, then, earlier): (&Path, &Setting, &Configuration),
        now: Option<(&Path, &Setting)>,
        later: &Configuration,
    ) -> Vec<Unverified> {
        let runs = self.unlisted_runs(folder, earlier);
        if runs.is_empty() {
            return Vec::new();
        }
        let checkers = now.map_or(&then.checkers, |(_, setting)| &setting.checkers);
        let compare = |run: &UnlistedRun| -> Result<_, Failure> {
            let evaluate_now = |(present, setting): (_, &Setting)| {
                terraform::evaluate(&self.now.modules, present, &run.inputs(&setting.inputs))
            };
            let later = now.map(evaluate_now).transpose()?.unwrap_or_default();
            let earlier = terraform::evaluate_before(
                &self.then.modules,
                &self.system.relative(folder),
                &run.inputs(&then.inputs),
                &later,
            )?;
            Ok(losses(&earlier, &later, checkers))
        };
        let mut told: HashSet<_> = losses(earlier, later, checkers).into_iter().map(|loss| loss.name).collect();
        let mut all = Vec::new();
        // A run that cannot be evaluated is not in use.
        for (run, losses) in runs.iter().filter_map(|run| Some((run, compare(run).ok()?))) {
            let new = losses.into_iter().filter(|loss| told.insert(loss.name.clone()));
            all.extend(new.map(|loss| Unverified { message: run.explain(&loss.message), ..loss }));
        }
        all
    }
}
