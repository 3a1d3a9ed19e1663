//! Kyma in the command: its files, and its Terraform resource.

use serde_json::Value;

use super::keys::*;
use super::{FORM, plans};
use crate::document::{Fields, empty_object, put};
use crate::message::message;
use crate::provider::files::FileType;
use crate::provider::terraform::{Binding, BindingKind, Decider, Occasion, ParentType, ResourceType, TerraformTarget};
use crate::report::Finding;

pub static FILES: FileType = FileType {
    form: &FORM,
    signs: &[
        &["environment.btp.sap.crossplane.io", "KymaEnvironment"],
        &[plans::SERVICE_ID],
        &["kymaruntime", "parameters"],
    ],
    wrapped_signs: &[
        &["KymaEnvironment"],
        &[plans::SERVICE_ID],
        &["kymaruntime", MACHINE],
        &["kymaruntime", MAX],
        &["kymaruntime", POOLS],
        // Kyma's own Terraform module, under its present and its former name.
        &["source", "terraform-btp-kyma-environment"],
        &["source", "kyma-project/terraform-module"],
        // Pulumi.
        &["SubaccountEnvironmentInstance", "kyma"],
        &["NewSubaccountEnvironmentInstance", "kyma"],
    ],
    hints: &["plan_id", "PlanName", "planName", "planId", "environmentType"],
    keys: &[
        "region",
        MACHINE,
        MIN,
        MAX,
        POOLS,
        VOLUME,
        COLOCATE,
        OLD_COLOCATE,
        ACCESS_LIST,
        INGRESS,
        AUDIT,
        "networking",
        "modules",
        "oidc",
        "administrators",
        "gvisor",
    ],
    claims_bare_values_with: Some("plan"),
    complete_context: Some(complete_context),
    forget_drift: None,
    noun: message!("cluster"),
    loss: Some(message!("All its nodes, workloads and data go with it.")),
};

/// A file that names another plan than its stored counterpart asks for a plan change.
fn complete_context(context: &mut Value, _given: &Value, stored: Option<&Value>) -> Option<Finding> {
    let stored_plan = stored?.text("plan")?;
    if context.text("plan").is_some_and(|plan| plan != stored_plan) {
        let target = context.field("plan").clone();
        put(context, "targetPlan", target);
    }
    put(context, "plan", stored_plan.into());
    None
}

pub static ENVIRONMENT: ResourceType = ResourceType {
    name: "btp_subaccount_environment_instance",
    files: &FILES,
    is_ours: |arguments| match arguments.text("environment_type") {
        Some(environment) => environment.eq_ignore_ascii_case("kyma"),
        None => arguments.text("service_name").is_none_or(|service| service == "kymaruntime"),
    },
    targets,
    decided_by: Some(Decider {
        argument: "plan_name",
        key: "plan",
        choices: || plans::ALL.iter().map(|plan| plan.name).collect(),
    }),
    replacing: &[
        ("environment_type", None),
        ("name", None),
        ("subaccount_id", None),
        ("service_name", None),
        ("landscape_label", None),
    ],
    harmless: &[
        "/name",
        "/region",
        "/networking",
        "/colocateControlPlane",
        "/modules",
        "/autoScalerMin",
        "/gvisor",
        "/auditLogAccess",
        "/additionalWorkerNodePools/*/autoScalerMin",
        "/additionalWorkerNodePools/*/labels",
        "/additionalWorkerNodePools/*/annotations",
        "/additionalWorkerNodePools/*/gvisor",
    ],
    parent: Some(&SUBACCOUNT),
    neighbour: None,
    node_groups: |_| Vec::new(),
    computed: &[],
    drifting: &[],
};

static SUBACCOUNT: ParentType = ParentType {
    name: "btp_subaccount",
    noun: message!("subaccount"),
    is_only_for_ours: false,
    argument: "subaccount_id",
    // To this provider, `false` differs from an argument that is left out.
    replacing: &[("region", None), ("subdomain", None), ("parent_id", None), ("skip_auto_entitlement", Some("unset"))],
};

fn targets(arguments: &Value, _: Occasion) -> Vec<TerraformTarget> {
    let mut context = empty_object();
    if let Some(plan) = arguments.text("plan_name") {
        put(&mut context, "plan", plan.into());
    }
    let bindings = vec![Binding::new("parameters", "", BindingKind::Json)];
    vec![TerraformTarget { label: None, context, skeleton: empty_object(), bindings }]
}
