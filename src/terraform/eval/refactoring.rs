//! Pairs stored instances with declared ones, following `moved` and `removed` blocks.

use std::collections::HashMap;

use hcl_edit::expr::{Expression, TraversalOperator};

use super::Configuration;
use super::blocks::quoted_key;
use crate::message::message;
use crate::terraform::instance::{Instance, PlanAction, without_keys};
use crate::terraform::syntax::{Block, Expr};
use crate::terraform::value::{Cause, Causes};

pub struct Refactoring {
    from: String,
    /// Without one, Terraform forgets the resource and leaves it running.
    to: Option<String>,
}

fn address(expression: &Expression) -> Option<String> {
    let step = |operator: &TraversalOperator| match operator {
        TraversalOperator::GetAttr(name) => Some(format!(".{}", name.as_str())),
        TraversalOperator::Index(Expression::String(key)) => Some(quoted_key(key)),
        TraversalOperator::Index(Expression::Number(index)) => Some(format!("[{}]", index.value())),
        _ => None,
    };
    let traversal = expression.as_traversal()?;
    let steps: String = traversal.operators.iter().map(|operator| step(operator.value())).collect::<Option<_>>()?;
    Some(format!("{}{steps}", traversal.expr.as_variable()?.as_str()))
}

fn rest_after<'a>(address: &'a str, start: &str) -> Option<&'a str> {
    address.strip_prefix(start).filter(|rest| rest.is_empty() || rest.starts_with(['.', '[']))
}

/// Such as `module.m["a"].p` and `module.m["b"].p`, which no unknown key makes the same.
fn part_within_a_key(one: &str, other: &str) -> bool {
    let common: String =
        one.chars().zip(other.chars()).take_while(|(own, its)| own == its).map(|(own, _)| own).collect();
    !without_keys(&format!("{common}.")).ends_with('.')
}

impl Refactoring {
    /// `prefix` is the address of the module that holds the block.
    pub fn read(prefix: &str, block: &Block) -> Option<Refactoring> {
        let endpoint = |name| Some(format!("{prefix}{}", address(&block.body.get(name)?.as_code()?)?));
        if block.kind == "moved" {
            return Some(Refactoring { from: endpoint("from")?, to: Some(endpoint("to")?) });
        }
        // Terraform destroys by default, and OpenTofu does not.
        let is_kept = block.body.get_in("lifecycle", "destroy").and_then(Expr::literal)? == "false";
        is_kept.then_some(Refactoring { from: endpoint("from")?, to: None })
    }
}

/// What is stored, as it belongs to a configuration.
pub struct Pairing {
    /// What happens to each instance of the configuration, in their order.
    pub steps: Vec<PlanAction>,
    /// The stored instances that it no longer declares.
    pub gone: Vec<Instance>,
    /// Those that it only forgets, or that may live on in a module that is not here.
    pub undeclared: Vec<(Instance, PlanAction)>,
}

impl Configuration {
    /// The pairing where nothing is stored, so that every instance is created.
    pub fn all_new(&self) -> Pairing {
        Pairing { steps: vec![PlanAction::Create; self.instances.len()], gone: Vec::new(), undeclared: Vec::new() }
    }

    pub fn pair(&self, stored: &[Instance]) -> Pairing {
        let declared: HashMap<_, _> =
            self.instances.iter().enumerate().map(|(index, it)| (it.address.as_str(), index)).collect();
        let (mut by_resource, mut unexpanded) = (HashMap::<_, Vec<_>>::new(), HashMap::<_, Vec<_>>::new());
        for (index, instance) in self.instances.iter().enumerate() {
            by_resource.entry(without_keys(&instance.address)).or_default().push(index);
            unexpanded
                .entry(without_keys(&instance.address))
                .or_default()
                .extend(instance.unexpanded.any().then_some(index));
        }
        let mut pairing = self.all_new();
        for instance in stored {
            let Some(address) = self.present_address(&instance.address) else {
                pairing.undeclared.push((instance.clone(), PlanAction::Keep));
                continue;
            };
            // Terraform follows by itself where `count` comes or goes.
            let counted = address.strip_suffix("[0]").map_or_else(|| format!("{address}[0]"), String::from);
            let mut heirs = Vec::from_iter(declared.get(address.as_str()).or(declared.get(counted.as_str())).copied());
            // Where the keys are not known on one side, any instance of the resource may be this one.
            if heirs.is_empty() {
                let kin = if instance.unexpanded.any() { &by_resource } else { &unexpanded };
                let kin = kin.get(&without_keys(&address)).into_iter().flatten();
                heirs.extend(kin.filter(|index| !part_within_a_key(&address, &self.instances[**index].address)));
            }
            heirs.iter().for_each(|index| pairing.steps[*index] = PlanAction::Update(instance.clone()));
            match self.unread_modules.iter().find(|module| rest_after(&address, module).is_some()) {
                _ if !heirs.is_empty() => {}
                Some(module) => {
                    let unexpanded = Causes::of(Cause::Other(message!("{module}, which is not here", module)));
                    pairing
                        .undeclared
                        .push((Instance { unexpanded, ..instance.clone() }, PlanAction::Update(instance.clone())));
                }
                None => pairing.gone.push(instance.clone()),
            }
        }
        pairing
    }

    /// Where a stored instance is now. Nowhere, if it is only to be forgotten.
    fn present_address(&self, stored: &str) -> Option<String> {
        let mut address = stored.to_owned();
        let mut unused: Vec<_> = self.refactorings.iter().collect();
        while let Some(index) = unused.iter().position(|it| it.applies_to(&address)) {
            let Refactoring { from, to } = unused.remove(index);
            address = format!("{}{}", to.as_ref()?, rest_after(&address, from)?);
        }
        Some(address)
    }
}

impl Refactoring {
    fn applies_to(&self, address: &str) -> bool {
        match &self.to {
            // A move between a lone instance and a key is about that instance alone.
            Some(to) => {
                rest_after(address, &self.from).is_some_and(|rest| !(to.ends_with(']') && rest.starts_with('[')))
            }
            None => rest_after(&without_keys(address), &without_keys(&self.from)).is_some(),
        }
    }
}
