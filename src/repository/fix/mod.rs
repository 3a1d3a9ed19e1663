//! What applying the safe fixes to a scanned file or root module comes to. Nothing is written here.

mod documents;
mod readers;

use std::path::{Path, PathBuf};
use std::rc::Rc;

pub(super) use readers::Readers;

use super::Repository;
use super::discover::ScanPath;
use super::failure::Failure;
use super::file::{TextFile, is_standard_input};
use super::reader::{FileContent, Setting};
use super::scanned::{FileResources, Scanned, ScannedContent};
use crate::message::Message;
use crate::source::secrets::may_hold_secrets;
use crate::terraform::{self, Fixer, Modules, Overlay, RootRun};

pub struct FixedFile {
    pub path: PathBuf,
    pub before: TextFile,
    pub text: String,
    /// The rule and the title of each fix that was made.
    pub applied: Vec<(&'static str, Message)>,
    /// It, or the configuration that it is a part of, may hold secrets.
    pub is_among_secrets: bool,
}

#[derive(Default)]
pub struct Repair {
    /// A JSON or YAML file is among them even if it stays as it is, for it may have come from a pipe.
    pub files: Vec<FixedFile>,
    /// How many errors the fixed text still has.
    pub errors_left: usize,
}

fn errors_in(scanned: &Scanned) -> usize {
    scanned.check().flatten().flat_map(|checked| checked.verdict.findings).filter(|finding| finding.is_error()).count()
}

impl Repository {
    pub fn fix(&self, scanned: Scanned) -> Result<Repair, Failure> {
        let Scanned { at, setting, found, .. } = match &scanned.found {
            ScannedContent::Instances(_) if is_standard_input(&scanned.at.path) => {
                return Err(Failure::TerraformOnStandardInput);
            }
            ScannedContent::Instances(_) if !scanned.at.is_root => {
                return Ok(Repair { errors_left: errors_in(&scanned), ..Repair::default() });
            }
            _ => scanned,
        };
        match found {
            ScannedContent::Skipped(_) => Ok(Repair::default()),
            ScannedContent::Faulty(_) => Ok(Repair { errors_left: 1, ..Repair::default() }),
            ScannedContent::Broken(file, _) => {
                let text = file.text.clone();
                let unchanged =
                    FixedFile { path: at.path, text, before: file, applied: Vec::new(), is_among_secrets: true };
                Ok(Repair { files: vec![unchanged], errors_left: 1 })
            }
            ScannedContent::Resources(resources) if resources.paired.is_empty() && !at.is_named => {
                Ok(Repair::default())
            }
            ScannedContent::Resources(resources) => self.fix_resources(&at, setting, resources),
            ScannedContent::Instances(_) => self.fix_root(&at, setting),
        }
    }

    fn fix_resources(&self, at: &ScanPath, setting: Setting, resources: FileResources) -> Result<Repair, Failure> {
        let (text, applied) = documents::fix(&resources)
            .map_err(|cause| Failure::NotFixed { file: resources.file.name.clone(), cause })?;
        let after =
            self.working_tree.read_text(&at.path, resources.file.with_text(text.clone()), at.is_named, &setting)?;
        let errors_left = errors_in(&self.pair(at, setting, after));
        let is_among_secrets = may_hold_secrets(&text);
        Ok(Repair {
            files: vec![FixedFile { path: at.path.clone(), before: resources.file, text, applied, is_among_secrets }],
            errors_left,
        })
    }

    fn fix_root(&self, at: &ScanPath, setting: Setting) -> Result<Repair, Failure> {
        let files = self.working_tree.tree.as_ref();
        let run = RootRun { root: at.path.clone(), inputs: setting.inputs.clone(), checkers: setting.checkers.clone() };
        let readers = |file: &Path| self.readers.get_or_init(|| Readers::find(self)).of(file);
        let fixes = Fixer { files, run: &run, readers: &readers }.fix();
        let fixed_modules = Modules::new(Rc::new(Overlay { texts: &fixes.texts, below: files }));
        let after = terraform::evaluate(&fixed_modules, &at.path, &run.inputs);
        let is_among_secrets = after.as_ref().map_or(true, |configuration| configuration.has_secrets);
        let errors_left = errors_in(&self.pair(at, setting, FileContent::Configuration(after.map(Box::new))));
        let fixed = |(real, (path, original)): (&PathBuf, &(PathBuf, String))| {
            let applied =
                fixes.applied.iter().filter(|(file, ..)| file == real).map(|(_, rule, title)| (*rule, title.clone()));
            // It is read again only for its encoding: it may have been saved since.
            let before = TextFile::read(self.given.system.as_ref(), path)?.with_text(original.clone());
            let text = fixes.texts[real].clone();
            Ok(FixedFile { path: path.clone(), before, text, applied: applied.collect(), is_among_secrets })
        };
        Ok(Repair { files: fixes.originals.iter().map(fixed).collect::<Result<_, Failure>>()?, errors_left })
    }
}
