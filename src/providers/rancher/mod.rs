//! Rancher: the agents' PriorityClass and PodDisruptionBudget, on a cluster and in the global settings.

mod budget;
mod cluster;
mod defaults;
mod form;
mod ids;
mod objects;
mod settings;
mod shapes;
mod wire;

use std::rc::Rc;

use serde_json::Value;

use crate::provider::{Opened, Provider};
use crate::resource::Resource;
use crate::rule::Given;
use crate::schema::Schema;

const FEATURE: &str = "cluster-agent-scheduling-customization";
/// The flag's state, in the context and in the settings form's value.
const FLAG: &str = "featureEnabled";

/// One of the two independent parts of a customization.
struct Half {
    key: &'static str,
    path: &'static str,
    noun: &'static str,
    fields: [&'static str; 2],
    /// How the names of its setting and of its Kubernetes object end.
    suffix: &'static str,
}

const PRIORITY: Half = Half {
    key: "priorityClass",
    path: "/priorityClass",
    noun: "priority class",
    fields: ["value", "preemptionPolicy"],
    suffix: "priority-class",
};

const BUDGET: Half = Half {
    key: "podDisruptionBudget",
    path: "/podDisruptionBudget",
    noun: "disruption budget",
    fields: [budget::MIN, budget::MAX],
    suffix: "pod-disruption-budget",
};

const HALVES: [&Half; 2] = [&PRIORITY, &BUDGET];

struct Agent {
    name: &'static str,
    deployment: &'static str,
    namespace: &'static str,
    /// The member of a Cluster's `spec` that customizes it.
    spec_key: &'static str,
}

const AGENTS: [Agent; 2] = [
    Agent {
        name: "cluster",
        deployment: "cattle-cluster-agent",
        namespace: "cattle-system",
        spec_key: "clusterAgentDeploymentCustomization",
    },
    Agent {
        name: "fleet",
        deployment: "fleet-agent",
        namespace: "cattle-fleet-system",
        spec_key: "fleetAgentDeploymentCustomization",
    },
];

impl Agent {
    fn read(context: &Given) -> Result<&'static Agent, String> {
        let name = context.get("agent").one_of(&["cluster", "fleet"])?;
        Ok(&AGENTS[usize::from(name == Some("fleet"))])
    }

    fn setting_name(&self, half: &Half) -> String {
        format!("{}-agent-default-{}", self.name, half.suffix)
    }
}

fn schema() -> Schema {
    Schema::bundled(include_str!("schema.json"))
}

pub struct Cluster;

impl Provider for Cluster {
    fn name(&self) -> &'static str {
        "rancher-agent"
    }

    fn open(&self, context: &Value, _is_update: bool) -> Result<Opened, String> {
        Ok(Rc::new(cluster::ClusterForm::new(&Given::context(context)?)?))
    }

    fn recognise(&self, document: &Value) -> Vec<Resource> {
        shapes::cluster(document)
    }

    #[cfg(not(target_arch = "wasm32"))]
    fn rules(&self) -> &'static [crate::rule::RuleDoc] {
        ids::DOCS
    }

    #[cfg(not(target_arch = "wasm32"))]
    fn complete_file_context(
        &self,
        context: &mut Value,
        given: &Value,
        _stored: Option<&Value>,
    ) -> Option<crate::Finding> {
        use crate::document::{Fields, put};
        (!given.has(FLAG)).then(|| {
            put(context, FLAG, true.into());
            let assumed = ids::FLAG_ASSUMED.info("", format!("Checked as if the feature {FEATURE} is on."));
            assumed.help("A file cannot tell. Set featureEnabled in the context to say which.")
        })
    }
}

pub struct Settings;

impl Provider for Settings {
    fn name(&self) -> &'static str {
        "rancher-settings"
    }

    fn open(&self, context: &Value, _is_update: bool) -> Result<Opened, String> {
        Ok(Rc::new(settings::SettingsForm::new(&Given::context(context)?)?))
    }

    fn recognise(&self, document: &Value) -> Vec<Resource> {
        shapes::setting(document).into_iter().collect()
    }

    /// They are declared together with those of the cluster form.
    #[cfg(not(target_arch = "wasm32"))]
    fn rules(&self) -> &'static [crate::rule::RuleDoc] {
        &[]
    }
}
