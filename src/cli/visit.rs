//! What `check`, `fix` and `show` share: going through all that the paths hold, and accounting for the rest.

use std::collections::{BTreeMap, HashSet};
use std::io;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::arguments::Inputs;
use super::baseline::{Base, Baseline, Current, Leftover};
use super::checked::Job;
use super::discover::{Source, discover};
use super::documents::Skipped;
use super::failure::Failure;
use super::file::{File, is_standard_input, read_live};
use super::output::terminal::{aside, count};
use super::survey::{Documents, Flags, Reading, Reason, Setting, Survey, read_context};
use super::tree::{Disk, Revision, real};
use super::{Status, complain};
use crate::report::Finding;
use crate::terraform::{Configuration, Fault, Instance, Step};

/// One source, as far as it could be read.
pub enum Unit {
    Broken(File, Box<Finding>),
    Faulty(Fault),
    Documents(Documents, Vec<Job>),
    /// With whether the steps rest on something stored.
    Instances(Vec<(Instance, Step)>, bool),
}

pub struct Visit<'a> {
    pub survey: &'a Survey<'a>,
    pub baseline: &'a Baseline<'a>,
    /// The file, or the root module's folder.
    pub path: &'a Path,
    pub is_root: bool,
    pub is_named: bool,
    pub setting: &'a Setting,
}

pub trait Visitor {
    fn visit(&mut self, visit: &Visit, unit: Unit) -> io::Result<Status>;

    /// What is stored and no longer declared. Returns how many of them were reported.
    fn leftovers(&mut self, _leftovers: Vec<Leftover>, _setting: &Setting) -> io::Result<usize> {
        Ok(0)
    }
}

#[derive(Default)]
struct Tally {
    handled: usize,
    files: BTreeMap<Reason, usize>,
    /// Documents and Terraform resources of other kinds, in files that were only come across.
    others: usize,
    unread_modules: usize,
}

fn read_option<T>(
    option: &'static str,
    path: Option<&Path>,
    read: fn(&File) -> Result<T, Failure>,
) -> Result<Option<T>, Failure> {
    let Some(file) = path.map(File::read).transpose()? else { return Ok(None) };
    read(&file).map(Some).map_err(|cause| Failure::InOption { option, file: file.name, cause: Box::new(cause) })
}

/// A source that cannot be read does not stop the others.
pub fn all(inputs: &Inputs, visitor: &mut dyn Visitor) -> io::Result<Status> {
    set_up(inputs, visitor).unwrap_or_else(|failure| Ok(complain(failure)))
}

fn set_up(inputs: &Inputs, visitor: &mut dyn Visitor) -> Result<io::Result<Status>, Failure> {
    let paths = inputs.paths.iter().chain(&inputs.context).chain(&inputs.current).chain(&inputs.cluster);
    if paths.filter(|path| is_standard_input(path)).count() > 1 {
        return Err(Failure::StandardInputTwice);
    }
    inputs.var_files.iter().try_for_each(|path| File::read(path).map(drop))?;
    let context = read_option("--context", inputs.context.as_deref(), |file| read_context(&file.text, file.syntax()))?;
    let current = read_option("--current", inputs.current.as_deref(), Current::read)?;
    let live = inputs.cluster.as_deref().map(read_live).transpose()?.map(Rc::new);
    let flags = Flags { inputs, context, live, stored_owner: current.as_ref().and_then(Current::owner_of_bare_values) };
    let disk = Disk::around(&inputs.paths, &inputs.var_files);
    let survey = Survey::new(&disk, &flags);
    let plain = survey.setting(Default::default())?;
    let near = inputs.paths.first().filter(|path| !is_standard_input(path)).map_or(Path::new("."), PathBuf::as_path);
    let revision = inputs.base.as_ref().map(|name| Revision::open(name, near, &disk, &inputs.var_files)).transpose()?;
    let baseline = match (&revision, current) {
        (Some(revision), _) => {
            for path in inputs.var_files.iter().filter(|path| revision.borrows(path)) {
                aside(&format!(
                    "{} is not in --base, so its values count for both sides, and no change in it is seen",
                    path.display()
                ));
            }
            Baseline::Base(Box::new(Base::new(revision, Survey::new(revision, &flags), &survey, &inputs.paths)?))
        }
        (None, current) => current.map_or(Baseline::None, Baseline::Current),
    };
    Ok(Tour { survey: &survey, baseline: &baseline, tally: Tally::default() }.run(inputs, &plain, visitor))
}

struct Tour<'a> {
    survey: &'a Survey<'a>,
    baseline: &'a Baseline<'a>,
    tally: Tally,
}

