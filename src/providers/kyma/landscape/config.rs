//! The operator's configuration of plans, providers and flags, read from the host's context.

use serde_json::Value;

use crate::document::Fields;
use crate::rule::Given;

/// What a plan offers in one platform region.
#[derive(Default)]
pub struct Offer {
    pub regions: Vec<String>,
    pub regular_machines: Vec<String>,
    pub pool_only_machines: Vec<String>,
    pub internal_prefixes: Vec<String>,
    pub upgrades: Vec<String>,
    pub volume_gb: Option<i64>,
    pub lacks_networking: bool,
    pub lacks_colocation: bool,
    pub lacks_gvisor: bool,
}

#[derive(Default)]
pub struct Cloud {
    pub regions: Vec<Region>,
    /// Machine type to its label.
    pub labels: Vec<(String, String)>,
    pub limits: Vec<Limit>,
    /// Templates such as `mi.{size}`, each with what it stands for.
    pub aliases: Vec<(String, String)>,
    pub discovers_zones: bool,
    pub dual_stack: bool,
}

pub struct Region {
    pub id: String,
    pub label: String,
    pub zones: i64,
}

/// A machine family that only some regions have.
pub struct Limit {
    pub prefix: String,
    /// Each region with the family's zones there; 0 where they are not listed.
    pub regions: Vec<(String, i64)>,
}

/// The features that the operator switches on plan by plan.
#[derive(Clone, Copy, Default)]
pub struct Extras {
    pub volume: bool,
    pub access_list: bool,
    pub ingress: bool,
}

pub struct Settings {
    pub enabled_plans: Option<Vec<String>>,
    pub strict: bool,
    pub upgrades: bool,
    pub gvisor: bool,
    pub audit_log: bool,
    pub multi_zone: bool,
    pub most_volume: i64,
    pub trial_cloud: &'static str,
    pub failure_tolerance: Option<&'static str>,
    pub channel: &'static str,
}

fn texts(given: &Given, key: &str) -> Result<Vec<String>, String> {
    Ok(given.get(key).texts()?.unwrap_or_default())
}

fn is_on(given: &Given, key: &str) -> Result<bool, String> {
    Ok(given.get(key).flag()?.unwrap_or_default())
}

impl Offer {
    pub fn read(plans: Given, plan: &str, platform_region: Option<&str>) -> Result<Offer, String> {
        let names_plan = |names: &str| names.split(',').any(|name| name.trim() == plan);
        let Some((_, entry)) = plans.entries()?.into_iter().find(|(names, _)| names_plan(names)) else {
            return Ok(Offer::default());
        };
        let entry = entry.object()?;
        let lists = entry.get("regions").object()?;
        let mut regions = match lists.get(platform_region.unwrap_or("default")).texts()? {
            Some(regions) => regions,
            None => texts(&lists, "default")?,
        };
        if regions.is_empty() && platform_region.is_none() {
            for (_, list) in lists.entries()? {
                regions.extend(list.texts()?.unwrap_or_default());
            }
        }
        Ok(Offer {
            regions,
            regular_machines: texts(&entry, "regularMachines")?,
            pool_only_machines: texts(&entry, "additionalMachines")?,
            internal_prefixes: texts(&entry, "internalOnlyMachines")?,
            upgrades: texts(&entry, "upgradableToPlans")?,
            volume_gb: entry.get("volumeSizeGb").count()?.filter(|size| *size > 0),
            lacks_networking: is_on(&entry, "disableNetworking")?,
            lacks_colocation: is_on(&entry, "disableColocateControlPlane")?,
            lacks_gvisor: is_on(&entry, "disableGvisor")?,
        })
    }
}

