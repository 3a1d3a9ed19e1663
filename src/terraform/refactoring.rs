//! Where Terraform takes what is stored, by `moved`, `removed` and `import` blocks and by itself.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::ops::Bound;

use hcl_edit::expr::{Expression, TraversalOperator};

use super::address::{cuts, quoted_key, rest_after, without_keys, without_last_key};
use super::syntax::{Block, Expr};

/// How a resource or a module call is repeated.
#[derive(Clone, Copy, PartialEq)]
pub enum Repetition {
    Single,
    Count,
    ForEach,
}

#[derive(Default)]
pub struct Refactorings {
    /// From the old address to the new one.
    moves: HashMap<String, String>,
    /// The blocks that a move names, each in its own module instance.
    named_in_moves: HashSet<String>,
    /// These two have no keys.
    forgotten: HashSet<String>,
    blocks: HashMap<String, Repetition>,
    /// An address whose keys are computed has none.
    imported: HashSet<String>,
}

pub enum Destination {
    At(String),
    /// OpenTofu takes it there, since a module call gains or loses `count`. Terraform destroys it.
    OnlyInOpenTofu(String),
    /// It leaves the state, and goes on running.
    Forgotten,
}

/// A key that is no literal is left out.
fn address(expression: &Expression) -> Option<String> {
    let step = |operator: &TraversalOperator| match operator {
        TraversalOperator::GetAttr(name) => format!(".{}", name.as_str()),
        TraversalOperator::Index(Expression::String(key)) => quoted_key(key),
        TraversalOperator::Index(Expression::Number(index)) => format!("[{}]", index.value()),
        TraversalOperator::LegacyIndex(index) => format!("[{}]", index.value()),
        _ => String::new(),
    };
    let traversal = expression.as_traversal()?;
    let steps: String = traversal.operators.iter().map(|operator| step(operator.value())).collect();
    Some(format!("{}{steps}", traversal.expr.as_variable()?.as_str()))
}

/// The rest of an address that a move from `from` to `to` takes along. With a key at either end, the move is about
/// one instance alone.
fn moved_part<'a>(rest: &'a str, from: &str, to: &str) -> Option<&'a str> {
    (!rest.starts_with('[') || !(from.ends_with(']') || to.ends_with(']'))).then_some(rest)
}

impl Refactorings {
    /// `prefix` is the address of the module that holds the block.
    pub fn add(&mut self, prefix: &str, block: &Block) {
        let endpoint = |name| Some(format!("{prefix}{}", address(&block.body.get(name)?.as_code()?)?));
        // Terraform destroys by default, and OpenTofu does not.
        let is_kept = block.body.get_in("lifecycle", "destroy").and_then(Expr::literal).is_some_and(|it| it == "false");
        match (block.kind.as_str(), endpoint("from"), endpoint("to")) {
            ("moved", Some(from), Some(to)) => {
                self.named_in_moves.extend([&from, &to].map(|endpoint| without_last_key(endpoint).to_owned()));
                self.moves.insert(from, to);
            }
            ("removed", Some(from), _) if is_kept => {
                self.forgotten.insert(without_keys(&from));
            }
            ("import", _, Some(to)) => {
                self.imported.insert(if block.body.get("for_each").is_some() { without_keys(&to) } else { to });
            }
            _ => {}
        }
    }

    pub fn declare(&mut self, bare_address: String, block: &Block) {
        let repetition = match (block.body.get("count"), block.body.get("for_each")) {
            (Some(_), _) => Repetition::Count,
            (_, Some(_)) => Repetition::ForEach,
            _ => Repetition::Single,
        };
        self.blocks.insert(bare_address, repetition);
    }

    pub fn has_moves(&self) -> bool {
        !self.moves.is_empty()
    }

    pub fn imports(&self, address: &str) -> bool {
        self.imported.contains(address) || self.imported.contains(&without_keys(address))
    }

    /// `state` has every stored address. `has_keys` is false for an instance that stands for an unknown number.
    pub fn destination(&self, stored: &str, has_keys: bool, state: &BTreeSet<String>) -> Destination {
        let (mut address, mut followed) = (stored.to_owned(), HashSet::new());
        while let Some((from, next)) = self.next_move(&address, state)
            && followed.insert(from)
        {
            address = next;
        }
        let bare = without_keys(&address);
        if !self.blocks.contains_key(&bare) && cuts(&bare).iter().any(|(start, _)| self.forgotten.contains(*start)) {
            return Destination::Forgotten;
        }
        if has_keys && followed.is_empty() { self.implied_destination(address) } else { Destination::At(address) }
    }

    /// The source of the move that applies, and the address after it. A move onto an occupied address is skipped.
    fn next_move(&self, address: &str, state: &BTreeSet<String>) -> Option<(&String, String)> {
        cuts(address).into_iter().rev().find_map(|(start, rest)| {
            let (from, to) = self.moves.get_key_value(start)?;
            let from_there = state.range::<str, _>((Bound::Included(to.as_str()), Bound::Unbounded));
            let mut there =
                from_there.take_while(|other| other.starts_with(to)).filter_map(|other| rest_after(other, to));
            let is_occupied = there.any(|rest| moved_part(rest, from, to).is_some());
            moved_part(rest, from, to).filter(|_| !is_occupied).map(|rest| (from, format!("{to}{rest}")))
        })
    }

    /// Where `count` comes or goes, the lone instance and the first are the same, unless a move names the block.
    fn implied_destination(&self, address: String) -> Destination {
        let (mut implied, mut copied, mut moves_a_module) = (String::new(), 0, false);
        for (start, rest) in cuts(&address).into_iter().filter(|(start, _)| !start.ends_with(']')) {
            let bare = without_keys(start);
            let (added, dropped) = match self.blocks.get(&bare) {
                _ if self.named_in_moves.contains(start) => continue,
                Some(Repetition::Count) if !rest.starts_with('[') => ("[0]", ""),
                Some(Repetition::Single) if rest.starts_with("[0]") => ("", "[0]"),
                _ => continue,
            };
            implied.extend([&start[copied..], added]);
            copied = start.len() + dropped.len();
            moves_a_module |= copied < address.len();
        }
        implied += &address[copied..];
        if moves_a_module { Destination::OnlyInOpenTofu(implied) } else { Destination::At(implied) }
    }
}
