//! The files of a Git revision, and of its submodules that are checked out.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::io;
use std::path::{Component, Path, PathBuf};
use std::rc::Rc;

use super::blobs::{Blob, Blobs};
use super::git::Git;
use super::{Disk, Tree, as_text};
use crate::providers::kubernetes::live::MAX_LIST_BYTES;
use crate::repository::ScanOptions;
use crate::repository::discover::is_document;
use crate::repository::failure::Failure;
use crate::repository::file::is_standard_input;
use crate::repository::system::System;
use crate::repository::walk::is_in_tool_folder;
use crate::terraform::{Files, Unread, is_configuration, is_variables, normalized};

const LINK_MODE: &str = "120000";
/// As many as Linux follows.
const MOST_LINKS: usize = 40;
const ACCEPTING_TRAILER: &str = "Accept-Destructive";

struct TreeEntry {
    blob: Blob,
    is_link: bool,
    /// An index into the repositories.
    repository: usize,
}

/// All its paths are absolute.
pub struct Revision {
    /// The first is the one that was asked for, and the others are submodules.
    repositories: Vec<Git>,
    disk: Rc<Disk>,
    entries: BTreeMap<PathBuf, TreeEntry>,
    /// The files and folders that Git ignores, and the `--var-file`s that it lacks. They count for both sides.
    borrowed: HashSet<PathBuf>,
    /// What a sparse checkout leaves out.
    absent: HashSet<PathBuf>,
    /// Those whose files are not at hand.
    unread_submodules: HashSet<PathBuf>,
    blobs: Blobs,
    /// The files that differ in the working tree, new and deleted ones too.
    pub changed: BTreeSet<PathBuf>,
    /// What the commits since accept to destroy.
    pub accepted: Vec<String>,
}

/// A squashed commit has the trailers of its parts in any paragraph.
fn accepted_name(line: &str) -> Option<String> {
    let (key, name) = line.split_once(':')?;
    key.trim().eq_ignore_ascii_case(ACCEPTING_TRAILER).then(|| name.trim().to_owned())
}

impl Revision {
    /// Lists the files of the merge base, in the repository that the first path lies in.
    pub fn open(
        system: Rc<dyn System>,
        name: &str,
        options: &ScanOptions,
        disk: Rc<Disk>,
    ) -> Result<Revision, Failure> {
        let near = options.paths.first().filter(|path| !is_standard_input(path));
        let git = Git::around(system, near.map_or(Path::new("."), PathBuf::as_path))?;
        let commit = git.merge_base(name)?;
        let messages = git.ask(&["log", "--no-show-signature", "--format=%B", &format!("{commit}..HEAD"), "--"])?;
        let mut revision = Revision {
            repositories: Vec::new(),
            disk,
            entries: BTreeMap::new(),
            borrowed: options.var_files().map(|path| git.system.real(path)).collect(),
            absent: HashSet::new(),
            unread_submodules: HashSet::new(),
            blobs: Blobs::default(),
            changed: BTreeSet::new(),
            accepted: messages.lines().filter_map(accepted_name).collect(),
        };
        revision.add_repository(git, &commit)?;
        // What is left out of the working tree, and has not changed, is left out on both sides.
        revision.entries.retain(|path, _| !revision.absent.contains(path) || revision.changed.contains(path));
        Ok(revision)
    }

