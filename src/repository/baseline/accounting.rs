//! Every changed file is read on both sides, or cannot bear on a resource of ours, or is unverified.

use std::path::{Path, PathBuf};

use super::bearing::Bearing;
use super::revision::BaseRevision;
use crate::repository::config;
use crate::repository::system::folder_of;
use crate::repository::unverified::Unverified;
use crate::repository::walk::is_in_tool_folder;
use crate::terraform::{is_configuration, is_variables};

#[derive(Default)]
pub struct ChangedFiles {
    /// How many were read on both sides.
    pub read: usize,
    /// How many cannot bear on a resource of ours, or were already skipped in the base.
    pub unrelated: usize,
    pub unread: usize,
    pub unverified: Vec<Unverified>,
}

impl BaseRevision {
    /// It comes after every comparison. `option_files` are the real paths of the contexts and the live objects.
    pub fn account(&self, option_files: &[PathBuf]) -> ChangedFiles {
        let mut files = ChangedFiles { unverified: self.dropped_runs(), ..ChangedFiles::default() };
        let bearing = Bearing::new(self);
        // Modules and variables may lie beside the folder that they are for.
        let is_concerned = |path: &&PathBuf| {
            self.is_in_scope(path) || is_variables(path) || self.ledger.borrow().files.contains(*path)
        };
        for path in self.revision.changed.iter().filter(is_concerned) {
            if self.was_read(path) || option_files.contains(path) {
                files.read += 1;
            } else if self.is_left_out(path) {
                files.unrelated += 1;
            } else if let Some(unverified) = self.unverified(path, &bearing) {
                files.unread += 1;
                files.unverified.push(unverified);
            } else {
                files.unrelated += 1;
            }
        }
        files
    }

    fn unverified(&self, path: &Path, bearing: &Bearing) -> Option<Unverified> {
        let shown = self.system.relative(path);
        Some(match self.failure_then(path) {
            Some(cause) => Unverified::of_unreadable_base(&shown, &cause),
            None => Unverified::of_path(&shown, bearing.of(path)?),
        })
    }

    fn was_read(&self, path: &Path) -> bool {
        let ledger = self.ledger.borrow();
        let is_terraform = is_configuration(path) || is_variables(path);
        ledger.files.contains(path)
            || (is_terraform && ledger.folders.contains(&folder_of(path)))
            || (self.read_documents.get(path) == Some(&false) && self.declared_then(path))
            || path.ends_with(config::FILE_NAME)
            || [&self.then, &self.now].iter().any(|tree| tree.configs.option_files.borrow().contains(path))
    }

    /// A change cannot skip what was there before it.
    fn is_left_out(&self, path: &Path) -> bool {
        let is_installed = path
            .strip_prefix(self.revision.top())
            .is_ok_and(|it| is_in_tool_folder(it) || it.iter().any(|name| name == "node_modules"));
        let [was_skipped, is_skipped] =
            [&self.then, &self.now].map(|tree| tree.options_of_file(path).is_ok_and(|it| it.is_skipped()));
        let is_new_and_skipped = is_skipped && !self.had(&folder_of(path));
        is_installed || was_skipped || is_new_and_skipped
    }
}
