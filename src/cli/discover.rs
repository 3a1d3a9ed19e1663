//! From the paths on the command line to the files and the Terraform root modules to read.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use ignore::WalkBuilder;
use indexmap::IndexSet;

use super::config;
use super::tree::{folder_of, real};
use crate::terraform::{Modules, is_configuration, is_variables, normalized};

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Source {
    /// One that the user named must hold something to check.
    File {
        path: PathBuf,
        is_named: bool,
    },
    Root {
        folder: PathBuf,
        is_named: bool,
    },
}

#[derive(Default)]
pub struct Discovery {
    pub sources: Vec<Source>,
    /// The files that were come across, and cannot be ours by their names or their folder's text.
    pub other_files: usize,
    pub errors: Vec<ignore::Error>,
}

pub fn is_document(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
    ["json", "yaml", "yml"].iter().any(|own| extension == *own)
        && !is_configuration(path)
        && !is_variables(path)
        && !path.ends_with(config::FILE_NAME)
}

/// What `.gitignore` lists is left out, and no link is followed.
fn walk(folder: &Path) -> ignore::Walk {
    WalkBuilder::new(folder)
        .hidden(false)
        .require_git(false)
        .filter_entry(|entry| {
            ![".git", ".terraform", ".terragrunt-cache"].iter().any(|name| entry.file_name() == *name)
        })
        .sort_by_file_name(Ord::cmp)
        .build()
}

pub fn discover(paths: &[PathBuf], modules: &Modules) -> Discovery {
    let mut found = Discovery::default();
    let (mut named, mut walked, mut folders, mut asked_for) = (Vec::new(), Vec::new(), Vec::new(), HashSet::new());
    for path in paths {
        if path.is_dir() {
            asked_for.insert(normalized(path));
            for entry in walk(path).filter_map(|entry| entry.map_err(|error| found.errors.push(error)).ok()) {
                match entry.file_type() {
                    Some(kind) if kind.is_dir() => {}
                    _ if is_configuration(entry.path()) => folders.push(folder_of(entry.path())),
                    Some(kind) if kind.is_file() && is_document(entry.path()) => walked.push(normalized(entry.path())),
                    _ => {
                        found.other_files +=
                            usize::from(!is_variables(entry.path()) && !entry.path().ends_with(config::FILE_NAME))
                    }
                }
            }
        } else if path.exists() && (is_configuration(path) || is_variables(path)) {
            named.push(Source::Root { folder: folder_of(path), is_named: true });
        } else {
            named.push(Source::File { path: path.clone(), is_named: true });
        }
    }
    let ours: IndexSet<_> =
        IndexSet::<&PathBuf>::from_iter(&folders).into_iter().filter(|it| modules.may_hold_ours(it)).cloned().collect();
    found.other_files += folders.iter().filter(|folder| !ours.contains(*folder)).count();
    let roots =
        roots_among(&ours, &asked_for, modules).into_iter().map(|folder| Source::Root { folder, is_named: false });
    let mut seen = HashSet::new();
    let is_new = |source: &Source| match source {
        Source::File { path, is_named } => seen.insert(normalized(path)) || *is_named,
        Source::Root { folder, .. } => seen.insert(real(folder)),
    };
    let walked = walked.into_iter().map(|path| Source::File { path, is_named: false });
    found.sources = named.into_iter().chain(walked).chain(roots).filter(is_new).collect();
    found
}

/// A folder that another one calls is judged through its callers, with the values that they give it.
pub fn roots_among(folders: &IndexSet<PathBuf>, asked_for: &HashSet<PathBuf>, modules: &Modules) -> Vec<PathBuf> {
    let called: HashSet<_> = folders.iter().flat_map(|folder| modules.called_by(folder)).map(|it| real(&it)).collect();
    let (mut roots, others): (Vec<_>, Vec<_>) =
        folders.iter().cloned().partition(|it| asked_for.contains(it) || !called.contains(&real(it)));
    let mut reached = HashSet::new();
    roots.iter().for_each(|root| reach(root, modules, &mut reached));
    // Modules that only call each other have no root.
    for folder in others {
        if !reached.contains(&real(&folder)) {
            reach(&folder, modules, &mut reached);
            roots.push(folder);
        }
    }
    roots
}

fn reach(root: &Path, modules: &Modules, reached: &mut HashSet<PathBuf>) {
    let mut waiting = vec![root.to_owned()];
    while let Some(folder) = waiting.pop() {
        if reached.insert(real(&folder)) {
            waiting.extend(modules.called_by(&folder));
        }
    }
}
