//! Imports point one way. Modules cannot enforce that.

use crate::support::{files_below, root};

/// A module may import only those before it, so there can be no circle.
const LAYERS: [&str; 18] = [
    "words",
    "message",
    "document",
    "report",
    "engine",
    "rule",
    "schema",
    "layout",
    "provider",
    "providers",
    "source",
    "check",
    "terraform",
    "editor",
    "repository",
    "cli",
    "native",
    "web",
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

/// The whole paths of a use tree, such as `a::{b, c::d}`, and the text after it.
fn expand(tree: &str) -> (Vec<String>, &str) {
    let tree = tree.trim_start();
    if let Some(mut rest) = tree.strip_prefix('{') {
        let mut paths = Vec::new();
        loop {
            let (inner, after) = expand(rest);
            paths.extend(inner.into_iter().filter(|path| !path.is_empty()));
            let end = after.find([',', '}']).unwrap();
            rest = &after[end + 1..];
            if after[end..].starts_with('}') {
                return (paths, rest);
            }
        }
    }
    let word = first_word(tree);
    match tree[word.len()..].strip_prefix("::") {
        Some(below) => {
            let (paths, rest) = expand(below);
            (paths.iter().map(|path| format!("{word}::{path}")).collect(), rest)
        }
        None => (vec![word.to_owned()], &tree[word.len()..]),
    }
}

/// What a file names through `crate` or `super`, as steps from the crate's root.
fn imports(file: &str, text: &str) -> Vec<Vec<String>> {
    let own: Vec<_> = file.trim_end_matches(".rs").trim_end_matches("/mod").split('/').map(String::from).collect();
    let resolve = |path: String| {
        let mut steps = own.clone();
        for step in path.split("::") {
            match step {
                "crate" => steps.clear(),
                "super" => steps.truncate(steps.len() - 1),
                _ => steps.push(step.to_owned()),
            }
        }
        steps
    };
    // A test module at the end may import what it likes.
    let text = text.split("#[cfg(test)]").next().unwrap();
    let starts = text.match_indices("crate::").chain(text.match_indices("super::"));
    starts
        .filter(|(at, _)| !text[..*at].ends_with("::"))
        .flat_map(|(at, _)| expand(&text[at..]).0)
        .map(resolve)
        .collect()
}

#[test]
fn grouped_nested_and_relative_imports_are_seen() {
    let text = "use crate::{web, cli::{a as b, c},\n}; use super::super::editor::View; crate::check::run();";
    let found: Vec<_> = imports("rule/input.rs", text).iter().map(|steps| steps.join("::")).collect();
    assert_eq!(found, ["web", "cli::a", "cli::c", "check::run", "editor::View"]);
}

#[test]
fn a_module_imports_only_from_those_before_it() {
    let layer = |name: &str| LAYERS.iter().position(|layer| *layer == name);
    for (file, text) in modules().iter().filter(|(file, _)| file != "lib.rs" && !file.starts_with("bin")) {
        let own = layer(first_word(file)).expect(file);
        for import in imports(file, text) {
            let is_allowed = layer(&import[0]).map_or(import[0] == "rules", |other| other <= own);
            assert!(is_allowed, "{file} imports {}", import.join("::"));
        }
    }
}

#[test]
fn a_platform_is_named_only_in_its_folder_and_the_registry() {
    for (file, text) in modules() {
        for import in imports(&file, &text).iter().filter(|import| import[0] == "providers" && import.len() > 1) {
            let is_platform = ["kyma", "rancher", "ovh"].contains(&import[1].as_str());
            assert!(
                !is_platform || file.starts_with(&format!("providers/{}", import[1])),
                "{file} imports {}",
                import[1]
            );
        }
    }
}

#[test]
fn only_the_edges_test_features_or_touch_the_page_files_or_clocks() {
    let privileges: [(&[&str], &[&str]); 6] = [
        (&["web"], &["web_sys", "gloo", "js_sys"]),
        (&["native", "bin"], &["std::fs", "std::env", "std::time", "std::process", "println!"]),
        (&["repository", "cli", "native", "web"], &["std::io"]),
        (&["cli", "native", "web"], &["io::Write", "Write}"]),
        (&["cli"], &["clap"]),
        (&["lib.rs", "engine", "web"], &["cfg(feature", "cfg_attr", "target_arch"]),
    ];
    for (file, text) in modules() {
        for (edges, names) in privileges {
            let used = names.iter().find(|name| text.contains(*name));
            assert!(used.is_none() || edges.iter().any(|edge| file.starts_with(edge)), "{file} uses {used:?}");
        }
    }
}
