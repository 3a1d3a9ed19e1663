//! Reads the files and root modules of one tree, each with the options that apply to it.

use std::cell::RefCell;
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use serde_json::Value;

use super::ScanOptions;
use super::config::{Configs, ConfiguredContext, PathOptions};
use super::documents::{self, BareValues, Declared, OtherKinds, is_template};
use super::failure::Failure;
use super::file::{TextFile, is_standard_input};
use super::system::System;
use super::tree::Tree;
use crate::check::FileCheckers;
use crate::document::{Fields, empty_object, put};
use crate::engine::{Local, Parsed, Syntax};
use crate::provider::files::FileType;
use crate::providers;
use crate::providers::kubernetes::live::Live;
use crate::report::Finding;
use crate::source;
use crate::terraform::{self, Configuration, Fault, Files, Listing, Modules, Unread, Variable, is_configuration};

/// The options, with the files that they name read once.
pub struct LoadedOptions {
    pub system: Rc<dyn System>,
    pub options: ScanOptions,
    pub context: Option<Value>,
    pub live: Option<Rc<Live>>,
    /// The form whose bare values `--current` tells the context of.
    pub stored_owner: Option<&'static FileType>,
}

pub struct TreeReader {
    pub tree: Rc<dyn Tree>,
    pub modules: Modules<'static>,
    given: Rc<LoadedOptions>,
    configs: Configs,
    checkers: RefCell<HashMap<String, Rc<FileCheckers>>>,
}

/// What applies to one file or root module.
pub struct Setting {
    pub options: PathOptions,
    pub checkers: Rc<FileCheckers>,
    pub variables: Vec<Variable>,
}

pub enum FileContent {
    Skipped(SkipReason),
    Broken(TextFile, Box<Finding>),
    Documents(Documents),
    /// A Terraform plan or state.
    Listing(Listing),
    /// A root module, or a lone configuration on standard input.
    Configuration(Result<Configuration, Fault>),
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum SkipReason {
    NotOurs,
    Template,
    Configured,
}

pub struct Documents {
    pub file: TextFile,
    pub parsed: Rc<Parsed>,
    pub declared: Vec<Declared>,
    pub other_kinds: OtherKinds,
    /// The user or its text says that it is ours, so whatever cannot be checked in it is a failure.
    pub is_surely_ours: bool,
}

pub fn read_context(text: &str, syntax: Syntax) -> Result<Value, Failure> {
    match source::parse(text, syntax, &Local)?.documents.items() {
        [] | [Value::Null] => Ok(empty_object()),
        [context @ Value::Object(_)] => Ok(context.clone()),
        _ => Err(Failure::ContextIsNoObject),
    }
}

impl TreeReader {
    pub fn new(tree: Rc<dyn Tree>, given: Rc<LoadedOptions>) -> TreeReader {
        let (modules, configs) = (Modules::new(tree.clone()), Configs::new(given.system.clone(), tree.clone()));
        TreeReader { tree, modules, given, configs, checkers: RefCell::default() }
    }

    pub fn setting_of_file(&self, path: &Path) -> Result<Setting, Failure> {
        self.setting(self.configs.options_for(&[path.to_owned()])?)
    }

    pub fn setting_of_root(&self, folder: &Path) -> Result<Setting, Failure> {
        self.setting(self.configs.options_for(&self.configuration_files(folder)?)?)
    }

    pub fn configuration_files(&self, folder: &Path) -> Result<Vec<PathBuf>, Failure> {
        let mut files = self.tree.list(folder).map_err(|cause| unread(folder, &cause))?;
        files.retain(|path| is_configuration(path));
        Ok(files)
    }

    /// A flag wins over the configuration.
    pub fn setting(&self, options: PathOptions) -> Result<Setting, Failure> {
        let key = format!("{:?}", (&options.form, &options.plan, &options.context));
        let known = self.checkers.borrow().get(&key).cloned();
        let checkers = known.map_or_else(|| self.open_checkers(&options).map(Rc::new), Ok)?;
        self.checkers.borrow_mut().insert(key, checkers.clone());
        let var_files = options.var_files.iter().flatten().cloned().map(Variable::File);
        Ok(Setting { variables: var_files.chain(self.given.options.variables.clone()).collect(), options, checkers })
    }

    fn open_checkers(&self, options: &PathOptions) -> Result<FileCheckers, Failure> {
        let LoadedOptions { options: flags, context: given, live, .. } = self.given.as_ref();
        let mut context = match (given, &options.context) {
            (Some(given), _) => given.clone(),
            (None, Some(ConfiguredContext::Inline(members))) => members.clone().into(),
            (None, Some(ConfiguredContext::File(path))) => {
                let file = path.display().to_string();
                let text = self.tree.read(path).map_err(|cause| unread(path, &cause))?;
                let read = read_context(&text, Syntax::of_file(&file));
                read.map_err(|cause| Failure::InOption { option: "context", file, cause: Box::new(cause) })?
            }
            (None, None) => empty_object(),
        };
        let is_in_given_context = given.as_ref().is_some_and(|given| given.has("plan"));
        let configured = if is_in_given_context { None } else { options.plan.as_ref() };
        if let Some(plan) = flags.plan.as_ref().or(configured) {
            put(&mut context, "plan", plan.as_str().into());
        }
        Ok(FileCheckers::new(
            flags.form.as_ref().or(options.form.as_ref()).map(String::as_str),
            &context,
            live.clone(),
            Rc::new(Local),
        )?)
    }

