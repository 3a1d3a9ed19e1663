//! The Rancher objects that hold a customization or a setting.

use serde_json::Value;

use super::{AGENTS, Agent, FLEET_AGENT, HALVES, ids};
use crate::document::Fields;
use crate::provider::{Claim, Part, is_kind};
use crate::report::Finding;

const MANAGEMENT: &str = "management.cattle.io";

/// One claim for each agent. The cluster agent counts without a customization too, since removing one is a change.
pub fn cluster(document: &Value) -> Vec<Claim> {
    let is_managed = is_kind(document, MANAGEMENT, "Cluster");
    if !is_managed && !is_kind(document, "provisioning.cattle.io", "Cluster") {
        return Vec::new();
    }
    let name = document.field("metadata").text("name").unwrap_or_default();
    let kind = match name {
        "local" => Some("local"),
        _ if ["aksConfig", "eksConfig", "gkeConfig"].iter().any(|key| document.field("spec").has(key)) => {
            Some("hosted")
        }
        _ => is_managed.then_some("imported"),
    };
    let claim = |agent: &Agent| {
        let path = format!("/spec/{}/schedulingCustomization", agent.spec_key);
        let is_fleet = *agent == FLEET_AGENT;
        let spec = document.field("spec");
        let remark =
            miscased(spec, agent.spec_key).or_else(|| miscased(spec.field(agent.spec_key), "schedulingCustomization"));
        let is_vacant = is_fleet && remark.is_none() && document.pointer(&path).is_none_or(Value::is_null);
        let name = if is_fleet { format!("{name} (Fleet agent)") } else { name.to_owned() };
        Claim { is_vacant, remark, ..Claim::new(&name, &path) }
            .with("agent", Some(agent.name))
            .with("clusterKind", kind)
    };
    AGENTS.into_iter().map(claim).collect()
}

fn miscased(holder: &Value, proper: &str) -> Option<Finding> {
    let (key, _) = holder.members().find(|(key, _)| *key != proper && key.eq_ignore_ascii_case(proper))?;
    let message = format!("Keys are case-sensitive, so Rancher drops {key} with all that it holds.");
    Some(ids::UNKNOWN_FIELD.warning("", message).help(format!("Write {proper}.")))
}

pub fn setting(document: &Value) -> Option<Claim> {
    let name = document.field("metadata").text("name").filter(|_| is_kind(document, MANAGEMENT, "Setting"))?;
    let mut settings = AGENTS.iter().flat_map(|agent| HALVES.map(|half| (agent, half)));
    let (agent, half) = settings.find(|(agent, half)| agent.setting_name(half) == name)?;
    let part = Part { path: "/value".to_owned(), member: Some(half.key), is_encoded: true };
    Some(Claim { parts: vec![part], ..Claim::new(name, "") }.with("agent", Some(agent.name)))
}
