//! Builds a plan's schema from its configuration, for hosts that supply none.

use serde_json::Value;

use super::Landscape;
use crate::document::{Fields, bundled, empty_object, put, take, to_json};
use crate::providers::kyma::keys::*;
use crate::providers::kyma::plans::Tier;

const POOL: &str = "/properties/additionalWorkerNodePools/items";

/// The objects that refuse undeclared members when the broker is strict.
const CLOSED_WHEN_STRICT: &[&str] = &[
    "",
    POOL,
    "/properties/additionalWorkerNodePools/items/properties/taints/items",
    "/properties/networking",
    "/properties/oidc/oneOf/1",
];

struct SchemaBuilder(Value);

impl SchemaBuilder {
    fn set(&mut self, pointer: &str, key: &str, value: impl Into<Value>) {
        if let Some(object) = self.0.pointer_mut(pointer) {
            put(object, key, value.into());
        }
    }

    fn set_on(&mut self, owner: &str, property: &str, key: &str, value: impl Into<Value>) {
        self.set(&format!("{owner}/properties/{property}"), key, value);
    }

    fn keep_if(&mut self, wanted: bool, owner: &str, property: &str) {
        if wanted {
            return;
        }
        let Some(object) = self.0.pointer_mut(owner) else { return };
        if let Some(properties) = object.get_mut("properties") {
            take(properties, property);
        }
        if let Some(Value::Array(required)) = object.get_mut("required") {
            required.retain(|key| key != property);
        }
    }

    fn offer<'a>(
        &mut self,
        owner: &str,
        property: &str,
        values: &[String],
        label: &dyn Fn(&str) -> Option<&'a String>,
    ) {
        let (mut listed, mut labels) = (Vec::new(), empty_object());
        for value in values {
            if !labels.has(value) {
                put(&mut labels, value, label(value).unwrap_or(value).as_str().into());
                listed.push(Value::from(value.as_str()));
            }
        }
        if !listed.is_empty() {
            self.set_on(owner, property, "enum", listed);
            self.set_on(owner, property, "_enumDisplayName", labels);
        }
    }
}

pub fn build(landscape: &Landscape, identity_provider: Value) -> Value {
    let mut draft = SchemaBuilder(bundled(include_str!("../data/schema.json")));
    choose_features(&mut draft, landscape);
    set_choices_and_bounds(&mut draft, landscape);
    if landscape.settings.strict {
        for pointer in CLOSED_WHEN_STRICT {
            draft.set(pointer, "additionalProperties", false);
        }
    }
    for variant in ["/properties/modules/oneOf/0", "/properties/modules/oneOf/1"] {
        draft.set_on(variant, "channel", "default", to_json(landscape.settings.channel));
    }
    draft.set_on("/properties/oidc/oneOf/0", "list", "default", vec![identity_provider]);
    let order = draft.0.field("properties").members().map(|(key, _)| Value::from(key.as_str())).collect::<Value>();
    draft.set("", "_controlsOrder", order);
    if landscape.is_update {
        CREATE_ONLY.iter().for_each(|key| draft.keep_if(false, "", key));
        take(&mut draft.0, "required");
    }
    draft.0
}

fn choose_features(draft: &mut SchemaBuilder, landscape: &Landscape) {
    let Landscape { plan, offer, settings, extras, .. } = landscape;
    for key in [MACHINE, MIN, MAX, POOLS] {
        draft.keep_if(plan.has_pools(), "", key);
    }
    draft.keep_if(plan.tier != Tier::Trial, "", "region");
    draft.keep_if(plan.tier != Tier::Trial && !offer.lacks_networking, "", "networking");
    draft.keep_if(plan.has_pools() && !offer.lacks_colocation, "", COLOCATE);
    draft.keep_if(plan.has_pools() && settings.audit_log, "", AUDIT);
    draft.keep_if(extras.access_list, "", ACCESS_LIST);
    draft.keep_if(extras.ingress, "", INGRESS);
    draft.keep_if(landscape.cloud.dual_stack, "/properties/networking", "dualStack");
    draft.keep_if(plan.tier != Tier::Lite, POOL, HA);
    for owner in ["", POOL] {
        draft.keep_if(settings.gvisor && !offer.lacks_gvisor, owner, "gvisor");
        draft.keep_if(extras.volume, owner, VOLUME);
    }
}

fn set_choices_and_bounds(draft: &mut SchemaBuilder, landscape: &Landscape) {
    let Landscape { plan, offer, cloud, .. } = landscape;
    let machine_label = |machine: &str| cloud.labels.iter().find(|(name, _)| name == machine).map(|(_, label)| label);
    let mut pool_machines = offer.regular_machines.clone();
    if plan.tier != Tier::Lite {
        pool_machines.extend(offer.pool_only_machines.iter().cloned());
    }
    draft.offer("", "region", &offer.regions, &|id| cloud.region(id).map(|region| &region.label));
    draft.offer("", MACHINE, &offer.regular_machines, &machine_label);
    draft.offer(POOL, MACHINE, &pool_machines, &machine_label);
    let (usual_max, ceiling) = if plan.tier == Tier::Lite { (10, 40) } else { (20, 300) };
    for (key, default) in [(MIN, plan.floor()), (MAX, usual_max)] {
        draft.set_on("", key, "minimum", plan.floor());
        draft.set_on("", key, "maximum", ceiling);
        draft.set_on(POOL, key, "maximum", ceiling);
        draft.set_on(POOL, key, "default", default);
        if !landscape.is_update {
            draft.set_on("", key, "default", default);
        }
    }
    for owner in ["", POOL] {
        draft.set_on(owner, VOLUME, "maximum", landscape.settings.most_volume);
    }
}
