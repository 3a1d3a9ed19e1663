//! What `show -json` prints of a plan or a state.

use std::collections::HashMap;
use std::path::Path;
use std::rc::Rc;

use serde_json::Value;

use super::address::without_keys;
use super::change::without;
use super::configuration::{MANIFEST_TYPES, Wrapper};
use super::fingerprint::Fingerprint;
use super::instance::{Instance, InstanceOrigin, PlanAction, Surroundings};
use super::place::{EmbeddedDocument, File, Place};
use super::value::{Data, ObjectKind, Val};
use crate::document::{Fields, TextRange, pointer};
use crate::engine::Parsed;
use crate::message::message;
use crate::provider::terraform::ResourceType;
use crate::providers;

pub struct Listing {
    pub is_plan: bool,
    pub steps: Vec<(Instance, PlanAction)>,
    /// Those that the plan changes or deletes.
    pub wrappers: Vec<Wrapper>,
}

#[derive(Debug, thiserror::Error)]
pub enum Unlisted {
    #[error("only format_version 1 of Terraform's JSON is known")]
    Version,
    #[error("this is Terraform's own state file; give the output of `terraform show -json` instead")]
    RawState,
    #[error("this plan failed, so it lacks some of its changes. Mend what `terraform plan` reports, and plan again")]
    Errored,
}

/// Nothing if the text is neither a plan nor a state.
pub fn read_listing(path: &Path, text: &str, parsed: &Rc<Parsed>) -> Option<Result<Listing, Unlisted>> {
    let [root] = parsed.documents.items() else { return None };
    let is_plan = ["resource_changes", "planned_values"].iter().any(|key| root.has(key));
    let is_listing = is_plan || root.has("terraform_version") || root.field("values").has("root_module");
    match root.text("format_version") {
        None if root.has("lineage") && root.has("terraform_version") => return Some(Err(Unlisted::RawState)),
        // An empty state has nothing but its version.
        Some(version) if is_listing || root.members().count() == 1 => {
            if version.split('.').next() != Some("1") {
                return Some(Err(Unlisted::Version));
            }
        }
        _ => return None,
    }
    if root.is_on("errored") {
        return Some(Err(Unlisted::Errored));
    }
    let changes = root.list("resource_changes");
    let file = File::new(path, text.to_owned());
    let mut reader = ListingReader {
        document: EmbeddedDocument::new(file.as_text(), parsed.clone(), Place::Nowhere),
        steps: Vec::new(),
        changes,
        surroundings: HashMap::new(),
    };
    if is_plan {
        let mut configured = HashMap::new();
        collect_expressions(root.nested(&["configuration", "root_module"]), "", &mut configured);
        for (index, change) in changes.iter().enumerate() {
            reader.read_change(change, &pointer::item("/0/resource_changes", index), &configured);
        }
    } else {
        reader.read_module(root.nested(&["values", "root_module"]), "/0/values/root_module");
    }
    let wrappers = changes.iter().filter_map(|change| changed_wrapper(change, path)).collect();
    Some(Ok(Listing { is_plan, steps: reader.steps, wrappers }))
}

fn changed_wrapper(resource: &Value, file: &Path) -> Option<Wrapper> {
    let change = resource.field("change");
    let is_changed = change.texts("actions").iter().any(|action| ["update", "delete"].contains(action));
    let is_manifest = MANIFEST_TYPES.contains(&resource.text("type")?);
    (is_changed && is_manifest && providers::is_wrapped_in_value(change.field("before"))).then(|| Wrapper {
        address: resource.text("address").unwrap_or_default().to_owned(),
        file: file.display().to_string(),
        range: TextRange::START,
        arguments: Fingerprint::default(),
        is_covered: false,
    })
}

/// The configured arguments of each resource, by its address without keys.
fn collect_expressions<'a>(module: &'a Value, prefix: &str, found: &mut HashMap<String, &'a Value>) {
    for resource in module.list("resources") {
        found
            .insert(format!("{prefix}{}", resource.text("address").unwrap_or_default()), resource.field("expressions"));
    }
    for (name, call) in module.field("module_calls").members() {
        collect_expressions(call.field("module"), &format!("{prefix}module.{name}."), found);
    }
}

fn kind_of(resource: &Value) -> Option<&'static ResourceType> {
    if resource.text("mode") == Some("managed") { providers::find_terraform(resource.text("type")?) } else { None }
}

