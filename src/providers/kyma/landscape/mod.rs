//! Everything that the broker knows besides the request: from the host where given, else from the catalogue.

mod catalogue;
pub mod config;
pub mod context;
mod schema;
pub mod seeds;

pub use catalogue::CATALOGUE;
use config::{BrokerSettings, Cloud, Extras, PlanOffer};
use context::{Catalog, Flags, KymaContext, SeedCacheEntry, Tolerance};
use indexmap::IndexMap;
use seeds::{Demands, Seeds};
use serde_json::Value;

use super::keys::{ACCESS_LIST, VOLUME};
use super::plans::{self, Plan, Tier};
use crate::document::{Fields, limits};
use crate::message::{message, quoted};
use crate::provider::{ContextError, read_context};
use crate::report::{Finding, Severity};
use crate::words;

/// Where a fact came from, which decides whether it can refuse a request.
#[derive(Clone, Copy, PartialEq)]
pub enum FactSource {
    Host,
    BuiltIn,
}

pub struct Landscape {
    pub plan: &'static Plan,
    pub is_update: bool,
    pub platform_region: Option<String>,
    /// Gardener's provider type.
    pub cloud_name: &'static str,
    pub offer: PlanOffer,
    pub offer_source: FactSource,
    pub cloud: Cloud,
    pub cloud_source: FactSource,
    pub seeds: Seeds,
    pub seeds_source: FactSource,
    pub settings: BrokerSettings,
    pub extras: Extras,
    /// Set when the plan cannot be had here.
    pub not_offered: Option<FactSource>,
    /// The plan that an update moves to.
    pub target: Option<TargetPlan>,
    pub internal_account: Option<bool>,
    pub gvisor_allowed: Option<bool>,
    /// Machine type to its number of zones.
    pub discovered_zones: Option<IndexMap<String, Option<u32>>>,
    /// The caller adds `name` itself, as Crossplane does.
    pub name_supplied: bool,
    /// The same for a missing or empty `region`, as btp-setup-automator does.
    pub region_supplied: bool,
}

pub struct TargetPlan {
    pub plan: &'static Plan,
    pub offer: PlanOffer,
    pub extras: Extras,
    pub extras_source: FactSource,
}

impl FactSource {
    fn of<T>(given: &Option<T>) -> FactSource {
        if given.is_some() { FactSource::Host } else { FactSource::BuiltIn }
    }
}

fn find_plan(name: &str) -> Result<&'static Plan, ContextError> {
    plans::find(name).ok_or_else(|| {
        let names: Vec<_> = plans::ALL.iter().map(|plan| plan.name).collect();
        let advice = match words::nearest(name, &names) {
            Some(meant) => format!("did you mean {meant}?"),
            None => format!("use one of {}", names.join(", ")),
        };
        ContextError::Unknown { noun: "plan", name: quoted(name).to_string(), advice }
    })
}

/// The first digit of a platform region names its cloud.
pub fn platform_cloud(platform_region: &str) -> Option<&'static str> {
    match platform_region.bytes().find(u8::is_ascii_digit)? {
        b'1' => Some("aws"),
        b'2' => Some("azure"),
        _ => None,
    }
}

/// The plan's schema in the catalog; `null` where the plan is not listed.
fn schema_in<'a>(catalog: &'a Catalog, plan: &Plan, is_update: bool) -> &'a Value {
    let mut listed = catalog.services.iter().flat_map(|service| &service.plans).flatten();
    let entry = listed.find(|entry| entry.id.as_deref() == Some(plan.id) || entry.name.as_deref() == Some(plan.name));
    let operation = if is_update { "update" } else { "create" };
    entry.map_or(&Value::Null, |entry| entry.schemas.nested(&["service_instance", operation, "parameters"]))
}

/// The operator's default provider: from the settings, else from the plan's schema, else from the catalogue.
pub fn identity_provider(schema: &Value, context: &KymaContext) -> Value {
    let configured = context.settings.as_ref().and_then(|flags| flags.default_oidc.clone()).map(Value::Object);
    let declared = schema.pointer("/properties/oidc/oneOf/0/properties/list/default/0");
    let declared = declared.filter(|provider| provider.text("issuerURL").is_some_and(|url| !url.is_empty()));
    configured.or(declared.cloned()).unwrap_or_else(|| CATALOGUE.identity_provider.clone())
}

