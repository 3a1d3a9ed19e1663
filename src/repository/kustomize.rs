//! What a kustomization says about our resources. It is not rendered.

use std::collections::{BTreeSet, HashSet};
use std::path::{Path, PathBuf};

use serde_json::Value;

use super::system::folder_of;
use super::tree::Tree;
use crate::document::{Fields, empty_object, put};
use crate::engine::{Local, Syntax};
use crate::terraform::normalized;
use crate::{providers, source};

const FILE_NAMES: [&str; 3] = ["kustomization.yaml", "kustomization.yml", "Kustomization"];
const RESOURCE_LISTS: [&str; 3] = ["resources", "bases", "components"];
const PATCH_LISTS: [&str; 3] = ["patches", "patchesStrategicMerge", "patchesJson6902"];
/// The keys that change neither the identity nor the `spec` of a resource of ours.
const HARMLESS: [&str; 11] = [
    "apiVersion",
    "kind",
    "metadata",
    "images",
    "replicas",
    "labels",
    "commonLabels",
    "commonAnnotations",
    "configMapGenerator",
    "secretGenerator",
    "generatorOptions",
];

/// What bears on our resources.
#[derive(Default)]
pub struct Kustomization {
    /// The identities of those that it takes in, at any depth.
    pub resources: BTreeSet<String>,
    pub transformations: Value,
}

pub fn is_kustomization(path: &Path) -> bool {
    FILE_NAMES.iter().any(|name| path.ends_with(name))
}

fn read(tree: &dyn Tree, path: &Path) -> Option<Value> {
    source::parse(&tree.read(path).ok()?, Syntax::Any, &Local).ok()?.documents.get(0).cloned()
}

/// With its own path.
fn in_folder(tree: &dyn Tree, folder: &Path) -> Option<(PathBuf, Value)> {
    FILE_NAMES.iter().map(|name| folder.join(name)).find_map(|path| Some((path.clone(), read(tree, &path)?)))
}

fn file_of(patch: &Value) -> Option<&str> {
    patch.as_str().or(patch.text("path"))
}

/// The kustomization, and the entry in it, that name this file as a patch.
/// Kustomize loads only the patches in or below its own folder.
pub fn patch_entry(tree: &dyn Tree, path: &Path) -> Option<(PathBuf, Value)> {
    let path = tree.real(path);
    path.ancestors().skip(1).find_map(|folder| {
        let (own_path, kustomization) = in_folder(tree, folder)?;
        let mut patches = PATCH_LISTS.iter().flat_map(|list| kustomization.list(list));
        let is_this = |patch: &&Value| file_of(patch).is_some_and(|file| normalized(&folder.join(file)) == path);
        Some((own_path, patches.find(is_this)?.clone()))
    })
}

impl Kustomization {
    /// One that is missing or does not parse takes nothing in.
    pub fn read(tree: &dyn Tree, path: &Path) -> Kustomization {
        let (document, folder) = (read(tree, path).unwrap_or_default(), folder_of(path));
        let names_ours = |file: &str| tree.read(&folder.join(file)).is_ok_and(|text| providers::is_wrapped_in(&text));
        let is_for_ours = |patch: &&Value| {
            may_target_ours(patch) || providers::is_wrapped_in_value(patch) || file_of(patch).is_some_and(names_ours)
        };
        let mut transformations = empty_object();
        for (key, value) in document.members() {
            if PATCH_LISTS.contains(&key.as_str()) {
                value
                    .items()
                    .iter()
                    .filter(is_for_ours)
                    .for_each(|patch| put(&mut transformations, &patch.to_string(), true.into()));
            } else if key == "components"
                || !(HARMLESS.contains(&key.as_str()) || RESOURCE_LISTS.contains(&key.as_str()))
            {
                put(&mut transformations, key, value.clone());
            }
        }
        Kustomization { resources: resources(tree, &folder, document), transformations }
    }
}

/// A target may name the kind without its group, or select by other means alone.
pub fn may_target_ours(patch: &Value) -> bool {
    let is_ours =
        |kind| providers::FILES.iter().flat_map(|files| files.wrapped_signs).any(|signs| signs.last() == Some(&kind));
    patch.has("target") && patch.field("target").text("kind").is_none_or(is_ours)
}

fn resources(tree: &dyn Tree, folder: &Path, kustomization: Value) -> BTreeSet<String> {
    let (mut found, mut seen) = (BTreeSet::new(), HashSet::<PathBuf>::new());
    let mut waiting = vec![(folder.to_owned(), kustomization)];
    while let Some((folder, kustomization)) = waiting.pop() {
        let named = RESOURCE_LISTS.iter().flat_map(|list| kustomization.texts(list));
        for path in named.map(|name| normalized(&folder.join(name))).filter(|path| seen.insert(tree.real(path))) {
            waiting.extend(in_folder(tree, &path).map(|(_, inner)| (path.clone(), inner)));
            let text = tree.read(&path).ok().filter(|text| providers::is_wrapped_in(text));
            let Some(parsed) = text.and_then(|text| source::parse(&text, Syntax::Any, &Local).ok()) else { continue };
            let ours = source::documents(&parsed).into_iter().filter(|it| providers::is_wrapped_in_value(it.value));
            found.extend(ours.filter_map(|document| document.identity()));
        }
    }
    found
}
