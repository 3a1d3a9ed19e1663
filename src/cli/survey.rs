//! Reads the files and root modules of one tree, each with the options that apply to it.

use std::cell::RefCell;
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use serde_json::Value;

use super::arguments::Inputs;
use super::config::{Configs, Context, Options};
use super::documents::{self, Bare, Found, Skipped, is_template};
use super::failure::Failure;
use super::file::{File, is_standard_input};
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

/// What the flags give, read once.
pub struct Flags<'a> {
    pub inputs: &'a Inputs,
    pub context: Option<Value>,
    pub live: Option<Rc<Live>>,
    /// The form whose bare values `--current` tells the context of.
    pub stored_owner: Option<&'static FileType>,
}

pub struct Survey<'a> {
    pub tree: &'a dyn Tree,
    pub modules: Modules<'a>,
    flags: &'a Flags<'a>,
    configs: Configs<'a>,
    checkers: RefCell<HashMap<String, Rc<FileCheckers>>>,
}

/// What applies to one file or root module.
pub struct Setting {
    pub options: Options,
    pub checkers: Rc<FileCheckers>,
    pub variables: Vec<Variable>,
}

pub enum Reading {
    Skipped(Reason),
    Broken(File, Box<Finding>),
    Documents(Documents),
    Listing(Listing),
    /// A lone configuration on standard input.
    Configuration(Result<Configuration, Fault>),
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reason {
    NotOurs,
    Template,
    Configured,
}

pub struct Documents {
    pub file: File,
    pub parsed: Rc<Parsed>,
    pub found: Vec<Found>,
    pub skipped: Skipped,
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

impl<'a> Survey<'a> {
    pub fn new(tree: &'a dyn Tree, flags: &'a Flags<'a>) -> Survey<'a> {
        Survey { tree, modules: Modules::new(tree), flags, configs: Configs::new(tree), checkers: RefCell::default() }
    }

    pub fn setting_of_file(&self, path: &Path) -> Result<Setting, Failure> {
        self.setting(self.configs.options_for(&[path.to_owned()])?)
    }

    pub fn setting_of_root(&self, folder: &Path) -> Result<Setting, Failure> {
        let files: Vec<_> = self.tree.list(folder).into_iter().filter(|path| is_configuration(path)).collect();
        self.setting(self.configs.options_for(&files)?)
    }

    /// A flag wins over the configuration.
    pub fn setting(&self, options: Options) -> Result<Setting, Failure> {
        let key = format!("{:?}", (&options.form, &options.plan, &options.context));
        let known = self.checkers.borrow().get(&key).cloned();
        let checkers = known.map_or_else(|| self.open_checkers(&options).map(Rc::new), Ok)?;
        self.checkers.borrow_mut().insert(key, checkers.clone());
        let var_files = options.var_files.iter().flatten().cloned().map(Variable::File);
        Ok(Setting { variables: var_files.chain(self.flags.inputs.variables.clone()).collect(), options, checkers })
    }

    fn open_checkers(&self, options: &Options) -> Result<FileCheckers, Failure> {
        let Flags { inputs, context: given, .. } = self.flags;
        let mut context = match (given, &options.context) {
            (Some(given), _) => given.clone(),
            (None, Some(Context::Inline(members))) => members.clone().into(),
            (None, Some(Context::File(path))) => {
                let file = path.display().to_string();
                let text = self.tree.read(path).map_err(|cause| Failure::Unread { file: file.clone(), cause })?;
                let read = read_context(&text, Syntax::of_file(&file));
                read.map_err(|cause| Failure::InOption { option: "context", file, cause: Box::new(cause) })?
            }
            (None, None) => empty_object(),
        };
        let configured = options.plan.as_ref().filter(|_| !given.as_ref().is_some_and(|given| given.has("plan")));
        if let Some(plan) = inputs.plan.as_ref().or(configured) {
            put(&mut context, "plan", plan.as_str().into());
        }
        Ok(FileCheckers::new(
            inputs.form.as_ref().or(options.form.as_ref()).map(String::as_str),
            &context,
            self.flags.live.clone(),
            Rc::new(Local),
        )?)
    }

    fn bare(&self, setting: &Setting, is_named: bool) -> Bare {
        let (options, checkers) = (&setting.options, &setting.checkers);
        let has_form = self.flags.inputs.form.is_some() || options.form.is_some();
        let is_told = |files: &&FileType| files.claims_bare_values_with.is_some_and(|key| checkers.context().has(key));
        match checkers.types().find(|files| has_form || is_told(files)).or(self.flags.stored_owner) {
            None => Bare::Nobody,
            Some(files) if is_named => Bare::Always(files),
            Some(files) => Bare::IfAlike(files, options.form.is_some() || options.plan.is_some()),
        }
    }

    pub fn read_file(&self, path: &Path, is_named: bool, setting: &Setting) -> Result<Reading, Failure> {
        if setting.options.skip == Some(true) {
            return Ok(Reading::Skipped(Reason::Configured));
        }
        let (bytes, name) = (self.tree.bytes(path)?, path.display().to_string());
        match File::from_bytes(name, &bytes) {
            Ok(file) => {
                drop(bytes);
                self.read_text(path, file, is_named, setting)
            }
            Err(_) if !is_named && !names_ours(&String::from_utf8_lossy(&bytes)) => {
                Ok(Reading::Skipped(Reason::NotOurs))
            }
            Err(failure) => Err(failure),
        }
    }

    /// Most files in a repository are not ours, and are not even parsed.
    pub fn read_text(&self, path: &Path, file: File, is_named: bool, setting: &Setting) -> Result<Reading, Failure> {
        let (text, bare) = (file.text.as_str(), self.bare(setting, is_named));
        let (bare_keys, is_expected) =
            if let Bare::IfAlike(files, it) = bare { (files.keys_in(text), it) } else { (0, false) };
        let is_surely_ours = is_named || names_ours(text);
        if !is_surely_ours && bare_keys == 0 && !is_expected && !may_be_ours(text) {
            return Ok(Reading::Skipped(Reason::NotOurs));
        }
        if is_standard_input(path)
            && source::is_terraform(text)
            && !text.trim_start().starts_with('{')
            && !text.contains("apiVersion:")
        {
            let lone = Lone { text, others: self.tree };
            return Ok(Reading::Configuration(terraform::evaluate(
                &Modules::new(&lone),
                Path::new("-"),
                &setting.variables,
                false,
            )));
        }
        let parsed = source::parse(text, file.syntax(), &Local);
        let parsed = match parsed {
            _ if is_template(text, parsed.is_ok()) && (file.syntax() != Syntax::Json || parsed.is_err()) => {
                return if is_named { Err(Failure::Template) } else { Ok(Reading::Skipped(Reason::Template)) };
            }
            Ok(parsed) => parsed,
            Err(finding) if is_surely_ours || bare_keys > if is_expected { 0 } else { 1 } => {
                return Ok(Reading::Broken(file, finding));
            }
            Err(_) => return Ok(Reading::Skipped(Reason::NotOurs)),
        };
        Ok(match terraform::read_listing(path, text, &parsed) {
            Some(Ok(listing)) if is_named || listing.is_plan => Reading::Listing(listing),
            Some(Err(unlisted)) if is_named => return Err(unlisted.into()),
            Some(_) => Reading::Skipped(Reason::NotOurs),
            None => {
                let (found, skipped) = documents::find(&parsed, &setting.checkers, bare);
                let is_surely_ours = is_surely_ours || !matches!(bare, Bare::Nobody) && (bare_keys > 0 || is_expected);
                Reading::Documents(Documents { file, parsed, found, skipped, is_surely_ours })
            }
        })
    }

    pub fn read_root(&self, folder: &Path, setting: &Setting) -> Result<Configuration, Fault> {
        terraform::evaluate(&self.modules, folder, &setting.variables, false)
    }
}

fn names_ours(text: &str) -> bool {
    providers::FILES.iter().any(|files| files.is_named_in(text))
}

fn may_be_ours(text: &str) -> bool {
    let mut hints = providers::FILES.iter().flat_map(|files| files.hints).chain(&["resource_changes"]);
    hints.any(|hint| text.contains(hint))
}

/// One configuration file, in a folder named `-` that holds nothing else.
struct Lone<'a> {
    text: &'a str,
    others: &'a dyn Tree,
}

const LONE_FILE: &str = "-/main.tf";

impl Files for Lone<'_> {
    fn read(&self, path: &Path) -> Result<String, Unread> {
        if path == Path::new(LONE_FILE) { Ok(self.text.to_owned()) } else { self.others.read(path) }
    }

    fn list(&self, folder: &Path) -> Vec<PathBuf> {
        Vec::from_iter(is_standard_input(folder).then(|| LONE_FILE.into()))
    }
}
