//! From a text to the value that a form judges, and from findings back to lines.

use serde_json::Value;

use super::ids;
use crate::diagnostic::Finding;
use crate::document::{Fields, plain_text};
use crate::engine::{Engine, Parsed, Position, Quirk, TextError};
use crate::provider::{Form, Provider};
use crate::resource::{Extract, Resource, documents_in, has_kind};
use crate::words::{self, quoted};

/// A parsed text, and the resources in it that one form can edit.
#[derive(Clone)]
pub struct Reading {
    pub text: String,
    pub parsed: Parsed,
    pub resources: Vec<Resource>,
    pub chosen: usize,
}

impl Reading {
    /// Chooses the first resource that agrees with the host's context.
    pub fn new(
        text: &str,
        provider: &dyn Provider,
        context: &Value,
        engine: &dyn Engine,
    ) -> Result<Reading, Box<Finding>> {
        let parsed = parse(text, engine)?;
        let documents = documents_in(&parsed.documents);
        let mut resources: Vec<Resource> = Vec::new();
        for (path, document) in &documents {
            for resource in provider.recognise(document) {
                if !resource.vacant || resource.context.members().all(|(key, value)| context.field(key) == value) {
                    add_or_join(&mut resources, resource.within(path));
                }
            }
        }
        if resources.is_empty() {
            let bare = documents.iter().filter(|(_, document)| !has_kind(document));
            resources
                .extend(bare.map(|(path, document)| Resource::new(document.text("name").unwrap_or_default(), path)));
        }
        if resources.is_empty() {
            let kinds: Vec<_> = documents.iter().filter_map(|(_, document)| document.text("kind")).collect();
            let message = match kinds[..] {
                [] => "The text is empty.".to_owned(),
                _ => format!("The text holds nothing for this form, only {}.", words::list(&kinds, "and")),
            };
            return Err(Box::new(Finding { position: Some(Position::START), ..ids::NO_RESOURCE.error("", message) }));
        }
        let agrees = |resource: &Resource| mismatch(resource, context).is_none();
        let asked_for =
            |resource: &Resource| agrees(resource) && resource.context.members().any(|(key, _)| context.has(key));
        let chosen = resources.iter().position(asked_for).or(resources.iter().position(agrees)).unwrap_or_default();
        Ok(Reading { text: text.to_owned(), parsed, resources, chosen })
    }

    pub fn resource(&self) -> &Resource {
        &self.resources[self.chosen]
    }

    pub fn value(&self, form: &dyn Form, engine: &dyn Engine) -> Result<(Value, Vec<Quirk>), Box<Finding>> {
        value_of(self.resource(), &self.parsed, form, engine).map_err(|finding| {
            let mut findings = [*finding];
            self.locate(&mut findings, engine);
            let [finding] = findings;
            Box::new(finding)
        })
    }

    /// Findings about the text as a whole.
    pub fn remarks(&self, context: &Value) -> Vec<Finding> {
        let resource = self.resource();
        let several = (self.resources.len() > 1).then(|| {
            let message = format!(
                "The text holds {} resources. Only {} is checked.",
                self.resources.len(),
                quoted(&resource.name)
            );
            ids::SEVERAL_RESOURCES.warning("", message)
        });
        several.into_iter().chain(mismatch(resource, context)).chain(resource.remark.clone()).collect()
    }

    pub fn locate(&self, findings: &mut [Finding], engine: &dyn Engine) {
        if findings.is_empty() {
            return;
        }
        let pointers: Vec<_> = findings.iter().map(|finding| self.resource().file_pointer(&finding.path)).collect();
        for (finding, position) in findings.iter_mut().zip(engine.locate(&self.text, &pointers)) {
            finding.position = Some(position);
        }
    }
}

/// Resources that each supply one member, as Rancher's settings do, make one value together.
fn add_or_join(resources: &mut Vec<Resource>, resource: Resource) {
    let member = resource.parts.first().and_then(|part| part.member);
    let has_room = |other: &&mut Resource| {
        other.context == resource.context
            && other.parts.iter().all(|part| part.member.is_some() && part.member != member)
    };
    match resources.iter_mut().rev().take(2).find(has_room).filter(|_| member.is_some()) {
        Some(other) => other.parts.extend(resource.parts),
        None => resources.push(resource),
    }
}

fn mismatch(resource: &Resource, context: &Value) -> Option<Finding> {
    let (key, value) =
        resource.context.members().find(|(key, value)| context.has(key) && context.field(key) != *value)?;
    let (theirs, ours) = (quoted(&plain_text(value)), quoted(&plain_text(context.field(key))));
    let what = words::from_key(key).to_ascii_lowercase();
    Some(
        ids::CONTEXT_MISMATCH
            .warning("", format!("The document is for the {what} {theirs}, but is checked for {ours}.")),
    )
}

pub fn parse(text: &str, engine: &dyn Engine) -> Result<Parsed, Box<Finding>> {
    engine.parse(text).map_err(unreadable)
}

fn unreadable(error: TextError) -> Box<Finding> {
    let rule = if error.over_limit { ids::LIMIT } else { ids::SYNTAX };
    Box::new(Finding { position: Some(error.position), ..rule.error("", error.message) })
}

pub fn extract(resource: &Resource, parsed: &Parsed, engine: &dyn Engine) -> Result<Extract, Box<Finding>> {
    resource.extract(parsed, engine).map_err(|(path, error)| {
        let Position { line, column } = error.position;
        let help = format!("The fault is at line {line}, column {column} of the JSON within this string.");
        Box::new(Finding { path, ..unreadable(error).help(help) })
    })
}

pub fn value_of(
    resource: &Resource,
    parsed: &Parsed,
    form: &dyn Form,
    engine: &dyn Engine,
) -> Result<(Value, Vec<Quirk>), Box<Finding>> {
    let Extract { value, quirks } = extract(resource, parsed, engine)?;
    Ok((if resource.stored { form.clean_stored(&value) } else { value }, quirks))
}
