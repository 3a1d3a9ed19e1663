//! The operator's configuration of plans, providers and flags, as it applies to one plan.

use indexmap::IndexMap;
use serde_json::{Map, Value};

use super::context::{Channel, Flags, PlanEntry, ProviderEntry, Tolerance, Zones, trial_cloud};
use crate::provider::{ContextError, read_context};

/// What a plan offers in one platform region.
#[derive(Default)]
pub struct PlanOffer {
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
    pub limits: Vec<RegionalFamily>,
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
pub struct RegionalFamily {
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

pub struct BrokerSettings {
    pub enabled_plans: Option<Vec<String>>,
    pub strict: bool,
    pub upgrades: bool,
    pub gvisor: bool,
    pub audit_log: bool,
    pub multi_zone: bool,
    pub most_volume: i64,
    pub trial_cloud: &'static str,
    pub failure_tolerance: Option<Tolerance>,
    pub channel: Channel,
}

impl PlanOffer {
    pub fn read(
        plans: &Map<String, Value>,
        plan: &str,
        platform_region: Option<&str>,
    ) -> Result<PlanOffer, ContextError> {
        let names_plan = |names: &str| names.split(',').any(|name| name.trim() == plan);
        let Some((names, entry)) = plans.iter().find(|(names, _)| names_plan(names)) else {
            return Ok(PlanOffer::default());
        };
        let entry: PlanEntry = read_context(&format!("context.plans.{names}"), entry)?;
        let lists = entry.regions.unwrap_or_default();
        let listed_for = |key: &str| lists.get(key)?.clone();
        let mut regions = platform_region.and_then(listed_for).or_else(|| listed_for("default")).unwrap_or_default();
        if regions.is_empty() && platform_region.is_none() {
            regions = lists.into_values().flatten().flatten().collect();
        }
        Ok(PlanOffer {
            regions,
            regular_machines: entry.regular_machines.unwrap_or_default(),
            pool_only_machines: entry.additional_machines.unwrap_or_default(),
            internal_prefixes: entry.internal_only_machines.unwrap_or_default(),
            upgrades: entry.upgradable_to_plans.unwrap_or_default(),
            volume_gb: entry.volume_size_gb.filter(|size| *size > 0).map(i64::from),
            lacks_networking: entry.disable_networking.unwrap_or_default(),
            lacks_colocation: entry.disable_colocate_control_plane.unwrap_or_default(),
            lacks_gvisor: entry.disable_gvisor.unwrap_or_default(),
        })
    }
}

fn zone_count(zones: Zones) -> i64 {
    zones.map_or(0, |zones| zones.len() as i64)
}

/// A name without a text stands for itself.
fn pairs(map: Option<IndexMap<String, Option<String>>>) -> Vec<(String, String)> {
    map.into_iter().flatten().map(|(name, text)| (name.clone(), text.unwrap_or(name))).collect()
}

impl Cloud {
    pub fn read(providers: &Map<String, Value>, cloud: &str) -> Result<Cloud, ContextError> {
        let wanted = if cloud == "openstack" { "sapconvergedcloud" } else { cloud };
        let is_wanted = |name: &str| name.replace('-', "").eq_ignore_ascii_case(wanted);
        let Some((name, entry)) = providers.iter().find(|(name, _)| is_wanted(name)) else {
            return Ok(Cloud::default());
        };
        let entry: ProviderEntry = read_context(&format!("context.providers.{name}"), entry)?;
        let regions = entry.regions.into_iter().flatten().map(|(id, region)| {
            let region = region.unwrap_or_default();
            Region { label: region.display_name.unwrap_or_else(|| id.clone()), id, zones: zone_count(region.zones) }
        });
        let limits = entry.regions_supporting_machine.into_iter().flatten().map(|(prefix, regions)| RegionalFamily {
            prefix,
            regions: regions.into_iter().flatten().map(|(id, zones)| (id, zone_count(zones))).collect(),
        });
        Ok(Cloud {
            regions: regions.collect(),
            labels: pairs(entry.machines),
            limits: limits.collect(),
            aliases: pairs(entry.machines_versions),
            discovers_zones: entry.zones_discovery.unwrap_or_default(),
            dual_stack: entry.dual_stack.unwrap_or_default(),
        })
    }

    pub fn region(&self, id: &str) -> Option<&Region> {
        self.regions.iter().find(|region| region.id == id)
    }

    pub fn limit(&self, machine: &str) -> Option<&RegionalFamily> {
        self.limits.iter().find(|limit| machine.starts_with(&limit.prefix))
    }
}

impl RegionalFamily {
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
    pub fn new(flags: &Flags, plan: &str, built_in: Extras) -> Extras {
        let lists_plan = |plans: &Vec<String>| plans.iter().any(|name| name == plan || name == "all");
        Extras {
            volume: flags.additional_volume_size_gi_plans.as_ref().map_or(built_in.volume, lists_plan),
            access_list: flags.acl_enabled_plans.as_ref().map_or(built_in.access_list, lists_plan),
            ingress: flags.ingress_filtering_plans.as_ref().map_or(built_in.ingress, lists_plan),
        }
    }
}

impl BrokerSettings {
    pub fn new(flags: &Flags) -> BrokerSettings {
        BrokerSettings {
            enabled_plans: flags.enable_plans.clone(),
            strict: flags.reject_unsupported_parameters.unwrap_or(false),
            upgrades: flags.enable_plan_upgrades.unwrap_or(true),
            gvisor: flags.gvisor_enabled.unwrap_or(true),
            audit_log: flags.audit_log_access.unwrap_or(true),
            multi_zone: flags.multi_zone_cluster.unwrap_or(true),
            most_volume: flags.additional_volume_size_gi_max_size.map_or(100, i64::from),
            trial_cloud: flags.default_trial_provider.as_deref().and_then(trial_cloud).unwrap_or("aws"),
            failure_tolerance: flags.control_plane_failure_tolerance.filter(|kind| *kind != Tolerance::Unset),
            channel: flags.default_channel.unwrap_or_default(),
        }
    }
}
