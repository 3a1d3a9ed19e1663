//! A cluster's live objects, read once and boiled down to what decides where a pod can run.

mod budgets;
mod objects;
mod reader;

use std::cell::Cell;

pub use reader::{LiveError, LiveReader, MAX_LIST_BYTES};

use super::matching::{Labels, Selector, Toleration};
use crate::provider::nodes::Taint;

/// The amount of each resource, in the units in which the scheduler counts it.
pub type Counts = Vec<(String, i64)>;

#[derive(Default)]
pub struct Live {
    pub nodes: Vec<LiveNode>,
    pub pods: Vec<Pod>,
    /// The pods of one workload share an entry, so each is judged once.
    pub needs: Vec<Needs>,
    /// What the host could not read, with the cause.
    pub unread: Vec<String>,
    /// The pods whose node is not in the list.
    pub stray_pods: usize,
}

pub struct LiveNode {
    pub name: String,
    pub labels: Labels,
    pub taints: Vec<Taint>,
    pub is_cordoned: bool,
    pub allocatable: Counts,
    /// Indices into the pods.
    pub pods: Vec<usize>,
    /// How many of the resources in one run of the command may be the one that it belongs to.
    pub claims: Cell<usize>,
}

/// One that runs on a node of the list.
pub struct Pod {
    pub namespace: String,
    pub name: String,
    /// What recreates it, such as `Deployment/shop`.
    pub owner: Option<String>,
    /// A DaemonSet's pod or a mirror pod, which comes and goes with its node.
    pub belongs_to_node: bool,
    /// An index into the cluster's `needs`, which pods with the same needs share.
    pub needs: usize,
    /// The claim of each volume in its needs.
    pub claims: Vec<String>,
    /// It has a claim whose volume is not in the list.
    pub has_unknown_volume: bool,
    /// The budgets that would refuse its eviction.
    pub held_by: Vec<String>,
    /// The scheduler could put it on its own node again.
    pub fits_its_node: bool,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Needs {
    pub selector: Labels,
    pub affinity: Option<Vec<Selector>>,
    pub tolerations: Vec<Toleration>,
    pub requests: Counts,
    /// The terms that its volumes demand. One volume may have several entries.
    pub volumes: Vec<Vec<Selector>>,
}
