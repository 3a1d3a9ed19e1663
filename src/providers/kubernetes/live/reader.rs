//! From what `kubectl get nodes,pods,pdb,pv,pvc -A -o json` prints to `Live`, object by object.

use std::collections::HashMap;
use std::fmt;

use indexmap::IndexSet;
use serde::de::{Error, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::Value;

use super::budgets::{Budgets, Health};
use super::objects::{Amounts, LiveMetadata, LiveObject};
use super::{Counts, Live, LiveNode, Needs, Pod};
use crate::document::Fields;
use crate::providers::kubernetes::impact::CandidateNode;
use crate::providers::kubernetes::matching::{Requirement, Selector};
use crate::providers::kubernetes::quantity::Quantity;

pub const MAX_LIST_BYTES: usize = 1_000_000_000;
const MOST_OBJECTS: usize = 500_000;

/// A volume's own label holds it to those nodes, under either of a pair of names.
const TOPOLOGY: [[&str; 2]; 2] = [
    ["topology.kubernetes.io/zone", "failure-domain.beta.kubernetes.io/zone"],
    ["topology.kubernetes.io/region", "failure-domain.beta.kubernetes.io/region"],
];

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum LiveError {
    #[error("it must be a list with items, as kubectl get nodes,pods,pdb,pv,pvc -A -o json prints it")]
    NoList,
    #[error("it has more than 500,000 objects")]
    TooMany,
    #[error("it is not the JSON that kubectl prints: {0}")]
    Malformed(String),
}

impl From<serde_json::Error> for LiveError {
    /// serde quotes a value of the wrong type before it says what it expected, and that value may be a secret.
    fn from(error: serde_json::Error) -> LiveError {
        let message = error.to_string();
        LiveError::Malformed(
            message.rsplit_once(", expected ").map_or(message.clone(), |(_, rest)| format!("expected {rest}")),
        )
    }
}

/// A pod, until its node, volumes and budgets have been read too.
struct Waiting {
    pod: Pod,
    node: String,
    health: Health,
}

#[derive(Default)]
pub struct LiveReader {
    objects: usize,
    nodes: Vec<LiveNode>,
    pods: Vec<Waiting>,
    /// The pods' distinct needs. Their volumes are added once all claims have been read.
    needs: IndexSet<Needs>,
    budgets: Budgets,
    /// From `namespace/claim` to the volume's name, and from that to what it demands.
    claims: HashMap<String, String>,
    volumes: HashMap<String, Vec<Vec<Selector>>>,
}

/// Leaves storage out, since free room on a disk is not checked.
fn counts(amounts: Amounts) -> Counts {
    let count = |(resource, amount): (String, Quantity)| {
        let amount = amount.counted(&resource);
        (amount > 0 && resource != "ephemeral-storage").then_some((resource, amount))
    };
    amounts.into_iter().filter_map(count).collect()
}

/// A ReplicaSet is named after its Deployment and its pods' template.
fn owner_of(metadata: &LiveMetadata) -> Option<String> {
    let owner = metadata.owner_references.iter().find(|owner| owner.controller)?;
    let hash = if owner.kind == "ReplicaSet" { metadata.labels.get("pod-template-hash") } else { None };
    Some(match hash.and_then(|hash| owner.name.strip_suffix(hash.as_str())?.strip_suffix('-')) {
        Some(deployment) => format!("Deployment/{deployment}"),
        None => format!("{}/{}", owner.kind, owner.name),
    })
}

fn demands_of(volume: LiveObject) -> Vec<Vec<Selector>> {
    let labels = &volume.metadata.labels;
    let by_label = TOPOLOGY.iter().flat_map(|keys| keys.iter().filter_map(move |key| Some((keys, labels.get(*key)?))));
    let terms = |(keys, value): (&[&str; 2], &String)| {
        let values: Vec<_> = value.split("__").map(String::from).collect();
        let requirement =
            |key: &str| Requirement { key: key.to_owned(), operator: "In".into(), values: values.clone() };
        keys.map(|key| Selector { match_expressions: vec![requirement(key)], ..Selector::default() }).into()
    };
    let by_label: Vec<_> = by_label.map(terms).collect();
    volume.spec.node_affinity.required.map(|it| it.node_selector_terms).into_iter().chain(by_label).collect()
}

impl LiveReader {
    /// A whole file. No more than one object is ever held in full.
    pub fn read_list(json: &str) -> Result<Live, LiveError> {
        #[derive(Deserialize)]
        #[serde(expecting = "a list with items")]
        struct List {
            items: Option<LiveReader>,
        }
        Ok(serde_json::from_str::<List>(json)?.items.ok_or(LiveError::NoList)?.finish(Vec::new()))
    }

    /// Reads the list that a host passes as `context.cluster`.
    pub fn read_value(list: &Value) -> Result<Live, LiveError> {
        let mut reader = LiveReader::default();
        for object in list.field("items").as_array().ok_or(LiveError::NoList)? {
            reader.add_json(&object.to_string())?;
        }
        Ok(reader.finish(list.texts("unread").into_iter().map(String::from).collect()))
    }

    pub fn add_json(&mut self, object: &str) -> Result<(), LiveError> {
        self.add(serde_json::from_slice(object.as_bytes())?)
    }

    fn add(&mut self, object: LiveObject) -> Result<(), LiveError> {
        self.objects += 1;
        match object.kind.as_str() {
            _ if self.objects > MOST_OBJECTS => return Err(LiveError::TooMany),
            "Pod" => self.add_pod(object),
            "Node" => self.nodes.push(LiveNode {
                claims: Default::default(),
                name: object.metadata.name,
                labels: object.metadata.labels,
                taints: object.spec.taints,
                is_cordoned: object.spec.unschedulable,
                allocatable: counts(object.status.allocatable),
                pods: Vec::new(),
            }),
            "PodDisruptionBudget" => self.budgets.add(object),
            "PersistentVolumeClaim" => {
                self.claims
                    .insert(format!("{}/{}", object.metadata.namespace, object.metadata.name), object.spec.volume_name);
            }
            "PersistentVolume" => {
                self.volumes.insert(object.metadata.name.clone(), demands_of(object));
            }
            _ => {}
        }
        Ok(())
    }

    fn add_pod(&mut self, LiveObject { metadata, spec, status, .. }: LiveObject) {
        if matches!(status.phase.as_str(), "Succeeded" | "Failed") {
            return;
        }
        let (owner, requests) = (owner_of(&metadata), counts(spec.requests()));
        let affinity = spec.affinity.node_affinity.required.map(|required| required.node_selector_terms);
        let needs = Needs {
            selector: spec.node_selector,
            affinity,
            tolerations: spec.tolerations,
            requests,
            volumes: Vec::new(),
        };
        let pod = Pod {
            namespace: metadata.namespace,
            name: metadata.name,
            belongs_to_node: metadata.annotations.mirror.is_some()
                || owner.as_ref().is_some_and(|it| it.starts_with("DaemonSet/")),
            owner,
            needs: self.needs.insert_full(needs).0,
            claims: spec
                .volumes
                .into_iter()
                .filter_map(|volume| Some(volume.persistent_volume_claim?.claim_name))
                .collect(),
            has_unknown_volume: false,
            held_by: Vec::new(),
            fits_its_node: false,
        };
        let health = Health {
            labels: metadata.labels,
            is_ready: status
                .conditions
                .iter()
                .any(|condition| condition.r#type == "Ready" && condition.status == "True"),
            is_exempt: status.phase == "Pending" || metadata.deletion_timestamp.is_some(),
        };
        self.pods.push(Waiting { pod, node: spec.node_name, health });
    }

    pub fn finish(mut self, unread: Vec<String>) -> Live {
        let node_named: HashMap<_, _> =
            self.nodes.iter().enumerate().map(|(index, node)| (node.name.clone(), index)).collect();
        let (mut pods, mut stray_pods) = (Vec::new(), 0);
        for Waiting { mut pod, node, health } in std::mem::take(&mut self.pods) {
            let Some(node) = node_named.get(&node) else {
                stray_pods += usize::from(!node.is_empty());
                continue;
            };
            self.follow_claims(&mut pod);
            pod.held_by = self.budgets.holding(&pod.namespace, &health);
            pod.fits_its_node = CandidateNode::as_it_is(&self.nodes[*node]).obstacle(&self.needs[pod.needs]).is_none();
            self.nodes[*node].pods.push(pods.len());
            pods.push(pod);
        }
        Live { nodes: self.nodes, pods, needs: self.needs.into_iter().collect(), unread, stray_pods }
    }

    fn follow_claims(&mut self, pod: &mut Pod) {
        let mut volumes = Vec::new();
        for claim in std::mem::take(&mut pod.claims) {
            let demands =
                self.claims.get(&format!("{}/{claim}", pod.namespace)).and_then(|volume| self.volumes.get(volume));
            pod.has_unknown_volume |= demands.is_none();
            for terms in demands.into_iter().flatten() {
                pod.claims.push(claim.clone());
                volumes.push(terms.clone());
            }
        }
        if !volumes.is_empty() {
            pod.needs = self.needs.insert_full(Needs { volumes, ..self.needs[pod.needs].clone() }).0;
        }
    }
}

impl<'de> Deserialize<'de> for LiveReader {
    fn deserialize<D: Deserializer<'de>>(items: D) -> Result<LiveReader, D::Error> {
        items.deserialize_seq(LiveReader::default())
    }
}

impl<'de> Visitor<'de> for LiveReader {
    type Value = LiveReader;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("a list of objects")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut objects: A) -> Result<LiveReader, A::Error> {
        while let Some(object) = objects.next_element()? {
            self.add(object).map_err(A::Error::custom)?;
        }
        Ok(self)
    }
}
