//! Where files come from: the working tree, or a Git revision.

mod disk;
mod revision;

use std::path::{Path, PathBuf};
use std::sync::LazyLock;

pub use disk::Disk;
pub use revision::Revision;

use super::failure::Failure;
use super::file::File;
use crate::terraform::{Files, Unread, normalized};

static WORKING_FOLDER: LazyLock<PathBuf> = LazyLock::new(|| std::env::current_dir().unwrap_or_default());

/// As `Files`, it reads only what a stranger's file may ask for.
pub trait Tree: Files {
    /// Reads what the user asked for, wherever it lies.
    fn bytes(&self, path: &Path) -> Result<Vec<u8>, Failure>;

    /// A regular file, and no link to one.
    fn has_file(&self, path: &Path) -> bool;

    /// Lets `read` have this file too, if it lies in that folder.
    fn allow(&self, _file: &Path, _folder: &Path) {}
}

pub fn absolute(path: &Path) -> PathBuf {
    normalized(&WORKING_FOLDER.join(path))
}

/// The same, with its links resolved where it exists.
pub fn real(path: &Path) -> PathBuf {
    path.canonicalize().unwrap_or_else(|_| absolute(path))
}

/// As the user would type it.
pub fn relative(path: &Path) -> PathBuf {
    normalized(&pathdiff::diff_paths(path, &*WORKING_FOLDER).unwrap_or_else(|| path.to_owned()))
}

pub fn folder_of(path: &Path) -> PathBuf {
    normalized(path.parent().unwrap_or(path))
}

fn as_text(path: &Path, bytes: Result<Vec<u8>, Failure>) -> Result<String, Unread> {
    let file = bytes.and_then(|bytes| File::from_bytes(path.display().to_string(), &bytes));
    file.map(|file| file.text).map_err(|failure| Unread::Failed(failure.to_string()))
}