    fn bare(&self, setting: &Setting, is_named: bool) -> BareValues {
        let (options, checkers) = (&setting.options, &setting.checkers);
        let has_form = self.given.options.form.is_some() || options.form.is_some();
        let is_told = |files: &&FileType| files.claims_bare_values_with.is_some_and(|key| checkers.context().has(key));
        match checkers.types().find(|files| has_form || is_told(files)).or(self.given.stored_owner) {
            None => BareValues::Nobody,
            Some(files) if is_named => BareValues::Always(files),
            Some(files) => BareValues::IfAlike { files, is_expected: options.form.is_some() || options.plan.is_some() },
        }
    }

    pub fn read_file(&self, path: &Path, is_named: bool, setting: &Setting) -> Result<FileContent, Failure> {
        let (bytes, name) = (self.tree.bytes(path)?, path.display().to_string());
        match TextFile::from_bytes(name, &bytes) {
            Ok(file) => {
                drop(bytes);
                self.read_text(path, file, is_named, setting)
            }
            Err(_) if !is_named && !names_ours(&String::from_utf8_lossy(&bytes)) => {
                Ok(FileContent::Skipped(SkipReason::NotOurs))
            }
            Err(failure) => Err(failure),
        }
    }

    /// Most files in a repository are not ours, and are not even parsed.
    pub fn read_text(
        &self,
        path: &Path,
        file: TextFile,
        is_named: bool,
        setting: &Setting,
    ) -> Result<FileContent, Failure> {
        let (text, bare) = (file.text.as_str(), self.bare(setting, is_named));
        let (bare_keys, is_expected) = match bare {
            BareValues::IfAlike { files, is_expected } => (files.keys_in(text), is_expected),
            _ => (0, false),
        };
        let is_surely_ours = is_named || names_ours(text);
        if !is_surely_ours && bare_keys == 0 && !is_expected && !may_be_ours(text) {
            return Ok(FileContent::Skipped(SkipReason::NotOurs));
        }
        if is_standard_input(path)
            && source::is_terraform(text)
            && !text.trim_start().starts_with('{')
            && !text.contains("apiVersion:")
        {
            let modules = Modules::new(Rc::new(LoneFile { text, others: self.tree.as_ref() }));
            return Ok(FileContent::Configuration(terraform::evaluate(
                &modules,
                Path::new("-"),
                &setting.variables,
                false,
            )));
        }
        let parsed = source::parse(text, file.syntax(), &Local);
        let parsed = match parsed {
            _ if is_template(text, parsed.is_ok()) && (file.syntax() != Syntax::Json || parsed.is_err()) => {
                return if is_named { Err(Failure::Template) } else { Ok(FileContent::Skipped(SkipReason::Template)) };
            }
            Ok(parsed) => parsed,
            Err(finding) if is_surely_ours || bare_keys > if is_expected { 0 } else { 1 } => {
                return Ok(FileContent::Broken(file, finding));
            }
            Err(_) => return Ok(FileContent::Skipped(SkipReason::NotOurs)),
        };
        Ok(match terraform::read_listing(path, text, &parsed) {
            Some(Ok(listing)) if is_named || listing.is_plan => FileContent::Listing(listing),
            Some(Err(unlisted)) if is_named => return Err(unlisted.into()),
            Some(_) => FileContent::Skipped(SkipReason::NotOurs),
            None => {
                let (declared, other_kinds) = documents::find(&parsed, &setting.checkers, bare);
                let is_surely_ours =
                    is_surely_ours || !matches!(bare, BareValues::Nobody) && (bare_keys > 0 || is_expected);
                FileContent::Documents(Documents { file, parsed, declared, other_kinds, is_surely_ours })
            }
        })
    }

    pub fn read_root(&self, folder: &Path, setting: &Setting) -> Result<Configuration, Fault> {
        terraform::evaluate(&self.modules, folder, &setting.variables, false)
    }
}

fn unread(path: &Path, cause: &Unread) -> Failure {
    Failure::Unreadable { file: path.display().to_string(), reason: cause.to_string() }
}

fn names_ours(text: &str) -> bool {
    providers::FILES.iter().any(|files| files.is_named_in(text))
}

fn may_be_ours(text: &str) -> bool {
    let mut hints = providers::FILES.iter().flat_map(|files| files.hints).chain(&["resource_changes"]);
    hints.any(|hint| text.contains(hint))
}

/// One configuration file, in a folder named `-` that holds nothing else.
struct LoneFile<'a> {
    text: &'a str,
    others: &'a dyn Tree,
}

const LONE_FILE: &str = "-/main.tf";

impl Files for LoneFile<'_> {
    fn read(&self, path: &Path) -> Result<String, Unread> {
        if path == Path::new(LONE_FILE) { Ok(self.text.to_owned()) } else { self.others.read(path) }
    }

    fn list(&self, folder: &Path) -> Result<Vec<PathBuf>, Unread> {
        Ok(Vec::from_iter(is_standard_input(folder).then(|| LONE_FILE.into())))
    }
}
