//! OVHcloud Managed Kubernetes: a NodePool manifest.

mod effects;
pub mod files;
mod ids;
mod layout;
mod node_plan;
mod pool;
mod rules;
mod template;

use std::borrow::Cow;
use std::rc::Rc;

pub use ids::DOCS;
use pool::Pool;
use serde::Deserialize;
use serde_json::{Map, Value};

use crate::document::{Fields, plain_text, without_nulls};
use crate::layout::{Code, Content, Layout};
use crate::message::message;
use crate::provider::nodes::NodePlan;
use crate::provider::{Claim, ContextError, FormType, Overview, Provider, read_context};
use crate::report::Effect;
use crate::rule::{Review, Subject};
use crate::schema::{Gate, Schema};

pub static FORM: FormType = FormType { name: "ovh-nodepool", open, recognise };

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Context {
    flavors: Option<Vec<String>>,
    region_zones: Option<Vec<String>>,
    crd: Option<Map<String, Value>>,
}

fn open(context: &Value, _is_update: bool) -> Result<Rc<dyn Provider>, ContextError> {
    let context: Context = read_context("context", context)?;
    Ok(Rc::new(Cluster {
        schema: Schema::bundled(include_str!("schema.json")),
        flavors: context.flavors,
        zones: context.region_zones.unwrap_or_default(),
        requires_desired: context.crd.is_some_and(|crd| requires_desired(&crd.into())),
    }))
}

/// A misspelt kind in OVHcloud's group is a mistake to report, not another kind to skip.
fn recognise(document: &Value) -> Vec<Claim> {
    let is_in_group = document.text("apiVersion").is_some_and(|version| version.starts_with("kube.cloud.ovh.com"));
    let name = document.field("metadata").text("name").unwrap_or_default();
    Vec::from_iter(is_in_group.then(|| Claim::new(name, "")))
}

fn requires_desired(crd: &Value) -> bool {
    let versions = crd
        .field("spec")
        .list("versions")
        .iter()
        .filter(|version| version.text("name").is_none_or(|name| name == "v1alpha1"));
    let mut schemas = versions.map(|version| version.field("schema")).chain([crd.nested(&["spec", "validation"])]);
    schemas.any(|schema| {
        schema.nested(&["openAPIV3Schema", "properties", "spec"]).texts("required").contains(&pool::DESIRED)
    })
}

/// What the host knows of the cluster that the pool is for.
struct Cluster {
    schema: Schema,
    flavors: Option<Vec<String>>,
    /// Empty in a single-zone region.
    zones: Vec<String>,
    requires_desired: bool,
}

impl Provider for Cluster {
    fn schema(&self) -> &Schema {
        &self.schema
    }

    fn start(&self, current: Option<&Value>) -> Value {
        current.map_or_else(|| self.schema.shape.blank(), pool::editable)
    }

    fn layout<'a>(&'a self, subject: Subject<'a>) -> Layout<'a> {
        layout::layout(self, Pool { manifest: subject.value, live: subject.current })
    }

    fn gates<'a>(&'a self, value: &'a Value) -> Vec<Gate<'a>> {
        vec![self.schema.gate(Cow::Owned(without_nulls(value)))]
    }

    fn review(&self, subject: Subject, gates: &[Gate], review: &mut Review) {
        gates.iter().for_each(|gate| rules::check_schema(gate, review));
        rules::check(self, Pool { manifest: &without_nulls(subject.value), live: subject.current }, review);
    }

    fn resolved(&self, subject: Subject) -> Value {
        Pool { manifest: &without_nulls(subject.value), live: subject.current }.resolved()
    }

    fn submit(&self, subject: Subject) -> Value {
        without_nulls(subject.value)
    }

    fn effects(&self, subject: Subject) -> Vec<Effect> {
        effects::list(Pool { manifest: subject.value, live: subject.current })
    }

    fn preview(&self, subject: Subject) -> Value {
        Pool { manifest: &without_nulls(subject.value), live: subject.current }.preview()
    }

    fn node_plan(&self, subject: Subject) -> Option<NodePlan> {
        node_plan::plan(&without_nulls(subject.value), &without_nulls(subject.current?))
    }

    fn outputs<'a>(&'a self, subject: Subject<'a>) -> Vec<Code<'a>> {
        let node = move || Content::Yaml(self.preview(subject).field("node").clone());
        vec![
            Code::new("manifest", message!("Manifest"), move || Content::Yaml(self.submit(subject)))
                .note(message!("For kubectl apply.")),
            Code::new("node", message!("Each node"), node).note(message!("OVHcloud adds its name and further labels.")),
        ]
    }

    fn overview(&self, subject: Subject) -> Overview {
        let resolved = self.resolved(subject);
        let cell = |key: &str| plain_text(resolved.field("spec").field(key));
        let (zones, range) =
            (resolved.field("spec").texts("availabilityZones"), format!("{}-{}", cell(pool::MIN), cell(pool::MAX)));
        let zone = zones.first().copied().unwrap_or("-").to_owned();
        let name = plain_text(resolved.nested(&["metadata", "name"]));
        Overview {
            facts: Vec::new(),
            notes: Vec::new(),
            columns: vec![
                message!("POOL"),
                message!("FLAVOR"),
                message!("ZONE"),
                message!("NODES"),
                message!("SIZE"),
                message!("AUTOSCALE"),
            ],
            rows: vec![vec![name, cell("flavor"), zone, range, cell(pool::DESIRED), cell("autoscale")]],
        }
    }
}
