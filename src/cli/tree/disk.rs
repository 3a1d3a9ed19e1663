//! The working tree.

use std::cell::RefCell;
use std::fs;
use std::path::{Path, PathBuf};

use super::{Tree, as_text, folder_of, real};
use crate::cli::failure::Failure;
use crate::cli::file;
use crate::terraform::{Files, Unread, normalized};

pub struct Disk {
    /// The folders and files that `read` may have, with their links resolved.
    bounds: RefCell<Vec<PathBuf>>,
}

/// `.git` can hold a CI job's token.
fn lies_in(path: &Path, bound: &Path) -> bool {
    path.strip_prefix(bound).is_ok_and(|inner| inner.components().all(|step| step.as_os_str() != ".git"))
}

impl Disk {
    /// Bounded by the repository of each path or, without one, by the working directory and the path's own folder.
    pub fn around(paths: &[PathBuf], var_files: &[PathBuf]) -> Disk {
        let mut bounds: Vec<_> = var_files.iter().map(|path| real(path)).collect();
        for path in paths {
            let folder = real(&if path.is_dir() { path.clone() } else { folder_of(path) });
            match folder.ancestors().find(|folder| folder.join(".git").exists()) {
                Some(repository) => bounds.push(repository.to_owned()),
                None => bounds.extend([folder, real(Path::new("."))]),
            }
        }
        bounds.sort();
        bounds.dedup();
        Disk { bounds: RefCell::new(bounds) }
    }

    fn is_in_bounds(&self, path: &Path) -> bool {
        let path = real(path);
        self.bounds.borrow().iter().any(|bound| lies_in(&path, bound))
    }
}

impl Files for Disk {
    fn read(&self, path: &Path) -> Result<String, Unread> {
        match fs::metadata(path) {
            _ if !self.is_in_bounds(path) => Err(Unread::OutOfBounds),
            Ok(metadata) if metadata.is_file() => as_text(path, file::read_bytes(&real(path))),
            _ => Err(Unread::Missing),
        }
    }

    fn list(&self, folder: &Path) -> Vec<PathBuf> {
        let entries = fs::read_dir(folder).ok().filter(|_| self.is_in_bounds(folder)).into_iter().flatten().flatten();
        let mut paths: Vec<_> = entries.map(|entry| normalized(&entry.path())).filter(|path| !path.is_dir()).collect();
        paths.sort();
        paths
    }
}

impl Tree for Disk {
    fn bytes(&self, path: &Path) -> Result<Vec<u8>, Failure> {
        file::read_bytes(path)
    }

    fn has_file(&self, path: &Path) -> bool {
        fs::symlink_metadata(path).is_ok_and(|metadata| metadata.is_file())
    }

    fn allow(&self, file: &Path, folder: &Path) {
        let file = real(file);
        if !self.is_in_bounds(&file) && lies_in(&file, &real(folder)) {
            self.bounds.borrow_mut().push(file);
        }
    }
}