    fn add_repository(&mut self, git: Git, commit: &str) -> Result<(), Failure> {
        let listing = git.ask(&["ls-tree", "-r", "-z", "--long", commit])?;
        self.changed.extend(git.paths(&[
            "diff",
            "--name-only",
            "--no-renames",
            "--no-relative",
            "--ignore-submodules=none",
            "-z",
            commit,
            "--",
        ])?);
        self.changed.extend(git.paths(&["ls-files", "-z", "--others", "--exclude-standard"])?);
        self.borrowed.extend(git.paths(&[
            "ls-files",
            "-z",
            "--others",
            "--ignored",
            "--exclude-standard",
            "--directory",
        ])?);
        let index = git.ask(&["ls-files", "-z", "-t"])?;
        let sparse = index.split('\0').filter_map(|line| Some(git.root.join(line.strip_prefix("S ")?)));
        self.absent.extend(sparse.filter(|path| !git.system.exists(path)));

        let repository = self.repositories.len();
        self.repositories.push(git.clone());
        for (about, name) in listing.split('\0').filter_map(|line| line.split_once('\t')) {
            let path = git.root.join(name);
            match about.split_whitespace().collect::<Vec<_>>()[..] {
                [mode, "blob", id, size] => {
                    // Git tells no size of a blob that it lacks. Reading it then fails.
                    let blob = Blob { id: id.to_owned(), bytes: size.parse().unwrap_or_default() };
                    self.entries.insert(path, TreeEntry { blob, is_link: mode == LINK_MODE, repository });
                }
                [_, "commit", id, _] => {
                    let inner = Git { root: path.clone(), ..git.clone() };
                    if git.system.exists(&path.join(".git")) && self.add_repository(inner, id).is_ok() {
                        self.changed.remove(&path);
                    } else {
                        self.unread_submodules.insert(path);
                    }
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn system(&self) -> &dyn System {
        self.repositories[0].system.as_ref()
    }

    pub fn top(&self) -> &Path {
        &self.repositories[0].root
    }

    /// Whether the revision lacks this file, so that today's stands in for it.
    pub fn borrows(&self, path: &Path) -> bool {
        let path = self.real(path);
        !self.entries.contains_key(&path)
            && !self.changed_in_index(&path)
            && path.ancestors().any(|it| self.borrowed.contains(it))
    }

    /// A file that is added by force to an ignored folder is new, and not borrowed.
    fn changed_in_index(&self, path: &Path) -> bool {
        self.changed.contains(path) && !self.borrowed.contains(path)
    }

    pub fn is_left_out_of_checkout(&self, path: &Path) -> bool {
        self.absent.contains(path)
    }

    pub fn is_unread_submodule(&self, path: &Path) -> bool {
        self.unread_submodules.contains(path)
    }

    pub fn paths(&self) -> impl Iterator<Item = &PathBuf> {
        self.entries.keys()
    }

    /// `path` is the entry's own. The files after it that a scan could read are fetched along with it.
    fn content(&self, path: &Path, entry: &TreeEntry) -> Result<Option<Vec<u8>>, Failure> {
        if entry.blob.bytes > MAX_LIST_BYTES as u64 {
            return Err(Failure::TooLarge { file: self.system().relative(path).display().to_string() });
        }
        let is_wanted = |path: &PathBuf| {
            is_configuration(path) || is_variables(path) || is_document(path) || self.changed.contains(path)
        };
        let following = self.entries.range(path.to_owned()..).skip(1);
        let next = following
            .filter(|(path, other)| other.repository == entry.repository && (other.is_link || is_wanted(path)));
        self.blobs.read(&self.repositories[entry.repository], &entry.blob, next.map(|(_, other)| &other.blob))
    }

    /// With the links of the revision followed, and not those of the working tree.
    fn resolved(&self, path: &Path, links_left: &mut usize) -> PathBuf {
        let mut resolved = PathBuf::new();
        for step in path.components() {
            if step == Component::ParentDir {
                resolved.pop();
                continue;
            }
            resolved.push(step);
            let link = self.entries.get(&resolved).filter(|entry| entry.is_link && *links_left > 0);
            if let Some(target) = link.and_then(|link| self.content(&resolved, link).ok()?) {
                *links_left -= 1;
                resolved =
                    self.resolved(&resolved.with_file_name(String::from_utf8_lossy(&target).as_ref()), links_left);
            }
        }
        resolved
    }

    /// The files below a folder, by the path that was given for it.
    fn below(
        &self,
        folder: &Path,
        on_disk: Result<Vec<PathBuf>, Unread>,
        is_deep: bool,
    ) -> Result<Vec<PathBuf>, Unread> {
        let whole = self.real(folder);
        if !whole.starts_with(self.top()) {
            return Err(Unread::OutOfBounds);
        }
        let names = self.entries.range(whole.clone()..).map_while(|(path, _)| path.strip_prefix(&whole).ok());
        let names = names.filter(|name| {
            if is_deep { name.iter().next().is_some() && !is_in_tool_folder(name) } else { name.iter().count() == 1 }
        });
        let mut paths: Vec<_> =
            names.map(|name| normalized(&folder.join(name))).filter(|path| self.is_no_folder(path)).collect();
        paths.extend(on_disk.into_iter().flatten().filter(|path| self.borrows(path)));
        paths.sort();
        Ok(paths)
    }

    /// A link may lead to one.
    fn is_no_folder(&self, path: &Path) -> bool {
        let real = self.real(path);
        self.entries.range(real.clone()..).next().is_none_or(|(next, _)| *next == real || !next.starts_with(&real))
    }
}

impl Files for Revision {
    fn read(&self, path: &Path) -> Result<String, Unread> {
        let real = self.real(path);
        match self.entries.get(&real) {
            Some(_) => as_text(path, self.bytes(path)),
            None if self.borrows(path) || !real.starts_with(self.top()) => self.disk.read(path),
            None => Err(Unread::Missing),
        }
    }

    fn list(&self, folder: &Path) -> Result<Vec<PathBuf>, Unread> {
        self.below(folder, self.disk.list(folder), false)
    }

    fn list_below(&self, folder: &Path) -> Result<Vec<PathBuf>, Unread> {
        self.below(folder, self.disk.list_below(folder), true)
    }

    fn real(&self, path: &Path) -> PathBuf {
        let absolute = self.system().absolute(path);
        let absolute = if absolute.starts_with(self.top()) { absolute } else { self.system().real(path) };
        self.resolved(&absolute, &mut { MOST_LINKS })
    }
}

impl Tree for Revision {
    fn bytes(&self, path: &Path) -> Result<Vec<u8>, Failure> {
        let real = self.real(path);
        let content = self
            .entries
            .get(&real)
            .filter(|entry| !entry.is_link)
            .map(|entry| self.content(&real, entry))
            .transpose()?;
        content.flatten().ok_or_else(|| Failure::unreadable(path, &io::ErrorKind::NotFound.into()))
    }

    fn has_file(&self, path: &Path) -> bool {
        let own = path.parent().zip(path.file_name()).map(|(folder, name)| self.real(folder).join(name));
        own.and_then(|path| self.entries.get(&path)).is_some_and(|entry| !entry.is_link)
    }
}
