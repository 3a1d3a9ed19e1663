//! One instance of one of our resource types, and what applying does to it.

use std::rc::Rc;

use serde_json::Value;

use super::doubt::Doubt;
use super::fingerprint::Fingerprint;
use super::place::Place;
use super::unknown::Unknown;
use super::value::Val;
use crate::provider::terraform::{ParentType, ResourceType, Version};

#[derive(Clone)]
pub struct Instance {
    pub address: String,
    pub kind: &'static ResourceType,
    /// Its attributes, and its nested blocks as lists.
    pub(super) arguments: Val,
    /// Set where its `count` or `for_each`, or that of a module around it, is not known.
    pub(super) unexpanded: Option<Unknown>,
    pub(super) lifecycle: Lifecycle,
    pub(super) origin: InstanceOrigin,
    /// What it stands in, where the configuration gives it that resource's id.
    pub(super) parent: Option<Rc<Parent>>,
    pub(super) surroundings: Rc<Surroundings>,
    /// What could not be followed on the way from this stored instance to a declared one.
    pub(super) doubts: Vec<Doubt>,
}

#[derive(Clone, Default)]
pub(super) struct Lifecycle {
    /// The steps of each entry of `ignore_changes`. `all` has none.
    pub ignored: Vec<Vec<String>>,
    /// What its `replace_triggered_by` names.
    pub triggers: Option<Fingerprint>,
    pub prevents_destroy: bool,
    /// The state marks it for replacement.
    pub is_tainted: bool,
}

/// A cluster or a subaccount.
pub(super) struct Parent {
    pub kind: &'static ParentType,
    /// In an earlier revision, the address that it has today.
    pub address: String,
    pub arguments: Val,
    pub lifecycle: Lifecycle,
    pub is_imported: bool,
}

/// What the rest of the configuration says about the instances of one type.
#[derive(Default)]
pub(super) struct Surroundings {
    /// The arguments of each resource of the type's `neighbour`.
    pub neighbours: Vec<Value>,
    /// The first version of the provider that is ruled out.
    pub provider_below: Option<Version>,
    /// Some value in the configuration or the plan is marked as sensitive.
    pub has_secrets: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum InstanceOrigin {
    Configuration,
    /// A plan or a state, which lists every argument.
    Listing,
}

#[derive(Clone)]
pub enum PlanAction {
    Create,
    /// It takes over something that runs, of which nothing is known.
    Import,
    /// Against what is stored. It is a replacement if an argument that cannot change does.
    Update(Instance),
    /// A plan has ruled a replacement out.
    UpdateInPlace(Instance),
    Replace,
    Delete,
    /// A plan leaves it as it is, so nothing is sent.
    Keep,
}

impl Instance {
    pub(super) fn new(
        address: String,
        kind: &'static ResourceType,
        arguments: Val,
        origin: InstanceOrigin,
    ) -> Instance {
        let (lifecycle, surroundings) = (Lifecycle::default(), Rc::default());
        Instance {
            address,
            kind,
            arguments,
            unexpanded: None,
            lifecycle,
            origin,
            parent: None,
            surroundings,
            doubts: Vec::new(),
        }
    }

    /// `prevent_destroy` goes with the block that holds it.
    pub fn unprotected(mut self) -> Instance {
        self.lifecycle.prevents_destroy = false;
        self
    }

    pub(super) fn place(&self) -> &Place {
        &self.arguments.place
    }

    /// Whether it is one that we check. A Cloud Foundry environment, for one, is not.
    pub fn is_ours(&self) -> bool {
        (self.kind.is_ours)(&self.arguments.to_json())
    }
}
