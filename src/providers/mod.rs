//! The registry: a platform is one folder, with a line in each of the two lists here.

mod kubernetes;
mod kyma;
mod ovh;
mod rancher;

pub use kyma::nodes as node_pools;

use crate::provider::FormType;
use crate::rule::{RuleDoc, input, policy};

pub static ALL: [&FormType; 4] = [&kyma::FORM, &rancher::AGENT_FORM, &rancher::SETTINGS_FORM, &ovh::FORM];

pub fn rule_docs() -> impl Iterator<Item = &'static RuleDoc> {
    [kyma::DOCS, rancher::DOCS, ovh::DOCS, input::DOCS, policy::DOCS].into_iter().flatten()
}

pub fn find(name: &str) -> Option<&'static FormType> {
    ALL.into_iter().find(|form| form.name == name)
}
