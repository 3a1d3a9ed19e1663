//! What a variables file or a Terragrunt file sets, as written and without evaluating it.

use std::collections::BTreeMap;
use std::path::Path;

use super::place::File;
use super::syntax::{self, Body};

/// The code of each attribute, by its name after those of the blocks around it, such as `terraform.source`.
pub type Assignments = BTreeMap<String, String>;

/// Nothing where the text does not parse.
pub fn read_assignments(path: &Path, text: &str) -> Option<Assignments> {
    let (file, mut all) = (File::new(path, text.to_owned()), Assignments::new());
    if file.is_json() {
        let members = syntax::parse_json(&file).ok()?.members().ok()?;
        return Some(members.into_iter().map(|(name, value)| (name, value.to_json().to_string())).collect());
    }
    add("", &syntax::parse(&file).ok()?, &mut all);
    Some(all)
}

fn add(prefix: &str, body: &Body, all: &mut Assignments) {
    for (name, (expr, _)) in &body.attributes {
        all.entry(format!("{prefix}{name}")).or_default().push_str(&expr.code());
    }
    for block in &body.blocks {
        let steps: String = [&block.kind].into_iter().chain(&block.labels).flat_map(|step| [step, "."]).collect();
        add(&format!("{prefix}{steps}"), &block.body, all);
    }
}
