//! One folder of configuration, parsed.

use std::cell::RefCell;
use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::LazyLock;

use indexmap::IndexMap;
use regex::Regex;

use super::fault::{Fault, Outcome};
use super::files::{Files, Unread, is_configuration, is_variables, normalized, read_roughly};
use super::place::File;
use super::settings::Settings;
use super::syntax::{self, Block, Expr};
use crate::message::{Message, message};
use crate::provider::terraform::ResourceType;
use crate::providers;
use crate::rule::input::SYNTAX;
use crate::rule::terraform::DUPLICATE;

/// The literal paths of the files that functions read, and of Helm charts.
static NAMED_PATH: LazyLock<Option<Regex>> =
    LazyLock::new(|| Regex::new(r#"(?:file\(|chart\s*=)\s*"(?:\$\{path\.\w+\}/)?([^"$]+)""#).ok());
static LOCAL_SOURCE: LazyLock<Option<Regex>> =
    LazyLock::new(|| Regex::new(r#"source"?\s*[=:]\s*"(\.\.?(/[^"]*)?)""#).ok());

#[derive(Default)]
pub struct Module {
    pub folder: PathBuf,
    pub variables: IndexMap<String, Block>,
    pub locals: HashMap<String, Expr>,
    pub outputs: IndexMap<String, Block>,
    /// By `type.name`.
    pub resources: IndexMap<String, Block>,
    pub calls: IndexMap<String, Block>,
    /// The data sources and ephemeral resources, by `data.type.name`.
    pub data: IndexMap<String, Block>,
    pub providers: Vec<Block>,
    /// The `moved`, `removed` and `import` blocks.
    pub refactorings: Vec<Block>,
    pub settings: Settings,
    pub files: Vec<Rc<File>>,
}

/// The modules of one tree. Each is read once, however often it is called.
pub struct Modules<'a> {
    pub files: Rc<dyn Files + 'a>,
    parsed: RefCell<HashMap<PathBuf, Outcome<Rc<Module>>>>,
}

impl<'a> Modules<'a> {
    pub fn new(files: Rc<dyn Files + 'a>) -> Modules<'a> {
        Modules { files, parsed: RefCell::default() }
    }

    pub(super) fn get(&self, folder: &Path) -> Outcome<Rc<Module>> {
        let read = || Module::read(folder, self.files.as_ref()).map(Rc::new);
        self.parsed.borrow_mut().entry(folder.to_owned()).or_insert_with(read).clone()
    }

    /// Whether the folder, or a module that it may call, names one of our resource types. It parses nothing.
    /// What cannot be read may, and evaluating it then says why.
    pub fn may_hold_ours(&self, folder: &Path) -> bool {
        let (mut seen, mut waiting) = (HashSet::new(), vec![folder.to_owned()]);
        while let Some(folder) = waiting.pop() {
            if !seen.insert(self.files.real(&folder)) {
                continue;
            }
            let Ok(paths) = configuration_files(&folder, self.files.as_ref()) else { return true };
            for path in paths {
                let text = match read_roughly(self.files.as_ref(), &path) {
                    Ok(text) => text,
                    Err(Unread::Missing) => continue,
                    Err(_) => return true,
                };
                let is_named =
                    |name| text.contains(&format!("\"{name}\"")) || text.contains(&format!("resource {name}"));
                let is_kind_named = |kind: &&ResourceType| {
                    is_named(kind.name) || kind.parent.is_some_and(|it| it.is_only_for_ours && is_named(it.name))
                };
                if providers::TERRAFORM.iter().any(is_kind_named) || self.wraps_ours(&folder, &text) {
                    return true;
                }
                let sources = LOCAL_SOURCE.iter().flat_map(|pattern| pattern.captures_iter(&text));
                waiting.extend(sources.map(|source| normalized(&folder.join(&source[1]))));
            }
        }
        false
    }

    /// Whether some code of a folder, or a file or a chart that it names, holds one of our kinds.
    pub(super) fn wraps_ours(&self, folder: &Path, code: &str) -> bool {
        let named = NAMED_PATH.iter().flat_map(|pattern| pattern.captures_iter(code));
        let with_templates = |path: PathBuf| {
            self.files.list_below(&path.join("templates")).unwrap_or_default().into_iter().chain([path])
        };
        let mut paths = named.flat_map(|found| with_templates(normalized(&folder.join(&found[1]))));
        providers::is_wrapped_in(code)
            || paths
                .any(|path| read_roughly(self.files.as_ref(), &path).is_ok_and(|text| providers::is_wrapped_in(&text)))
    }

    pub fn variables_of(&self, folder: &Path) -> Vec<String> {
        self.get(folder).map(|module| module.variables.keys().cloned().collect()).unwrap_or_default()
    }

    /// It is applied by itself then, whoever calls it too.
    pub fn has_backend(&self, folder: &Path) -> bool {
        self.get(folder).is_ok_and(|module| module.settings.has_backend)
    }

    /// Whether it is plainly meant to be called, and not applied: it lies in a folder of modules, and has no state,
    /// provider settings or variable values of its own.
    pub fn is_library(&self, folder: &Path) -> bool {
        let has_values = self.files.list_below(folder).is_ok_and(|paths| paths.iter().any(|path| is_variables(path)));
        let is_bare = |module: Rc<Module>| !module.settings.has_backend && module.providers.is_empty();
        folder.iter().any(|name| name == "modules" || name == "module")
            && !has_values
            && self.get(folder).is_ok_and(is_bare)
    }

    /// The folder itself, and the local modules that it calls at any depth, whether or not they have instances.
    pub fn reached_from(&self, folder: &Path) -> Vec<PathBuf> {
        let (mut seen, mut reached, mut waiting) = (HashSet::new(), Vec::new(), vec![folder.to_owned()]);
        while let Some(folder) = waiting.pop() {
            if seen.insert(self.files.real(&folder)) {
                waiting.extend(self.called_by(&folder));
                reached.push(folder);
            }
        }
        reached
    }

    /// The local modules that a folder calls directly.
    pub fn called_by(&self, folder: &Path) -> Vec<PathBuf> {
        self.get(folder)
            .iter()
            .flat_map(|module| module.calls.values().filter_map(|call| module.source_of(call)))
            .collect()
    }
}

fn is_override(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let stem = name.trim_end_matches(".json").trim_end_matches(".tf").trim_end_matches(".tofu");
    stem == "override" || stem.ends_with("_override")
}

/// OpenTofu reads `main.tofu` in place of `main.tf`.
fn is_shadowed(path: &Path, all: &HashSet<PathBuf>) -> bool {
    let name = path.to_string_lossy();
    let twin = |(own, other): (&str, &str)| Some(PathBuf::from(format!("{}{other}", name.strip_suffix(own)?)));
    [(".tf", ".tofu"), (".tf.json", ".tofu.json")].into_iter().filter_map(twin).any(|twin| all.contains(&twin))
}

/// A module outside the repository has none here, as a remote one has none.
fn configuration_files(folder: &Path, files: &dyn Files) -> Outcome<Vec<PathBuf>> {
    match files.list(folder) {
        Ok(paths) => Ok(paths.into_iter().filter(|path| is_configuration(path)).collect()),
        Err(Unread::OutOfBounds) => Ok(Vec::new()),
        Err(cause) => Err(unlisted(folder, &cause)),
    }
}

pub fn unlisted(folder: &Path, cause: &Unread) -> Fault {
    unreadable(folder, message!("The folder cannot be read: {cause}.", cause = cause.to_string()))
}

pub fn read_file(path: &Path, files: &dyn Files) -> Outcome<Rc<File>> {
    let text = match files.read(path) {
        Err(Unread::NotText { approximation, .. }) if syntax::is_damaged_only_in_comments(&approximation) => {
            Ok(approximation)
        }
        text => text,
    };
    let text = text
        .map_err(|cause| unreadable(path, message!("The file cannot be read: {cause}.", cause = cause.to_string())))?;
    Ok(File::new(path, text))
}

fn unreadable(path: &Path, message: Message) -> Fault {
    Fault { rule: Some(SYNTAX), message, place: File::new(path, String::new()).place(Some(0..0), false) }
}

impl Module {
    fn read(folder: &Path, files: &dyn Files) -> Outcome<Module> {
        let mut module = Module { folder: folder.to_owned(), ..Module::default() };
        let mut paths = configuration_files(folder, files)?;
        let all = HashSet::from_iter(paths.clone());
        paths.retain(|path| !is_shadowed(path, &all));
        paths.sort_by_key(|path| is_override(path));
        for path in paths {
            let file = read_file(&path, files)?;
            for block in syntax::parse(&file)?.blocks {
                module.add(block, is_override(&path))?;
            }
            module.files.push(file);
        }
        Ok(module)
    }

    fn add(&mut self, block: Block, overrides: bool) -> Outcome<()> {
        let declared = match block.kind.as_str() {
            "variable" => &mut self.variables,
            "output" => &mut self.outputs,
            "resource" => &mut self.resources,
            "module" => &mut self.calls,
            "data" | "ephemeral" => &mut self.data,
            "provider" => {
                self.providers.push(block);
                return Ok(());
            }
            "locals" => {
                self.locals.extend(block.body.attributes.into_iter().map(|(name, (expr, _))| (name, expr)));
                return Ok(());
            }
            "terraform" => {
                self.settings.add(&block);
                return Ok(());
            }
            "moved" | "removed" | "import" => {
                self.refactorings.push(block);
                return Ok(());
            }
            _ => return Ok(()),
        };
        let name = match block.kind.as_str() {
            kind @ ("data" | "ephemeral") => format!("{kind}.{}", block.labels.join(".")),
            _ => block.labels.join("."),
        };
        match declared.get_mut(&name) {
            Some(original) if overrides => original.body.override_with(block.body),
            Some(_) => {
                let message = message!("The {kind} {name} is declared twice in this folder.", kind = block.kind, name);
                return Err(Fault { rule: Some(DUPLICATE), message, place: block.place });
            }
            None => drop(declared.insert(name, block)),
        }
        Ok(())
    }

    pub fn is_empty(&self) -> bool {
        self.files.is_empty()
    }

    /// The folder of a local module.
    pub fn source_of(&self, call: &Block) -> Option<PathBuf> {
        let source = call.body.get("source")?.literal()?.replace('\\', "/");
        matches!(source.split('/').next(), Some("." | "..")).then(|| normalized(&self.folder.join(source)))
    }
}