/// SAP BTP hands a plan's schema out as JSON in a string, and under `parameters`.
fn unwrapped(given: &Value) -> Result<Value, ContextError> {
    let malformed =
        |error: serde_json::Error| ContextError::Malformed { path: "context.schema".into(), reason: error.to_string() };
    let parsed = given.as_str().map(serde_json::from_str::<Value>).transpose().map_err(malformed)?;
    let whole = parsed.as_ref().unwrap_or(given);
    limits::check(whole)
        .map_err(|breach| ContextError::Malformed { path: "context.schema".into(), reason: breach.to_string() })?;
    let schema = [whole, whole.field("parameters")].into_iter().find(|schema| schema.field("properties").is_object());
    schema
        .cloned()
        .ok_or(ContextError::Unexpected { path: "context.schema", expected: "a JSON schema with properties" })
}

impl Landscape {
    /// Also returns the plan's schema.
    pub fn read(context: &KymaContext, is_update: bool) -> Result<(Landscape, Value), ContextError> {
        let plan =
            find_plan(context.plan.as_deref().ok_or(ContextError::Missing { path: "context.plan", example: "aws" })?)?;
        let platform_region = context.platform_region.as_deref().filter(|region| !region.is_empty());
        let no_flags = Flags::default();
        let flags = context.settings.as_ref().unwrap_or(&no_flags);
        let settings = BrokerSettings::new(flags);
        let cloud_name = match plan.tier {
            Tier::Trial => settings.trial_cloud,
            Tier::Free => platform_region.and_then(platform_cloud).unwrap_or(plan.cloud),
            _ => plan.cloud,
        };
        let mut landscape = Landscape {
            plan,
            is_update,
            platform_region: platform_region.map(String::from),
            cloud_name,
            offer: PlanOffer::default(),
            offer_source: FactSource::of(&context.plans),
            cloud_source: FactSource::of(&context.providers),
            cloud: match &context.providers {
                Some(providers) => Cloud::read(providers, cloud_name)?,
                None => CATALOGUE.cloud(cloud_name),
            },
            seeds: Seeds::default(),
            seeds_source: FactSource::Host,
            settings,
            extras: Extras::new(flags, plan.name, CATALOGUE.extras(plan.name)),
            not_offered: None,
            target: None,
            internal_account: context.internal_account,
            gvisor_allowed: context.gvisor_allowed,
            discovered_zones: context.discovered_zones.clone(),
            name_supplied: context.name_supplied.unwrap_or_default(),
            region_supplied: context.region_supplied.unwrap_or_default(),
        };
        landscape.offer = landscape.read_offer(context, plan)?;
        landscape.read_seeds(context)?;
        let target = context.target_plan.as_deref().map(find_plan).transpose()?;
        if let Some(target) = target.filter(|target| is_update && *target != plan) {
            landscape.target = Some(landscape.read_target(context, flags, target)?);
        }
        let schema = landscape.read_schema(context)?;
        Ok((landscape, schema))
    }

    fn read_offer(&self, context: &KymaContext, plan: &Plan) -> Result<PlanOffer, ContextError> {
        let read = |name: &str, cloud: &str| match &context.plans {
            Some(plans) => PlanOffer::read(plans, name, self.platform_region.as_deref()),
            None => Ok(CATALOGUE.offer(name, cloud, self.platform_region.as_deref())),
        };
        match plan.tier {
            Tier::Trial => Ok(PlanOffer::default()),
            Tier::Free => {
                Ok(PlanOffer { regions: read(self.cloud_name, self.cloud_name)?.regions, ..PlanOffer::default() })
            }
            _ => read(plan.name, plan.cloud),
        }
    }

