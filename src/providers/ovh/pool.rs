//! The pool as it will be: defaults on create, live values on update, and the size that follows.

use std::cmp::Ordering;

use serde::Serialize;
use serde_json::{Value, json};

use crate::document::{
    Edit, Fields, PointerSet, empty_object, filtered, merge_patch, pointer, put, take, to_json, without_nulls,
};
use crate::message::{Message, message, plural};

pub const MIN: &str = "minNodes";
pub const MAX: &str = "maxNodes";
pub const DESIRED: &str = "desiredNodes";
pub const ANTI_AFFINITY: &str = "antiAffinity";
pub const MONTHLY: &str = "monthlyBilled";
pub const FLOATING_IPS: &str = "attachFloatingIPs";
pub const ZONES: &str = "availabilityZones";
pub const THRESHOLD: &str = "scaleDownUtilizationThreshold";
const MOST_IN_CRD: i64 = 999;
pub const MOST_SUPPORTED: i64 = 100;
pub const MOST_WITH_ANTI_AFFINITY: i64 = 5;

const LAST_APPLIED: &str = "kubectl.kubernetes.io/last-applied-configuration";
const SERVER_METADATA: &[&str] =
    &["uid", "resourceVersion", "generation", "creationTimestamp", "managedFields", "selfLink"];

pub fn path(key: &str) -> String {
    pointer::child("/spec", key)
}

#[derive(Clone, Copy)]
pub struct NodePool<'a> {
    pub manifest: &'a Value,
    pub live: Option<&'a Value>,
    /// The places in the manifest that are not known before apply.
    pub unknown: &'a PointerSet,
}

#[derive(Clone, Copy)]
pub struct PoolSize {
    pub min: i64,
    pub max: i64,
    pub nodes: i64,
    /// The live size, on an update.
    pub before: Option<i64>,
    pub is_given: bool,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct NodePreview {
    node: Value,
    #[serde(skip_serializing_if = "Option::is_none")]
    merge_patch: Option<Value>,
}

impl<'a> NodePool<'a> {
    pub fn new(manifest: &'a Value, live: Option<&'a Value>) -> NodePool<'a> {
        NodePool { manifest, live, unknown: PointerSet::EMPTY }
    }

    pub fn is_unknown(&self, key: &str) -> bool {
        !self.unknown.is_empty() && self.unknown.covers(&path(key))
    }
    pub fn spec(&self) -> &'a Value {
        self.manifest.field("spec")
    }

    pub fn live_spec(&self) -> &'a Value {
        self.live.map_or(&Value::Null, |live| live.field("spec"))
    }

    /// A field of `spec` as given, or else as it is live.
    pub fn merged(&self, key: &str) -> &'a Value {
        if self.spec().has(key) { self.spec().field(key) } else { self.live_spec().field(key) }
    }

    pub fn is_on(&self, key: &str) -> bool {
        self.merged(key).as_bool() == Some(true)
    }

    /// What the fields of `spec` become where they are left out.
    pub fn fallbacks(&self) -> Value {
        let mut spec = json!({
            MIN: 0,
            MAX: if self.is_on(ANTI_AFFINITY) { MOST_WITH_ANTI_AFFINITY } else { MOST_SUPPORTED },
            "autoscale": false,
            ANTI_AFFINITY: false,
            MONTHLY: false,
            "autoscaling": { "scaleDownUnneededTimeSeconds": 600, "scaleDownUnreadyTimeSeconds": 1200, THRESHOLD: "0.5" },
            FLOATING_IPS: { "enabled": false },
        });
        overlay(&mut spec, &self.kept_spec());
        spec
    }

    /// The live fields that the last `kubectl apply` set and this one leaves out, which kubectl deletes.
    /// They are pointers into `spec`.
    pub fn dropped(&self) -> Vec<String> {
        let applied = self.live.and_then(|live| live.nested(&["metadata", "annotations"]).text(LAST_APPLIED));
        let applied: Value = applied.and_then(|json| serde_json::from_str(json).ok()).unwrap_or_default();
        let mut dropped = Vec::new();
        for (key, value) in applied.field("spec").members() {
            let (place, given) = (pointer::child("", key), self.spec().field(key));
            if given.is_null() {
                dropped.push(place);
            } else if key != "template" {
                let inner = value.members().filter(|(inner, _)| !given.has(inner));
                dropped.extend(inner.map(|(inner, _)| pointer::child(&place, inner)));
            }
        }
        dropped.retain(|place| self.live_spec().pointer(place).is_some());
        dropped
    }

    /// What stays of the live `spec`. The size and the fields that cannot change are taken to stay.
    fn kept_spec(&self) -> Value {
        let mut spec = without_nulls(self.live_spec());
        let stays = |place: &String| [DESIRED, ANTI_AFFINITY, MONTHLY, ZONES].contains(&pointer::last(place).as_ref());
        for path in self.dropped().into_iter().filter(|place| !stays(place)) {
            Edit::Remove { path }.apply(&mut spec);
        }
        spec
    }

    /// One that is not known is as wide as it can be, so that the other still counts.
    pub fn bounds(&self) -> Option<(i64, i64)> {
        let fallbacks = self.fallbacks();
        let bound = |key: &str, widest: i64| {
            self.spec().read(key, Value::as_i64).or(if self.is_unknown(key) {
                Some(widest)
            } else {
                fallbacks.integer(key)
            })
        };
        Some((bound(MIN, 0)?, bound(MAX, MOST_IN_CRD)?))
    }

    /// The size with `desiredNodes` left out. There is none while the bounds are unusable.
    pub fn size_if_omitted(&self) -> Option<PoolSize> {
        let (min, max) = self.bounds().filter(|(min, max)| (0..=*max).contains(min))?;
        let before = self.live_spec().integer(DESIRED).or_else(|| self.live?.field("status").integer("currentNodes"));
        Some(PoolSize { min, max, nodes: before.unwrap_or(min).max(min).min(max), before, is_given: false })
    }

    pub fn size(&self) -> Option<PoolSize> {
        let omitted = self.size_if_omitted()?;
        let nodes = self.spec().read(DESIRED, Value::as_i64).or(Some(omitted.nodes))?;
        (omitted.min..=omitted.max).contains(&nodes).then_some(PoolSize {
            nodes,
            is_given: self.spec().has(DESIRED),
            ..omitted
        })
    }

    pub fn resolved(&self) -> Value {
        let (mut manifest, mut spec) = (self.manifest.clone(), self.fallbacks());
        overlay(&mut spec, self.spec());
        if let Some(size) = self.size() {
            put(&mut spec, DESIRED, size.nodes.into());
        }
        put(&mut manifest, "spec", spec);
        manifest
    }

    pub fn preview(&self) -> Value {
        let mut node = json!({ "apiVersion": "v1", "kind": "Node", "metadata": { "labels": {} } });
        self.resolved()
            .nested(&["spec", "template"])
            .members()
            .for_each(|(key, part)| put(&mut node, key, part.clone()));
        if let Some(labels) = node.pointer_mut("/metadata/labels") {
            put(labels, "nodepool", self.manifest.nested(&["metadata", "name"]).clone());
        }
        to_json(NodePreview { node, merge_patch: self.live.map(|live| self.merge_patch(live)) })
    }

    fn merge_patch(&self, live: &Value) -> Value {
        let (mut spec, mut patch) = (self.kept_spec(), empty_object());
        overlay(&mut spec, self.spec());
        let tags = |manifest: &Value| {
            filtered(editable(manifest).field("metadata"), &|key, _| key == "labels" || key == "annotations")
        };
        let given_tags = tags(self.manifest);
        let metadata = filtered(&merge_patch(&tags(live), &given_tags), &|key, _| given_tags.has(key));
        for (key, change) in [("metadata", metadata), ("spec", merge_patch(&without_nulls(self.live_spec()), &spec))] {
            if change != empty_object() {
                put(&mut patch, key, change);
            }
        }
        patch
    }
}

