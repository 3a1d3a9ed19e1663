//! Where files come from: the working tree, or a Git revision.

mod blobs;
mod disk;
mod git;
mod revision;

use std::path::Path;

pub use disk::Disk;
pub use revision::Revision;

use super::failure::Failure;
use super::file::TextFile;
use crate::terraform::{Files, Unread};

/// As `Files`, it reads only what a stranger's file may ask for.
pub trait Tree: Files {
    /// Reads what the user asked for, wherever it lies.
    fn bytes(&self, path: &Path) -> Result<Vec<u8>, Failure>;

    /// A regular file, and no link to one.
    fn has_file(&self, path: &Path) -> bool;

    /// Whether a stranger's file may name it.
    fn admits(&self, _file: &Path) -> bool {
        true
    }

    /// Lets `read` have this file too, if it lies in that folder.
    fn allow(&self, _file: &Path, _folder: &Path) {}
}

fn as_text(path: &Path, bytes: Result<Vec<u8>, Failure>) -> Result<String, Unread> {
    let bytes = bytes.map_err(|failure| Unread::Failed(failure.to_string()))?;
    match TextFile::from_bytes(path.display().to_string(), &bytes) {
        Ok(file) => Ok(file.text),
        Err(Failure::Undecodable { cause, .. }) => {
            Err(Unread::NotText { cause, approximation: String::from_utf8_lossy(&bytes).into_owned() })
        }
        Err(failure) => Err(Unread::Failed(failure.to_string())),
    }
}
