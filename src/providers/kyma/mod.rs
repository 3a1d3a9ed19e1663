//! SAP BTP Kyma: the parameters of the Kyma Environment Broker.

mod cidr;
mod cluster;
mod decode;
mod effects;
mod excerpt;
mod exports;
mod form;
mod ids;
mod issuer;
pub mod keys;
pub mod labels;
mod landscape;
mod machines;
mod plans;
mod pool_form;
mod preview;
mod rules;
mod shapes;
mod stored;

use std::cell::{Cell, OnceCell, RefCell};
use std::collections::HashMap;
use std::rc::Rc;

use cluster::{Capacity, Cluster};
use decode::Decoded;
use keys::*;
use landscape::Landscape;
use machines::Size;
use serde_json::Value;

use crate::diagnostic::{Effect, Finding};
use crate::document::{Fields, RowFacts, filtered, pointer, put};
use crate::form::{Code, Layout};
use crate::provider::{Form, Opened, Provider, Rules};
use crate::resource::Resource;
use crate::rule::{Given, Review, Subject};
use crate::schema::{Choice, Schema, Shape};

pub struct Kyma;

impl Provider for Kyma {
    fn name(&self) -> &'static str {
        "kyma"
    }

    fn open(&self, context: &Value, is_update: bool) -> Result<Opened, String> {
        Ok(Rc::new(Broker::new(&Given::context(context)?, is_update)?))
    }

    fn recognise(&self, document: &Value) -> Vec<Resource> {
        shapes::recognise(document)
    }

    #[cfg(not(target_arch = "wasm32"))]
    fn rules(&self) -> &'static [crate::rule::RuleDoc] {
        ids::DOCS
    }

    #[cfg(not(target_arch = "wasm32"))]
    fn claims_bare_values(&self, context: &Value) -> bool {
        context.has("plan")
    }

    /// A file that names another plan than its stored counterpart asks for a plan change.
    #[cfg(not(target_arch = "wasm32"))]
    fn complete_file_context(&self, context: &mut Value, _given: &Value, stored: Option<&Value>) -> Option<Finding> {
        // A file is applied as written, and a context for each name would compile the schema for each.
        crate::document::take(context, shapes::DOCUMENT_NAME);
        let stored_plan = stored?.text("plan")?;
        if context.text("plan").is_some_and(|plan| plan != stored_plan) {
            let target = context.field("plan").clone();
            put(context, "targetPlan", target);
        }
        put(context, "plan", stored_plan.into());
        None
    }
}

/// The broker's view of one plan, for creating or for updating.
pub struct Broker {
    landscape: Landscape,
    schema: Schema,
    server_types: OnceCell<Schema>,
    sizes: HashMap<String, Size>,
    default_name: Option<String>,
    document_name: Option<String>,
    /// The machine pickers' lists, kept while the region stays the same.
    pickers: RefCell<Option<Rc<pool_form::Pickers>>>,
    last: Last,
}

/// What the last subject held, so that a key in one pool need not read the others.
#[derive(Default)]
struct Last {
    /// The schema judged each pool by itself, and saw every key.
    was_plain: Cell<bool>,
    bytes: RowFacts<usize>,
    maximums_and_zones: RowFacts<(i64, i64)>,
    capacities: RowFacts<Capacity>,
}

impl Broker {
    fn new(context: &Given, is_update: bool) -> Result<Broker, String> {
        let (landscape, schema) = Landscape::read(context, is_update)?;
        let mut broker = Broker {
            default_name: form::default_name(schema.nested(&["properties", "name"]), context)?,
            document_name: context.get(shapes::DOCUMENT_NAME).text()?.map(String::from),
            schema: Schema::new(schema, label),
            landscape,
            server_types: OnceCell::new(),
            sizes: HashMap::new(),
            pickers: RefCell::default(),
            last: Last::default(),
        };
        let configured = broker.landscape.cloud.labels.iter().map(|(name, label)| (name.as_str(), label));
        let listed = broker.main_machines().iter().chain(broker.pool_machines());
        let mut sizes = HashMap::new();
        for (name, label) in configured.chain(listed.filter_map(|choice| Some((choice.value.as_str()?, &choice.label))))
        {
            if let Some(size) = Size::from_label(label) {
                sizes.insert(name.to_owned(), size);
            }
        }
        broker.sizes = sizes;
        Ok(broker)
    }

    fn server_types(&self) -> &Schema {
        self.server_types.get_or_init(|| decode::server_types(self.landscape.is_update))
    }

    fn declares(&self, key: &str) -> bool {
        self.schema.shape.member(key).is_some()
    }

    fn pool_shape(&self) -> Option<&Shape> {
        self.schema.shape.member(POOLS)?.item()
    }