/// The members of `autoscaling` and `attachFloatingIPs` merge one by one. Everything else is replaced.
fn overlay(spec: &mut Value, given: &Value) {
    for (key, value) in given.members() {
        match spec.get_mut(key).filter(|inner| key != "template" && inner.is_object() && value.is_object()) {
            Some(inner) => overlay(inner, value),
            None => put(spec, key, value.clone()),
        }
    }
}

/// A live pool as a manifest to edit. The size is left out, since sending it back would undo the autoscaler's work.
pub fn editable(live: &Value) -> Value {
    let mut manifest = filtered(live, &|key, _| key != "status");
    if let Some(metadata) = manifest.get_mut("metadata") {
        for key in SERVER_METADATA {
            take(metadata, key);
        }
        let was_applied =
            metadata.get_mut("annotations").and_then(|annotations| take(annotations, LAST_APPLIED)).is_some();
        if was_applied && *metadata.field("annotations") == empty_object() {
            take(metadata, "annotations");
        }
    }
    if let Some(spec) = manifest.get_mut("spec") {
        take(spec, DESIRED);
    }
    manifest
}

impl PoolSize {
    /// What happens to the size, and why. `pool` is what the sentence calls the pool.
    pub fn outcome(&self, pool: &Message) -> Message {
        let nodes = self.nodes;
        let Some(before) = self.before else {
            return if self.is_given {
                plural!(
                    nodes,
                    "{pool} starts with {count} node, as desired.",
                    "{pool} starts with {count} nodes, as desired.",
                    pool
                )
            } else {
                plural!(
                    nodes,
                    "{pool} starts with {count} node, the minimum.",
                    "{pool} starts with {count} nodes, the minimum.",
                    pool
                )
            };
        };
        match (nodes.cmp(&before), self.is_given) {
            (Ordering::Equal, true) => message!("{pool} stays at {nodes}, as desired.", pool, nodes),
            (Ordering::Equal, false) => message!("{pool} stays at {nodes}, its live size.", pool, nodes),
            (Ordering::Less, true) => {
                message!("{pool} drops from {before} to {nodes}, as desired.", pool, before, nodes)
            }
            (Ordering::Less, false) => {
                message!("{pool} drops from {before} to {nodes}, the maximum.", pool, before, nodes)
            }
            (Ordering::Greater, true) => {
                message!("{pool} grows from {before} to {nodes}, as desired.", pool, before, nodes)
            }
            (Ordering::Greater, false) => {
                message!("{pool} grows from {before} to {nodes}, the minimum.", pool, before, nodes)
            }
        }
    }

    pub fn lost(&self) -> i64 {
        self.before.map_or(0, |before| before.saturating_sub(self.nodes).max(0))
    }
}
