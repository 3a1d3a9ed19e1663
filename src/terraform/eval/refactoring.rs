//! Pairs stored instances with declared ones, following `moved` and `removed` blocks.

use std::collections::{HashMap, HashSet};

use hcl_edit::expr::{Expression, TraversalOperator};

use super::Configuration;
use super::blocks::quoted_key;
use crate::terraform::instance::{Instance, Step, without_keys};
use crate::terraform::syntax::{Block, Expr};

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
    /// For each of its instances.
    pub steps: Vec<Step>,
    /// The stored instances that it no longer declares.
    pub gone: Vec<Instance>,
}

impl Configuration {
    pub fn pair(&self, stored: &[Instance]) -> Pairing {
        let declared: HashMap<_, _> =
            self.instances.iter().enumerate().map(|(index, it)| (it.address.as_str(), index)).collect();
        let unexpanded = self.instances.iter().filter(|instance| instance.unexpanded.any());
        let unexpanded: HashSet<_> = unexpanded.map(|instance| without_keys(&instance.address)).collect();
        let mut pairing = Pairing { steps: vec![Step::Create; self.instances.len()], gone: Vec::new() };
        for (instance, address) in stored.iter().filter_map(|it| Some((it, self.present_address(&it.address)?))) {
            // Terraform follows by itself where `count` comes or goes.
            let counted = address.strip_suffix("[0]").map_or_else(|| format!("{address}[0]"), String::from);
            let is_out_of_sight = unexpanded.contains(&without_keys(&address))
                || self.unread_modules.iter().any(|module| rest_after(&address, module).is_some());
            match declared.get(address.as_str()).or(declared.get(counted.as_str())) {
                Some(index) => pairing.steps[*index] = Step::Update(instance.clone()),
                None if is_out_of_sight
                    || instance.unexpanded.any()
                        && declared.keys().any(|it| without_keys(it) == without_keys(&address)) => {}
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
