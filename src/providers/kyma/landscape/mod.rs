//! Everything that the broker knows besides the request: from the host where given, else from the catalogue.

mod catalogue;
pub mod config;
mod schema;
pub mod seeds;

use std::rc::Rc;

use catalogue::Catalogue;
use config::{Cloud, Extras, Offer, Settings};
use seeds::{Demands, Seeds};
use serde_json::Value;

use super::keys::{ACCESS_LIST, VOLUME};
use super::plans::{self, Plan, Tier};
use crate::diagnostic::{Finding, Severity};
use crate::document::Fields;
use crate::rule::Given;
use crate::words::{self, quoted};

/// Where a fact came from, which decides whether it can refuse a request.
#[derive(Clone, Copy, PartialEq)]
pub enum Source {
    Host,
    BuiltIn,
}

pub struct Landscape {
    pub plan: &'static Plan,
    pub is_update: bool,
    pub platform_region: Option<String>,
    /// Gardener's provider type.
    pub cloud_name: &'static str,
    pub offer: Offer,
    pub offer_source: Source,
    pub cloud: Cloud,
    pub cloud_source: Source,
    pub seeds: Seeds,
    pub seeds_source: Source,
    pub settings: Settings,
    pub extras: Extras,
    /// Set when the plan cannot be had here.
    pub not_offered: Option<Source>,
    /// The plan that an update moves to.
    pub target: Option<Target>,
    pub internal_account: Option<bool>,
    pub gvisor_allowed: Option<bool>,
    /// Machine type to its number of zones.
    pub discovered_zones: Option<Value>,
    /// The caller adds `name` itself, as Crossplane does.
    pub name_supplied: bool,
    catalogue: Rc<Catalogue>,
}

pub struct Target {
    pub plan: &'static Plan,
    pub offer: Offer,
    pub extras: Extras,
    pub extras_source: Source,
}

impl Source {
    fn of(given: &Given) -> Source {
        if given.is_present() { Source::Host } else { Source::BuiltIn }
    }
}

fn read_plan(given: &Given) -> Result<Option<&'static Plan>, String> {
    let Some(name) = given.text()? else { return Ok(None) };
    let names: Vec<_> = plans::ALL.iter().map(|plan| plan.name).collect();
    plans::find(name).map(Some).ok_or_else(|| match words::nearest(name, &names) {
        Some(meant) => format!("unknown plan {}; did you mean {meant}?", quoted(name)),
        None => format!("unknown plan {}; use one of {}", quoted(name), names.join(", ")),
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

/// The plan's schema in a `GET catalog` reply; `null` where the plan is not listed.
fn schema_in<'a>(catalog: &Given<'a>, plan: &Plan, is_update: bool) -> Result<&'a Value, String> {
    let services = catalog.value.field("services").as_array();
    let services = services.ok_or_else(|| catalog.complaint("a reply to GET catalog, with a list of services"))?;
    let mut listed = services.iter().flat_map(|service| service.list("plans"));
    let entry = listed.find(|entry| entry.text("id") == Some(plan.id) || entry.text("name") == Some(plan.name));
    let operation = if is_update { "update" } else { "create" };
    Ok(entry.map_or(&Value::Null, |entry| entry.nested(&["schemas", "service_instance", operation, "parameters"])))
}

impl Landscape {
    /// Also returns the plan's schema.
    pub fn read(context: &Given, is_update: bool) -> Result<(Landscape, Value), String> {
        let plan = read_plan(&context.get("plan"))?.ok_or("context.plan is required, such as aws")?;
        let catalogue = Catalogue::shared();
        let platform_region = context.get("platformRegion").text()?.filter(|region| !region.is_empty());
        let given_settings = context.get("settings").object()?;
        let settings = Settings::read(&given_settings)?;
        let cloud_name = match plan.tier {
            Tier::Trial => settings.trial_cloud,
            Tier::Free => platform_region.and_then(platform_cloud).unwrap_or(plan.cloud),
            _ => plan.cloud,
        };
        let providers = context.get("providers");
        let mut landscape = Landscape {
            plan,
            is_update,
            platform_region: platform_region.map(String::from),
            cloud_name,
            offer: Offer::default(),
            offer_source: Source::of(&context.get("plans")),
            cloud_source: Source::of(&providers),
            cloud: if providers.is_present() {
                Cloud::read(providers, cloud_name)?
            } else {
                catalogue.cloud(cloud_name)
            },
            seeds: Seeds::default(),
            seeds_source: Source::Host,
            settings,
            extras: Extras::read(&given_settings, plan.name, catalogue.extras(plan.name))?,
            not_offered: None,
            target: None,
            internal_account: context.get("internalAccount").flag()?,
            gvisor_allowed: context.get("gvisorAllowed").flag()?,
            discovered_zones: read_discovered_zones(context.get("discoveredZones"))?,
            name_supplied: context.get("nameSupplied").flag()?.unwrap_or_default(),
            catalogue,
        };
        landscape.offer = landscape.read_offer(context, plan)?;
        landscape.read_seeds(context)?;
        if let Some(target) = read_plan(&context.get("targetPlan"))?.filter(|target| is_update && *target != plan) {
            landscape.target = Some(landscape.read_target(context, target)?);
        }
        let schema = landscape.read_schema(context)?;
        Ok((landscape, schema))
    }

