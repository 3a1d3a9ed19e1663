//! What the `terraform` blocks say: where the state is kept, and which providers may be used.

use std::collections::BTreeMap;

use super::syntax::{Block, Body, Expr};
use crate::provider::terraform::Version;

/// The arguments by which backends tell one state from another. Their others are about access and locking.
const LOCATING: [&str; 16] = [
    "address",
    "bucket",
    "container",
    "container_name",
    "hostname",
    "key",
    "name",
    "namespace",
    "organization",
    "path",
    "prefix",
    "schema_name",
    "secret_suffix",
    "storage_account_name",
    "tags",
    "workspace_key_prefix",
];

/// Empty for a local state, and for a backend that is configured elsewhere.
pub type StateLocation = BTreeMap<String, String>;

#[derive(Default)]
pub struct Settings {
    pub state: StateLocation,
    pub has_backend: bool,
    /// The one workspace that a `cloud` block names.
    pub workspace: Option<String>,
    /// The version constraints, by the provider's local name.
    pub constraints: BTreeMap<String, String>,
}

pub fn locates_state(argument: &str) -> bool {
    LOCATING.contains(&argument)
}

/// Each attribute at any depth, with the steps that lead to it. This is the same for both of Terraform's syntaxes.
fn flatten(steps: &[String], body: &Body, flat: &mut Vec<(Vec<String>, String)>) {
    let below = |step: &String| [steps, std::slice::from_ref(step)].concat();
    body.attributes.iter().for_each(|(name, (expr, _))| flatten_expr(below(name), expr, flat));
    body.blocks.iter().for_each(|block| flatten(&below(&block.kind), &block.body, flat));
}

fn flatten_expr(steps: Vec<String>, expr: &Expr, flat: &mut Vec<(Vec<String>, String)>) {
    match expr.members() {
        Some(members) => {
            members.into_iter().for_each(|(key, member)| flatten_expr([&steps[..], &[key]].concat(), &member, flat))
        }
        None => flat.push((steps, expr.literal().unwrap_or_else(|| expr.code()))),
    }
}

impl Settings {
    /// A later backend replaces an earlier one, as that of an override file does.
    pub fn add(&mut self, block: &Block) {
        let (mut flat, mut state) = (Vec::new(), StateLocation::new());
        flatten(&[], &block.body, &mut flat);
        let is_backend = |kind: &String| kind == "backend" || kind == "cloud";
        self.has_backend |=
            block.body.blocks.iter().map(|inner| &inner.kind).chain(block.body.attributes.keys()).any(is_backend);
        for (steps, value) in flat {
            match steps.iter().map(String::as_str).collect::<Vec<_>>()[..] {
                ["required_providers", name] | ["required_providers", name, "version"] => {
                    self.constraints.insert(name.to_owned(), value);
                }
                [kind @ ("backend" | "cloud"), .., last] if locates_state(last) => {
                    if (kind, last) == ("cloud", "name") {
                        self.workspace = Some(value.clone());
                    }
                    state.insert(last.to_owned(), value);
                }
                _ => {}
            }
        }
        if !state.is_empty() {
            self.state = state;
        }
    }
}

/// The first version that a constraint such as `>= 0.20, ~> 0.25.0` rules out, if it has an upper end.
pub fn first_excluded(constraint: &str) -> Option<Version> {
    let of_clause = |clause: &str| {
        let (operator, version) = clause.split_at(clause.find(|character: char| character.is_ascii_digit())?);
        let parts = version.trim().split('.').map(|part| part.parse().ok()).collect::<Option<Vec<u64>>>()?;
        let [major, minor, patch] = [0, 1, 2].map(|index| parts.get(index).copied().unwrap_or(0));
        match operator.trim().trim_end_matches('v').trim() {
            "<" => Some([major, minor, patch]),
            "" | "=" | "<=" => Some([major, minor, patch.saturating_add(1)]),
            "~>" if parts.len() == 3 => Some([major, minor.saturating_add(1), 0]),
            "~>" => Some([major.saturating_add(1), 0, 0]),
            _ => None,
        }
    };
    constraint.split(',').filter_map(of_clause).min()
}
