//! OVHcloud in the command: its files, and its Terraform resource.

use serde_json::{Value, json};

use super::FORM;
use super::pool::*;
use crate::document::{Fields, empty_object, is_blank, put, take};
use crate::message::message;
use crate::provider::files::FileType;
use crate::provider::terraform::{Binding, BindingKind, Occasion, ResourceType, TerraformTarget};

pub static FILES: FileType = FileType {
    form: &FORM,
    signs: &[&["kube.cloud.ovh.com/", "NodePool"]],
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
        ("availability_zones", None),
        ("service_name", None),
        ("kube_id", None),
    ],
    computed: &[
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
    // An update without a template sends an empty one.
    if (occasion.is_update && !has_template) || (occasion.is_listed && has_template) {
        let metadata = json!({ "labels": {}, "annotations": {}, "finalizers": [] });
        put(&mut spec, "template", json!({ "metadata": metadata, "spec": { "taints": [], "unschedulable": false } }));
    }
    let skeleton =
        json!({ "apiVersion": "kube.cloud.ovh.com/v1alpha1", "kind": "NodePool", "metadata": {}, "spec": spec });
    let bindings = ARGUMENTS.map(|(argument, path, reading)| Binding::new(argument, path, reading));
    vec![TerraformTarget { label: None, context: empty_object(), skeleton, bindings: bindings.into() }]
}