impl Tour<'_> {
    fn run(mut self, inputs: &Inputs, plain: &Setting, visitor: &mut dyn Visitor) -> io::Result<Status> {
        let mut found = discover(&inputs.paths, &self.survey.modules);
        let mut worst = found.errors.iter().map(complain).max().unwrap_or(Status::Clean);
        // What the flags name is no resource to check, though it may lie in a folder.
        let options: Vec<_> =
            inputs.current.iter().chain(&inputs.context).chain(&inputs.cluster).map(|path| real(path)).collect();
        let is_option = |path: &Path| options.iter().any(|it| it.file_name() == path.file_name() && *it == real(path));
        found.sources.retain(|source| !matches!(source, Source::File { path, is_named: false } if is_option(path)));
        if let Baseline::Base(base) = self.baseline {
            found.sources.retain(
                |source| !matches!(source, Source::File { path, is_named: true } if !path.exists() && base.had(path)),
            );
            let root_of =
                |source: &Source| if let Source::Root { folder, .. } = source { Some(real(folder)) } else { None };
            let roots: HashSet<_> = found.sources.iter().filter_map(root_of).collect();
            found
                .sources
                .extend(base.kept_roots().filter(|source| root_of(source).is_some_and(|it| !roots.contains(&it))));
        }
        self.tally.files.insert(Reason::NotOurs, found.other_files);
        let mut said = HashSet::new();
        for source in &found.sources {
            worst = worst.max(match self.visit(source, visitor) {
                Ok(status) => status?,
                // A broken configuration fails every file below it.
                Err(failure) if said.insert(failure.to_string()) => complain(failure),
                Err(_) => Status::CouldNotRun,
            });
        }
        self.tally.handled += visitor.leftovers(self.baseline.leftovers(), plain)?;
        let is_only_files = !inputs.paths.iter().any(|path| path.is_dir());
        Ok(worst.max(self.tally.tell(is_only_files || worst == Status::CouldNotRun)))
    }

    fn visit(&mut self, source: &Source, visitor: &mut dyn Visitor) -> Result<io::Result<Status>, Failure> {
        let (survey, baseline) = (self.survey, self.baseline);
        let (path, is_named, is_root, setting) = match source {
            Source::File { path, is_named } => (path, *is_named, false, survey.setting_of_file(path)?),
            Source::Root { folder, is_named } => (folder, *is_named, true, survey.setting_of_root(folder)?),
        };
        let visit = Visit { survey, baseline, path, is_root, is_named, setting: &setting };
        let reading = match source {
            Source::Root { .. } if setting.options.skip == Some(true) => Reading::Skipped(Reason::Configured),
            Source::Root { folder, .. } => Reading::Configuration(survey.read_root(folder, &setting)),
            Source::File { .. } => survey.read_file(path, is_named, &setting).map_err(|cause| cause.in_file(path))?,
        };
        let (unit, status) = match reading {
            Reading::Skipped(reason) => {
                *self.tally.files.entry(reason).or_default() += 1;
                return Ok(Ok(Status::Clean));
            }
            Reading::Broken(file, finding) => (Unit::Broken(file, finding), Status::Clean),
            Reading::Configuration(Err(fault)) => (Unit::Faulty(fault), Status::Clean),
            Reading::Configuration(Ok(configuration)) => {
                self.tally.unread_modules += configuration.unread_modules.len();
                self.instances(&visit, visit.steps(configuration), baseline.is_some())
            }
            Reading::Listing(listing) => self.instances(&visit, listing.steps, listing.is_plan),
            Reading::Documents(documents) => self.documents(&visit, documents),
        };
        self.tally.handled += match &unit {
            Unit::Documents(_, jobs) => jobs.len(),
            Unit::Instances(steps, _) => steps.len(),
            _ => 1,
        };
        Ok(visitor.visit(&visit, unit).map(|own| own.max(status)))
    }

    fn instances(&mut self, visit: &Visit, mut steps: Vec<(Instance, Step)>, is_compared: bool) -> (Unit, Status) {
        let all = steps.len();
        steps.retain(|(instance, _)| visit.wants(instance));
        self.tally.others += all - steps.len();
        let status = if visit.is_named && steps.is_empty() {
            complain(format!(
                "{}: nothing was checked: it has no Kyma, Rancher or OVHcloud resource",
                visit.path.display()
            ))
        } else {
            Status::Clean
        };
        (Unit::Instances(steps, is_compared), status)
    }

    fn documents(&mut self, visit: &Visit, mut documents: Documents) -> (Unit, Status) {
        let (jobs, unchecked) = visit.jobs(&mut documents);
        let (file, mut status) = (&documents.file.name, Status::Clean);
        for (reason, names) in unchecked.iter().filter(|_| documents.is_surely_ours) {
            let first = names.first().filter(|name| !name.is_empty()).map_or("the value", String::as_str);
            let others = if names.len() > 1 { format!(" and {} more", names.len() - 1) } else { String::new() };
            status = complain(format!("{file}: cannot check {first}{others}: {reason}"));
        }
        if visit.is_named {
            status = status.max(tell_skipped(&documents.skipped, jobs.is_empty() && unchecked.is_empty(), file));
        } else if jobs.is_empty() && status == Status::Clean {
            *self.tally.files.entry(Reason::NotOurs).or_default() += 1;
        } else {
            self.tally.others += documents.skipped.values().sum::<usize>();
        }
        (Unit::Documents(documents, jobs), status)
    }
}

