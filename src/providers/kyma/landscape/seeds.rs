//! Where control planes can run: from the broker's cache of seed regions, or from Gardener's Seed objects.

use serde_json::Value;

use crate::document::Fields;
use crate::rule::Given;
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

/// The taint key that Kyma tolerates in a region.
pub fn toleration(region: &str) -> Option<&'static str> {
    (region == "me-central2").then_some("ksa-assured-workload")
}

impl Seeds {
    pub fn read(given: &Given, demands: &Demands) -> Result<Seeds, String> {
        let items = given.value.as_array().or(given.value.field("items").as_array());
        let items = items.filter(|items| items.iter().all(|item| item.field("spec").is_object()));
        let mut read = Seeds::default();
        for object in items.ok_or_else(|| given.complaint("a list of Seed objects"))? {
            let labelled = object.nested(&["metadata", "labels"]).text(REGION_LABEL);
            let region = labelled.or(object.nested(&["spec", "provider"]).text("region")).unwrap_or_default();
            let unlisted = why_unlisted(object, region, demands.cloud);
            if unlisted.is_none() && !read.regions.iter().any(|listed| listed == region) {
                read.regions.push(region.to_owned());
            }
            read.seeds.push(Seed {
                name: object.field("metadata").text("name").unwrap_or("(unnamed)").to_owned(),
                region: region.to_owned(),
                fault: unlisted.or_else(|| why_unschedulable(object.field("spec"), demands)),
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

/// The faults that keep a seed out of the broker's own list.
fn why_unlisted(seed: &Value, region: &str, cloud: &str) -> Option<String> {
    let (spec, status) = (seed.field("spec"), seed.field("status"));
    let holds = |name: &str| {
        let is_true =
            |condition: &Value| condition.text("type") == Some(name) && condition.text("status") == Some("True");
        status.list("conditions").iter().any(is_true)
    };
    let provider = spec.field("provider").text("type").unwrap_or_default();
    let is_tolerated =
        |taint: &&Value| toleration(region).is_some_and(|key| taint.text("key") == Some(key)) && !taint.has("value");
    if let Some(taint) = spec.list("taints").iter().find(|taint| !is_tolerated(taint)) {
        return Some(format!("has the taint {}, which Kyma does not tolerate", taint.text("key").unwrap_or_default()));
    }
    let fault = match () {
        _ if provider != cloud => return Some(format!("runs on the provider {provider}, not {cloud}")),
        _ if seed.field("metadata").has("deletionTimestamp") => "is being deleted",
        _ if !spec.nested(&["settings", "scheduling"]).is_on("visible") => "is not visible to the scheduler",
        _ if !status.has("lastOperation") => "is not ready: it has never been reconciled",
        _ if !holds("GardenletReady") => "is not ready: its gardenlet is down",
        _ if spec.has("backup") && !holds("BackupBucketsReady") => "is not ready: its backup buckets are not",
        _ => return None,
    };
    Some(fault.to_owned())
}

/// The faults that only Gardener's scheduler sees, after the broker has accepted the request.
fn why_unschedulable(spec: &Value, demands: &Demands) -> Option<String> {
    let zones = spec.field("provider").list("zones").len();
    if demands.three_zones && zones < 3 {
        return Some(format!("has {}, and a zone-tolerant control plane needs 3", count(zones as i64, "zone")));
    }
    let supports = |name: &&str| spec.list("accessRestrictions").iter().any(|item| item.text("name") == Some(name));
    demands.access_restriction.filter(|name| !supports(name)).map(|name| format!("does not support {name}"))
}
