//! Rancher in the command: its files, and its Terraform resources.

use serde_json::{Value, json};

use super::{
    AGENT_FORM, AGENTS, Agent, BUDGET, CLUSTER_AGENT, FEATURE, FLAG, HALVES, Half, PRIORITY, SETTINGS_FORM, ids,
    node_groups,
};
use crate::document::{Fields, empty_object, is_blank, put};
use crate::message::message;
use crate::provider::files::FileType;
use crate::provider::terraform::{Binding, BindingKind, Occasion, ResourceType, TerraformTarget};
use crate::report::Finding;

pub static AGENT_FILES: FileType = FileType {
    form: &AGENT_FORM,
    signs: &[
        &["provisioning.cattle.io/", "Cluster"],
        &["management.cattle.io/", "Cluster"],
        &["fleet.cattle.io/", "agentSchedulingCustomization"],
    ],
    wrapped_signs: &[
        &["provisioning.cattle.io", "Cluster"],
        &["management.cattle.io/v3", "Cluster"],
        // Pulumi.
        &["rancher2", "ClusterV2"],
        &["rancher2.Cluster"],
        &["rancher2:Cluster"],
        &["rancher2.NewCluster"],
        &["rancher2.NewClusterV2"],
    ],
    hints: &[".cattle.io/"],
    keys: &[PRIORITY.key, BUDGET.key],
    claims_bare_values_with: None,
    complete_context: Some(assume_flag),
    forget_drift: None,
    noun: message!("cluster"),
    loss: Some(message!("Its users lose their access through Rancher, and any nodes that Rancher provisioned go too.")),
};

pub static SETTINGS_FILES: FileType = FileType {
    form: &SETTINGS_FORM,
    signs: &[&["management.cattle.io/", "-agent-default-"]],
    wrapped_signs: &[],
    hints: &[],
    keys: &[PRIORITY.key, BUDGET.key, FLAG],
    claims_bare_values_with: None,
    complete_context: None,
    forget_drift: None,
    noun: message!("setting"),
    loss: None,
};

fn assume_flag(context: &mut Value, given: &Value, _stored: Option<&Value>) -> Option<Finding> {
    if given.has(FLAG) || context.has(FLAG) || context.text("clusterKind") == Some("fleet") {
        return None;
    }
    put(context, FLAG, true.into());
    let assumed = ids::FLAG_ASSUMED.info("", message!("Checked as if the feature {feature} is on.", feature = FEATURE));
    Some(assumed.help(message!("A file cannot tell. Set featureEnabled in the context to say which.")))
}

pub static PROVISIONED_CLUSTER: ResourceType = ResourceType {
    name: "rancher2_cluster_v2",
    targets: |_, occasion| agents("node-driver", occasion),
    replacing: &[("name", None), ("fleet_namespace", Some("fleet-default"))],
    ..ANY_CLUSTER
};

pub static CLUSTER: ResourceType = ANY_CLUSTER;

const ANY_CLUSTER: ResourceType = ResourceType {
    name: "rancher2_cluster",
    files: &AGENT_FILES,
    is_ours: |_| true,
    targets: |arguments, occasion| {
        let is_hosted =
            ["aks_config_v2", "eks_config_v2", "gke_config_v2"].iter().any(|key| !is_blank(arguments.field(key)));
        agents(if is_hosted { "hosted" } else { "imported" }, occasion)
    },
    decided_by: None,
    replacing: &[("windows_prefered_cluster", Some("false")), ("aks_config_v2.dns_prefix", Some(""))],
    harmless: &[""],
    parent: None,
    node_groups: |arguments| node_groups::read(arguments, &node_groups::IN_TERRAFORM),
    neighbour: Some("rancher2_feature"),
    computed: &[],
    drifting: &[],
};

fn agents(cluster_kind: &str, occasion: Occasion) -> Vec<TerraformTarget> {
    let feature = occasion.neighbours.iter().find(|feature| feature.text("name") == Some(FEATURE));
    // Left out it is false, and `null` is not known.
    let flag =
        feature.map(|feature| feature.get("value").unwrap_or(&Value::Bool(false))).filter(|flag| !flag.is_null());
    let target = |agent: &Agent| {
        let mut context = json!({ "agent": agent.name, "clusterKind": cluster_kind });
        if let Some(flag) = flag {
            put(&mut context, FLAG, (*flag == true || flag == "true").into());
        }
        let block = format!("{}_agent_deployment_customization.scheduling_customization", agent.name);
        let bind = |argument: &str, path: &str, reading| Binding::new(format!("{block}.{argument}"), path, reading);
        TerraformTarget {
            label: (*agent != CLUSTER_AGENT).then_some(message!("Fleet agent")),
            context,
            skeleton: empty_object(),
            bindings: vec![
                Binding {
                    is_required: true,
                    ..bind("priority_class.value", "/priorityClass/value", BindingKind::Number)
                },
                bind("priority_class.preemption_policy", "/priorityClass/preemptionPolicy", BindingKind::Text),
                bind("pod_disruption_budget.min_available", "/podDisruptionBudget/minAvailable", BindingKind::Text),
                bind("pod_disruption_budget.max_unavailable", "/podDisruptionBudget/maxUnavailable", BindingKind::Text),
            ],
        }
    };
    AGENTS.map(target).into()
}

pub static SETTING: ResourceType = ResourceType {
    name: "rancher2_setting",
    files: &SETTINGS_FILES,
    is_ours: |arguments| !arguments.has("name") || setting_in(arguments).is_some(),
    targets: |arguments, _| {
        Vec::from_iter(setting_in(arguments).map(|(agent, half)| TerraformTarget {
            label: None,
            context: json!({ "agent": agent.name }),
            skeleton: empty_object(),
            bindings: vec![Binding::new("value", half.path, BindingKind::Json)],
        }))
    },
    replacing: &[("name", None)],
    ..ANY_CLUSTER
};

fn setting_in(arguments: &Value) -> Option<(&'static Agent, &'static Half)> {
    let mut settings = AGENTS.into_iter().flat_map(|agent| HALVES.map(|half| (agent, half)));
    settings.find(|(agent, half)| arguments.text("name") == Some(&agent.setting_name(half)))
}
