//! Which PodDisruptionBudgets would refuse a pod's eviction.

use std::collections::HashMap;

use super::objects::LiveObject;
use crate::providers::kubernetes::matching::Labels;

/// What the eviction API looks at in a pod.
pub struct Health {
    pub labels: Labels,
    pub is_ready: bool,
    /// It is pending or terminating.
    pub is_exempt: bool,
}

/// By namespace and one label that the selector demands, if any, so that a pod meets only a few.
#[derive(Default)]
pub struct Budgets(HashMap<String, Vec<LiveObject>>);

fn shelf(namespace: &str, label: Option<(&String, &String)>) -> String {
    label.map_or_else(|| namespace.to_owned(), |(key, value)| [namespace, key, value].join(" "))
}

fn refuses(budget: &LiveObject, pod: &Health) -> bool {
    let status = &budget.status;
    let is_healthy = status.current_healthy >= status.desired_healthy && status.desired_healthy > 0;
    if !pod.is_ready && (budget.spec.unhealthy_pod_eviction_policy == "AlwaysAllow" || is_healthy) {
        return false;
    }
    status.observed_generation < budget.metadata.generation || status.disruptions_allowed <= 0
}

impl Budgets {
    pub fn add(&mut self, budget: LiveObject) {
        if let Some(selector) = &budget.spec.selector {
            // The last key tends to tell most, as `app.kubernetes.io/name` does beside `…/component`.
            let shelf = shelf(&budget.metadata.namespace, selector.match_labels.iter().next_back());
            self.0.entry(shelf).or_default().push(budget);
        }
    }

    pub fn holding(&self, namespace: &str, pod: &Health) -> Vec<String> {
        if pod.is_exempt || self.0.is_empty() {
            return Vec::new();
        }
        let shelves =
            pod.labels.iter().map(Some).chain([None]).filter_map(|label| self.0.get(&shelf(namespace, label)));
        let selects =
            |budget: &&LiveObject| budget.spec.selector.as_ref().is_some_and(|selector| selector.selects(&pod.labels));
        let mut budgets: Vec<_> = shelves.flatten().filter(selects).collect();
        // The eviction API refuses any pod that has several.
        if matches!(budgets[..], [only] if !refuses(only, pod)) {
            budgets.clear();
        }
        budgets.iter().map(|budget| format!("{namespace}/{}", budget.metadata.name)).collect()
    }
}
