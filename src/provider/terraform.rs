//! How a Terraform resource's arguments become a form's value.

use serde_json::Value;

use super::files::FileType;
use super::node_groups::NodeGroup;
use crate::message::Message;

/// The functions get the arguments as JSON, with blocks as lists, and `null` for what is not known.
pub struct ResourceType {
    pub name: &'static str,
    pub files: &'static FileType,
    /// Where that is not known, it is taken to be.
    pub is_ours: fn(arguments: &Value) -> bool,
    /// The values that it sends. There are none while `decided_by` is needed and not known.
    pub targets: fn(arguments: &Value, occasion: Occasion) -> Vec<TerraformTarget>,
    pub decided_by: Option<Decider>,
    pub replacing: &'static [Replacing],
    /// The places in the value where no change destroys anything, unless it replaces the resource. `*` is any row.
    pub harmless: &'static [&'static str],
    pub parent: Option<&'static ParentType>,
    pub node_groups: fn(arguments: &Value) -> Vec<NodeGroup>,
    /// A resource type that tells something of its context, wherever in the configuration it stands.
    pub neighbour: Option<&'static str>,
    /// A plan shows these as unknown on create when they are left out.
    pub computed: &'static [&'static str],
    /// Arguments that the platform changes by itself, such as an autoscaled pool's size.
    pub drifting: &'static [&'static str],
}

/// An argument whose change replaces the resource, and what leaving it out stands for. `None` keeps the stored value.
pub type Replacing = (&'static str, Option<&'static str>);

/// What a resource stands in. A new parent has a new id, which replaces the resource.
pub struct ParentType {
    pub name: &'static str,
    pub noun: Message,
    /// It exists only to hold resources of ours, so losing it matters also where none of them names it.
    pub is_only_for_ours: bool,
    /// The resource's argument that takes the parent's id.
    pub argument: &'static str,
    pub replacing: &'static [Replacing],
}

pub type Version = [u64; 3];

/// An argument that decides what the rules are, as a plan does.
pub struct Decider {
    pub argument: &'static str,
    /// Its key in the context.
    pub key: &'static str,
    /// Every value that it could have, to try each where it is unknown.
    pub choices: fn() -> Vec<&'static str>,
}

#[derive(Clone, Copy)]
pub struct Occasion<'a> {
    pub is_update: bool,
    /// The arguments come from a plan or a state, where an empty one may be `null`.
    pub is_listed: bool,
    /// The arguments of its parent, or `null`.
    pub parent: &'a Value,
    pub neighbours: &'a [Value],
    /// The first version of the provider that the configuration rules out.
    pub provider_below: Option<Version>,
}

pub struct TerraformTarget {
    /// What its findings are about, where a resource has several.
    pub label: Option<Message>,
    pub context: Value,
    /// The value before any argument is put into it.
    pub skeleton: Value,
    /// The binding of a block must come before the bindings of its arguments.
    pub bindings: Vec<Binding>,
}

pub struct Binding {
    /// Steps through blocks, as in `template.spec.taints`. Of repeated blocks the first counts.
    pub argument: String,
    pub path: String,
    pub reading: BindingKind,
    /// The provider requires the argument whenever the block around it is written.
    pub is_required: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum BindingKind {
    /// An object, for the bindings after it to fill.
    Block,
    /// Text, which the provider leaves out of the request when it is empty.
    Text,
    Number,
    /// A number, which the provider leaves out of the request when it is 0.
    Figure,
    FigureAsText,
    Switch,
    Texts,
    TextMap,
    /// A list of maps of text, of which only these keys are read.
    Records(&'static [&'static str]),
    /// JSON in a string. Its `null` members are not sent.
    Json,
}

impl Binding {
    pub fn new(argument: impl Into<String>, path: impl Into<String>, reading: BindingKind) -> Binding {
        Binding { argument: argument.into(), path: path.into(), reading, is_required: false }
    }

    /// The argument without the blocks around it.
    pub fn name(&self) -> &str {
        self.argument.rsplit('.').next().unwrap_or_default()
    }
}
