//! Which pods leave their nodes, and whether each has a place afterwards.

use std::cell::OnceCell;
use std::rc::Rc;

use indexmap::IndexSet;

use super::Affected;
use super::place::Place;
use super::pools::{Pool, Pools};
use super::reasons::Outlook;
use crate::provider::nodes::Taint;
use crate::providers::kubernetes::live::{Live, Needs, Node};
use crate::providers::kubernetes::matching::toleration_of;
use crate::report::Fate;
use crate::words::quoted;

pub struct Judge<'a> {
    pools: &'a Pools<'a>,
    /// Some place goes or changes. Otherwise no pod is concerned.
    loses_places: bool,
    after: OnceCell<(Vec<Place<'a>>, Vec<String>)>,
    before: OnceCell<Vec<Place<'a>>>,
    /// By the index of the needs.
    outlooks: Vec<Option<Rc<Outlook>>>,
    no_cause: Rc<str>,
}

/// The index of the first taint that evicts, and whether it is tolerated for a while.
fn eviction(needs: &Needs, taints: &[&Taint]) -> Option<(usize, bool)> {
    taints.iter().enumerate().find_map(|(index, taint)| match toleration_of(&needs.tolerations, taint) {
        Some(toleration) => toleration.toleration_seconds.map(|_| (index, true)),
        None => Some((index, false)),
    })
}

/// A DaemonSet's pods count here, though they are never listed.
pub fn evicts_any(live: &Live, pool: &Pool) -> bool {
    let (taints, mut pods) = (pool.evicting_taints(), pool.nodes.iter().flat_map(|node| &node.pods));
    pods.any(|pod| pool.change.drain.is_some() || eviction(&live.needs[live.pods[*pod].needs], &taints).is_some())
}

impl<'a> Judge<'a> {
    pub fn new(pools: &'a Pools<'a>) -> Judge<'a> {
        let changes = |pool: &Pool| {
            pool.change.before.is_some() && (pool.change.drain.is_some() || pool.change.before != pool.change.after)
        };
        Judge {
            pools,
            loses_places: pools.all.iter().any(changes),
            after: OnceCell::new(),
            before: OnceCell::new(),
            outlooks: vec![None; pools.live.needs.len()],
            no_cause: "".into(),
        }
    }

    /// What had to be assumed about the places that were looked at.
    pub fn doubts(self) -> Vec<String> {
        self.after.into_inner().into_iter().flat_map(|(_, doubts)| IndexSet::<String>::from_iter(doubts)).collect()
    }

    fn outlook(&mut self, needs: usize) -> Rc<Outlook> {
        let (places, _) = self.after.get_or_init(|| {
            let mut doubts = Vec::new();
            (self.pools.places_after(&mut doubts), doubts)
        });
        self.outlooks[needs].get_or_insert_with(|| Rc::new(Outlook::of(&self.pools.live.needs[needs], places))).clone()
    }

    pub fn pods_of(&mut self, pool: &Pool<'a>) -> Vec<Affected> {
        let (live, mut affected) = (self.pools.live, Vec::new());
        if !self.loses_places {
            return affected;
        }
        let name = || quoted(&pool.change.name);
        let drain: Option<Rc<str>> = pool.change.drain.map(|drain| format!("Pool {} {drain}.", name()).into());
        let (taints, is_edited) = (pool.evicting_taints(), pool.edit().is_some());
        let evictions: Vec<[Rc<str>; 2]> = taints.iter().map(|taint| eviction_causes(&name(), taint)).collect();
        for node in &pool.nodes {
            let mut kept = None;
            for (index, pod) in
                node.pods.iter().map(|index| (*index, &live.pods[*index])).filter(|(_, pod)| !pod.belongs_to_node)
            {
                let needs = &live.needs[pod.needs];
                let evicted = || {
                    eviction(needs, &taints)
                        .map(|(taint, is_delayed)| &evictions[taint][usize::from(is_delayed && pod.owner.is_some())])
                };
                match drain.as_ref().or_else(evicted) {
                    Some(cause) => affected.push(self.evicted(index, cause, drain.is_some())),
                    None if !is_edited && pod.fits_its_node => {}
                    None if self.outlooks[pod.needs].as_ref().is_some_and(|outlook| outlook.has_place()) => {}
                    None if kept.get_or_insert_with(|| pool.kept(node)).obstacle(needs).is_none() => {}
                    None => affected.extend(self.fragile(index)),
                }
            }
        }
        affected
    }

    /// A pod that could not return to its own node relies on others, and those may go.
    pub fn other_pods(&mut self) -> Vec<Affected> {
        let (live, loses_places) = (self.pools.live, self.loses_places);
        let pods = self.pools.others.iter().filter(|_| loses_places).flat_map(|node: &&Node| node.pods.iter().copied());
        pods.filter(|pod| !live.pods[*pod].fits_its_node && !live.pods[*pod].belongs_to_node)
            .filter_map(|pod| self.fragile(pod))
            .collect()
    }

    fn evicted(&mut self, index: usize, cause: &Rc<str>, is_drained: bool) -> Affected {
        let pod = &self.pools.live.pods[index];
        let outlook = if pod.owner.is_some() { self.outlook(pod.needs) } else { Rc::new(Outlook::NoController) };
        let fate = match *outlook {
            Outlook::NoController => Fate::Lost,
            Outlook::Place(_) => Fate::Moves,
            _ => Fate::Stranded,
        };
        Affected { pod: index, fate, cause: cause.clone(), outlook, is_drained }
    }

    fn fragile(&mut self, index: usize) -> Option<Affected> {
        let pod = Some(&self.pools.live.pods[index]).filter(|pod| pod.owner.is_some())?;
        let outlook = Some(self.outlook(pod.needs)).filter(|outlook| !outlook.has_place())?;
        let needs = &self.pools.live.needs[pod.needs];
        let had_place = pod.fits_its_node
            || self.before.get_or_init(|| self.pools.places_before()).iter().any(|it| it.obstacle(needs).is_none());
        had_place.then(|| Affected {
            pod: index,
            fate: Fate::Fragile,
            cause: self.no_cause.clone(),
            outlook,
            is_drained: false,
        })
    }
}

/// The second is for a pod that tolerates the taint for a while, and that something recreates.
fn eviction_causes(pool: &str, taint: &Taint) -> [Rc<str>; 2] {
    let start = format!("Pool {pool} gains the taint {}", taint.spelt());
    let delayed = format!("{start}, which it tolerates only for a while. It may be put back there, and evicted again.");
    [format!("{start}, which evicts it.").into(), delayed.into()]
}