    fn main_machines(&self) -> &[Choice] {
        self.schema.shape.member(MACHINE).map(Shape::choices).unwrap_or_default()
    }

    fn pool_machines(&self) -> &[Choice] {
        self.pool_shape().and_then(|pool| pool.member(MACHINE)).map(Shape::choices).unwrap_or_default()
    }

    fn size(&self, machine: &str) -> Option<Size> {
        self.sizes.get(machine).copied()
    }

    /// Whichever name the schema has for colocation.
    fn colocation_key(&self) -> &'static str {
        if self.declares(OLD_COLOCATE) && !self.declares(COLOCATE) { OLD_COLOCATE } else { COLOCATE }
    }

    fn with_cluster<T>(&self, subject: Subject, action: impl FnOnce(Cluster) -> T) -> T {
        action(Cluster { broker: self, sent: &Decoded::new(self, subject).value, stored: subject.stored() })
    }
}

impl Form for Broker {
    fn schema(&self) -> &Schema {
        &self.schema
    }

    fn start(&self, current: Option<&Value>) -> Value {
        current.map_or_else(|| form::new_cluster(self), |current| stored::for_update(self, current))
    }

    fn clean_stored(&self, stored: &Value) -> Value {
        if self.landscape.is_update { stored::for_update(self, stored) } else { stored::without_fillers(self, stored) }
    }

    fn layout<'a>(&'a self, subject: Subject<'a>) -> Layout<'a> {
        form::layout(Cluster { broker: self, sent: subject.value, stored: subject.stored() }, subject.stale)
    }

    fn reach<'a>(&self, path: &'a str) -> &'a str {
        let pool_member = pointer::start(path, 3);
        match pointer::start(path, 1) {
            "/region" | "/provider" => "",
            // The name ties a pool to the stored one, and is part of its buttons' names.
            POOLS_PATH => pool_member.strip_suffix("/name").unwrap_or(pool_member),
            member => member,
        }
    }

    fn new_row(&self, subject: Subject, path: &str, copy_of: Option<&Value>) -> Option<Value> {
        let cluster = Cluster { broker: self, sent: subject.value, stored: subject.stored() };
        (path == POOLS_PATH).then(|| pool_form::new_pool(cluster, copy_of))?
    }
}

impl Rules for Broker {
    fn judge(&self, subject: Subject, review: &mut Review) {
        rules::judge(self, subject, review);
    }

    fn repeated_key(&self, path: &str) -> Option<Finding> {
        Some(rules::repeated_key(path))
    }

    fn resolved(&self, subject: Subject) -> Value {
        self.with_cluster(subject, |cluster| cluster.resolved())
    }

    fn submit(&self, subject: Subject) -> Value {
        if let Some(current) = subject.current {
            return filtered(subject.value, &|key, value| stored::is_change(self, current, key, value));
        }
        let mut request = subject.value.clone();
        if let Some(name) = self.document_name.as_deref().filter(|_| !request.has("name")) {
            put(&mut request, "name", name.into());
        }
        request
    }

    fn effects(&self, subject: Subject) -> Vec<Effect> {
        self.with_cluster(subject, effects::list)
    }

    fn first_effects(&self, subject: Subject, enough: usize) -> (Vec<Effect>, usize) {
        self.with_cluster(subject, |cluster| effects::first(cluster, enough))
    }

    fn preview(&self, subject: Subject) -> Value {
        self.with_cluster(subject, |cluster| {
            crate::object! { "runtime": preview::runtime(cluster), "shoot": preview::shoot(cluster) }
        })
    }

    fn outputs<'a>(&'a self, subject: Subject<'a>) -> Vec<Code<'a>> {
        exports::outputs(self, subject)
    }

    #[cfg(not(target_arch = "wasm32"))]
    fn overview(&self, subject: Subject) -> crate::provider::Overview {
        self.with_cluster(subject, |cluster| {
            let region = cluster.region().unwrap_or("chosen by Kyma");
            let control_plane =
                if cluster.is_colocated() { format!("colocated in {region}") } else { "not colocated".into() };
            let row = |worker: &cluster::Worker| {
                let range = format!("{}-{}", worker.min, worker.max);
                vec![worker.name.into(), worker.owner().into(), worker.machine.into(), worker.zones.to_string(), range]
            };
            crate::provider::Overview {
                facts: vec![
                    ("plan", self.landscape.plan.name.into()),
                    ("region", region.into()),
                    ("control plane", control_plane),
                ],
                columns: &["POOL", "OWNER", "MACHINE", "ZONES", "NODES"],
                rows: cluster.workers().iter().map(row).collect(),
            }
        })
    }
}
