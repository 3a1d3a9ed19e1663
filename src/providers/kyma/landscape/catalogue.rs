//! The built-in catalogue, which stands in for whatever configuration the host does not supply.

use std::sync::LazyLock;

use indexmap::IndexMap;
use serde::Deserialize;
use serde_json::Value;

use super::config::{Cloud, Extras, PlanOffer, Region, RegionalFamily};
use crate::document::bundled;

pub static CATALOGUE: LazyLock<Catalogue> = LazyLock::new(|| bundled(include_str!("../data/catalogue.json")));

#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Catalogue {
    pub date: String,
    pub identity_provider: Value,
    clouds: IndexMap<String, CloudEntry>,
    plans: IndexMap<String, BuiltInPlan>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct CloudEntry {
    dual_stack: bool,
    regions: IndexMap<String, BuiltInRegion>,
    /// By the template of their names, such as `m6i.{size}`.
    families: IndexMap<String, Family>,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct BuiltInRegion {
    place: String,
    seed: bool,
    zones: Option<i64>,
    /// The platform region that offers this region alone, except on the plan `not_on`.
    sole_choice_in: Option<String>,
    not_on: Option<String>,
    nowhere_else: bool,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Family {
    runs_as: Option<String>,
    pools_only: bool,
    gb_per_cpu: i64,
    /// By size, such as `xlarge`.
    cpus: IndexMap<String, i64>,
    /// By size, where it is not `gb_per_cpu` for each CPU.
    gb: IndexMap<String, i64>,
    /// By size, where there is more than one.
    gpus: Option<IndexMap<String, i64>>,
    /// The only regions that have it, with its zones in each.
    zones_in: Option<IndexMap<String, i64>>,
}

#[derive(Clone, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct BuiltInPlan {
    /// In place of the cloud's families.
    machines: Option<Vec<String>>,
    moves_to: Vec<String>,
    extras: Vec<Feature>,
    lacks: Vec<Feature>,
}

#[derive(Clone, PartialEq, Deserialize)]
#[serde(rename_all = "camelCase")]
enum Feature {
    Volume,
    AccessList,
    Ingress,
    Colocation,
    Gvisor,
}

/// What all names in a family start with.
fn prefix(template: &str) -> String {
    template.split('{').next().unwrap_or_default().to_owned()
}

impl Family {
    /// Each machine, with its label.
    fn machines(&self, template: &str) -> Vec<(String, String)> {
        let describe = |(size, cpus): (&String, &i64)| {
            let name = template.replace("{size}", size);
            let gb = self.gb.get(size).copied().unwrap_or(cpus * self.gb_per_cpu);
            let gpus = self.gpus.as_ref().map(|gpus| format!("{} GPU, ", gpus.get(size).unwrap_or(&1)));
            let label = format!("{name} ({}{cpus} vCPU, {gb} GB RAM)", gpus.unwrap_or_default());
            (name, label)
        };
        self.cpus.iter().map(describe).collect()
    }
}

impl Catalogue {
    fn regions(&self, cloud: &str) -> impl Iterator<Item = (&String, &BuiltInRegion)> {
        self.clouds.get(cloud).into_iter().flat_map(|cloud| &cloud.regions)
    }

    fn region_ids(&self, cloud: &str, is_wanted: impl Fn(&BuiltInRegion) -> bool) -> Vec<String> {
        self.regions(cloud).filter(|(_, region)| is_wanted(region)).map(|(id, _)| id.clone()).collect()
    }

    fn families(&self, cloud: &str) -> impl Iterator<Item = (&String, &Family)> {
        self.clouds.get(cloud).into_iter().flat_map(|cloud| &cloud.families)
    }

    pub fn seed_regions(&self, cloud: &str) -> Vec<String> {
        self.region_ids(cloud, |region| region.seed)
    }

    pub fn extras(&self, plan: &str) -> Extras {
        let has = |feature| self.plans.get(plan).is_some_and(|entry| entry.extras.contains(&feature));
        Extras { volume: has(Feature::Volume), access_list: has(Feature::AccessList), ingress: has(Feature::Ingress) }
    }

    fn offered_regions(&self, plan: &str, cloud: &str, platform_region: Option<&str>) -> Vec<String> {
        let is_sole = |region: &BuiltInRegion| {
            platform_region.is_some()
                && region.sole_choice_in.as_deref() == platform_region
                && region.not_on.as_deref() != Some(plan)
        };
        let mut regions = self.region_ids(cloud, is_sole);
        if regions.is_empty() {
            regions = self.region_ids(cloud, |region| !region.nowhere_else);
        }
        if regions.is_empty() && platform_region.is_none() {
            regions = self.region_ids(cloud, |_| true);
        }
        regions
    }

    pub fn offer(&self, plan: &str, cloud: &str, platform_region: Option<&str>) -> PlanOffer {
        let entry = self.plans.get(plan).cloned().unwrap_or_default();
        let mut offer = PlanOffer {
            regions: self.offered_regions(plan, cloud, platform_region),
            upgrades: entry.moves_to,
            lacks_colocation: entry.lacks.contains(&Feature::Colocation),
            lacks_gvisor: entry.lacks.contains(&Feature::Gvisor),
            ..PlanOffer::default()
        };
        if let Some(regular_machines) = entry.machines {
            return PlanOffer { regular_machines, ..offer };
        }
        for (template, family) in self.families(cloud) {
            let list = if family.pools_only { &mut offer.pool_only_machines } else { &mut offer.regular_machines };
            list.extend(family.machines(template).into_iter().map(|(name, _)| name));
            offer.internal_prefixes.extend(family.gpus.is_some().then(|| prefix(template)));
        }
        offer
    }

    /// Where a region of any cloud lies.
    pub fn place_of(&self, region: &str) -> Option<&str> {
        self.clouds.values().find_map(|cloud| cloud.regions.get(region)).map(|region| region.place.as_str())
    }

    pub fn cloud(&self, name: &str) -> Cloud {
        let mut cloud =
            Cloud { dual_stack: self.clouds.get(name).is_some_and(|cloud| cloud.dual_stack), ..Cloud::default() };
        for (id, region) in self.regions(name) {
            let label = format!("{id} ({})", region.place);
            cloud.regions.push(Region { id: id.clone(), label, zones: region.zones.unwrap_or(3) });
        }
        for (template, family) in self.families(name) {
            cloud.labels.extend(family.machines(template));
            cloud.aliases.extend(family.runs_as.clone().map(|target| (template.clone(), target)));
            if let Some(zones) = family.zones_in.clone() {
                cloud.limits.push(RegionalFamily { prefix: prefix(template), regions: zones.into_iter().collect() });
            }
        }
        cloud
    }
}
