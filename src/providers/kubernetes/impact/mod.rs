//! What an update of the pools does to the pods that run now.

mod effects;
mod fates;
mod place;
mod pools;
mod reasons;
mod shrink;

use std::rc::Rc;

use fates::Judge;
pub use place::Place;
use pools::Pools;

use super::live::{Live, Pod};
use crate::provider::nodes::NodePlan;
use crate::report::{Effect, Fate, Finding, Impact, MOST_WORKLOADS, PodFate};
use crate::rule::impact::NOT_CHECKED;
use crate::words::{count, quoted, quoted_list};

const NEVER_CHECKED: [&str; 3] = [
    "Free room, bin packing and the DaemonSets' share of a node: that a pod moves means that a pool could run it, not that all fit at once.",
    "Pod affinity and anti-affinity, topology spread, host ports, resource claims and preemption.",
    "Ephemeral storage, unbound claims, volume limits, quotas and the cloud's stock.",
];

/// A pod that the update concerns. Its sentences are shared with the others of its workload.
pub struct Affected {
    pod: usize,
    pub fate: Fate,
    /// Why it leaves its node, and where it can go or why nowhere.
    cause: Rc<str>,
    outlook: Rc<reasons::Outlook>,
    is_drained: bool,
}

pub struct Assessment {
    live: Rc<Live>,
    patience: &'static str,
    /// Worst first.
    pub affected: Vec<Affected>,
    /// Why the list tells nothing about this update, if it does not.
    pub blindness: Option<String>,
    /// A pool shrinks, and the platform picks the nodes.
    pub has_unlisted_losses: bool,
    /// Some nodes or kinds of object are missing from the list.
    pub is_partial: bool,
    doubts: Vec<String>,
}

fn blindness(pools: &Pools) -> Option<String> {
    let live = pools.live;
    let reason = match (live.nodes.len(), live.pods.len()) {
        (0, _) => "has no nodes",
        (nodes, _) if nodes == pools.others.len() => "has no node of a stored pool, so it may be another cluster's",
        (_, 0) => "has no pods on its nodes",
        _ => return None,
    };
    let is_explained = live.pods.is_empty() && !live.unread.is_empty();
    let own = (!is_explained).then(|| format!("The list of live objects {reason}."));
    let causes: Vec<_> = own.into_iter().chain(live.unread.clone()).collect();
    Some(format!("No pod was checked. {}", causes.join(" ")))
}

/// The warnings that only live facts can give.
pub fn findings(live: &Live, plan: &NodePlan) -> Vec<Finding> {
    let pools = Pools::new(live, plan);
    let blind = blindness(&pools).map(|reason| NOT_CHECKED.warning("", reason));
    blind.into_iter().chain(pools.all.iter().filter_map(|pool| shrink::warning(live, pool))).collect()
}

/// It also corrects the effects: some that looked destructive are not, and the other way round.
pub fn assess(live: &Rc<Live>, plan: &NodePlan, effects: &mut Vec<Effect>) -> Assessment {
    let pools = Pools::new(live, plan);
    let (mut judge, blindness) = (Judge::new(&pools), blindness(&pools));
    let mut affected = Vec::new();
    for pool in &pools.all {
        let own = judge.pods_of(pool);
        effects::correct(effects, &pools, pool, &own);
        affected.extend(own);
    }
    affected.extend(judge.other_pods());
    let in_order = Fate::WORST_FIRST.map(|fate| affected.extract_if(.., |it| it.fate == fate).collect::<Vec<_>>());
    let mut doubts = judge.doubts();
    let unseen = pools.all.iter().filter(|pool| pool.change.has_nodes && pool.nodes.is_empty() && blindness.is_none());
    let lacks_changed_pool = unseen.clone().any(|pool| pool.change.before != pool.change.after);
    doubts.extend(unseen.map(|pool| format!("The list has no node of pool {}.", quoted(&pool.change.name))));
    let strays = (live.stray_pods > 0).then(|| count(live.stray_pods as i64, "pod"));
    doubts.extend(strays.map(|pods| format!("{pods} on nodes that are not in the list.")));
    let shrinking = pools.all.iter().filter(|pool| pool.change.drain.is_none() && pool.change.shrink.is_some());
    let shrinking: Vec<_> = shrinking.filter(|pool| !shrink::is_harmless(pool)).map(|pool| &pool.change.name).collect();
    let has_unlisted_losses = !shrinking.is_empty();
    doubts.extend(has_unlisted_losses.then(|| {
        format!("Which pods are evicted as {} shrinks: the platform picks the nodes.", quoted_list(&shrinking))
    }));
    Assessment {
        live: live.clone(),
        patience: plan.patience,
        affected: in_order.into_iter().flatten().collect(),
        blindness,
        has_unlisted_losses,
        is_partial: lacks_changed_pool || live.stray_pods > 0 || !live.unread.is_empty(),
        doubts,
    }
}

impl Assessment {
    pub fn pod(&self, affected: &Affected) -> &Pod {
        &self.live.pods[affected.pod]
    }

    pub fn amount(&self, fate: Fate) -> usize {
        self.affected.iter().filter(|affected| affected.fate == fate).count()
    }

    pub fn describe(&self, affected: &Affected) -> PodFate<'_> {
        let pod = self.pod(affected);
        let budgets = if affected.is_drained { &pod.held_by[..] } else { &[] };
        PodFate {
            namespace: &pod.namespace,
            name: &pod.name,
            owner: pod.owner.as_deref(),
            fate: affected.fate,
            reason: reasons::reason(affected, pod, budgets, self.patience).into(),
            budgets,
        }
    }

    /// The worst workloads, each as its first pod with how many are like it. Also returns how many pods that leaves out.
    pub fn workloads(&self) -> (Vec<(PodFate<'_>, usize)>, usize) {
        let (mut listed, mut unlisted) = (Vec::<(&Affected, usize)>::new(), 0);
        let workload = |affected: &Affected| {
            let pod = self.pod(affected);
            (affected.fate, pod.owner.as_ref().unwrap_or(&pod.name), &pod.namespace)
        };
        for affected in &self.affected {
            match listed.iter().position(|(first, _)| workload(first) == workload(affected)) {
                Some(index) => listed[index].1 += 1,
                None if listed.len() < MOST_WORKLOADS => listed.push((affected, 1)),
                None => unlisted += 1,
            }
        }
        (listed.into_iter().map(|(first, pods)| (self.describe(first), pods)).collect(), unlisted)
    }

    pub fn not_checked(&self) -> Vec<String> {
        let unknown_volumes = self.affected.iter().filter(|affected| self.pod(affected).has_unknown_volume).count();
        let volumes = (unknown_volumes > 0).then(|| {
            format!(
                "The volumes of {}: their claims are unbound, or not in the list.",
                count(unknown_volumes as i64, "pod")
            )
        });
        let unread = self.blindness.clone().map_or_else(|| self.live.unread.clone(), |reason| vec![reason]);
        unread.into_iter().chain(self.doubts.clone()).chain(volumes).chain(NEVER_CHECKED.map(String::from)).collect()
    }

    pub fn to_impact(&self) -> Impact {
        Impact {
            pods: self.affected.iter().map(|affected| self.describe(affected).render()).collect(),
            not_checked: self.not_checked(),
        }
    }
}