    fn read_offer(&self, context: &Given, plan: &Plan) -> Result<Offer, String> {
        let read = |name: &str, cloud: &str| match self.offer_source {
            Source::Host => Offer::read(context.get("plans"), name, self.platform_region.as_deref()),
            Source::BuiltIn => Ok(self.catalogue.offer(name, cloud, self.platform_region.as_deref())),
        };
        match plan.tier {
            Tier::Trial => Ok(Offer::default()),
            Tier::Free => Ok(Offer { regions: read(self.cloud_name, self.cloud_name)?.regions, ..Offer::default() }),
            _ => read(plan.name, plan.cloud),
        }
    }

    fn read_seeds(&mut self, context: &Given) -> Result<(), String> {
        let (cache, objects) = (context.get("seedRegions").object()?, context.get("seeds"));
        if objects.is_present() {
            let demands = Demands {
                cloud: self.cloud_name,
                three_zones: self.failure_tolerance() == Some("zone"),
                access_restriction: self.access_restriction(),
            };
            self.seeds = Seeds::read(&objects, &demands)?;
        }
        if cache.is_present() {
            self.seeds.regions = cache.get(self.cloud_name).object()?.get("seedRegions").texts()?.unwrap_or_default();
        } else if !objects.is_present() {
            self.seeds.regions = self.catalogue.seed_regions(self.cloud_name);
            self.seeds_source = Source::BuiltIn;
        }
        Ok(())
    }

    fn read_target(&self, context: &Given, plan: &'static Plan) -> Result<Target, String> {
        let (catalog, settings) = (context.get("catalog"), context.get("settings"));
        let schema = if catalog.is_present() { schema_in(&catalog, plan, true)? } else { &Value::Null };
        let (extras, extras_source) = match schema.get("properties") {
            Some(declared) => {
                let extras =
                    Extras { volume: declared.has(VOLUME), access_list: declared.has(ACCESS_LIST), ingress: false };
                (extras, Source::Host)
            }
            None => (Extras::read(&settings, plan.name, self.catalogue.extras(plan.name))?, Source::of(&settings)),
        };
        Ok(Target { plan, offer: self.read_offer(context, plan)?, extras, extras_source })
    }

    fn read_schema(&mut self, context: &Given) -> Result<Value, String> {
        let (given, catalog) = (context.get("schema").object()?, context.get("catalog"));
        let is_disabled = |plans: &Vec<String>| !plans.iter().any(|name| name == self.plan.name);
        if !self.is_update && self.settings.enabled_plans.as_ref().is_some_and(is_disabled) {
            self.not_offered = Some(Source::Host);
        }
        if given.is_present() {
            let has_fields = given.value.field("properties").is_object();
            return has_fields
                .then(|| given.value.clone())
                .ok_or_else(|| given.complaint("a JSON schema with properties"));
        }
        if catalog.is_present() {
            match schema_in(&catalog, self.plan, self.is_update)? {
                Value::Null => self.not_offered = Some(Source::Host),
                listed => return Ok(listed.clone()),
            }
        }
        if self.plan.has_pools() && (self.offer.regions.is_empty() || self.offer.regular_machines.is_empty()) {
            self.not_offered.get_or_insert(self.offer_source);
        }
        let given_provider = context.get("settings").get("defaultOIDC").object()?;
        let provider =
            if given_provider.is_present() { given_provider.value } else { self.catalogue.identity_provider() };
        Ok(schema::build(self, provider))
    }

    /// Turns a refusal into a warning where it rests on the built-in catalogue, which only approximates production.
    pub fn verdict(&self, source: Source, mut finding: Finding) -> Finding {
        if source == Source::BuiltIn {
            finding.severity = Severity::Warning;
            finding.message += &format!(" This comes from the built-in catalogue of {}.", self.catalogue.date());
        }
        finding
    }

    /// The offer that judges machines: during a plan change, the target's.
    pub fn deciding_offer(&self) -> &Offer {
        self.target.as_ref().map_or(&self.offer, |target| &target.offer)
    }

    pub fn deciding_plan(&self) -> &'static Plan {
        self.target.as_ref().map_or(self.plan, |target| target.plan)
    }

    pub fn failure_tolerance(&self) -> Option<&'static str> {
        self.settings.failure_tolerance.filter(|_| self.plan.tier == Tier::Standard)
    }

    pub fn access_restriction(&self) -> Option<&'static str> {
        matches!(self.platform_region.as_deref(), Some("cf-eu11" | "cf-ch20")).then_some("eu-access-only")
    }

    /// The number of zones that the cloud reported for a machine type, where the broker asks it.
    pub fn discovered(&self, machine: &str) -> Option<i64> {
        let zones = self.discovered_zones.as_ref().filter(|_| matches!(self.cloud_name, "aws" | "azure"))?;
        Some(zones.integer(machine).unwrap_or_default())
    }
}

fn read_discovered_zones(given: Given) -> Result<Option<Value>, String> {
    let zones = given.is_present().then(|| given.value.clone());
    for (_, count) in given.entries()? {
        count.count()?;
    }
    Ok(zones)
}
