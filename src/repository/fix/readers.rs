//! Every way in which Terraform may be run in the repository, to tell who else reads a file that `fix` would edit.

use std::collections::{BTreeSet, HashSet};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use indexmap::IndexSet;

use crate::repository::Repository;
use crate::repository::discover::roots_among;
use crate::repository::system::folder_of;
use crate::repository::terragrunt::Terragrunt;
use crate::repository::walk::walk;
use crate::terraform::{RootInputs, RootRun, Variable, is_configuration, is_variables};

/// All its paths are real.
#[derive(Default)]
pub struct Readers {
    runs: Vec<(Rc<RootRun>, HashSet<PathBuf>)>,
    /// The files that are read with values that are not known.
    unknown: HashSet<PathBuf>,
}

impl Readers {
    /// Looks through the whole repository, or without one through the working folder and the given ones.
    pub fn find(repository: &Repository) -> Readers {
        let (system, tree) = (repository.given.system.as_ref(), &repository.working_tree);
        let tops_of = |path: &PathBuf| {
            let folder = system.real(&if system.is_folder(path) { path.clone() } else { folder_of(path) });
            let working = system.real(Path::new("."));
            system
                .repository_of(&folder)
                .unwrap_or(if folder.starts_with(&working) { &working } else { &folder })
                .to_owned()
        };
        let mut readers = Readers::default();
        for top in repository.given.options.paths.iter().map(tops_of).collect::<BTreeSet<_>>() {
            let paths: Vec<_> = walk(system, &system.relative(&top)).files.into_iter().map(|(path, _)| path).collect();
            let absolute: Vec<_> = paths.iter().map(|path| system.absolute(path)).collect();
            Terragrunt::among(tree, &top, absolute.iter())
                .modules
                .iter()
                .for_each(|it| readers.add_unknown(repository, it));

            let folders: IndexSet<_> =
                paths.iter().filter(|path| is_configuration(path)).map(|path| folder_of(path)).collect();
            let owner = |file: &PathBuf| {
                system.absolute(file).ancestors().map(|it| system.relative(it)).find(|it| folders.contains(it))
            };
            let variables: Vec<_> =
                paths.iter().filter(|path| is_variables(path)).map(|path| (path, owner(path))).collect();
            for root in roots_among(&folders, &HashSet::new(), &tree.modules) {
                let own = variables.iter().filter(|(_, owner)| owner.as_ref().is_none_or(|owner| *owner == root));
                if readers.add_root(repository, &root, own.map(|(path, _)| *path)).is_none() {
                    readers.add_unknown(repository, &root);
                }
            }
        }
        readers
    }

    /// A file of variables that no environment names is taken for one more environment.
    fn add_root<'a>(
        &mut self,
        repository: &Repository,
        root: &Path,
        variables: impl Iterator<Item = &'a PathBuf>,
    ) -> Option<()> {
        let tree = &repository.working_tree;
        let (options, first) = (tree.options_of_root(root).ok()?, self.runs.len());
        let names: Vec<_> = options.each_environment().map(|(name, _)| Some(name.as_str())).collect();
        for name in if names.is_empty() { vec![None] } else { names } {
            let setting = tree.setting(options.clone().in_environment(name)).ok()?;
            self.add_run(
                repository,
                RootRun { root: root.to_owned(), inputs: setting.inputs, checkers: setting.checkers },
            )?;
        }
        let plain = tree.setting(options).ok()?;
        for file in variables {
            if !self.runs[first..].iter().any(|(_, files)| files.contains(&tree.tree.real(file))) {
                let variables = plain.inputs.variables.iter().cloned().chain([Variable::File(file.clone())]).collect();
                let inputs = RootInputs { variables, ..plain.inputs.clone() };
                self.add_run(repository, RootRun { root: root.to_owned(), inputs, checkers: plain.checkers.clone() })?;
            }
        }
        Some(())
    }

    fn add_run(&mut self, repository: &Repository, run: RootRun) -> Option<()> {
        let files = run.files(&repository.working_tree.modules)?;
        self.runs.push((Rc::new(run), files.iter().map(|file| repository.given.system.real(file)).collect()));
        Some(())
    }

    fn add_unknown(&mut self, repository: &Repository, root: &Path) {
        let (system, tree) = (repository.given.system.as_ref(), &repository.working_tree);
        let options = tree.options_of_root(root).unwrap_or_default();
        let listed =
            options.var_files.iter().flatten().chain(options.each_environment().flat_map(|(_, it)| &it.var_files));
        let own =
            tree.modules.reached_from(root).into_iter().flat_map(|folder| tree.tree.list(&folder).unwrap_or_default());
        self.unknown.extend(own.chain(listed.cloned()).map(|path| system.real(&path)));
    }

    /// Nothing where one of them cannot be evaluated.
    pub fn of(&self, file: &Path) -> Option<Vec<Rc<RootRun>>> {
        let runs = self.runs.iter().filter(|(_, files)| files.contains(file));
        (!self.unknown.contains(file)).then(|| runs.map(|(run, _)| run.clone()).collect())
    }
}
