//! What evaluating a root module gives, and how that pairs with what is stored.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::path::PathBuf;

use super::address::{part_within_a_key, rest_after, without_keys};
use super::doubt::Doubt;
use super::fingerprint::Fingerprint;
use super::instance::{Instance, PlanAction};
use super::refactoring::{Destination, Refactorings};
use super::settings::StateLocation;
use super::unknown::Unknown;
use crate::document::TextRange;
use crate::message::message;

/// The resource types that apply Kubernetes objects.
pub const MANIFEST_TYPES: [&str; 4] = ["kubernetes_manifest", "kubectl_manifest", "k8s_manifest", "helm_release"];

/// Our resources in a root module and in the local modules that it calls.
#[derive(Default)]
pub struct Configuration {
    pub instances: Vec<Instance>,
    pub wrappers: Vec<Wrapper>,
    /// The addresses of the calls whose source is remote or missing.
    pub unread_modules: Vec<String>,
    /// The addresses of our blocks that have no instance, as with `count = 0`.
    pub switched_off: Vec<String>,
    pub sources: Sources,
    pub state: StateLocation,
    /// Some value in it is marked as sensitive.
    pub has_secrets: bool,
    /// Their names, in any of its modules.
    pub(super) sensitive_variables: HashSet<String>,
    /// The blocks with `prevent_destroy`, without keys.
    pub(super) protected: HashSet<String>,
    pub(super) refactorings: Refactorings,
}

/// What a configuration is made of.
#[derive(Clone, Default)]
pub struct Sources {
    /// The folders of the root module and of all that it calls.
    pub modules: BTreeSet<PathBuf>,
    /// Their files, the variables files, and the files that functions have read.
    pub files: BTreeSet<PathBuf>,
    /// Those that a function may read, where its result is not known.
    pub possible_files: BTreeSet<PathBuf>,
}

/// A block that holds something of ours in a form that is not checked, such as a `kubernetes_manifest`.
#[derive(Clone)]
pub struct Wrapper {
    pub address: String,
    pub file: String,
    pub range: TextRange,
    pub(super) arguments: Fingerprint,
    /// A resource of ours stands in it, whose own report tells of a change.
    pub is_covered: bool,
}

/// What is stored, as it belongs to a configuration.
#[derive(Default)]
pub struct Pairing {
    /// What happens to each instance of the configuration, in their order.
    pub steps: Vec<PlanAction>,
    /// The stored instances that it no longer declares.
    pub gone: Vec<Instance>,
    /// Those that it only forgets, or that may live on in a module that is not here.
    pub undeclared: Vec<(Instance, PlanAction)>,
}

impl Configuration {
    pub fn holds_ours(&self) -> bool {
        !self.wrappers.is_empty() || !self.switched_off.is_empty() || self.instances.iter().any(Instance::is_ours)
    }

    /// The pairing where nothing tells what is stored, so that every instance is created.
    pub fn all_new(&self) -> Pairing {
        Pairing { steps: vec![PlanAction::Create; self.instances.len()], ..Pairing::default() }
    }

    pub fn pair(&self, stored: &[Instance]) -> Pairing {
        let heirs = Heirs::among(&self.instances);
        let state = stored.iter().map(|instance| instance.address.clone()).collect();
        let first_step = |it: &Instance| {
            if self.refactorings.imports(&it.address) { PlanAction::Import } else { PlanAction::Create }
        };
        let mut pairing = Pairing { steps: self.instances.iter().map(first_step).collect(), ..Pairing::default() };
        for mut instance in stored.iter().cloned() {
            let address = match self.refactorings.destination(&instance.address, instance.unexpanded.is_none(), &state)
            {
                Destination::At(address) => address,
                Destination::OnlyInOpenTofu(address) => {
                    instance.doubts.push(Doubt::of_counted_module());
                    address
                }
                Destination::Forgotten => {
                    pairing.undeclared.push((instance, PlanAction::Keep));
                    continue;
                }
            };
            let own_heirs = heirs.of(&address, &instance);
            own_heirs.iter().for_each(|index| pairing.steps[*index] = PlanAction::Update(instance.clone()));
            if !own_heirs.is_empty() {
                continue;
            }
            if let Some(module) = self.unread_modules.iter().find(|module| rest_after(&address, module).is_some()) {
                let unexpanded =
                    Unknown::because(message!("{module}, which is not here", module), Fingerprint::default());
                pairing.undeclared.push((
                    Instance { unexpanded: Some(unexpanded), ..instance.clone() },
                    PlanAction::Update(instance),
                ));
            } else {
                instance.lifecycle.prevents_destroy = self.protected.contains(&without_keys(&address));
                pairing.gone.push(instance);
            }
        }
        pairing
    }

    /// The wrappers of an earlier revision that are changed or gone here.
    pub fn changed_wrappers(&self, earlier: &[Wrapper]) -> Vec<Wrapper> {
        let own: HashMap<_, _> = self.wrappers.iter().map(|wrapper| (&wrapper.address, wrapper)).collect();
        let state = earlier.iter().map(|wrapper| wrapper.address.clone()).collect();
        let changed = |old: &Wrapper| {
            let new = match self.refactorings.destination(&old.address, true, &state) {
                Destination::Forgotten => return None,
                Destination::At(address) => own.get(&address).or(own.get(&old.address)).copied(),
                Destination::OnlyInOpenTofu(_) => own.get(&old.address).copied(),
            };
            (!new.is_some_and(|new| new.arguments.matches(old.arguments))).then(|| new.unwrap_or(old).clone())
        };
        earlier.iter().filter(|wrapper| !wrapper.is_covered).filter_map(changed).collect()
    }
}

/// The declared instances, to find those that take a stored one over.
struct Heirs<'a> {
    instances: &'a [Instance],
    by_address: HashMap<&'a str, usize>,
    by_block: HashMap<String, Vec<usize>>,
    unexpanded_by_block: HashMap<String, Vec<usize>>,
}

impl<'a> Heirs<'a> {
    fn among(instances: &'a [Instance]) -> Heirs<'a> {
        let (mut by_block, mut unexpanded_by_block) = (HashMap::<_, Vec<_>>::new(), HashMap::<_, Vec<_>>::new());
        for (index, instance) in instances.iter().enumerate() {
            by_block.entry(without_keys(&instance.address)).or_default().push(index);
            if instance.unexpanded.is_some() {
                unexpanded_by_block.entry(without_keys(&instance.address)).or_default().push(index);
            }
        }
        let by_address = instances.iter().enumerate().map(|(index, it)| (it.address.as_str(), index)).collect();
        Heirs { instances, by_address, by_block, unexpanded_by_block }
    }

    /// Where the keys are not known on one side, any instance of the block may be this one.
    fn of(&self, address: &str, stored: &Instance) -> Vec<usize> {
        if let Some(index) = self.by_address.get(address) {
            return vec![*index];
        }
        let kin = if stored.unexpanded.is_some() { &self.by_block } else { &self.unexpanded_by_block };
        let kin = kin.get(&without_keys(address)).into_iter().flatten().copied();
        kin.filter(|index| !part_within_a_key(address, &self.instances[*index].address)).collect()
    }
}
