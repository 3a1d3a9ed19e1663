//! One folder of configuration, parsed.

use std::cell::{OnceCell, RefCell};
use std::collections::{BTreeMap, HashMap, HashSet};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::LazyLock;

use indexmap::{IndexMap, IndexSet};
use regex::Regex;

use super::fault::{Fault, Outcome};
use super::files::{Files, Unread, is_configuration, normalized};
use super::place::{File, Place};
use super::syntax::{self, Block, Expr};
use crate::message::{Message, message};
use crate::providers;
use crate::rule::input::SYNTAX;
use crate::rule::terraform::DUPLICATE;

static REFERENCE: LazyLock<Option<Regex>> = LazyLock::new(|| Regex::new(r"\b(var|local)(\.[\w-]+)+").ok());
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
    /// The `moved` and `removed` blocks.
    pub refactorings: Vec<Block>,
    /// The literal arguments of its `backend` block.
    backend: BTreeMap<String, String>,
    files: Vec<Rc<File>>,
    foreign_references: OnceCell<Vec<Reference>>,
}

/// Such as `var.cluster.region`.
struct Reference {
    name: String,
    file: Rc<File>,
    offset: usize,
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
        let (mut seen, mut next) = (IndexSet::from([folder.to_owned()]), 0);
        while let Some(folder) = seen.get_index(next).cloned() {
            let Ok(paths) = configuration_files(&folder, self.files.as_ref()) else { return true };
            for path in paths {
                let text = match self.files.read(&path) {
                    Ok(text) | Err(Unread::NotText { approximation: text, .. }) => text,
                    Err(Unread::Missing) => continue,
                    Err(Unread::OutOfBounds | Unread::Failed(_)) => return true,
                };
                let is_named =
                    |name| text.contains(&format!("\"{name}\"")) || text.contains(&format!("resource {name}"));
                if providers::TERRAFORM.iter().any(|kind| is_named(kind.name)) {
                    return true;
                }
                let sources = LOCAL_SOURCE.iter().flat_map(|pattern| pattern.captures_iter(&text));
                seen.extend(sources.map(|source| normalized(&folder.join(&source[1]))));
            }
            next += 1;
        }
        false
    }

    /// What tells where a root module keeps its state.
    pub fn backend_of(&self, folder: &Path) -> BTreeMap<String, String> {
        self.get(folder).map(|module| module.backend.clone()).unwrap_or_default()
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
    let text = files.read(path);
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
            "locals" => {
                self.locals.extend(block.body.attributes.into_iter().map(|(name, (expr, _))| (name, expr)));
                return Ok(());
            }
            "terraform" => {
                let backends = block.body.blocks.into_iter().filter(|inner| inner.kind == "backend");
                let arguments = backends.flat_map(|backend| backend.body.attributes);
                self.backend.extend(arguments.filter_map(|(name, (expr, _))| Some((name, expr.literal()?))));
                return Ok(());
            }
            "moved" | "removed" => {
                self.refactorings.push(block);
                return Ok(());
            }
            _ => return Ok(()),
        };
        let name = block.labels.join(".");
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

    /// Whether something that we do not check also reads what the reference `name` at `place` does.
    pub fn has_other_reader(&self, name: &str, place: &Place) -> bool {
        let overlaps =
            |one: &str, other: &str| one.strip_prefix(other).is_some_and(|it| it.is_empty() || it.starts_with('.'));
        let is_itself = |other: &Reference| span_in(place, &other.file).is_some_and(|span| span.start == other.offset);
        let references = self.foreign_references.get_or_init(|| self.find_foreign_references());
        let readers = references.iter().filter(|other| overlaps(name, &other.name) || overlaps(&other.name, name));
        let is_in_json = !matches!(place, Place::Code { file, .. } if !file.is_json());
        readers.filter(|other| !is_itself(other)).count() > usize::from(is_in_json)
    }

    fn find_foreign_references(&self) -> Vec<Reference> {
        let ours = self
            .resources
            .values()
            .filter(|block| block.labels.first().and_then(|it| providers::find_terraform(it)).is_some());
        let harmless: Vec<_> = ours.chain(self.variables.values()).map(|block| &block.place).collect();
        let mut references = Vec::new();
        for file in &self.files {
            let spans: Vec<_> = harmless.iter().filter_map(|place| span_in(place, file)).collect();
            let found = REFERENCE.iter().flat_map(|pattern| pattern.find_iter(&file.text));
            for found in found.filter(|found| !spans.iter().any(|span| span.contains(&found.start()))) {
                references.push(Reference {
                    name: found.as_str().to_owned(),
                    file: file.clone(),
                    offset: found.start(),
                });
            }
        }
        references
    }
}

fn span_in<'a>(place: &'a Place, wanted: &Rc<File>) -> Option<&'a Range<usize>> {
    match place {
        Place::Code { file, span, .. } if Rc::ptr_eq(file, wanted) => Some(span),
        _ => None,
    }
}
