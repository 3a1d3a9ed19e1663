//! Where control planes can run: from the broker's cache of seed regions, or from Gardener's Seed objects.

use indexmap::IndexMap;
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::Value;

use super::context::Zones;
use crate::provider::{ContextError, read_context};
use crate::words::count;

pub const REGION_LABEL: &str = "seed.gardener.cloud/region";

#[derive(Default)]
pub struct Seeds {
    /// The regions that the broker accepts colocation in.
    pub regions: Vec<String>,
    pub seeds: Vec<Seed>,
}

pub struct Seed {
    pub name: String,
    pub region: String,
    /// Why it cannot host this cluster's control plane, as the rest of a sentence.
    pub fault: Option<String>,
}

/// What this cluster's control plane asks of a seed.
pub struct Demands<'a> {
    pub cloud: &'a str,
    pub three_zones: bool,
    pub access_restriction: Option<&'a str>,
}

/// What is read of a Seed object.
#[derive(Deserialize)]
struct SeedObject {
    metadata: Option<Metadata>,
    spec: Spec,
    status: Option<Status>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Metadata {
    name: Option<String>,
    labels: Option<IndexMap<String, Option<String>>>,
    deletion_timestamp: Option<IgnoredAny>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Spec {
    #[serde(default)]
    provider: SeedProvider,
    settings: Option<SeedSettings>,
    taints: Option<Vec<Taint>>,
    backup: Option<IgnoredAny>,
    access_restrictions: Option<Vec<Restriction>>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct SeedProvider {
    r#type: String,
    region: String,
    zones: Zones,
}

#[derive(Deserialize)]
struct SeedSettings {
    scheduling: Option<Scheduling>,
}

#[derive(Deserialize)]
struct Scheduling {
    visible: Option<bool>,
}

#[derive(Deserialize)]
struct Taint {
    key: String,
    value: Option<IgnoredAny>,
}

#[derive(Deserialize)]
struct Restriction {
    name: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Status {
    last_operation: Option<IgnoredAny>,
    conditions: Option<Vec<Condition>>,
}

#[derive(Deserialize)]
struct Condition {
    r#type: String,
    status: Option<String>,
}

/// The taint key that Kyma tolerates in a region.
pub fn toleration(region: &str) -> Option<&'static str> {
    (region == "me-central2").then_some("ksa-assured-workload")
}

impl Seeds {
    pub fn read(given: &Value, demands: &Demands) -> Result<Seeds, ContextError> {
        let items = given.get("items").unwrap_or(given).as_array();
        let items =
            items.ok_or(ContextError::Unexpected { path: "context.seeds", expected: "a list of Seed objects" })?;
        let mut read = Seeds::default();
        for (index, item) in items.iter().enumerate() {
            let object: SeedObject = read_context(&format!("context.seeds[{index}]"), item)?;
            let region = object.region();
            let unlisted = object.why_unlisted(demands.cloud);
            if unlisted.is_none() && !read.is_listed(region) {
                read.regions.push(region.to_owned());
            }
            read.seeds.push(Seed {
                name: object.name().to_owned(),
                region: region.to_owned(),
                fault: unlisted.or_else(|| object.why_unschedulable(demands)),
            });
        }
        Ok(read)
    }

    /// Why each seed in the region is unfit. Nothing if one fits, or if none is known there.
    pub fn faults_in(&self, region: &str) -> Option<String> {
        let here = self.seeds.iter().filter(|seed| seed.region == region);
        let faults: Option<Vec<_>> =
            here.map(|seed| Some(format!("Seed {} {}.", seed.name, seed.fault.as_ref()?))).collect();
        faults.filter(|faults| !faults.is_empty()).map(|faults| faults.join(" "))
    }

    pub fn is_listed(&self, region: &str) -> bool {
        self.regions.iter().any(|listed| listed == region)
    }

    pub fn work_in(&self, region: &str) -> bool {
        self.is_listed(region) && self.faults_in(region).is_none()
    }
}

impl SeedObject {
    fn name(&self) -> &str {
        self.metadata.as_ref().and_then(|metadata| metadata.name.as_deref()).unwrap_or("(unnamed)")
    }

    fn region(&self) -> &str {
        let labelled =
            self.metadata.as_ref().and_then(|metadata| metadata.labels.as_ref()?.get(REGION_LABEL)?.as_deref());
        labelled.unwrap_or(&self.spec.provider.region)
    }

    fn holds(&self, name: &str) -> bool {
        let mut conditions = self.status.iter().flat_map(|status| &status.conditions).flatten();
        conditions.any(|condition| condition.r#type == name && condition.status.as_deref() == Some("True"))
    }

    /// The faults that keep a seed out of the broker's own list.
    fn why_unlisted(&self, cloud: &str) -> Option<String> {
        let spec = &self.spec;
        let is_tolerated = |taint: &Taint| toleration(self.region()) == Some(&taint.key) && taint.value.is_none();
        if let Some(taint) = spec.taints.iter().flatten().find(|taint| !is_tolerated(taint)) {
            return Some(format!("has the taint {}, which Kyma does not tolerate", taint.key));
        }
        if spec.provider.r#type != cloud {
            return Some(format!("runs on the provider {}, not {cloud}", spec.provider.r#type));
        }
        let is_deleted = self.metadata.as_ref().is_some_and(|metadata| metadata.deletion_timestamp.is_some());
        let is_visible =
            spec.settings.as_ref().and_then(|settings| settings.scheduling.as_ref()?.visible) == Some(true);
        let is_reconciled = self.status.as_ref().is_some_and(|status| status.last_operation.is_some());
        let faults = [
            (is_deleted, "is being deleted"),
            (!is_visible, "is not visible to the scheduler"),
            (!is_reconciled, "is not ready: it has never been reconciled"),
            (!self.holds("GardenletReady"), "is not ready: its gardenlet is down"),
            (spec.backup.is_some() && !self.holds("BackupBucketsReady"), "is not ready: its backup buckets are not"),
        ];
        faults.into_iter().find(|(applies, _)| *applies).map(|(_, fault)| fault.to_owned())
    }

    /// The faults that only Gardener's scheduler sees, after the broker has accepted the request.
    fn why_unschedulable(&self, demands: &Demands) -> Option<String> {
        let zones = self.spec.provider.zones.as_ref().map_or(0, Vec::len);
        if demands.three_zones && zones < 3 {
            return Some(format!("has {}, and a zone-tolerant control plane needs 3", count(zones as i64, "zone")));
        }
        let supports = |name: &str| self.spec.access_restrictions.iter().flatten().any(|item| item.name == name);
        demands.access_restriction.filter(|name| !supports(name)).map(|name| format!("does not support {name}"))
    }
}
