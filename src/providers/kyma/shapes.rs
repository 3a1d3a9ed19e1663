//! The documents that hold Kyma parameters.

use serde_json::Value;

use super::{ids, plans};
use crate::document::{Fields, pointer, put};
use crate::message::{message, quoted};
use crate::provider::{Claim, Management, Part, is_kind};

pub fn recognise(document: &Value) -> Vec<Claim> {
    for key in ["data", "environmentInstances"] {
        if let Value::Array(items) = document.field(key) {
            let list = pointer::child("", key);
            let within_list = |(index, item)| {
                Some(single(item).or_else(|| runtime_without_plan(item))?.within(&pointer::item(&list, index)))
            };
            return items.iter().enumerate().filter_map(within_list).collect();
        }
    }
    let services = document.list("services").iter().enumerate();
    let use_case =
        services.filter_map(|(index, service)| Some(automated(service)?.within(&pointer::item("/services", index))));
    single(document).into_iter().chain(use_case).collect()
}

/// A service in a use case of btp-setup-automator, which takes a missing region from its own parameters.
fn automated(service: &Value) -> Option<Claim> {
    if service.text("name") != Some("kymaruntime") {
        return None;
    }
    let parameters = service.get("parameters")?;
    let mut claim = Claim::new(parameters.text("name").unwrap_or_default(), "/parameters");
    claim.is_vacant = service.is_on("entitleonly") || parameters.is_null();
    if parameters.get("region").is_none_or(|region| region == "") {
        put(&mut claim.context, "regionSupplied", true.into());
    }
    Some(with_plan(claim, service.text("plan")))
}

fn single(document: &Value) -> Option<Claim> {
    crossplane(document)
        .or_else(|| kcp_runtime(document))
        .or_else(|| btp_instance(document))
        .or_else(|| broker_body(document))
}

/// An id that is not one of Kyma's plans stays as it is, and is refused by that name later.
fn with_plan(claim: Claim, plan: Option<&str>) -> Claim {
    claim.with("plan", plan.map(|plan| plans::find(plan).map_or(plan, |known| known.name)))
}

fn with_licence(mut claim: Claim, context: &Value) -> Claim {
    if let Some(licence) = context.text("license_type") {
        put(&mut claim.context, "internalAccount", (!["CUSTOMER", "PARTNER", "TRIAL"].contains(&licence)).into());
    }
    claim
}

/// Crossplane sends a name of its own choosing, over the one in the parameters.
fn crossplane(document: &Value) -> Option<Claim> {
    if !is_kind(document, "environment.btp.sap.crossplane.io", "KymaEnvironment") {
        return None;
    }
    let settings = document.nested(&["spec", "forProvider"]);
    let (name_path, name) = match settings.text("name").filter(|name| !name.is_empty()) {
        Some(name) => ("/spec/forProvider/name", name),
        None => ("/metadata/name", document.field("metadata").text("name").unwrap_or_default()),
    };
    let mut claim = Claim::new(name, "/spec/forProvider/parameters");
    claim.parts.push(Part { path: name_path.to_owned(), member: Some("name"), is_encoded: false });
    claim.remark = settings.field("parameters").text("name").filter(|own| *own != name).map(|own| {
        let message = message!(
            "Crossplane sends the name {name}, not the {own} of the parameters.",
            name = quoted(name),
            own = quoted(own)
        );
        ids::NAME_OVERRIDDEN.warning("/name", message).help(message!("To choose the name, set spec.forProvider.name."))
    });
    claim.management = management(document.field("spec"));
    Some(with_plan(claim, settings.text("planName")))
}

/// As crossplane-runtime resolves the two policies: the one that is not at its default wins.
fn management(spec: &Value) -> Management {
    let actions = if spec.has("managementPolicies") { spec.texts("managementPolicies") } else { vec!["*"] };
    let allows = |action| actions.contains(&action) || actions.contains(&"*");
    let is_orphaned = spec.text("deletionPolicy") == Some("Orphan");
    Management {
        creates: allows("Create"),
        updates: allows("Update"),
        deletes: actions.contains(&"Delete") || (allows("Delete") && !is_orphaned),
    }
}

fn runtime_without_plan(runtime: &Value) -> Option<Claim> {
    let name = runtime.text("shootName").or(runtime.text("runtimeID"))?;
    let message = message!("The runtime {name} names no plan, and its rules depend on one.", name = quoted(name));
    let remark = Some(ids::NO_PLAN.warning("", message));
    Some(Claim { is_stored: true, is_vacant: true, remark, ..Claim::new(name, "/parameters") })
}

fn kcp_runtime(document: &Value) -> Option<Claim> {
    let plan = document.text("servicePlanName")?;
    let names = [document.field("parameters").text("name"), document.text("shootName"), document.text("runtimeID")];
    let name = names.into_iter().flatten().find(|name| !name.is_empty()).unwrap_or_default();
    let claim = Claim { is_stored: true, is_vacant: !document.has("parameters"), ..Claim::new(name, "/parameters") };
    Some(with_plan(claim, Some(plan)).with("platformRegion", document.text("subAccountRegion")))
}

fn btp_instance(document: &Value) -> Option<Claim> {
    let plan = document.text("planName").or(document.text("planId"));
    let is_kyma = match document.text("environmentType") {
        Some(environment) => environment.eq_ignore_ascii_case("kyma"),
        None => document.has("parameters") && plan.and_then(plans::find).is_some(),
    };
    let mut claim = Claim { is_stored: true, ..Claim::new(document.text("name").unwrap_or_default(), "/parameters") };
    claim.parts[0].is_encoded = !document.field("parameters").is_object();
    is_kyma.then(|| with_plan(claim, plan).with("platformRegion", document.text("landscapeLabel")))
}

/// A request to the broker, or its reply about a stored instance, which nests the parameters once more.
fn broker_body(document: &Value) -> Option<Claim> {
    let plan = document.text("plan_id");
    let is_kyma = document.text("service_id").map_or(plan.is_some(), |service| service == plans::SERVICE_ID);
    if !is_kyma && plan.and_then(plans::find).is_none() {
        return None;
    }
    let outer = document.field("parameters");
    let claim = match outer.field("parameters") {
        inner @ Value::Object(_) => {
            let name = inner.text("name").unwrap_or_default();
            let stored = Claim { is_stored: true, ..Claim::new(name, "/parameters/parameters") };
            with_licence(stored.with("platformRegion", outer.text("platform_region")), outer.field("ers_context"))
        }
        _ => with_licence(Claim::new(outer.text("name").unwrap_or_default(), "/parameters"), document.field("context")),
    };
    Some(with_plan(claim, plan))
}
