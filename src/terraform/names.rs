//! Findings in Terraform's names.

use indexmap::IndexSet;

use super::bind::Bound;
use super::value::{Cause, Causes};
use crate::document::pointer;
use crate::provider::terraform::{Binding, Reading};
use crate::report::Finding;
use crate::rule::terraform::NOT_CHECKED;
use crate::schema::Shape;
use crate::words;

fn short_name(binding: &Binding) -> &str {
    binding.argument.rsplit('.').next().unwrap_or_default()
}

/// Such as `max_nodes`, or `parameters.oidc.clientID`.
pub fn name_of(bound: &Bound, path: &str) -> String {
    let Some(binding) = bound.binding_of(path) else { return pointer::last(path).into_owned() };
    let steps = pointer::steps(pointer::below(path, &binding.path).unwrap_or_default());
    steps.fold(short_name(binding).to_owned(), |name, step| format!("{name}.{step}"))
}

/// JSON in a string has the platform's own keys, so its findings stay as they are.
pub fn translate(finding: &mut Finding, bound: &Bound, shape: &Shape) {
    let own_binding = |path: &String| bound.binding_of(path).filter(|binding| binding.reading != Reading::Json);
    if let Some(binding) = own_binding(&finding.path) {
        let (name, key) = (short_name(binding), pointer::last(&binding.path));
        let title = shape.at(&bound.value, &binding.path).filter(|_| binding.path == finding.path).map(|it| &it.title);
        if let Some(rest) = title.and_then(|title| finding.message.strip_prefix(title.as_str())) {
            finding.message = format!("{name}{rest}");
        }
        if key.contains(char::is_uppercase) {
            finding.message = finding.message.replace(key.as_ref(), name);
        }
        let names: IndexSet<_> =
            [&finding.path].into_iter().chain(&finding.related).filter_map(own_binding).map(short_name).collect();
        if !names.iter().all(|name| finding.message.starts_with(name)) {
            finding.message = format!("{}: {}", Vec::from_iter(names).join(", "), finding.message);
        }
    }
    finding.message.insert_str(0, bound.target.label);
}

/// The one note on all that is not known of a resource.
pub fn not_checked(unknown: &[(String, Causes)]) -> Option<Finding> {
    let names: IndexSet<_> = unknown.iter().map(|(name, _)| name.as_str()).collect();
    let causes: IndexSet<_> = unknown.iter().flat_map(|(_, causes)| causes.iter()).map(describe).collect();
    let flags: IndexSet<_> = unknown.iter().flat_map(|(_, causes)| causes.iter()).filter_map(flag).collect();
    let listed = |items: &IndexSet<String>| words::list(&Vec::from_iter(items.iter().map(String::as_str)), "and");
    let names = Some(Vec::from_iter(names)).filter(|names| !names.is_empty())?;
    let message = format!("Not checked: {}. That depends on {}.", words::list(&names, "and"), listed(&causes));
    let mut note = NOT_CHECKED.warning("", message);
    note.help = (!flags.is_empty()).then(|| format!("Give {}, or a --var-file.", listed(&flags)));
    Some(note)
}

fn describe(cause: &Cause) -> String {
    match cause {
        Cause::Variable(name) => format!("var.{name}"),
        Cause::Other(reason) => reason.clone(),
    }
}

fn flag(cause: &Cause) -> Option<String> {
    if let Cause::Variable(name) = cause { Some(format!("--var {name}=VALUE")) } else { None }
}
