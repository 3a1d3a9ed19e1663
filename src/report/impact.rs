//! What an update does to the pods that run now.

use serde::Serialize;

use crate::message::{Message, message, plural, series};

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
pub const MOST_WORKLOADS: usize = 20;

/// A `PodImpact` before its reason is rendered.
pub struct PodFate<'a> {
    pub namespace: &'a str,
    pub name: &'a str,
    pub owner: Option<&'a str>,
    pub fate: Fate,
    pub reason: Message,
    pub budgets: &'a [String],
}

impl PodFate<'_> {
    /// Such as "Deployment/shop in prod: 3 pods move", for so many pods like this one.
    pub fn workload_title(&self, pods: usize) -> Message {
        let owner = self.owner.map_or_else(|| format!("Pod/{}", self.name), String::from);
        message!("{owner} in {namespace}: {fate}", owner, namespace = self.namespace, fate = self.fate.of_pods(pods))
    }

    pub fn render(&self) -> PodImpact {
        PodImpact {
            namespace: self.namespace.to_owned(),
            name: self.name.to_owned(),
            owner: self.owner.map(String::from),
            fate: self.fate,
            reason: self.reason.to_string(),
            budgets: self.budgets.to_vec(),
        }
    }
}

impl Fate {
    pub(crate) const WORST_FIRST: [Fate; 4] = [Fate::Lost, Fate::Stranded, Fate::Fragile, Fate::Moves];

    /// The pod does not come back.
    pub(crate) fn is_destructive(self) -> bool {
        matches!(self, Fate::Lost | Fate::Stranded)
    }

    fn of_pods(self, pods: usize) -> Message {
        match self {
            Fate::Moves => plural!(pods, "{count} pod moves", "{count} pods move"),
            Fate::Stranded => plural!(pods, "{count} pod has nowhere to go", "{count} pods have nowhere to go"),
            Fate::Lost => plural!(pods, "{count} pod is lost", "{count} pods are lost"),
            Fate::Fragile => plural!(pods, "{count} pod could not restart", "{count} pods could not restart"),
        }
    }

    /// The same after another that has said what is counted.
    fn of_further_pods(self, pods: usize) -> Message {
        match self {
            Fate::Moves => plural!(pods, "{count} moves", "{count} move"),
            Fate::Stranded => plural!(pods, "{count} has nowhere to go", "{count} have nowhere to go"),
            Fate::Lost => plural!(pods, "{count} is lost", "{count} are lost"),
            Fate::Fragile => plural!(pods, "{count} could not restart", "{count} could not restart"),
        }
    }
}

/// Such as "14 pods move, 2 have nowhere to go, 1 is lost". Nothing where there are none.
pub fn headline(amount_of: impl Fn(Fate) -> usize) -> Option<Message> {
    let amounts = [Fate::Moves, Fate::Stranded, Fate::Lost, Fate::Fragile].map(|fate| (fate, amount_of(fate)));
    let mut amounts = amounts.into_iter().filter(|(_, pods)| *pods > 0);
    let first = amounts.next().map(|(fate, pods)| fate.of_pods(pods))?;
    Some(series([first].into_iter().chain(amounts.map(|(fate, pods)| fate.of_further_pods(pods)))).into())
}
