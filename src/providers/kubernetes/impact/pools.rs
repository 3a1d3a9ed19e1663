//! A platform's pools with their live nodes, and the places that they offer before and after an update.

use std::borrow::Cow;
use std::collections::HashMap;

use indexmap::IndexSet;

use super::place::{CandidateNode, NEW_NAME};
use crate::message::{Message, message, quoted};
use crate::provider::nodes::{NewNode, NodePlan, NodeTemplate, PoolPlan, Room, Taint};
use crate::providers::kubernetes::live::{Live, LiveNode};
use crate::providers::kubernetes::matching::Label;

const ZONE_LABELS: [&str; 2] = ["topology.kubernetes.io/zone", "failure-domain.beta.kubernetes.io/zone"];
const MACHINE_LABELS: [&str; 2] = ["node.kubernetes.io/instance-type", "beta.kubernetes.io/instance-type"];
const REGION: &str = "topology.kubernetes.io/region";
const HOSTNAME: &str = "kubernetes.io/hostname";
/// The node controller and the autoscaler set these for a while.
const TRANSIENT_TAINTS: [&str; 3] =
    ["node.kubernetes.io/", "ToBeDeletedByClusterAutoscaler", "DeletionCandidateOfClusterAutoscaler"];
const SPREAD: usize = 3;

pub struct AssessedPool<'a> {
    pub plan: &'a PoolPlan,
    pub nodes: Vec<&'a LiveNode>,
}

pub struct Pools<'a> {
    pub live: &'a Live,
    pub plan: &'a NodePlan,
    pub all: Vec<AssessedPool<'a>>,
    /// The live nodes that belong to none of the planned pools.
    pub others: Vec<&'a LiveNode>,
}

pub fn zone_of(node: &LiveNode) -> Option<&str> {
    ZONE_LABELS.iter().find_map(|key| node.labels.get(*key)).map(String::as_str)
}

impl<'a> AssessedPool<'a> {
    /// The templates, where labels, taints or a cordon change on the nodes that stay.
    pub fn edit(&self) -> Option<(&'a NodeTemplate, &'a NodeTemplate)> {
        let (before, after) = self.plan.before.as_ref().zip(self.plan.after.as_ref())?;
        let is_same =
            before.labels == after.labels && before.taints == after.taints && before.is_cordoned == after.is_cordoned;
        (!is_same && self.plan.drain.is_none()).then_some((before, after))
    }

    pub fn runs_another_machine(&self) -> bool {
        let mut machines = self.nodes.iter().filter_map(|node| node.labels.get(MACHINE_LABELS[0]));
        self.plan.after.as_ref().is_some_and(|after| machines.any(|machine| *machine != after.machine))
    }

    /// The new `NoExecute` taints of the nodes that stay.
    pub fn evicting_taints(&self) -> Vec<&'a Taint> {
        let Some((before, after)) = self.edit() else { return Vec::new() };
        after.taints.iter().filter(|taint| taint.effect == "NoExecute" && !before.taints.contains(taint)).collect()
    }

    /// One of its nodes with the stored template swapped for `template`.
    fn swapped(&self, node: &'a LiveNode, template: &'a NodeTemplate) -> CandidateNode<'a> {
        let mut place = CandidateNode { pool: Some(&self.plan.name), ..CandidateNode::as_it_is(node) };
        let Some(stored) = self.plan.before.as_ref().filter(|stored| *stored != template) else { return place };
        let own = |labels: &'a [(String, String)]| labels.iter().filter(|(key, _)| !is_platforms(template, key));
        let added = own(&template.labels).map(|(key, value)| (key.as_str(), Label::Is(value)));
        place.labels = added.chain(own(&stored.labels).map(|(key, _)| (key.as_str(), Label::Absent))).collect();
        let is_replaced =
            |taint: &Taint| stored.taints.iter().any(|own| own.key == taint.key && own.effect == taint.effect);
        place.taints =
            node.taints.iter().filter(|taint| !is_replaced(taint)).chain(&template.taints).cloned().collect();
        if stored.is_cordoned != template.is_cordoned {
            place.is_cordoned = template.is_cordoned;
            place.taints.to_mut().retain(|taint| taint.key != "node.kubernetes.io/unschedulable");
        }
        place
    }

    /// A new node like this one.
    fn copied(&self, node: &'a LiveNode, template: &'a NodeTemplate) -> CandidateNode<'a> {
        let mut copy =
            CandidateNode { is_new: true, is_cordoned: template.is_cordoned, ..self.swapped(node, template) };
        copy.labels.to_mut().insert(0, (HOSTNAME, Label::Is(NEW_NAME)));
        copy.taints.to_mut().retain(|taint| !TRANSIENT_TAINTS.iter().any(|start| taint.key.starts_with(start)));
        copy
    }

    /// A node that stays, as it will be.
    pub fn kept(&self, node: &'a LiveNode) -> CandidateNode<'a> {
        let as_it_is = || CandidateNode { pool: Some(&self.plan.name), ..CandidateNode::as_it_is(node) };
        self.edit().map_or_else(as_it_is, |(_, after)| self.swapped(node, after))
    }
}

