//! The files of a Git revision.

use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::blobs::{Blob, Blobs};
use super::git::Git;
use super::{Disk, Tree, as_text};
use crate::providers::kubernetes::live::MAX_LIST_BYTES;
use crate::repository::ScanOptions;
use crate::repository::discover::is_document;
use crate::repository::failure::Failure;
use crate::repository::file::is_standard_input;
use crate::repository::system::{System, folder_of};
use crate::terraform::{Files, Unread, is_configuration, is_variables, normalized};

const LINK_MODE: &str = "120000";

enum TreeEntry {
    File(Blob),
    Link(Blob),
    /// Variables that Git does not hold are taken to have been as they are now.
    OnDisk,
}

pub struct Revision {
    git: Git,
    disk: Rc<Disk>,
    commit: String,
    /// By absolute path.
    entries: BTreeMap<PathBuf, TreeEntry>,
    blobs: Blobs,
}

/// A line of `git ls-tree --long`, if it is for a file or a link.
fn read_entry(line: &str) -> Option<(&str, TreeEntry)> {
    let (about, path) = line.split_once('\t')?;
    let [mode, "blob", id, size] = about.split_whitespace().collect::<Vec<_>>()[..] else { return None };
    // Git tells no size of a blob that it lacks. Reading it then fails.
    let blob = Blob { id: id.to_owned(), bytes: size.parse().unwrap_or_default() };
    Some((path, if mode == LINK_MODE { TreeEntry::Link(blob) } else { TreeEntry::File(blob) }))
}

impl Revision {
    /// Lists the revision's files, in the repository that the first path lies in.
    pub fn open(
        system: Rc<dyn System>,
        name: &str,
        options: &ScanOptions,
        disk: Rc<Disk>,
    ) -> Result<Revision, Failure> {
        let near = options.paths.first().filter(|path| !is_standard_input(path));
        let git = Git::around(system, near.map_or(Path::new("."), PathBuf::as_path))?;
        let commit = git.commit(name)?;
        let ignored = git.paths(&[
            "ls-files",
            "-z",
            "--others",
            "--ignored",
            "--exclude-standard",
            "--",
            "*.tfvars",
            "*.tfvars.json",
        ])?;
        let given = options.var_files().map(|path| git.system.real(path));
        let on_disk = ignored.into_iter().filter(|path| is_variables(path)).chain(given);
        let mut entries: BTreeMap<_, _> = on_disk.map(|path| (path, TreeEntry::OnDisk)).collect();
        let listing = git.ask(&["ls-tree", "-r", "-z", "--long", &commit])?;
        entries.extend(listing.split('\0').filter_map(read_entry).map(|(path, entry)| (git.root.join(path), entry)));
        Ok(Revision { git, disk, commit, entries, blobs: Blobs::default() })
    }

    /// Whether the revision lacks this file of variables, so that today's stands in for it.
    pub fn borrows(&self, var_file: &Path) -> bool {
        matches!(self.entries.get(&self.git.system.real(var_file)), Some(TreeEntry::OnDisk))
    }

    /// The absolute paths of the files that differ in the working tree, new and deleted ones too.
    pub fn changed(&self) -> Result<BTreeSet<PathBuf>, Failure> {
        let tracked =
            self.git.paths(&["diff", "--name-only", "--no-renames", "--no-relative", "-z", &self.commit, "--"])?;
        let untracked = self.git.paths(&["ls-files", "-z", "--others", "--exclude-standard"])?;
        Ok(tracked.into_iter().chain(untracked).collect())
    }

    /// The absolute paths of its files.
    pub fn paths(&self) -> impl Iterator<Item = &PathBuf> {
        self.entries.keys()
    }

    fn entry(&self, path: &Path) -> Option<(&PathBuf, &TreeEntry)> {
        let system = &self.git.system;
        self.entries.get_key_value(&system.absolute(path)).or_else(|| self.entries.get_key_value(&system.real(path)))
    }

    /// `path` is the blob's own. The files after it that a scan could read are fetched along with it.
    fn content(&self, path: &Path, blob: &Blob) -> Result<Option<Vec<u8>>, Failure> {
        if blob.bytes > MAX_LIST_BYTES as u64 {
            return Err(Failure::TooLarge { file: self.git.system.relative(path).display().to_string() });
        }
        let following = self.entries.range(path.to_owned()..).skip(1);
        let next = following.filter_map(|(path, entry)| match entry {
            TreeEntry::File(blob) if is_configuration(path) || is_variables(path) || is_document(path) => Some(blob),
            _ => None,
        });
        self.blobs.read(&self.git, blob, next)
    }

    /// A link is followed once.
    fn file(&self, path: &Path) -> Result<Option<Vec<u8>>, Failure> {
        let entry = match self.entry(path) {
            Some((own, TreeEntry::Link(link))) => {
                let target = self.content(own, link)?;
                target.and_then(|target| self.entry(&folder_of(path).join(String::from_utf8_lossy(&target).as_ref())))
            }
            entry => entry,
        };
        match entry {
            Some((own, TreeEntry::File(blob))) => self.content(own, blob),
            _ => Ok(None),
        }
    }

    fn is_inside(&self, path: &Path) -> bool {
        self.git.system.real(path).starts_with(&self.git.root)
    }
}

impl Files for Revision {
    fn read(&self, path: &Path) -> Result<String, Unread> {
        match self.entry(path) {
            Some((_, TreeEntry::OnDisk)) => self.disk.read(path),
            Some(_) => as_text(path, self.bytes(path)),
            None if self.is_inside(path) => Err(Unread::Missing),
            None => Err(Unread::OutOfBounds),
        }
    }

    fn list(&self, folder: &Path) -> Result<Vec<PathBuf>, Unread> {
        if !self.is_inside(folder) {
            return Err(Unread::OutOfBounds);
        }
        let whole = self.git.system.real(folder);
        let below =
            self.entries.range(whole.clone()..).map(|(path, _)| path).take_while(|path| path.starts_with(&whole));
        let own = below.filter(|path| path.parent() == Some(&whole));
        Ok(own.filter_map(|path| Some(normalized(&folder.join(path.file_name()?)))).collect())
    }
}

impl Tree for Revision {
    fn bytes(&self, path: &Path) -> Result<Vec<u8>, Failure> {
        self.file(path)?.ok_or_else(|| Failure::unreadable(path, &io::ErrorKind::NotFound.into()))
    }

    fn has_file(&self, path: &Path) -> bool {
        matches!(self.entry(path), Some((_, TreeEntry::File(_))))
    }
}
