//! The functions that read files.

use std::cell::RefCell;
use std::collections::{BTreeSet, HashMap};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use globset::GlobBuilder;
use hcl_edit::template::Template;

use super::whitespace::Raw;
use super::{Evaluator, Scope};
use crate::message::message;
use crate::terraform::fault::{Outcome, invalid};
use crate::terraform::files::{Unread, normalized, read_roughly};
use crate::terraform::fingerprint::Fingerprint;
use crate::terraform::place::File;
use crate::terraform::syntax::parse_with;
use crate::terraform::unknown::Hint;
use crate::terraform::value::{BYTES_PER_VALUE, Data, ListKind, Val, fingerprint_of};

/// What a name is taken to end in where its end is not known.
const DATA_ENDINGS: [&str; 8] = [".json", ".yaml", ".yml", ".csv", ".txt", ".tpl", ".tftpl", ".tmpl"];
const STEPS_PER_FILE: usize = 100;

type TemplateFile = (Rc<Template>, Rc<File>);

#[derive(Default)]
pub struct ReadFiles {
    pub paths: RefCell<BTreeSet<PathBuf>>,
    pub possible_paths: RefCell<BTreeSet<PathBuf>>,
    templates: RefCell<HashMap<PathBuf, TemplateFile>>,
    /// By the start and the end of their names.
    contents: RefCell<HashMap<(String, Option<String>), Fingerprint>>,
}

/// Those that are not evaluated here count too, such as `filesha256`.
pub fn reads_a_file(function: &str) -> bool {
    function.starts_with("file") || function == "templatefile"
}

impl Evaluator<'_> {
    pub(super) fn on_files(&self, function: &str, arguments: &[Val]) -> Outcome<Val> {
        let Some(name) = arguments.first() else { return invalid(message!("a path is required")) };
        let value = match arguments.iter().find_map(Val::if_unknown) {
            Some(unknown) => unknown,
            None if name.is_sensitive => Val::unknown(message!("a file whose name is sensitive")),
            None => self.on_path(function, &normalized(&self.root.join(name.as_text()?)), arguments)?,
        };
        self.spend(STEPS_PER_FILE + value.contents().bytes / BYTES_PER_VALUE)?;
        Ok(value.resting_on(|| fingerprint_of(arguments).with(function).and(self.contents_of(name))))
    }

    /// Paths start at the root module. A file that is missing here may be generated, so its content is not known.
    fn on_path(&self, function: &str, path: &Path, arguments: &[Val]) -> Outcome<Val> {
        let unread = |cause: Unread| {
            Val::unknown(message!(
                "the file {file} ({cause})",
                file = path.display().to_string(),
                cause = cause.to_string()
            ))
        };
        self.files.paths.borrow_mut().insert(path.to_owned());
        let read = || self.modules.files.read(path).map(|text| File::new(path, text));
        Ok(match (function, arguments) {
            ("file", [_]) => read().map_or_else(unread, |file| Data::Text(file.as_text()).into()),
            ("fileexists", [_]) => match read() {
                Err(Unread::Missing) => false.into(),
                other => other.map_or_else(unread, |_| true.into()),
            },
            ("fileset", [_, pattern]) => self.file_set(path, &pattern.as_text()?)?,
            ("templatefile", [_, symbols]) => {
                let known = self.files.templates.borrow().get(path).cloned();
                match known.map_or_else(|| read().map(|file| self.parse_template(file)), |parsed| Ok(Ok(parsed))) {
                    Ok(parsed) => self.template_file(parsed?, symbols)?,
                    Err(cause) => unread(cause),
                }
            }
            _ => Val::unknown(message!("the function {name}", name = function)),
        })
    }

    /// What all the files hold that a name could stand for.
    pub(super) fn contents_of(&self, name: &Val) -> Fingerprint {
        let hint = if let Data::Unknown(unknown) = &name.data { unknown.hint.as_deref() } else { None };
        let (start, end) = match (name.as_text(), hint) {
            (Ok(whole), _) => (whole, None),
            (_, Some(Hint::Between(start, end))) => (start.clone(), Some(end.clone())),
            _ => (String::new(), Some(String::new())),
        };
        let read = || {
            let paths = self.candidates(&start, end.as_deref());
            self.files.possible_paths.borrow_mut().extend(paths.iter().cloned());
            let content = |path: &PathBuf| {
                (path.file_name().map(ToOwned::to_owned), read_roughly(self.modules.files.as_ref(), path).ok())
            };
            paths.iter().map(|path| Fingerprint::of(content(path))).collect()
        };
        *self.files.contents.borrow_mut().entry((start.clone(), end.clone())).or_insert_with(read)
    }

    /// Without an end, `start` is the whole name, of a file or a folder.
    fn candidates(&self, start: &str, end: Option<&str>) -> Vec<PathBuf> {
        let below = |folder: &Path| self.modules.files.list_below(folder).unwrap_or_default();
        let Some(end) = end else {
            let path = normalized(&self.root.join(start));
            return below(&path).into_iter().chain([path]).collect();
        };
        let folder = start.rsplit_once('/').map_or("", |(folder, _)| folder);
        let end = end.rsplit('/').next().unwrap_or_default();
        let endings = if end.is_empty() { &DATA_ENDINGS[..] } else { &[end] };
        let mut paths = below(&normalized(&self.root.join(folder)));
        paths.retain(|path| endings.iter().any(|ending| path.to_string_lossy().ends_with(ending)));
        paths
    }

    fn parse_template(&self, file: Rc<File>) -> Outcome<TemplateFile> {
        let parsed = (Rc::new(parse_with(&file, hcl_edit::parser::parse_template)?), file);
        self.files.templates.borrow_mut().insert(parsed.1.path.clone(), parsed.clone());
        Ok(parsed)
    }

    fn template_file(&self, (template, file): TemplateFile, symbols: &Val) -> Outcome<Val> {
        let scope =
            symbols.members()?.into_iter().fold(Scope::bare(file), |scope, (name, value)| scope.with(&name, value));
        self.template(&scope, &template, Some(Raw::default()))
    }

    fn file_set(&self, base: &Path, pattern: &str) -> Outcome<Val> {
        let pattern = pattern.trim_start_matches("./");
        let Ok(glob) = GlobBuilder::new(pattern).literal_separator(true).build() else {
            return invalid(message!("the pattern of fileset is malformed"));
        };
        let fixed = &pattern[..pattern.find(['*', '?', '[', '{']).unwrap_or(pattern.len())];
        let (start, rest) = pattern.split_at(fixed.rfind('/').map_or(0, |slash| slash + 1));
        let (folder, files) = (normalized(&base.join(start)), &self.modules.files);
        let paths = match if rest.contains('/') || rest.contains("**") {
            files.list_below(&folder)
        } else {
            files.list(&folder)
        } {
            Ok(paths) => paths,
            Err(cause) => {
                let (folder, cause) = (folder.display().to_string(), cause.to_string());
                return Ok(Val::unknown(message!("the folder {folder} ({cause})", folder, cause)));
            }
        };
        self.spend(STEPS_PER_FILE * (1 + paths.len() / 10))?;
        let name_of = |path: &PathBuf| {
            let steps: Vec<_> =
                path.strip_prefix(&folder).unwrap_or(path).iter().map(|step| step.to_string_lossy()).collect();
            format!("{start}{}", steps.join("/"))
        };
        let matcher = glob.compile_matcher();
        Ok(Val::list(ListKind::Set, paths.iter().map(name_of).filter(|name| matcher.is_match(name)).map(Val::text)))
    }
}
