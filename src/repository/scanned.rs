//! What one file or root module holds, with each resource paired with what is stored.

use std::collections::BTreeMap;
use std::path::Path;
use std::rc::Rc;

use super::Repository;
use super::checked::{Checked, Paired};
use super::discover::ScanPath;
use super::documents::OtherKinds;
use super::failure::Failure;
use super::file::TextFile;
use super::reader::{Documents, FileContent, Setting, SkipReason};
use super::system::folder_of;
use crate::check::Proposal;
use crate::document::Lines;
use crate::engine::{Local, Parsed};
use crate::provider::Overview;
use crate::report::Finding;
use crate::terraform::{self, Configuration, Fault, Instance, PlanAction};

pub struct Scanned {
    pub at: ScanPath,
    pub(super) setting: Setting,
    pub found: ScannedContent,
    /// Whether something tells what is stored.
    pub is_compared: bool,
    /// Why the file could not be read in the base revision.
    pub base_failure: Option<Failure>,
}

pub enum ScannedContent {
    Skipped(SkipReason),
    /// JSON or YAML that does not parse.
    Broken(TextFile, Box<Finding>),
    /// Terraform that cannot be evaluated.
    Faulty(Fault),
    Resources(FileResources),
    Instances(Instances),
}

/// The resources that a JSON or YAML file declares.
pub struct FileResources {
    pub file: TextFile,
    pub(super) parsed: Rc<Parsed>,
    pub paired: Vec<Paired>,
    /// The names of those that cannot be checked, by the reason.
    pub unchecked: BTreeMap<String, Vec<String>>,
    pub other_kinds: OtherKinds,
    /// The user or its text says that it is ours, so whatever cannot be checked in it is a failure.
    pub is_surely_ours: bool,
}

/// The resource instances of a Terraform configuration, plan or state.
pub struct Instances {
    pub steps: Vec<(Instance, PlanAction)>,
    /// How many are not ours, as a Cloud Foundry environment is not.
    pub others: usize,
    pub unread_modules: usize,
}

impl Repository {
    pub fn scan(&self, at: &ScanPath) -> Result<Scanned, Failure> {
        let (tree, path) = (&self.working_tree, at.path.as_path());
        let setting = if at.is_root { tree.setting_of_root(path)? } else { tree.setting_of_file(path)? };
        let content = if setting.options.skip == Some(true) {
            FileContent::Skipped(SkipReason::Configured)
        } else if at.is_root {
            FileContent::Configuration(tree.read_root(path, &setting))
        } else {
            tree.read_file(path, at.is_named, &setting).map_err(|cause| cause.in_file(path))?
        };
        Ok(self.pair(at, setting, content))
    }

    pub(super) fn pair(&self, at: &ScanPath, setting: Setting, content: FileContent) -> Scanned {
        let mut is_compared = self.baseline.is_some();
        let (found, base_failure) = match content {
            FileContent::Skipped(reason) => (ScannedContent::Skipped(reason), None),
            FileContent::Broken(file, finding) => (ScannedContent::Broken(file, finding), None),
            FileContent::Configuration(Err(fault)) => (ScannedContent::Faulty(fault), None),
            FileContent::Configuration(Ok(configuration)) => self.pair_instances(&at.path, configuration, &setting),
            FileContent::Documents(documents) => self.pair_resources(at, documents, &setting),
            FileContent::Listing(listing) => {
                is_compared = listing.is_plan;
                (ScannedContent::Instances(Instances::among(listing.steps, 0, &setting)), None)
            }
        };
        Scanned { at: at.clone(), setting, found, is_compared: is_compared && base_failure.is_none(), base_failure }
    }

    fn pair_instances(
        &self,
        folder: &Path,
        configuration: Configuration,
        setting: &Setting,
    ) -> (ScannedContent, Option<Failure>) {
        let (pairing, base_failure) = match self.baseline.pair(folder, &configuration) {
            Ok(pairing) => (pairing, None),
            Err(failure) => (configuration.all_new(), Some(failure)),
        };
        let declared = configuration.instances.into_iter().zip(pairing.steps).map(|(instance, step)| match step {
            // It is no longer one of ours, as with another environment type.
            PlanAction::Update(stored) if !instance.is_ours() => (stored, PlanAction::Delete),
            step => (instance, step),
        });
        let steps =
            declared.chain(pairing.undeclared).chain(pairing.gone.into_iter().map(|it| (it, PlanAction::Delete)));
        (
            ScannedContent::Instances(Instances::among(steps.collect(), configuration.unread_modules.len(), setting)),
            base_failure,
        )
    }

