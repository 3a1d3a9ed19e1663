//! Which Terragrunt files run a module of ours. Their inputs are not evaluated.

use std::path::{Path, PathBuf};

use super::reader::TreeReader;
use super::system::folder_of;
use crate::terraform::{normalized, read_assignments, read_roughly};
use crate::{providers, words};

const UNIT: &str = "terragrunt.hcl";

pub fn is_terragrunt(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    name.ends_with(".hcl")
        && ![".lock.hcl", ".tftest.hcl", ".tofutest.hcl", ".tflint.hcl", ".pkr.hcl"]
            .iter()
            .any(|end| name.ends_with(end))
}

/// The Terragrunt files of one tree.
#[derive(Default)]
pub struct Terragrunt {
    texts: Vec<(PathBuf, String)>,
    /// Those that run a module of ours, by themselves or through a file that they include.
    ours: Vec<PathBuf>,
    /// The folders of those modules, where they are in this repository.
    pub modules: Vec<PathBuf>,
}

fn file_name(path: &Path) -> &str {
    path.file_name().and_then(|name| name.to_str()).unwrap_or_default()
}

impl Terragrunt {
    /// All paths are absolute. `top` is that of the repository.
    pub fn among<'a>(tree: &TreeReader, top: &Path, paths: impl Iterator<Item = &'a PathBuf>) -> Terragrunt {
        let read = |path: &PathBuf| Some((path.clone(), read_roughly(tree.tree.as_ref(), path).ok()?));
        let mut found = Terragrunt {
            texts: paths.filter(|path| is_terragrunt(path)).filter_map(read).collect(),
            ..Terragrunt::default()
        };
        for (path, text) in &found.texts {
            let module =
                possible_modules(path, text, top).into_iter().find(|folder| tree.modules.may_hold_ours(folder));
            if module.is_some() || providers::is_wrapped_in(text) {
                found.ours.push(path.clone());
            }
            found.modules.extend(module);
        }
        let shared: Vec<_> =
            found.ours.iter().map(|path| file_name(path).to_owned()).filter(|name| name != UNIT).collect();
        let including = found.texts.iter().filter(|(_, text)| shared.iter().any(|name| text.contains(name)));
        found.ours.extend(including.map(|(path, _)| path.clone()));
        found
    }

    pub fn mentions(&self, variable: &str) -> bool {
        self.texts.iter().any(|(_, text)| words::has_word(text, variable))
    }

    /// A unit reads the Terragrunt files in the folders above it, and any file that those name.
    pub fn feeds_ours(&self, path: &Path) -> bool {
        let is_named = || self.texts.iter().any(|(_, text)| text.contains(file_name(path)));
        let is_above_ours = self.ours.iter().any(|unit| unit.starts_with(folder_of(path)));
        let is_named_by_ours = || {
            let mut own = self.texts.iter().filter(|(unit, _)| self.ours.contains(unit));
            file_name(path) != UNIT && own.any(|(_, text)| text.contains(&format!("/{}", file_name(path))))
        };
        (is_above_ours && (is_terragrunt(path) || is_named())) || is_named_by_ours()
    }
}

/// A source may start with a URL or a function, so only its end tells the folder.
fn possible_modules(path: &Path, text: &str, top: &Path) -> Vec<PathBuf> {
    let folder = folder_of(path);
    let Some(source) = read_assignments(path, text).and_then(|mut all| all.remove("terraform.source")) else {
        return Vec::from_iter(path.ends_with(UNIT).then_some(folder));
    };
    let source = source.trim_matches('"').split('?').next().unwrap_or_default();
    let fixed = source.rsplit('}').next().unwrap_or_default().trim_start_matches('/');
    let end = fixed.rsplit("//").next().unwrap_or_default();
    let starts = [folder.as_path(), top, &top.join("modules")];
    starts.iter().flat_map(|start| [fixed, end].map(|rest| normalized(&start.join(rest)))).collect()
}