impl Cloud {
    pub fn read(providers: Given, cloud: &str) -> Result<Cloud, String> {
        let wanted = if cloud == "openstack" { "sapconvergedcloud" } else { cloud };
        let is_wanted = |name: &str| name.replace('-', "").eq_ignore_ascii_case(wanted);
        let Some((_, entry)) = providers.entries()?.into_iter().find(|(name, _)| is_wanted(name)) else {
            return Ok(Cloud::default());
        };
        let entry = entry.object()?;
        let zone_count = |zones: &Value| zones.as_array().map_or(0, Vec::len) as i64;
        let pairs = |key: &str| -> Result<Vec<(String, String)>, String> {
            let pair = |(name, text): (&str, Given)| Ok((name.to_owned(), text.text()?.unwrap_or(name).to_owned()));
            entry.get(key).entries()?.into_iter().map(pair).collect()
        };
        let mut read = Cloud {
            labels: pairs("machines")?,
            aliases: pairs("machinesVersions")?,
            discovers_zones: is_on(&entry, "zonesDiscovery")?,
            dual_stack: is_on(&entry, "dualStack")?,
            ..Cloud::default()
        };
        for (id, region) in entry.get("regions").entries()? {
            let label = region.get("displayName").text()?.unwrap_or(id).to_owned();
            read.regions.push(Region { id: id.to_owned(), label, zones: zone_count(region.value.field("zones")) });
        }
        for (prefix, regions) in entry.get("regionsSupportingMachine").entries()? {
            let regions = regions.entries()?.into_iter().map(|(id, zones)| (id.to_owned(), zone_count(zones.value)));
            read.limits.push(Limit { prefix: prefix.to_owned(), regions: regions.collect() });
        }
        Ok(read)
    }

    pub fn region(&self, id: &str) -> Option<&Region> {
        self.regions.iter().find(|region| region.id == id)
    }

    pub fn limit(&self, machine: &str) -> Option<&Limit> {
        self.limits.iter().find(|limit| machine.starts_with(&limit.prefix))
    }
}

impl Limit {
    /// Nothing where the region does not have the family.
    pub fn zones_in(&self, region: &str) -> Option<i64> {
        self.regions.iter().find(|(id, _)| id == region).map(|(_, zones)| *zones)
    }

    pub fn region_ids(&self) -> Vec<&str> {
        self.regions.iter().map(|(id, _)| id.as_str()).collect()
    }
}

impl Extras {
    /// The host's lists, each falling back on `built_in`.
    pub fn read(settings: &Given, plan: &str, built_in: Extras) -> Result<Extras, String> {
        let lists = |key: &str, fallback: bool| -> Result<bool, String> {
            Ok(settings
                .get(key)
                .texts()?
                .map_or(fallback, |plans| plans.iter().any(|name| name == plan || name == "all")))
        };
        Ok(Extras {
            volume: lists("additionalVolumeSizeGiPlans", built_in.volume)?,
            access_list: lists("aclEnabledPlans", built_in.access_list)?,
            ingress: lists("ingressFilteringPlans", built_in.ingress)?,
        })
    }
}

impl Settings {
    pub fn read(settings: &Given) -> Result<Settings, String> {
        let unless_off = |key: &str| settings.get(key).flag().map(|flag| flag != Some(false));
        let tolerance = settings.get("controlPlaneFailureTolerance").one_of(&["node", "zone", ""])?;
        Ok(Settings {
            enabled_plans: settings.get("enablePlans").texts()?,
            strict: is_on(settings, "rejectUnsupportedParameters")?,
            upgrades: unless_off("enablePlanUpgrades")?,
            gvisor: unless_off("gvisorEnabled")?,
            audit_log: unless_off("auditLogAccess")?,
            multi_zone: unless_off("multiZoneCluster")?,
            most_volume: settings.get("additionalVolumeSizeGiMaxSize").count()?.unwrap_or(100),
            trial_cloud: trial_cloud(settings.get("defaultTrialProvider").text()?.unwrap_or_default()).unwrap_or("aws"),
            failure_tolerance: tolerance.filter(|tolerance| !tolerance.is_empty()),
            channel: settings.get("defaultChannel").one_of(&["regular", "fast"])?.unwrap_or("regular"),
        })
    }
}

pub fn trial_cloud(provider: &str) -> Option<&'static str> {
    match provider {
        "AWS" => Some("aws"),
        "Azure" => Some("azure"),
        "GCP" => Some("gcp"),
        _ => None,
    }
}
