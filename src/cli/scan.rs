//! What `check`, `fix` and `show` share: going through all that the paths hold, and telling of what was passed over.

use std::collections::{BTreeMap, HashSet};
use std::io;
use std::rc::Rc;

use super::console::{Console, ExitStatus};
use crate::message::{Message, plural, series};
use crate::repository::{
    BaseAssumption, Failure, FileResources, OtherKinds, Repository, ScanOptions, Scanned, ScannedContent, SkipReason,
    System,
};

/// Says how many of something there are.
type Counting = fn(usize) -> Message;

/// One run over a repository.
pub struct Scan {
    pub repository: Repository,
    /// The worst status that anything in this run has earned so far.
    pub status: ExitStatus,
    /// How many resources, and texts that do not parse, there were to check.
    pub handled: usize,
    /// Something could not be read in the base revision.
    pub has_unread_base: bool,
    has_folder: bool,
    skipped_files: BTreeMap<SkipReason, usize>,
    /// Documents and Terraform resources of other kinds, in files that were only come across.
    other_resources: usize,
    unread_modules: usize,
    /// One broken `.cluster-forms.yaml` fails every file below it, and is told of once.
    told: HashSet<String>,
}

impl Scan {
    /// Nothing where the options cannot be used, which it says.
    pub fn open(console: &mut Console, system: Rc<dyn System>, options: ScanOptions) -> Option<Scan> {
        let repository = Repository::open(system, options).map_err(|failure| console.complain(failure)).ok()?;
        for assumption in repository.base_assumptions() {
            console.aside(match assumption {
                BaseAssumption::SameVariables(file) => format!(
                    "{} is not in --base, so its values count for both sides, and no change in it is seen",
                    file.display()
                ),
                BaseAssumption::MovedRoot { from, to } => {
                    format!("{} is taken as {} under a new name, with the same state", to.display(), from.display())
                }
            });
        }
        Some(Scan {
            repository,
            status: ExitStatus::Clean,
            handled: 0,
            has_unread_base: false,
            has_folder: false,
            skipped_files: BTreeMap::new(),
            other_resources: 0,
            unread_modules: 0,
            told: HashSet::new(),
        })
    }

    /// Hands over each file and root module. One that cannot be read does not stop the others.
    pub fn each(
        &mut self,
        console: &mut Console,
        mut handle: impl FnMut(&mut Console, &Repository, Scanned) -> io::Result<ExitStatus>,
    ) -> io::Result<()> {
        let discovery = self.repository.discover();
        discovery.failures.iter().for_each(|failure| self.fail(console, failure));
        self.skipped_files.insert(SkipReason::NotOurs, discovery.other_files);
        self.has_folder = discovery.has_folder;
        for path in &discovery.paths {
            match self.repository.scan(path) {
                Ok(scanned) => {
                    let status = self.account_for(console, &scanned);
                    self.status = self.status.max(status).max(handle(console, &self.repository, scanned)?);
                }
                Err(failure) => self.fail(console, &failure),
            }
        }
        Ok(())
    }

    /// Where only the base cannot be read, the files as they are now have still been checked.
    pub fn fail(&mut self, console: &mut Console, failure: &Failure) {
        let is_in_base = matches!(failure, Failure::InBase { .. });
        if self.told.insert(failure.to_string()) {
            console.aside(format_args!("{}: {failure}", if is_in_base { "warning" } else { "error" }));
        }
        if is_in_base {
            self.has_unread_base = true;
        } else {
            self.status = ExitStatus::CouldNotRun;
        }
    }

