//! The functions that read files.

use std::path::Path;
use std::rc::Rc;

use globset::GlobBuilder;
use hcl_edit::template::Template;

use super::whitespace::Raw;
use super::{Evaluator, Scope};
use crate::message::message;
use crate::terraform::fault::{Outcome, invalid};
use crate::terraform::files::{Unread, normalized};
use crate::terraform::place::File;
use crate::terraform::syntax::syntax_fault;
use crate::terraform::value::{BYTES_PER_VALUE, Data, ListKind, Val};

pub type TemplateFile = (Rc<Template>, Rc<File>);

impl Evaluator<'_> {
    /// Paths start at the root module. A file that is missing here may be generated, so its content is not known.
    pub(super) fn on_files(&self, function: &str, arguments: &[Val]) -> Outcome<Val> {
        let Some(name) = arguments.first() else { return invalid(message!("a path is required")) };
        if let Some(unknown) = arguments.iter().find_map(Val::if_unknown) {
            return Ok(unknown);
        }
        if name.is_sensitive {
            return Ok(Val::unknown(message!("a file whose name is sensitive")));
        }
        let path = normalized(&self.root.join(name.as_text()?));
        let unread = |cause: Unread| {
            Val::unknown(message!(
                "the file {file} ({cause})",
                file = path.display().to_string(),
                cause = cause.to_string()
            ))
        };
        let read = || self.modules.files.read(&path).map(|text| File::new(&path, text));
        let value = match (function, arguments) {
            ("file", [_]) => read().map_or_else(unread, |file| Data::Text(file.as_text()).into()),
            ("fileexists", [_]) => match read() {
                Err(Unread::Missing) => false.into(),
                other => other.map_or_else(unread, |_| true.into()),
            },
            ("fileset", [_, pattern]) => self.file_set(&path, &pattern.as_text()?)?,
            ("templatefile", [_, symbols]) => {
                let known = self.templates.borrow().get(&path).cloned();
                match known.map_or_else(|| read().map(|file| self.parse_template(file)), |parsed| Ok(Ok(parsed))) {
                    Ok(parsed) => self.template_file(parsed?, symbols)?,
                    Err(cause) => unread(cause),
                }
            }
            _ => return invalid(message!("{function} takes other arguments", function)),
        };
        self.spend(100 + value.contents().bytes / BYTES_PER_VALUE).map(|()| value)
    }

    fn parse_template(&self, file: Rc<File>) -> Outcome<TemplateFile> {
        let template = hcl_edit::parser::parse_template(&file.text).map_err(|error| syntax_fault(&error, &file))?;
        let parsed = (Rc::new(template), file);
        self.templates.borrow_mut().insert(parsed.1.path.clone(), parsed.clone());
        Ok(parsed)
    }

    fn template_file(&self, (template, file): TemplateFile, symbols: &Val) -> Outcome<Val> {
        let scope =
            symbols.members()?.into_iter().fold(Scope::bare(file), |scope, (name, value)| scope.with(&name, value));
        self.template(&scope, &template, Some(Raw::default()))
    }

    /// Only the last part of the pattern may have wildcards.
    fn file_set(&self, base: &Path, pattern: &str) -> Outcome<Val> {
        let folder = pattern.rsplit_once('/').map_or("", |(folder, _)| folder);
        let glob = GlobBuilder::new(pattern).literal_separator(true).build().ok();
        let is_one_folder = !folder.contains(['*', '?', '[', '{']) && !pattern.contains("**");
        let (Some(glob), true) = (glob, is_one_folder) else {
            return Ok(Val::unknown(message!("a fileset over several folders")));
        };
        let (matcher, whole) = (glob.compile_matcher(), normalized(&base.join(folder)));
        let paths = match self.modules.files.list(&whole) {
            Ok(paths) => paths,
            Err(cause) => {
                let (folder, cause) = (whole.display().to_string(), cause.to_string());
                return Ok(Val::unknown(message!("the folder {folder} ({cause})", folder, cause)));
            }
        };
        let names = paths.iter().filter_map(|path| Some(Path::new(folder).join(path.file_name()?)));
        Ok(Val::list(
            ListKind::Set,
            names.filter(|name| matcher.is_match(name)).map(|name| Val::text(name.to_string_lossy())),
        ))
    }
}
