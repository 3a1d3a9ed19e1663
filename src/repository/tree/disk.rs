//! The working tree.

use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::{Tree, as_text};
use crate::repository::ScanOptions;
use crate::repository::failure::Failure;
use crate::repository::file::read_bytes;
use crate::repository::system::{FileKind, System, describe, folder_of, is_absent};
use crate::repository::walk::is_in_tool_folder;
use crate::terraform::{Files, Unread, normalized};

pub struct Disk {
    system: Rc<dyn System>,
    /// The folders and files that `read` may have, with their links resolved.
    bounds: RefCell<Vec<PathBuf>>,
}

/// Nothing in `.git` counts as within bounds, since it can hold a CI job's token.
fn lies_in(path: &Path, bound: &Path) -> bool {
    path.strip_prefix(bound).is_ok_and(|inner| inner.components().all(|step| step.as_os_str() != ".git"))
}

impl Disk {
    /// Bounded by the repository of each path or, without one, by the working folder and the path's own folder.
    pub fn around(system: Rc<dyn System>, options: &ScanOptions) -> Disk {
        let mut bounds: Vec<_> = options.var_files().map(|path| system.real(path)).collect();
        for path in &options.paths {
            let folder = system.real(&if system.is_folder(path) { path.clone() } else { folder_of(path) });
            match system.repository_of(&folder) {
                Some(repository) => bounds.push(repository.to_owned()),
                None => bounds.extend([folder, system.real(Path::new("."))]),
            }
        }
        bounds.sort();
        bounds.dedup();
        Disk { system, bounds: RefCell::new(bounds) }
    }

    /// The real path, if that is within the bounds.
    fn admit(&self, path: &Path) -> Result<PathBuf, Unread> {
        let path = self.system.real(path);
        if self.bounds.borrow().iter().any(|bound| lies_in(&path, bound)) { Ok(path) } else { Err(Unread::OutOfBounds) }
    }
}

impl Files for Disk {
    fn read(&self, path: &Path) -> Result<String, Unread> {
        let real = self.admit(path)?;
        let bytes = match self.system.metadata(&real, true) {
            Ok(metadata) if metadata.kind == FileKind::File => read_bytes(self.system.as_ref(), &real),
            Err(error) if !is_absent(&error) => return Err(Unread::Failed(describe(&error))),
            _ => return Err(Unread::Missing),
        };
        as_text(path, bytes)
    }

    fn list(&self, folder: &Path) -> Result<Vec<PathBuf>, Unread> {
        let entries = match self.system.list(&self.admit(folder)?) {
            Ok(entries) => entries,
            Err(error) if is_absent(&error) => Vec::new(),
            Err(error) => return Err(Unread::Failed(describe(&error))),
        };
        let entries = entries.into_iter().map(|(name, kind)| (normalized(&folder.join(name)), kind));
        let is_folder =
            |path: &Path, kind| kind == FileKind::Folder || (kind == FileKind::Link && self.system.is_folder(path));
        let mut paths: Vec<_> = entries.filter(|(path, kind)| !is_folder(path, *kind)).map(|(path, _)| path).collect();
        paths.sort();
        Ok(paths)
    }

    fn list_below(&self, folder: &Path) -> Result<Vec<PathBuf>, Unread> {
        let (mut paths, mut waiting) = (Vec::new(), vec![folder.to_owned()]);
        while let Some(folder) = waiting.pop() {
            paths.extend(self.list(&folder)?);
            let entries = self.system.list(&folder).unwrap_or_default().into_iter();
            let inner = entries.filter(|(name, kind)| *kind == FileKind::Folder && !is_in_tool_folder(name));
            waiting.extend(inner.map(|(name, _)| normalized(&folder.join(name))));
        }
        paths.sort();
        Ok(paths)
    }

    fn real(&self, path: &Path) -> PathBuf {
        self.system.real(path)
    }
}

impl Tree for Disk {
    fn bytes(&self, path: &Path) -> Result<Vec<u8>, Failure> {
        read_bytes(self.system.as_ref(), path)
    }

    fn has_file(&self, path: &Path) -> bool {
        self.system.metadata(path, false).is_ok_and(|metadata| metadata.kind == FileKind::File)
    }

    fn admits(&self, file: &Path) -> bool {
        self.admit(file).is_ok()
    }

    fn allow(&self, file: &Path, folder: &Path) {
        let file = self.system.real(file);
        if self.admit(&file).is_err() && lies_in(&file, &self.system.real(folder)) {
            self.bounds.borrow_mut().push(file);
        }
    }
}
