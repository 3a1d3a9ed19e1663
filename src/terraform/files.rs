//! What evaluation may read: the working tree, or a revision of it.

use std::collections::BTreeMap;
use std::path::{Component, Path, PathBuf};

use crate::engine::Undecodable;

#[derive(Debug, thiserror::Error)]
pub enum Unread {
    #[error("it does not exist")]
    Missing,
    #[error("it lies outside the repository")]
    OutOfBounds,
    #[error("{cause}")]
    NotText {
        cause: Undecodable,
        /// With a stand-in for each byte that is no text.
        approximation: String,
    },
    #[error("{0}")]
    Failed(String),
}

pub trait Files {
    fn read(&self, path: &Path) -> Result<String, Unread>;

    /// The files directly in a folder, in order. One that does not exist has none.
    fn list(&self, folder: &Path) -> Result<Vec<PathBuf>, Unread>;

    /// The same at any depth, without what Git and Terraform keep for themselves.
    fn list_below(&self, folder: &Path) -> Result<Vec<PathBuf>, Unread>;

    /// One path for all the ways that links give to a file or a folder.
    fn real(&self, path: &Path) -> PathBuf;
}

fn has_ending(path: &Path, endings: &[&str]) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    endings.iter().any(|ending| name.ends_with(ending))
}

pub fn is_configuration(path: &Path) -> bool {
    let is_hidden = path.file_name().is_some_and(|name| name.to_string_lossy().starts_with('.'));
    !is_hidden && has_ending(path, &[".tf", ".tf.json", ".tofu", ".tofu.json"])
}

pub fn is_variables(path: &Path) -> bool {
    has_ending(path, &[".tfvars", ".tfvars.json"])
}

/// Without `.` and inner `..`, as Terraform cleans a module's source.
pub fn normalized(path: &Path) -> PathBuf {
    let mut clean = PathBuf::new();
    for component in path.components() {
        match (component, clean.components().next_back()) {
            (Component::CurDir, _) => {}
            (Component::ParentDir, Some(Component::Normal(_))) => drop(clean.pop()),
            _ => clean.push(component),
        }
    }
    if clean.as_os_str().is_empty() { PathBuf::from(".") } else { clean }
}

/// The files as they would be with these texts, which stand under their real paths.
pub struct Overlay<'a> {
    pub texts: &'a BTreeMap<PathBuf, String>,
    pub below: &'a dyn Files,
}

impl Files for Overlay<'_> {
    fn read(&self, path: &Path) -> Result<String, Unread> {
        self.texts.get(&self.real(path)).cloned().map_or_else(|| self.below.read(path), Ok)
    }

    fn list(&self, folder: &Path) -> Result<Vec<PathBuf>, Unread> {
        self.below.list(folder)
    }

    fn list_below(&self, folder: &Path) -> Result<Vec<PathBuf>, Unread> {
        self.below.list_below(folder)
    }

    fn real(&self, path: &Path) -> PathBuf {
        self.below.real(path)
    }
}

/// The text, or as much of it as can be read, to search it for words.
pub fn read_roughly(files: &dyn Files, path: &Path) -> Result<String, Unread> {
    match files.read(path) {
        Err(Unread::NotText { approximation, .. }) => Ok(approximation),
        other => other,
    }
}
