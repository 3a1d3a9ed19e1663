//! What evaluation may read: the working tree, or a revision of it.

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
}

fn has_ending(path: &Path, endings: &[&str]) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    !name.starts_with('.') && endings.iter().any(|ending| name.ends_with(ending))
}

pub fn is_configuration(path: &Path) -> bool {
    has_ending(path, &[".tf", ".tf.json", ".tofu", ".tofu.json"])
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