impl Visit<'_> {
    pub fn wants(&self, instance: &Instance) -> bool {
        instance.is_ours() && self.setting.checkers.type_of(instance.kind.files.form).is_some()
    }

    pub fn steps(&self, configuration: Configuration) -> Vec<(Instance, Step)> {
        let pairing = self.baseline.pair(self.path, &configuration);
        let declared = configuration.instances.into_iter().zip(pairing.steps).map(|(instance, step)| match step {
            // It is no longer one of ours, as with another environment type.
            Step::Update(stored) if !instance.is_ours() => (stored, Step::Delete),
            step => (instance, step),
        });
        declared.chain(pairing.undeclared).chain(pairing.gone.into_iter().map(|it| (it, Step::Delete))).collect()
    }

    /// Also returns the names of the resources that cannot be checked, by reason.
    pub fn jobs(&self, documents: &mut Documents) -> (Vec<Job>, BTreeMap<String, Vec<String>>) {
        let (mut jobs, mut unchecked) = (Vec::new(), BTreeMap::<_, Vec<_>>::new());
        let found = std::mem::take(&mut documents.found);
        let counterparts =
            if found.is_empty() { Vec::new() } else { self.baseline.counterparts(self.path, &found, self.is_named) };
        for (found, stored) in found.into_iter().zip(counterparts) {
            let claim = &found.resource.claim;
            // A place that holds nothing counts only where something is stored, which the file then removes.
            let is_removal = !claim.is_stored && matches!(&stored, Ok(Some(stored)) if !stored.is_vacant);
            if claim.is_vacant && !is_removal {
                found.document_kind.into_iter().for_each(|kind| *documents.skipped.entry(kind).or_default() += 1);
                continue;
            }
            match stored.and_then(|stored| Job::new(&found, stored, &self.setting.checkers)) {
                Ok(job) => jobs.push(job),
                Err(failure) => unchecked.entry(failure.to_string()).or_default().push(claim.name.clone()),
            }
        }
        (jobs, unchecked)
    }
}

/// Tells of the documents in a named file that were passed over.
fn tell_skipped(skipped: &Skipped, has_nothing: bool, file: &str) -> Status {
    let kinds: Vec<_> = skipped.iter().map(|(kind, amount)| format!("{amount} {kind}")).collect();
    let skipped = format!("skipped {} ({})", count(skipped.values().sum(), "document"), kinds.join(", "));
    match (has_nothing, kinds.is_empty()) {
        (true, true) => return complain(format!("{file}: nothing was checked: it is empty")),
        (true, false) => {
            return complain(format!("{file}: nothing was checked: {skipped}. A bare value needs --plan or --form."));
        }
        (false, false) => aside(&format!("{file}: {skipped}")),
        (false, true) => {}
    }
    Status::Clean
}

impl Tally {
    /// A named file has spoken for itself.
    fn tell(&self, has_spoken: bool) -> Status {
        let files = |reason| self.files.get(&reason).copied().unwrap_or_default();
        let parts = [
            (files(Reason::NotOurs), "other file", ""),
            (files(Reason::Template), "template", ""),
            (files(Reason::Configured), "path", " by .cluster-forms.yaml"),
            (self.others, "other resource", ""),
            (self.unread_modules, "remote or missing module", ""),
        ];
        let parts: Vec<_> =
            parts.iter().filter(|it| it.0 > 0).map(|(amount, noun, rest)| count(*amount, noun) + rest).collect();
        if !parts.is_empty() {
            aside(&format!("skipped {}", parts.join(", ")));
        }
        if self.handled > 0 || has_spoken {
            return Status::Clean;
        }
        complain(
            "nothing was checked: there is no Kyma, Rancher or OVHcloud resource here. Bare parameters need --plan.",
        )
    }
}
