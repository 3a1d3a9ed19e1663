//! OVHcloud Managed Kubernetes: a NodePool manifest.

mod effects;
mod form;
mod ids;
mod pool;
mod rules;
mod template;

use std::rc::Rc;

use pool::Pool;
use serde_json::Value;

use crate::diagnostic::Effect;
use crate::document::{Fields, without_nulls};
use crate::form::{Code, Content, Layout};
use crate::provider::{Form, Opened, Provider, Rules};
use crate::resource::Resource;
use crate::rule::{Given, Review, Subject};
use crate::schema::Schema;

pub struct NodePool;

impl Provider for NodePool {
    fn name(&self) -> &'static str {
        "ovh-nodepool"
    }

    fn open(&self, context: &Value, _is_update: bool) -> Result<Opened, String> {
        let context = Given::context(context)?;
        Ok(Rc::new(Cluster {
            schema: Schema::bundled(include_str!("schema.json")),
            flavors: context.get("flavors").texts()?,
            zones: context.get("regionZones").texts()?.unwrap_or_default(),
            requires_desired: requires_desired(context.get("crd").object()?.value),
        }))
    }

    /// A misspelt kind in OVHcloud's group is a mistake to report, not another kind to skip.
    fn recognise(&self, document: &Value) -> Vec<Resource> {
        let is_in_group = document.text("apiVersion").is_some_and(|version| version.starts_with("kube.cloud.ovh.com"));
        let name = document.field("metadata").text("name").unwrap_or_default();
        Vec::from_iter(is_in_group.then(|| Resource::new(name, "")))
    }

    #[cfg(not(target_arch = "wasm32"))]
    fn rules(&self) -> &'static [crate::rule::RuleDoc] {
        ids::DOCS
    }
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

impl Form for Cluster {
    fn schema(&self) -> &Schema {
        &self.schema
    }

    fn start(&self, current: Option<&Value>) -> Value {
        current.map_or_else(|| self.schema.shape.blank(), pool::editable)
    }

    fn layout<'a>(&'a self, subject: Subject<'a>) -> Layout<'a> {
        form::layout(self, Pool { manifest: subject.value, live: subject.current })
    }
}

impl Rules for Cluster {
    fn judge(&self, subject: Subject, review: &mut Review) {
        rules::judge(self, Pool { manifest: &without_nulls(subject.value), live: subject.current }, review);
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

    fn outputs<'a>(&'a self, subject: Subject<'a>) -> Vec<Code<'a>> {
        let node = move || Content::Yaml(self.preview(subject).field("node").clone());
        vec![
            Code::new("Manifest", "For kubectl apply.", move || Content::Yaml(self.submit(subject))),
            Code::new("Each node", "OVHcloud adds its name and further labels.", node),
        ]
    }

    #[cfg(not(target_arch = "wasm32"))]
    fn overview(&self, subject: Subject) -> crate::provider::Overview {
        use crate::document::plain_text;
        let resolved = self.resolved(subject);
        let cell = |key: &str| plain_text(resolved.field("spec").field(key));
        let (zones, range) =
            (resolved.field("spec").texts("availabilityZones"), format!("{}-{}", cell(pool::MIN), cell(pool::MAX)));
        let zone = zones.first().copied().unwrap_or("-").to_owned();
        let name = plain_text(resolved.nested(&["metadata", "name"]));
        crate::provider::Overview {
            facts: Vec::new(),
            columns: &["POOL", "FLAVOR", "ZONE", "NODES", "SIZE", "AUTOSCALE"],
            rows: vec![vec![name, cell("flavor"), zone, range, cell(pool::DESIRED), cell("autoscale")]],
        }
    }
}
