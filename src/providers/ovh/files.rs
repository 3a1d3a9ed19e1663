//! OVHcloud in the command: its files, and its Terraform resource.

use serde_json::{Value, json};

use super::FORM;
use super::pool::*;
use crate::document::{Fields, empty_object, is_blank, put, take};
use crate::message::message;
use crate::provider::files::FileType;
use crate::provider::terraform::{Binding, BindingKind, Occasion, ParentType, ResourceType, TerraformTarget, Version};

pub static FILES: FileType = FileType {
    form: &FORM,
    signs: &[&["kube.cloud.ovh.com/", "NodePool"]],
    wrapped_signs: &[
        &["kube.cloud.ovh.com", "NodePool"],
        // Crossplane's providers for OVHcloud.
        &["edixos.io", "NodePool"],
        &["ProjectKubeNodepool"],
        // Pulumi.
        &["KubeNodePool"],
        &["NewKubeNodePool"],
    ],
    hints: &["kube.cloud.ovh.com"],
    keys: &["metadata", "spec"],
    claims_bare_values_with: None,
    complete_context: None,
    forget_drift: Some(|manifest| {
        if let Some(spec) = manifest.get_mut("spec").filter(|spec| spec.is_on("autoscale")) {
            take(spec, DESIRED);
        }
    }),
    noun: message!("pool"),
    loss: Some(message!("All its nodes go, and their pods are evicted.")),
};

pub static NODE_POOL: ResourceType = ResourceType {
    name: "ovh_cloud_project_kube_nodepool",
    files: &FILES,
    is_ours: |_| true,
    targets,
    decided_by: None,
    replacing: &[
        ("name", None),
        ("flavor_name", None),
        ("anti_affinity", None),
        ("monthly_billed", None),
        ("availability_zones", Some("")),
        ("service_name", None),
        ("kube_id", None),
    ],
    harmless: &[
        "/metadata",
        "/spec/flavor",
        "/spec/antiAffinity",
        "/spec/monthlyBilled",
        "/spec/availabilityZones",
        "/spec/minNodes",
        "/spec/autoscale",
        "/spec/autoscaling",
        "/spec/template/metadata",
        "/spec/template/spec/unschedulable",
    ],
    parent: Some(&CLUSTER),
    neighbour: None,
    node_groups: |_| Vec::new(),
    computed: &[
        "attach_floating_ips",
        "name",
        "min_nodes",
        "max_nodes",
        "desired_nodes",
        "autoscale",
        "anti_affinity",
        "monthly_billed",
        UNNEEDED,
        UNREADY,
        UTILIZATION,
    ],
    drifting: &["desired_nodes"],
};

static CLUSTER: ParentType = ParentType {
    name: "ovh_cloud_project_kube",
    noun: message!("cluster"),
    is_only_for_ours: true,
    argument: "kube_id",
    replacing: &[
        ("service_name", None),
        ("region", None),
        ("private_network_id", Some("")),
        ("kube_proxy_mode", None),
        ("ip_allocation_policy.pods_ipv4_cidr", None),
        ("ip_allocation_policy.services_ipv4_cidr", None),
    ],
};

/// The zones of each have its name in lower case, and then `-a`, `-b` or `-c`.
const THREE_ZONE_REGIONS: [&str; 2] = ["eu-west-par", "eu-south-mil"];
/// Before this version of the provider, every part of a template is optional.
const REQUIRES_WHOLE_TEMPLATE: Version = [0, 33, 0];

const UNNEEDED: &str = "autoscaling_scale_down_unneeded_time_seconds";
const UNREADY: &str = "autoscaling_scale_down_unready_time_seconds";
const UTILIZATION: &str = "autoscaling_scale_down_utilization_threshold";

const ARGUMENTS: [(&str, &str, BindingKind); 21] = [
    ("name", "/metadata/name", BindingKind::Text),
    ("flavor_name", "/spec/flavor", BindingKind::Text),
    ("min_nodes", "/spec/minNodes", BindingKind::Number),
    ("max_nodes", "/spec/maxNodes", BindingKind::Number),
    ("desired_nodes", "/spec/desiredNodes", BindingKind::Number),
    ("autoscale", "/spec/autoscale", BindingKind::Switch),
    ("anti_affinity", "/spec/antiAffinity", BindingKind::Switch),
    ("monthly_billed", "/spec/monthlyBilled", BindingKind::Switch),
    ("availability_zones", "/spec/availabilityZones", BindingKind::Texts),
    (UNNEEDED, "/spec/autoscaling/scaleDownUnneededTimeSeconds", BindingKind::Figure),
    (UNREADY, "/spec/autoscaling/scaleDownUnreadyTimeSeconds", BindingKind::Figure),
    (UTILIZATION, "/spec/autoscaling/scaleDownUtilizationThreshold", BindingKind::FigureAsText),
    ("attach_floating_ips.enabled", "/spec/attachFloatingIPs/enabled", BindingKind::Switch),
    ("template", "/spec/template", BindingKind::Block),
    ("template.metadata", "/spec/template/metadata", BindingKind::Block),
    ("template.metadata.labels", "/spec/template/metadata/labels", BindingKind::TextMap),
    ("template.metadata.annotations", "/spec/template/metadata/annotations", BindingKind::TextMap),
    ("template.metadata.finalizers", "/spec/template/metadata/finalizers", BindingKind::Texts),
    ("template.spec", "/spec/template/spec", BindingKind::Block),
    ("template.spec.unschedulable", "/spec/template/spec/unschedulable", BindingKind::Switch),
    ("template.spec.taints", "/spec/template/spec/taints", BindingKind::Records(&["key", "value", "effect"])),
];

fn targets(arguments: &Value, occasion: Occasion) -> Vec<TerraformTarget> {
    let mut spec = empty_object();
    let has_template = !is_blank(arguments.field("template"));
    let fills_template =
        occasion.is_listed || occasion.provider_below.is_some_and(|limit| limit <= REQUIRES_WHOLE_TEMPLATE);
    // An update without a template sends an empty one.
    if (occasion.is_update && !has_template) || (fills_template && has_template) {
        let metadata = json!({ "labels": {}, "annotations": {}, "finalizers": [] });
        put(&mut spec, "template", json!({ "metadata": metadata, "spec": { "taints": [], "unschedulable": false } }));
    }
    let skeleton =
        json!({ "apiVersion": "kube.cloud.ovh.com/v1alpha1", "kind": "NodePool", "metadata": {}, "spec": spec });
    let bindings = ARGUMENTS.map(|(argument, path, reading)| Binding::new(argument, path, reading));
    let (mut context, region) = (empty_object(), occasion.parent.text("region").unwrap_or_default().to_lowercase());
    if THREE_ZONE_REGIONS.contains(&region.as_str()) {
        put(&mut context, "regionZones", ["a", "b", "c"].iter().map(|zone| format!("{region}-{zone}")).collect());
    }
    vec![TerraformTarget { label: None, context, skeleton, bindings: bindings.into() }]
}