/// `unknown` and `sensitive` have the value's outline, with `true` where it is so.
fn marked(value: Val, unknown: &Value, sensitive: &Value) -> Val {
    let content = match &value.data {
        _ if *unknown == true => Val::unknown(message!("what is known only after apply")),
        Data::List(kind, list) => {
            let item = |(index, item): (usize, &Val)| marked(item.clone(), &unknown[index], &sensitive[index]);
            Val::list(*kind, list.0.iter().enumerate().map(item))
        }
        Data::Object(_, object) => {
            let omitted = unknown.members().map(|(key, _)| (key.clone(), Val::default()));
            let members = omitted
                .chain(object.0.clone())
                .map(|(key, it)| (key.clone(), marked(it, unknown.field(&key), sensitive.field(&key))));
            Val::object(ObjectKind::Object, members)
        }
        _ => value.clone(),
    };
    value.holding(content).sensitive_if(*sensitive == true)
}

struct ListingReader<'a> {
    changes: &'a [Value],
    /// By resource type.
    surroundings: HashMap<&'static str, Rc<Surroundings>>,
    document: Rc<EmbeddedDocument>,
    steps: Vec<(Instance, PlanAction)>,
}

impl ListingReader<'_> {
    fn instance(
        &mut self,
        resource: &Value,
        (holder, place): (&Value, &str),
        [values, unknown, sensitive]: [&str; 3],
    ) -> Option<Instance> {
        let kind = kind_of(resource)?;
        let arguments = Val::from_json(holder.field(values), &self.document, &pointer::child(place, values));
        let arguments = marked(arguments, holder.field(unknown), holder.field(sensitive));
        let surroundings = self.surroundings.entry(kind.name).or_insert_with(|| {
            let beside =
                self.changes.iter().filter(|change| kind.neighbour.is_some() && change.text("type") == kind.neighbour);
            let neighbours = beside.map(|change| change.nested(&["change", "after"]).clone()).collect();
            Rc::new(Surroundings { neighbours, provider_below: None, has_secrets: true })
        });
        let mut instance =
            Instance::new(resource.text("address")?.to_owned(), kind, arguments, InstanceOrigin::Listing);
        instance.lifecycle.is_tainted = resource.is_on("tainted");
        Some(Instance { surroundings: surroundings.clone(), ..instance })
    }

    fn read_module(&mut self, module: &Value, place: &str) {
        for (index, resource) in module.list("resources").iter().enumerate() {
            let place = format!("{place}/resources/{index}");
            let instance = self.instance(resource, (resource, &place), ["values", "", "sensitive_values"]);
            self.steps.extend(instance.map(|instance| (instance, PlanAction::Keep)));
        }
        for (index, child) in module.list("child_modules").iter().enumerate() {
            self.read_module(child, &format!("{place}/child_modules/{index}"));
        }
    }

    fn read_change(&mut self, resource: &Value, place: &str, configured: &HashMap<String, &Value>) {
        let (change, place) = (resource.field("change"), pointer::child(place, "change"));
        let before = self.instance(resource, (change, &place), ["before", "", "before_sensitive"]);
        let after = self.instance(resource, (change, &place), ["after", "after_unknown", "after_sensitive"]);
        let Some((before, mut after)) = before.zip(after) else { return };
        let has = |action| change.texts("actions").contains(&action);
        let expressions = configured.get(&without_keys(&after.address));
        let is_omitted = |name: &str| {
            let is_unchanged = change.field("after").field(name) == change.field("before").field(name);
            let is_filled_in = after.kind.computed.contains(&name) && change.field("after_unknown").is_on(name);
            match expressions {
                Some(expressions) => !expressions.has(name) && (is_filled_in || after.kind.drifting.contains(&name)),
                None if is_filled_in => has("create"),
                None => after.kind.drifting.contains(&name) && is_unchanged,
            }
        };
        after.arguments = without(&after.arguments, is_omitted);

        self.steps.push(match (has("create"), has("delete")) {
            (true, true) => (after, PlanAction::Replace),
            (true, false) => (after, PlanAction::Create),
            (false, true) => (before, PlanAction::Delete),
            _ if has("update") => (after, PlanAction::UpdateInPlace(before)),
            _ => (before, PlanAction::Keep),
        });
    }
}
