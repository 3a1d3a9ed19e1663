//! Where control planes can run: from the broker's cache of seed regions, or from Gardener's Seed objects.

use indexmap::IndexMap;
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::Value;

use super::context::Zones;
use crate::message::{Message, message, sentences, units};
use crate::provider::{ContextError, read_context};

pub const REGION_LABEL: &str = "seed.gardener.cloud/region";

#[derive(Default)]
pub struct Seeds {
    /// The regions that the broker accepts colocation in.
    pub regions: Vec<String>,
    pub seeds: Vec<Seed>,
}

pub struct Seed {
    pub region: String,
    /// Why it cannot host this cluster's control plane.
    pub fault: Option<Message>,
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
    metadata: Option<SeedMetadata>,
    spec: SeedSpec,
    status: Option<SeedStatus>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct SeedMetadata {
    name: Option<String>,
    labels: Option<IndexMap<String, Option<String>>>,
    deletion_timestamp: Option<IgnoredAny>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct SeedSpec {
    #[serde(default)]
    provider: SeedProvider,
    settings: Option<SeedSettings>,
    taints: Option<Vec<SeedTaint>>,
    backup: Option<IgnoredAny>,
    access_restrictions: Option<Vec<AccessRestriction>>,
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
struct SeedTaint {
    key: String,
    value: Option<IgnoredAny>,
}

#[derive(Deserialize)]
struct AccessRestriction {
    name: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct SeedStatus {
    last_operation: Option<IgnoredAny>,
    conditions: Option<Vec<SeedCondition>>,
}

#[derive(Deserialize)]
struct SeedCondition {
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
                region: region.to_owned(),
                fault: unlisted.or_else(|| object.why_unschedulable(demands)),
            });
        }
        Ok(read)
    }

    /// Why each seed in the region is unfit. Nothing if one fits, or if none is known there.
    pub fn faults_in(&self, region: &str) -> Option<Message> {
        let here = self.seeds.iter().filter(|seed| seed.region == region);
        let faults: Option<Vec<_>> = here.map(|seed| seed.fault.clone()).collect();
        faults.filter(|faults| !faults.is_empty()).map(sentences)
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
    fn why_unlisted(&self, cloud: &str) -> Option<Message> {
        let (seed, spec) = (self.name(), &self.spec);
        let is_tolerated = |taint: &SeedTaint| toleration(self.region()) == Some(&taint.key) && taint.value.is_none();
        if let Some(taint) = spec.taints.iter().flatten().find(|taint| !is_tolerated(taint)) {
            return Some(message!(
                "Seed {seed} has the taint {key}, which Kyma does not tolerate.",
                seed,
                key = taint.key
            ));
        }
        if spec.provider.r#type != cloud {
            return Some(message!(
                "Seed {seed} runs on the provider {own}, not {cloud}.",
                seed,
                own = spec.provider.r#type,
                cloud
            ));
        }
        let is_deleted = self.metadata.as_ref().is_some_and(|metadata| metadata.deletion_timestamp.is_some());
        let is_visible =
            spec.settings.as_ref().and_then(|settings| settings.scheduling.as_ref()?.visible) == Some(true);
        let is_reconciled = self.status.as_ref().is_some_and(|status| status.last_operation.is_some());
        Some(if is_deleted {
            message!("Seed {seed} is being deleted.", seed)
        } else if !is_visible {
            message!("Seed {seed} is not visible to the scheduler.", seed)
        } else if !is_reconciled {
            message!("Seed {seed} is not ready: it has never been reconciled.", seed)
        } else if !self.holds("GardenletReady") {
            message!("Seed {seed} is not ready: its gardenlet is down.", seed)
        } else if spec.backup.is_some() && !self.holds("BackupBucketsReady") {
            message!("Seed {seed} is not ready: its backup buckets are not.", seed)
        } else {
            return None;
        })
    }

    /// The faults that only Gardener's scheduler sees, after the broker has accepted the request.
    fn why_unschedulable(&self, demands: &Demands) -> Option<Message> {
        let (seed, zones) = (self.name(), self.spec.provider.zones.as_ref().map_or(0, Vec::len));
        if demands.three_zones && zones < 3 {
            let zones = units::zones(zones as i64);
            return Some(message!("Seed {seed} has {zones}, and a zone-tolerant control plane needs 3.", seed, zones));
        }
        let supports = |name: &str| self.spec.access_restrictions.iter().flatten().any(|item| item.name == name);
        let restriction = demands.access_restriction.filter(|name| !supports(name))?;
        Some(message!("Seed {seed} does not support {restriction}.", seed, restriction))
    }
}
