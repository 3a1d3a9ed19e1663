//! The Runtime resource that the broker writes, and the Shoot that is made from it.

use serde_json::Value;

use super::cluster::{Cluster, DEFAULT_RANGES, Worker};
use super::landscape::seeds::{self, REGION_LABEL};
use super::plans::Tier;
use super::{labels, machines};
use crate::document::{Fields, empty_object, is_blank, put};
use crate::object;

const BASE_VOLUME_GB: i64 = 80;

fn put_some(object: &mut Value, key: &str, value: Option<Value>) {
    if let Some(value) = value {
        put(object, key, value);
    }
}

fn worker(cluster: Cluster, worker: &Worker) -> Value {
    let landscape = &cluster.broker.landscape;
    let overridden = |key: &str| cluster.get(key).as_i64().filter(|_| worker.is_main());
    // The broker picks the zones at random, so only their number can be shown.
    let zones: Value = (1..=worker.zones).map(|number| format!("<zone {number} of {}>", worker.zones)).collect();
    let volume = landscape.offer.volume_gb.unwrap_or(BASE_VOLUME_GB).saturating_add(worker.extra_volume);
    let mut json = object! {
        "name": worker.name,
        "machine": object! { "type": machines::resolve(worker.machine, &landscape.cloud.aliases) },
        "minimum": worker.min,
        "maximum": worker.max,
        "maxSurge": overridden("maxSurge").unwrap_or(worker.zones),
        "maxUnavailable": overridden("maxUnavailable").unwrap_or_default(),
        "zones": zones,
        "volume": object! { "size": format!("{volume}Gi") },
    };
    for key in ["labels", "annotations", "taints"] {
        put_some(&mut json, key, Some(worker.pool.field(key)).filter(|value| !is_blank(value)).cloned());
    }
    let gvisor = || object! { "name": "containerd", "containerRuntimes": vec![object! { "type": "gvisor" }] };
    put_some(&mut json, "cri", worker.gvisor.then(gvisor));
    json
}

/// What the Runtime's `spec.shoot` and the Shoot's `spec` have in common.
fn common(cluster: Cluster, provider: Value) -> Value {
    let landscape = &cluster.broker.landscape;
    let region = match landscape.plan.tier {
        Tier::Trial => None,
        Tier::Free if landscape.cloud_name == "aws" => Some(super::rules::FREE_AWS_REGION),
        _ => cluster.region(),
    };
    let mut spec = empty_object();
    put_some(&mut spec, "region", region.map(Value::from));
    let tolerance = |kind| object! { "highAvailability": object! { "failureTolerance": object! { "type": kind } } };
    put_some(&mut spec, "controlPlane", landscape.failure_tolerance().map(tolerance));
    let mut networking = empty_object();
    DEFAULT_RANGES.iter().for_each(|(key, _)| put(&mut networking, key, cluster.range(key).into()));
    put(&mut spec, "networking", networking);
    put(&mut spec, "provider", provider);
    spec
}

pub fn runtime(cluster: Cluster) -> Value {
    let mut workers: Vec<_> = cluster.workers().iter().map(|each| worker(cluster, each)).collect();
    let additional = workers.split_off(1);
    let mut shoot =
        common(cluster, object! { "type": cluster.cloud_name(), "workers": workers, "additionalWorkers": additional });
    put_some(&mut shoot, "platformRegion", cluster.broker.landscape.platform_region.as_deref().map(Value::from));
    put(&mut shoot, "enforceSeedLocation", cluster.is_colocated().into());
    object! { "apiVersion": "infrastructuremanager.kyma-project.io/v1", "kind": "Runtime", "spec": object! { "shoot": shoot } }
}

pub fn shoot(cluster: Cluster) -> Value {
    let labelled = |each: &Worker| {
        let mut json = worker(cluster, each);
        put(&mut json, "labels", labels::completed(each));
        json
    };
    let workers: Value = cluster.workers().iter().map(labelled).collect();
    let mut spec = common(cluster, object! { "type": cluster.cloud_name(), "workers": workers });
    let selector = |region| object! { "matchLabels": object! { REGION_LABEL: region } };
    put_some(&mut spec, "seedSelector", cluster.region().filter(|_| cluster.is_colocated()).map(selector));
    let toleration = cluster.region().and_then(seeds::toleration);
    put_some(&mut spec, "tolerations", toleration.map(|key| vec![object! { "key": key }].into()));
    let restriction = cluster.broker.landscape.access_restriction();
    put_some(&mut spec, "accessRestrictions", restriction.map(|name| vec![object! { "name": name }].into()));
    object! { "apiVersion": "core.gardener.cloud/v1beta1", "kind": "Shoot", "spec": spec }
}