fn is_platforms(template: &NodeTemplate, key: &str) -> bool {
    let NewNode::Described { labels, zone_labels, .. } = &template.new_node else { return false };
    labels.iter().any(|(own, _)| *own == key)
        || [zone_labels, &ZONE_LABELS[..], &MACHINE_LABELS, &[HOSTNAME]].concat().contains(&key)
}

/// Pools of other clusters may have the same name, but those in another region give themselves away.
fn is_elsewhere(node: &LiveNode, pool: &PoolPlan) -> bool {
    let Some(NodeTemplate { new_node: NewNode::Described { labels, .. }, .. }) = &pool.before else { return false };
    let region = labels.iter().find(|(key, region)| *key == REGION && !region.is_empty());
    region.zip(node.labels.get(REGION)).is_some_and(|((_, stored), own)| stored != own)
}

fn counts_of(room: Room) -> Vec<(String, i64)> {
    [("cpu", room.millicpus), ("memory", room.bytes), ("nvidia.com/gpu", room.gpus)]
        .map(|(name, it)| (name.to_owned(), it))
        .into()
}

impl<'a> Pools<'a> {
    pub fn new(live: &'a Live, plan: &'a NodePlan) -> Pools<'a> {
        let mut all: Vec<_> = plan.pools.iter().map(|plan| AssessedPool { plan, nodes: Vec::new() }).collect();
        let stored = plan.pools.iter().enumerate().filter(|(_, pool)| pool.before.is_some());
        let index_of: HashMap<_, _> = stored.map(|(index, pool)| (pool.name.as_str(), index)).collect();
        let mut others = Vec::new();
        for node in &live.nodes {
            match node.labels.get(plan.pool_label).and_then(|name| index_of.get(name.as_str())) {
                Some(index) if !is_elsewhere(node, all[*index].plan) => all[*index].nodes.push(node),
                _ => others.push(node),
            }
        }
        Pools { live, plan, all, others }
    }

    /// Whether another resource has a pool that these nodes may belong to as well.
    pub fn is_contested(&self) -> bool {
        self.all.iter().flat_map(|pool| &pool.nodes).any(|node| node.claims.get() > 1)
    }

    fn unchanged(&self) -> impl Iterator<Item = CandidateNode<'a>> {
        let place = |node: &&'a LiveNode| CandidateNode {
            pool: node.labels.get(self.plan.pool_label).map(String::as_str),
            ..CandidateNode::as_it_is(node)
        };
        self.others.iter().map(place)
    }

    /// New nodes come first: there are few of them, and most pods fit one. `assumptions` gets what had to be assumed.
    pub fn places_after(&self, assumptions: &mut Vec<Message>) -> Vec<CandidateNode<'a>> {
        let mut places: Vec<_> =
            self.all.iter().flat_map(|pool| self.new_nodes(pool, pool.plan.after.as_ref(), assumptions)).collect();
        let staying = self.all.iter().filter(|pool| pool.plan.drain.is_none());
        places.extend(staying.flat_map(|pool| pool.nodes.iter().map(|node| pool.kept(node))).chain(self.unchanged()));
        places
    }

    pub fn places_before(&self) -> Vec<CandidateNode<'a>> {
        let new = self.all.iter().flat_map(|pool| self.new_nodes(pool, pool.plan.before.as_ref(), &mut Vec::new()));
        new.chain(self.live.nodes.iter().map(CandidateNode::as_it_is)).collect()
    }

    /// One for each zone, or for each live node that they may be like.
    fn new_nodes(
        &self,
        pool: &AssessedPool<'a>,
        template: Option<&'a NodeTemplate>,
        assumptions: &mut Vec<Message>,
    ) -> Vec<CandidateNode<'a>> {
        let Some(template) = template.filter(|template| template.can_grow) else { return Vec::new() };
        let (name, hostname) = (&pool.plan.name, (HOSTNAME, Label::Is(NEW_NAME)));
        let (platforms, zone_labels, is_spread, estimate) = match (&template.new_node, pool.nodes.first()) {
            (NewNode::Described { labels, zone_labels, is_spread, estimate }, _) => {
                (&labels[..], *zone_labels, *is_spread, *estimate)
            }
            (NewNode::LikeLive, None) => (&[][..], &[][..], false, None),
            (NewNode::LikeLive, Some(_)) => return pool.nodes.iter().map(|node| pool.copied(node, template)).collect(),
        };
        let mut labels = vec![hostname, (self.plan.pool_label, Label::Is(name))];
        labels.extend(["kubernetes.io/os", "beta.kubernetes.io/os"].map(|key| (key, Label::Is("linux"))));
        labels.extend(["kubernetes.io/arch", "beta.kubernetes.io/arch"].map(|key| (key, Label::Is("amd64"))));
        labels.extend(MACHINE_LABELS.map(|key| (key, Label::Is(&template.machine))));
        labels.extend(
            platforms.iter().map(|(key, value)| (*key, if value.is_empty() { Label::Any } else { Label::Is(value) })),
        );
        labels.extend(template.labels.iter().map(|(key, value)| (key.as_str(), Label::Is(value))));
        let allocatable = self.allocatable(pool, template, estimate, assumptions);
        let in_zone = |zone: Label<'a>| CandidateNode {
            pool: Some(name),
            node: None,
            is_new: true,
            labels: ZONE_LABELS
                .iter()
                .chain(zone_labels)
                .map(|key| (*key, zone))
                .chain(labels.iter().copied())
                .collect(),
            taints: Cow::Borrowed(&template.taints),
            is_cordoned: template.is_cordoned,
            allocatable: allocatable.clone(),
        };
        self.zones(pool, is_spread, assumptions).into_iter().map(in_zone).collect()
    }

    fn zones(&self, pool: &AssessedPool<'a>, is_spread: bool, assumptions: &mut Vec<Message>) -> Vec<Label<'a>> {
        let wanted = if is_spread { SPREAD } else { 1 };
        let other_nodes = if is_spread { &self.live.nodes[..] } else { &[] };
        let nodes = pool.nodes.iter().copied().chain(other_nodes);
        let mut zones = IndexSet::new();
        if nodes.filter_map(zone_of).any(|zone| zones.insert(zone) && zones.len() == wanted) {
            return zones.into_iter().map(Label::Is).collect();
        }
        assumptions.push(message!(
            "The zones of pool {plan} are not known, so every zone is accepted for it.",
            plan = quoted(&pool.plan.name)
        ));
        vec![Label::Any]
    }

    /// That of any live node of the machine type, even one about to go.
    fn allocatable(
        &self,
        pool: &AssessedPool<'a>,
        template: &NodeTemplate,
        estimate: Option<Room>,
        assumptions: &mut Vec<Message>,
    ) -> Option<Cow<'a, [(String, i64)]>> {
        let mut nodes = pool.nodes.iter().copied().chain(&self.live.nodes);
        if let Some(node) = nodes.find(|node| node.labels.get(MACHINE_LABELS[0]) == Some(&template.machine)) {
            return Some(Cow::Borrowed(&node.allocatable));
        }
        let machine = &template.machine;
        assumptions.push(match estimate {
            Some(_) => message!(
                "No live node is a {machine}, so the room on one is an estimate from its advertised size.",
                machine
            ),
            None => message!(
                "No live node is a {machine}, so the room on one is not known, and any request is accepted.",
                machine
            ),
        });
        estimate.map(|room| counts_of(room).into())
    }
}