    fn account_for(&mut self, console: &mut Console, scanned: &Scanned) -> ExitStatus {
        scanned.base_failure.iter().for_each(|failure| self.fail(console, failure));
        match &scanned.found {
            ScannedContent::Skipped(reason) => *self.skipped_files.entry(*reason).or_default() += 1,
            ScannedContent::Broken(..) | ScannedContent::Faulty(_) => self.handled += 1,
            ScannedContent::Resources(resources) => {
                return self.account_for_resources(console, resources, scanned.at.is_named);
            }
            ScannedContent::Instances(instances) => {
                self.handled += instances.steps.len();
                self.other_resources += instances.others;
                self.unread_modules += instances.unread_modules;
                if scanned.at.is_named && instances.steps.is_empty() {
                    let path = scanned.at.path.display();
                    return console.complain(format!(
                        "{path}: nothing was checked: it has no Kyma, Rancher or OVHcloud resource"
                    ));
                }
            }
        }
        ExitStatus::Clean
    }

    fn account_for_resources(
        &mut self,
        console: &mut Console,
        resources: &FileResources,
        is_named: bool,
    ) -> ExitStatus {
        let (FileResources { paired, unchecked, other_kinds, .. }, file) = (resources, &resources.file.name);
        let mut status = ExitStatus::Clean;
        self.handled += paired.len();
        if resources.is_surely_ours {
            for (reason, names) in unchecked {
                let first = names.first().filter(|name| !name.is_empty()).map_or("the value", String::as_str);
                let others = if names.len() > 1 { format!(" and {} more", names.len() - 1) } else { String::new() };
                status = console.complain(format!("{file}: cannot check {first}{others}: {reason}"));
            }
        }
        if is_named {
            return status.max(tell_of_other_kinds(
                console,
                other_kinds,
                paired.is_empty() && unchecked.is_empty(),
                file,
            ));
        }
        if paired.is_empty() && status == ExitStatus::Clean {
            *self.skipped_files.entry(SkipReason::NotOurs).or_default() += 1;
        } else {
            self.other_resources += other_kinds.values().sum::<usize>();
        }
        status
    }

    /// Tells what was passed over, and gives the status of the whole run.
    pub fn finish(self, console: &mut Console) -> ExitStatus {
        let files = |reason| self.skipped_files.get(&reason).copied().unwrap_or_default();
        let amounts: [(usize, Counting); 5] = [
            (files(SkipReason::NotOurs), |n| plural!(n, "{n} other file", "{n} other files", n)),
            (files(SkipReason::Template), |n| plural!(n, "{n} template", "{n} templates", n)),
            (files(SkipReason::Configured), |n| {
                plural!(n, "{n} path by .cluster-forms.yaml", "{n} paths by .cluster-forms.yaml", n)
            }),
            (self.other_resources, |n| plural!(n, "{n} other resource", "{n} other resources", n)),
            (self.unread_modules, |n| plural!(n, "{n} remote or missing module", "{n} remote or missing modules", n)),
        ];
        let skipped: Vec<_> =
            amounts.into_iter().filter(|(amount, _)| *amount > 0).map(|(amount, name)| name(amount)).collect();
        if !skipped.is_empty() {
            console.aside(format_args!("skipped {}", series(skipped)));
        }
        // A named file that holds nothing has been told of already.
        if self.handled == 0 && self.has_folder && self.status != ExitStatus::CouldNotRun {
            return console.complain(
                "nothing was checked: there is no Kyma, Rancher or OVHcloud resource here. Bare parameters need --plan.",
            );
        }
        self.status
    }
}

/// Tells of the documents in a named file that were passed over.
fn tell_of_other_kinds(console: &mut Console, other_kinds: &OtherKinds, has_nothing: bool, file: &str) -> ExitStatus {
    let kinds = series(other_kinds.iter().map(|(kind, amount)| format!("{amount} {kind}")));
    let n: usize = other_kinds.values().sum();
    let skipped = plural!(n, "skipped {n} document ({kinds})", "skipped {n} documents ({kinds})", n, kinds);
    match (has_nothing, other_kinds.is_empty()) {
        (true, true) => return console.complain(format!("{file}: nothing was checked: it is empty")),
        (true, false) => {
            return console
                .complain(format!("{file}: nothing was checked: {skipped}. A bare value needs --plan or --form."));
        }
        (false, false) => console.aside(format_args!("{file}: {skipped}")),
        (false, true) => {}
    }
    ExitStatus::Clean
}
