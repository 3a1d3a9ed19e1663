//! What an update does to the pods that run now.

use serde::Serialize;

use crate::words::{count, number};

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Impact {
    /// Worst first.
    pub pods: Vec<PodImpact>,
    pub not_checked: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct PodImpact {
    pub namespace: String,
    pub name: String,
    /// Such as `Deployment/shop`.
    pub owner: Option<String>,
    pub fate: Fate,
    pub reason: String,
    /// `namespace/name` of each PodDisruptionBudget that would hold its eviction up.
    pub budgets: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Fate {
    /// It is evicted, and a pool could run its successor.
    Moves,
    /// It is evicted, and no node could run its successor.
    Stranded,
    /// It is evicted, and nothing recreates it.
    Lost,
    /// It keeps running, but no node could run a successor.
    Fragile,
}

/// How many workloads the form and the command list.
pub(crate) const MOST_WORKLOADS: usize = 20;

impl PodImpact {
    /// Such as "Deployment/shop in prod: 3 pods move", for so many pods like this one.
    pub(crate) fn workload_title(&self, pods: usize) -> String {
        let owner = self.owner.clone().unwrap_or_else(|| format!("Pod/{}", self.name));
        format!("{owner} in {}: {} {}", self.namespace, count(pods as i64, "pod"), self.fate.predicate(pods))
    }
}

impl Fate {
    pub(crate) const WORST_FIRST: [Fate; 4] = [Fate::Lost, Fate::Stranded, Fate::Fragile, Fate::Moves];

    /// The pod does not come back.
    pub(crate) fn is_destructive(self) -> bool {
        matches!(self, Fate::Lost | Fate::Stranded)
    }

    /// As the rest of a sentence about so many pods.
    fn predicate(self, pods: usize) -> &'static str {
        let [one, several] = match self {
            Fate::Moves => ["moves", "move"],
            Fate::Stranded => ["has nowhere to go", "have nowhere to go"],
            Fate::Lost => ["is lost", "are lost"],
            Fate::Fragile => ["could not restart", "could not restart"],
        };
        if pods == 1 { one } else { several }
    }
}

/// Such as "14 pods move, 2 have nowhere to go, 1 is lost". Nothing where there are none.
pub(crate) fn headline(amount_of: impl Fn(Fate) -> usize) -> Option<String> {
    let amounts = [Fate::Moves, Fate::Stranded, Fate::Lost, Fate::Fragile].map(|fate| (fate, amount_of(fate)));
    let part = |(index, (fate, amount)): (usize, (Fate, usize))| match index {
        0 => format!("{} {}", count(amount as i64, "pod"), fate.predicate(amount)),
        _ => format!("{} {}", number(amount as i64), fate.predicate(amount)),
    };
    let parts: Vec<_> = amounts.into_iter().filter(|(_, amount)| *amount > 0).enumerate().map(part).collect();
    (!parts.is_empty()).then(|| parts.join(", "))
}