    fn read_seeds(&mut self, context: &KymaContext) -> Result<(), ContextError> {
        if let Some(objects) = &context.seeds {
            let demands = Demands {
                cloud: self.cloud_name,
                three_zones: self.failure_tolerance() == Some(Tolerance::Zone),
                access_restriction: self.access_restriction(),
            };
            self.seeds = Seeds::read(objects, &demands)?;
        }
        if let Some(cache) = &context.seed_regions {
            let name = format!("context.seedRegions.{}", self.cloud_name);
            let entry: SeedCacheEntry = read_context(&name, cache.get(self.cloud_name).unwrap_or(&Value::Null))?;
            self.seeds.regions = entry.seed_regions.unwrap_or_default();
        } else if context.seeds.is_none() {
            self.seeds.regions = CATALOGUE.seed_regions(self.cloud_name);
            self.seeds_source = FactSource::BuiltIn;
        }
        Ok(())
    }

    fn read_target(
        &self,
        context: &KymaContext,
        flags: &Flags,
        plan: &'static Plan,
    ) -> Result<TargetPlan, ContextError> {
        let declared = context.catalog.as_ref().and_then(|catalog| schema_in(catalog, plan, true).get("properties"));
        let (extras, extras_source) = match declared {
            Some(declared) => {
                let extras =
                    Extras { volume: declared.has(VOLUME), access_list: declared.has(ACCESS_LIST), ingress: false };
                (extras, FactSource::Host)
            }
            None => (Extras::new(flags, plan.name, CATALOGUE.extras(plan.name)), FactSource::of(&context.settings)),
        };
        Ok(TargetPlan { plan, offer: self.read_offer(context, plan)?, extras, extras_source })
    }

    fn read_schema(&mut self, context: &KymaContext) -> Result<Value, ContextError> {
        let is_disabled = |plans: &Vec<String>| !plans.iter().any(|name| name == self.plan.name);
        if !self.is_update && self.settings.enabled_plans.as_ref().is_some_and(is_disabled) {
            self.not_offered = Some(FactSource::Host);
        }
        if let Some(given) = &context.schema {
            return unwrapped(given);
        }
        if let Some(catalog) = &context.catalog {
            match schema_in(catalog, self.plan, self.is_update) {
                Value::Null => self.not_offered = Some(FactSource::Host),
                listed => return Ok(listed.clone()),
            }
        }
        if self.plan.has_pools() && (self.offer.regions.is_empty() || self.offer.regular_machines.is_empty()) {
            self.not_offered.get_or_insert(self.offer_source);
        }
        Ok(schema::build(self, identity_provider(&Value::Null, context)))
    }

    /// Turns a refusal into a warning where it rests on the built-in catalogue, which only approximates production.
    pub fn verdict(&self, source: FactSource, mut finding: Finding) -> Finding {
        if source == FactSource::BuiltIn {
            finding.severity = Severity::Warning;
            let origin = message!("This comes from the built-in catalogue of {date}.", date = CATALOGUE.date);
            finding.message = finding.message.then(origin);
        }
        finding
    }

    /// The offer that judges machines: during a plan change, the target's.
    pub fn deciding_offer(&self) -> &PlanOffer {
        self.target.as_ref().map_or(&self.offer, |target| &target.offer)
    }

    pub fn deciding_plan(&self) -> &'static Plan {
        self.target.as_ref().map_or(self.plan, |target| target.plan)
    }

    pub fn failure_tolerance(&self) -> Option<Tolerance> {
        if self.plan.tier == Tier::Standard { self.settings.failure_tolerance } else { None }
    }

    pub fn access_restriction(&self) -> Option<&'static str> {
        matches!(self.platform_region.as_deref(), Some("cf-eu11" | "cf-ch20")).then_some("eu-access-only")
    }

    /// The number of zones that the cloud reported for a machine type, where the broker asks it.
    pub fn discovered(&self, machine: &str) -> Option<i64> {
        if !matches!(self.cloud_name, "aws" | "azure") {
            return None;
        }
        let zones = self.discovered_zones.as_ref()?;
        Some(zones.get(machine).copied().flatten().map_or(0, i64::from))
    }
}
