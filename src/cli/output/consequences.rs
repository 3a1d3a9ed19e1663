//! What saving will do, as lines for people. Each comes with whether it is destructive.

use indexmap::IndexMap;

use super::terminal::count;
use crate::cli::checked::{Checked, Standing};
use crate::message::verbatim;
use crate::report::{Impact, MOST_WORKLOADS, PodImpact, headline};

pub fn consequences(checked: &Checked) -> Vec<(bool, String)> {
    let report = &checked.report;
    let mut lines: Vec<_> = report.effects.iter().map(|effect| (effect.destructive, effect.message.clone())).collect();
    if lines.is_empty() && report.valid && checked.standing == Standing::New {
        lines.push((false, "It is created.".to_owned()));
    }
    if !lines.is_empty() {
        let cost = report.cost.as_ref().filter(|cost| cost.is_changed() || !cost.unpriced.is_empty());
        lines.extend(report.impact.iter().flat_map(pods));
        lines.extend(
            report.impact.iter().map(|impact| (false, format!("Not checked: {}", impact.not_checked.join(" ")))),
        );
        lines.extend(cost.map(|cost| (false, format!("{} {}", cost.summary(), cost.caveat))));
    }
    lines
}

/// By owner, worst first.
pub fn pods(impact: &Impact) -> Vec<(bool, String)> {
    let mut workloads = IndexMap::<_, (&PodImpact, usize)>::new();
    for pod in &impact.pods {
        workloads.entry((pod.fate, &pod.namespace, pod.owner.as_ref().unwrap_or(&pod.name))).or_insert((pod, 0)).1 += 1;
    }
    let line = |(pod, amount): &(&PodImpact, usize)| {
        (
            pod.fate.is_destructive(),
            format!(
                "{}. {}",
                crate::report::PodFate {
                    namespace: &pod.namespace,
                    name: &pod.name,
                    owner: pod.owner.as_deref(),
                    fate: pod.fate,
                    reason: verbatim(""),
                    budgets: &[]
                }
                .workload_title(*amount),
                pod.reason
            ),
        )
    };
    let unlisted: usize = workloads.values().skip(MOST_WORKLOADS).map(|(_, amount)| amount).sum();
    let more = (unlisted > 0)
        .then(|| (false, format!("And {}, none worse off. --format json lists all.", count(unlisted, "more pod"))));
    let first = headline(|fate| impact.pods.iter().filter(|pod| pod.fate == fate).count())
        .map(|line| (false, format!("{line}.")));
    first.into_iter().chain(workloads.values().take(MOST_WORKLOADS).map(line)).chain(more).collect()
}
