//! One instance of one of our resource types, and what applying does to it.

use super::place::Place;
use super::value::{Causes, Val};
use crate::provider::terraform::ResourceType;

#[derive(Clone)]
pub struct Instance {
    pub address: String,
    pub kind: &'static ResourceType,
    /// Its attributes, and its nested blocks as lists.
    pub(super) arguments: Val,
    /// Why its `count` or `for_each`, or that of a module around it, is not known.
    pub(super) unexpanded: Causes,
    /// The steps of each entry of `ignore_changes`. `all` has none.
    pub(super) ignored: Vec<Vec<String>>,
    /// It has a `replace_triggered_by`.
    pub(super) has_triggers: bool,
    pub(super) origin: InstanceOrigin,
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
    pub(super) fn place(&self) -> &Place {
        &self.arguments.place
    }

    /// Whether it is one that we check. A Cloud Foundry environment, for one, is not.
    pub fn is_ours(&self) -> bool {
        (self.kind.is_ours)(&self.arguments.to_json())
    }
}

/// The address of the resource, with no instance keys in it.
pub fn without_keys(address: &str) -> String {
    let (mut bare, mut is_in_key, mut is_quoted, mut is_escaped) = (String::new(), false, false, false);
    for character in address.chars() {
        match character {
            _ if std::mem::take(&mut is_escaped) => {}
            '\\' => is_escaped = true,
            '"' => is_quoted = !is_quoted,
            '[' | ']' if !is_quoted => is_in_key = character == '[',
            _ if !is_in_key => bare.push(character),
            _ => {}
        }
    }
    bare
}
