//! Imports point one way. Modules cannot enforce that.

use crate::support::{files_below, root};

/// A module may import those on its own line and above.
const LAYERS: &[&[&str]] = &[
    &["document", "object", "words"],
    &["engine", "diagnostic"],
    &["rule", "form", "schema", "resource", "request"],
    &["provider"],
    &["check", "view"],
    &["providers"],
    &["checker", "judge"],
    &["editor", "files", "node_pools"],
    &["web"],
];

/// Each Rust file's path below `src`, and its text.
fn modules() -> Vec<(String, String)> {
    let folder = root().join("src");
    let files = files_below(&folder).into_iter().filter(|path| path.extension().is_some_and(|it| it == "rs"));
    files
        .map(|it| (it.strip_prefix(&folder).unwrap().display().to_string(), std::fs::read_to_string(&it).unwrap()))
        .collect()
}

fn first_word(text: &str) -> &str {
    text.split(|it: char| !it.is_alphanumeric() && it != '_').next().unwrap()
}

#[test]
fn a_module_imports_only_from_its_layer_and_below() {
    let layer = |name: &str| LAYERS.iter().position(|layer| layer.contains(&name));
    for (path, text) in modules().iter().filter(|(path, _)| path != "lib.rs" && !path.starts_with("bin")) {
        let own = layer(first_word(path)).expect(path);
        for import in text.split("crate::").skip(1).map(first_word) {
            assert!(layer(import).is_none_or(|other| other <= own), "{path} imports {import}");
        }
    }
}

#[test]
fn a_platform_is_named_only_in_its_folder_and_the_registry() {
    for (path, text) in modules() {
        for platform in ["kyma", "rancher", "ovh"] {
            // The pools page shows Kyma's labels.
            let may = path.starts_with(&format!("providers/{platform}"))
                || (platform == "kyma" && path.starts_with("node_pools"));
            assert!(may || !text.contains(&format!("providers::{platform}")), "{path} imports {platform}");
        }
    }
}

#[test]
fn only_the_edges_touch_the_page_files_or_clocks() {
    for (path, text) in modules() {
        for (edge, names) in [("web", ["web_sys", "gloo", "js_sys"]), ("bin", ["std::fs", "std::io", "std::time"])] {
            assert!(
                path.starts_with(edge) || !names.iter().any(|name| text.contains(name)),
                "{path} does the job of {edge}"
            );
        }
    }
}
