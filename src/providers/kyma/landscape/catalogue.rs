//! The built-in catalogue, which stands in for whatever configuration the host does not supply.

use std::rc::Rc;

use serde_json::Value;

use super::config::{Cloud, Extras, Limit, Offer, Region};
use crate::document::{Fields, bundled, plain_text};

pub struct Catalogue(Value);

thread_local! {
    static SHARED: Rc<Catalogue> = Rc::new(Catalogue(bundled(include_str!("../data/catalogue.json"))));
}

fn owned(texts: Vec<&str>) -> Vec<String> {
    texts.into_iter().map(String::from).collect()
}

/// What all names in a family start with.
fn prefix(template: &str) -> String {
    template.split('{').next().unwrap_or_default().to_owned()
}

/// Each machine of a family, with its label.
fn machines(template: &str, family: &Value) -> Vec<(String, String)> {
    let named = family.field("cpus").members().map(|(size, cpus)| (size.clone(), cpus));
    let numbered = family.list("cpus").iter().map(|cpus| (plain_text(cpus), cpus));
    let describe = |(size, cpus): (String, &Value)| {
        let name = template.replace("{size}", &size);
        let cpus = cpus.as_i64().unwrap_or_default();
        let gb = family.field("gb").integer(&size).unwrap_or(cpus * family.integer("gbPerCpu").unwrap_or_default());
        let gpus = family.has("gpus").then(|| format!("{} GPU, ", family.field("gpus").integer(&size).unwrap_or(1)));
        let label = format!("{name} ({}{cpus} vCPU, {gb} GB RAM)", gpus.unwrap_or_default());
        (name, label)
    };
    named.chain(numbered).map(describe).collect()
}

impl Catalogue {
    pub fn shared() -> Rc<Catalogue> {
        SHARED.with(Rc::clone)
    }

    pub fn date(&self) -> &str {
        self.0.text("date").unwrap_or_default()
    }

    pub fn identity_provider(&self) -> &Value {
        self.0.field("identityProvider")
    }

    fn regions(&self, cloud: &str) -> impl Iterator<Item = (&String, &Value)> {
        self.0.nested(&["clouds", cloud, "regions"]).members()
    }

    fn region_ids(&self, cloud: &str, wanted: &dyn Fn(&Value) -> bool) -> Vec<String> {
        self.regions(cloud).filter(|(_, region)| wanted(region)).map(|(id, _)| id.clone()).collect()
    }

    fn families(&self, cloud: &str) -> impl Iterator<Item = (&String, &Value)> {
        self.0.nested(&["clouds", cloud, "families"]).members()
    }

    pub fn seed_regions(&self, cloud: &str) -> Vec<String> {
        self.region_ids(cloud, &|region| region.is_on("seed"))
    }

    pub fn extras(&self, plan: &str) -> Extras {
        let extras = self.0.nested(&["plans", plan]).texts("extras");
        Extras {
            volume: extras.contains(&"volume"),
            access_list: extras.contains(&"accessList"),
            ingress: extras.contains(&"ingress"),
        }
    }

    pub fn offer(&self, plan: &str, cloud: &str, platform_region: Option<&str>) -> Offer {
        let entry = self.0.nested(&["plans", plan]);
        let is_sole =
            |region: &Value| region.text("soleChoiceIn") == platform_region && region.text("notOn") != Some(plan);
        let mut regions = self.region_ids(cloud, &|region| platform_region.is_some() && is_sole(region));
        if regions.is_empty() {
            regions = self.region_ids(cloud, &|region| !region.is_on("nowhereElse"));
        }
        if regions.is_empty() && platform_region.is_none() {
            regions = self.region_ids(cloud, &|_| true);
        }
        let mut offer = Offer {
            regions,
            regular_machines: owned(entry.texts("machines")),
            upgrades: owned(entry.texts("movesTo")),
            lacks_colocation: entry.texts("lacks").contains(&"colocation"),
            lacks_gvisor: entry.texts("lacks").contains(&"gvisor"),
            ..Offer::default()
        };
        for (template, family) in self.families(cloud).filter(|_| !entry.has("machines")) {
            let list =
                if family.is_on("poolsOnly") { &mut offer.pool_only_machines } else { &mut offer.regular_machines };
            list.extend(machines(template, family).into_iter().map(|(name, _)| name));
            offer.internal_prefixes.extend(family.has("gpus").then(|| prefix(template)));
        }
        offer
    }

    pub fn cloud(&self, name: &str) -> Cloud {
        let mut cloud = Cloud { dual_stack: self.0.nested(&["clouds", name]).is_on("dualStack"), ..Cloud::default() };
        for (id, region) in self.regions(name) {
            let label = format!("{id} ({})", region.text("place").unwrap_or_default());
            cloud.regions.push(Region { id: id.clone(), label, zones: region.integer("zones").unwrap_or(3) });
        }
        for (template, family) in self.families(name) {
            cloud.labels.extend(machines(template, family));
            cloud.aliases.extend(family.text("runsAs").map(|target| (template.clone(), target.to_owned())));
            if family.has("zonesIn") {
                let zones = |(id, zones): (&String, &Value)| (id.clone(), zones.as_i64().unwrap_or_default());
                let regions = family.field("zonesIn").members().map(zones).collect();
                cloud.limits.push(Limit { prefix: prefix(template), regions });
            }
        }
        cloud
    }
}
