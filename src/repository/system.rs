//! All that the command needs of the machine. The native binary and Node each provide it.

use std::io;
use std::path::{Path, PathBuf};

use serde::Deserialize;

use crate::terraform::normalized;

#[derive(Clone, Copy, PartialEq, Deserialize)]
pub enum FileKind {
    File,
    Folder,
    Link,
    /// Such as a pipe or a device.
    Other,
}

#[derive(Deserialize)]
pub struct FileMetadata {
    pub kind: FileKind,
    pub bytes: u64,
}

pub struct GitOutput {
    pub is_success: bool,
    pub output: Vec<u8>,
    pub errors: Vec<u8>,
}

/// A relative path starts at the working folder.
pub trait System {
    fn working_folder(&self) -> &Path;

    /// A path as the user typed it, in the form that the other methods take.
    fn typed_path(&self, typed: &Path) -> PathBuf {
        typed.to_owned()
    }

    /// A variable of the process's environment.
    fn variable(&self, name: &str) -> Option<String>;

    /// The start of a file, or all of it if it is no longer than that. `-` is standard input.
    fn read(&self, path: &Path, most_bytes: usize) -> io::Result<Vec<u8>>;

    /// The names in a folder, in any order.
    fn list(&self, folder: &Path) -> io::Result<Vec<(PathBuf, FileKind)>>;

    fn metadata(&self, path: &Path, follows_links: bool) -> io::Result<FileMetadata>;

    /// The absolute path, with its links resolved.
    fn resolve(&self, path: &Path) -> io::Result<PathBuf>;

    /// Links, owner and permissions stay. It fails, and leaves the file whole, if the disk is full or the file no
    /// longer holds `old`.
    fn replace(&self, path: &Path, old: &[u8], new: &[u8]) -> io::Result<()>;

    /// Runs Git in a folder, with no shell.
    fn git(&self, folder: &Path, arguments: &[&str], input: &[u8]) -> io::Result<GitOutput>;
}

impl dyn System + '_ {
    pub fn absolute(&self, path: &Path) -> PathBuf {
        normalized(&self.working_folder().join(path))
    }

    /// The absolute path, with its links resolved where it exists.
    pub fn real(&self, path: &Path) -> PathBuf {
        self.resolve(path).unwrap_or_else(|_| self.absolute(path))
    }

    /// Whether a file that is no link is one of these real paths. Resolving is slow, so the names are compared first.
    pub fn is_among<'a>(&self, file: &Path, real_paths: impl IntoIterator<Item = &'a PathBuf>) -> bool {
        real_paths.into_iter().any(|it| it.file_name() == file.file_name() && *it == self.real(file))
    }

    /// An absolute path as the user would type it.
    pub fn relative(&self, path: &Path) -> PathBuf {
        normalized(&pathdiff::diff_paths(self.absolute(path), self.working_folder()).unwrap_or_else(|| path.to_owned()))
    }

    /// As code scanning and annotations need it: from the top of its repository, if it lies in one.
    pub fn in_repository(&self, path: &Path) -> PathBuf {
        let folder = self.real(&folder_of(path));
        let below = self.repository_of(&folder).and_then(|top| folder.strip_prefix(top).ok());
        below.zip(path.file_name()).map_or_else(|| path.to_owned(), |(folder, name)| folder.join(name))
    }

    pub fn exists(&self, path: &Path) -> bool {
        self.metadata(path, true).is_ok()
    }

    pub fn is_folder(&self, path: &Path) -> bool {
        self.metadata(path, true).is_ok_and(|metadata| metadata.kind == FileKind::Folder)
    }

    /// The top of the Git repository that a real path lies in.
    pub fn repository_of<'a>(&self, path: &'a Path) -> Option<&'a Path> {
        path.ancestors().find(|folder| self.exists(&folder.join(".git")))
    }
}

pub fn folder_of(path: &Path) -> PathBuf {
    normalized(path.parent().unwrap_or(path))
}

/// Whether there is nothing at the path.
pub fn is_absent(error: &io::Error) -> bool {
    matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory)
}

/// The usual errors read the same on every system, and under Node.
pub fn describe(error: &io::Error) -> String {
    match error.kind() {
        io::ErrorKind::NotFound => "No such file or directory".into(),
        io::ErrorKind::PermissionDenied => "Permission denied".into(),
        io::ErrorKind::IsADirectory => "Is a directory".into(),
        io::ErrorKind::NotADirectory => "Not a directory".into(),
        io::ErrorKind::StorageFull => "No space left on device".into(),
        _ => error.to_string(),
    }
}