    fn pair_resources(
        &self,
        at: &ScanPath,
        documents: Documents,
        setting: &Setting,
    ) -> (ScannedContent, Option<Failure>) {
        let Documents { file, parsed, declared, mut other_kinds, is_surely_ours } = documents;
        let (counterparts, base_failure) = match self.baseline.counterparts(&at.path, &declared, at.is_named) {
            Ok(counterparts) => (counterparts, None),
            Err(failure) => (declared.iter().map(|_| Ok(None)).collect(), Some(failure)),
        };
        let (mut paired, mut unchecked) = (Vec::new(), BTreeMap::<_, Vec<_>>::new());
        for (declared, stored) in declared.into_iter().zip(counterparts) {
            let claim = &declared.resource.claim;
            // A place that holds nothing counts only where something is stored, which the file then removes.
            let is_removal = !claim.is_stored && matches!(&stored, Ok(Some(stored)) if !stored.is_vacant);
            if claim.is_vacant && !is_removal {
                declared.document_kind.into_iter().for_each(|kind| *other_kinds.entry(kind).or_default() += 1);
                continue;
            }
            match stored.and_then(|stored| Paired::new(&declared, stored, &setting.checkers)) {
                Ok(resource) => paired.push(resource),
                Err(failure) => unchecked.entry(failure.to_string()).or_default().push(claim.name.clone()),
            }
        }
        (
            ScannedContent::Resources(FileResources { file, parsed, paired, unchecked, other_kinds, is_surely_ours }),
            base_failure,
        )
    }
}

impl Instances {
    fn among(mut steps: Vec<(Instance, PlanAction)>, unread_modules: usize, setting: &Setting) -> Instances {
        let all = steps.len();
        steps.retain(|(instance, _)| instance.is_ours() && setting.checkers.has_form(instance.kind.files));
        Instances { others: all - steps.len(), steps, unread_modules }
    }
}

/// A resource's name, and the settings of each of its values.
type NamedOverviews = (String, Result<Vec<Overview>, Failure>);

impl Scanned {
    /// Each is checked only when its turn comes, so that a long listing needs little memory.
    pub fn check(&self) -> impl Iterator<Item = Result<Checked, Failure>> {
        let all: Box<dyn Iterator<Item = _>> = match &self.found {
            ScannedContent::Skipped(_) => Box::new(std::iter::empty()),
            ScannedContent::Resources(resources) if resources.paired.is_empty() => Box::new(std::iter::empty()),
            ScannedContent::Broken(file, finding) => {
                Box::new([Ok(Checked::broken(file, Finding::clone(finding)))].into_iter())
            }
            ScannedContent::Faulty(fault) => Box::new([Ok(Checked::faulty(&self.at.path, fault))].into_iter()),
            ScannedContent::Resources(FileResources { file, paired, .. }) => {
                let lines = Lines::of(&file.text);
                Box::new(paired.iter().map(move |resource| Ok(resource.check(file, &lines, self.is_compared))))
            }
            ScannedContent::Instances(instances) => {
                Box::new(instances.steps.iter().map(|(it, step)| self.check_instance(it, step)))
            }
        };
        let ignored = self.setting.options.ignore.as_deref().unwrap_or_default();
        all.map(|checked| checked.map(|checked| checked.ignoring(ignored)))
    }

    fn check_instance(&self, instance: &Instance, step: &PlanAction) -> Result<Checked, Failure> {
        let root = || self.at.path.display().to_string();
        let checked = Checked::instance(instance, step, &self.setting.checkers, self.is_compared)
            .map_err(|cause| Failure::Instance { root: root(), address: instance.address.clone(), cause })?;
        let is_elsewhere = self.at.is_root && folder_of(Path::new(&checked.file)) != self.at.path;
        Ok(Checked { root: is_elsewhere.then(root), ..checked })
    }

    /// It fails where nothing could be read.
    pub fn overviews(&self) -> Result<Vec<NamedOverviews>, Failure> {
        Ok(match &self.found {
            ScannedContent::Skipped(_) => Vec::new(),
            ScannedContent::Broken(_, finding) => return Err(Failure::Text(finding.clone()).in_file(&self.at.path)),
            ScannedContent::Faulty(fault) => return Err(fault.clone().into()),
            ScannedContent::Resources(resources) => {
                resources.paired.iter().map(|it| (it.resource.claim.name.clone(), overview(it))).collect()
            }
            ScannedContent::Instances(instances) => {
                let kept = instances.steps.iter().filter(|(_, step)| !matches!(step, PlanAction::Delete));
                let of_instance = |instance: &Instance| Ok(terraform::overviews(instance, &self.setting.checkers)?);
                kept.map(|(instance, _)| (instance.address.clone(), of_instance(instance))).collect()
            }
        })
    }
}

fn overview(paired: &Paired) -> Result<Vec<Overview>, Failure> {
    let input = paired.operation.read(&paired.resource, &Local)?;
    let overview = paired.operation.check(&input).proposal().and_then(Proposal::overview);
    Ok(vec![overview.ok_or(Failure::ValueIsNoObject)?])
}
