//! Findings in Terraform's names.

use indexmap::IndexSet;

use super::bind::Bound;
use super::doubt::{describe, missing_inputs};
use super::unknown::Causes;
use crate::document::pointer;
use crate::message::{Message, ToArgument, all_of, message, series};
use crate::provider::terraform::{Binding, BindingKind};
use crate::report::Finding;
use crate::rule::terraform::NOT_CHECKED;

/// Such as `max_nodes`, or `parameters.oidc.clientID`.
pub fn name_of(bound: &Bound, path: &str) -> String {
    let Some(binding) = bound.binding_of(path) else { return pointer::last(path).into_owned() };
    let steps = pointer::steps(pointer::below(path, &binding.path).unwrap_or_default());
    steps.fold(binding.name().to_owned(), |name, step| format!("{name}.{step}"))
}

/// The finding's message, with the arguments that it is about. JSON in a string has the platform's own keys.
pub fn in_terraforms_names(finding: &Finding, bound: &Bound) -> Message {
    let binding_at = |path: &String| bound.binding_of(path).filter(|binding| binding.reading != BindingKind::Json);
    let mut message = finding.message.clone();
    if let Some(binding) = binding_at(&finding.path) {
        let names: IndexSet<_> =
            [&finding.path].into_iter().chain(&finding.related).filter_map(binding_at).map(Binding::name).collect();
        let is_about_one_argument = binding.path == finding.path && names.len() == 1;
        message = match message.with_field_name(binding.name()) {
            Some(renamed) if is_about_one_argument => renamed,
            _ => about(series(names), message),
        };
    }
    match &bound.target.label {
        Some(label) => about(label, message),
        None => message,
    }
}

pub fn about(subject: impl ToArgument, problem: Message) -> Message {
    message!("{subject}: {problem}", subject, problem)
}

/// The one note on all that is not known of a resource.
pub fn not_checked(unknown: &[(Message, Causes)]) -> Option<Finding> {
    let names: IndexSet<_> = unknown.iter().map(|(name, _)| name).collect();
    if names.is_empty() {
        return None;
    }
    let causes: IndexSet<_> = unknown.iter().flat_map(|(_, causes)| causes.iter()).collect();
    let help = missing_inputs(causes.iter().copied());
    let reason = (!causes.is_empty())
        .then(|| message!("That depends on {causes}.", causes = all_of(causes.into_iter().map(describe))));
    let note = NOT_CHECKED.warning("", message!("Not checked: {names}.", names = all_of(names)).then(reason));
    Some(Finding { help, ..note })
}
