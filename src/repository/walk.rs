//! The files below a folder, less the untracked ones that Git would ignore. No link is followed.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use ignore::gitignore::{Gitignore, GitignoreBuilder};

use super::failure::Failure;
use super::system::{FileKind, System, is_absent};
use crate::document::limits::MAX_TEXT_BYTES;
use crate::terraform::normalized;

const NEVER_ENTERED: [&str; 3] = [".git", ".terraform", ".terragrunt-cache"];
/// Within one folder, a later one wins.
const IGNORE_FILES: [&str; 3] = [".git/info/exclude", ".gitignore", ".ignore"];

#[derive(Default)]
pub struct Walk {
    /// In the order of their names, folder by folder.
    pub files: Vec<(PathBuf, FileKind)>,
    pub failures: Vec<Failure>,
}

struct FolderWalker<'a> {
    system: &'a dyn System,
    /// Each with the real path of the folder that its patterns start at. A later one wins.
    ignored: Vec<(PathBuf, Gitignore)>,
    has_ignored: bool,
    walk: Walk,
}

pub fn walk(system: &dyn System, folder: &Path) -> Walk {
    let mut walker = FolderWalker { system, ignored: Vec::new(), has_ignored: false, walk: Walk::default() };
    let real = system.real(folder);
    let top = system.repository_of(&real);
    walker.read_patterns(top.unwrap_or(&real), users_ignore_file(system, &real));
    let above: Vec<_> = real.ancestors().skip(1).take_while(|it| top.is_none_or(|top| it.starts_with(top))).collect();
    for folder in above.into_iter().rev() {
        walker.read_patterns(folder, IGNORE_FILES.map(|name| folder.join(name)));
    }
    walker.enter(folder, &real);
    if top.is_some() && walker.has_ignored {
        walker.add_tracked(folder);
    }
    walker.walk
}

pub fn is_in_tool_folder(path: &Path) -> bool {
    path.iter().any(|name| NEVER_ENTERED.iter().any(|never| name == *never))
}

/// Git's `core.excludesFile`. Without Git there is none.
fn users_ignore_file(system: &dyn System, folder: &Path) -> Option<PathBuf> {
    let question = ["config", "--type=path", "--default=~/.config/git/ignore", "core.excludesFile"];
    let answer = system.git(folder, &question, &[]).ok().filter(|answer| answer.is_success)?;
    let path = String::from_utf8_lossy(&answer.output).trim_end().to_owned();
    (!path.is_empty()).then(|| system.typed_path(Path::new(&path)))
}

impl FolderWalker<'_> {
    fn read_patterns(&mut self, folder: &Path, files: impl IntoIterator<Item = PathBuf>) {
        let mut patterns = GitignoreBuilder::new(".");
        for file in files {
            match self.system.read(&file, MAX_TEXT_BYTES) {
                Ok(bytes) => {
                    for line in String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}').lines() {
                        // Git passes over a malformed pattern too.
                        patterns.add_line(None, line).ok();
                    }
                }
                Err(error) if is_absent(&error) => {}
                Err(error) => self.walk.failures.push(Failure::unreadable(&file, &error)),
            }
        }
        self.ignored.extend(patterns.build().ok().filter(|it| !it.is_empty()).map(|it| (folder.to_owned(), it)));
    }

    fn is_ignored(&self, real: &Path, is_folder: bool) -> bool {
        let verdict = |(start, patterns): &(PathBuf, Gitignore)| {
            let matched = patterns.matched(real.strip_prefix(start).ok()?, is_folder);
            (!matched.is_none()).then(|| matched.is_ignore())
        };
        self.ignored.iter().rev().find_map(verdict).unwrap_or(false)
    }

    /// An ignore file does not hide what Git tracks. Without Git nothing tells what that is.
    fn add_tracked(&mut self, folder: &Path) {
        let Ok(answer) = self.system.git(folder, &["ls-files", "-z", "--cached"], &[]) else { return };
        let mut seen: HashSet<_> = self.walk.files.iter().map(|(path, _)| path.clone()).collect();
        for name in String::from_utf8_lossy(&answer.output).split_terminator('\0') {
            let path = normalized(&folder.join(name));
            if !is_in_tool_folder(Path::new(name))
                && seen.insert(path.clone())
                && let Ok(metadata) = self.system.metadata(&path, false)
                && metadata.kind != FileKind::Folder
            {
                self.walk.files.push((path, metadata.kind));
            }
        }
    }

    /// `real` is the same folder with its links resolved.
    fn enter(&mut self, folder: &Path, real: &Path) {
        let mut entries = match self.system.list(folder) {
            Ok(entries) => entries,
            Err(error) => return self.walk.failures.push(Failure::unreadable(folder, &error)),
        };
        entries.sort_by(|one, other| one.0.cmp(&other.0));
        let outer_patterns = self.ignored.len();
        let is_here = |file: &&str| entries.iter().any(|(name, _)| Path::new(file).starts_with(name));
        self.read_patterns(real, IGNORE_FILES.into_iter().filter(is_here).map(|name| real.join(name)));
        for (name, kind) in entries {
            let (path, real) = (normalized(&folder.join(&name)), real.join(&name));
            let is_ignored = self.is_ignored(&real, kind == FileKind::Folder);
            self.has_ignored |= is_ignored;
            if is_ignored || is_in_tool_folder(&name) {
                continue;
            }
            match kind {
                FileKind::Folder => self.enter(&path, &real),
                _ => self.walk.files.push((path, kind)),
            }
        }
        self.ignored.truncate(outer_patterns);
    }
}
