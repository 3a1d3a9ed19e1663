//! `count`, `for_each` and `dynamic`, and a block's arguments as one value.

use std::collections::BTreeMap;

use hcl_edit::expr::{Expression, TraversalOperator};

use super::{Evaluator, Scope, or_unknown};
use crate::message::message;
use crate::rule::input::LIMIT;
use crate::terraform::address::quoted_key;
use crate::terraform::fault::{Outcome, fatal, invalid};
use crate::terraform::limits::MOST_INSTANCES;
use crate::terraform::syntax::{Block, Expr};
use crate::terraform::unknown::Unknown;
use crate::terraform::value::{Data, ListKind, ObjectKind, Val, fingerprint_of};

const META: [&str; 7] = ["count", "for_each", "depends_on", "provider", "lifecycle", "provisioner", "connection"];

/// The instances of a block.
pub struct Copies<T> {
    /// Each with the end of its address, such as `["web"]`.
    pub all: Vec<(String, T)>,
    /// The keys of `for_each`, in the order of the instances.
    pub keys: Option<Vec<String>>,
    pub is_single: bool,
    /// Where the number is not known, one instance stands for all.
    pub unknown: Option<Unknown>,
}

impl<T> Copies<T> {
    pub fn map<U>(self, convert: impl Fn(&str, T) -> U) -> Copies<U> {
        let all = self.all.into_iter().map(|(key, copy)| (key.clone(), convert(&key, copy))).collect();
        Copies { all, keys: self.keys, is_single: self.is_single, unknown: self.unknown }
    }

    /// What a reference to the block gives: one instance, or a list or a map of them.
    pub fn as_value(&self, value_of: impl Fn(&T) -> Outcome<Val>) -> Outcome<Val> {
        let mut values = self.all.iter().map(|(_, copy)| value_of(copy)).collect::<Outcome<Vec<_>>>()?;
        if let Some(keys) = &self.unknown {
            return Ok(Unknown::new(keys.causes.clone(), keys.rests_on.and(fingerprint_of(&values))).into());
        }
        Ok(match &self.keys {
            _ if self.is_single => values.pop().unwrap_or_default(),
            Some(keys) => Val::object(ObjectKind::Object, keys.iter().cloned().zip(values)),
            None => Val::list(ListKind::Tuple, values),
        })
    }
}

fn record(members: [(&str, Val); 2]) -> Val {
    Val::object(ObjectKind::Object, members.map(|(key, member)| (key.to_owned(), member)))
}

/// The keys of `for_each`, with their values.
fn entries(collection: &Val) -> Outcome<Vec<(Val, Val)>> {
    match &collection.data {
        _ if collection.is_sensitive => invalid(message!("for_each cannot be sensitive")),
        Data::Object(..) | Data::List(ListKind::Set, _) => collection.pairs(),
        _ => invalid(message!("for_each takes a map or a set")),
    }
}

impl Evaluator<'_> {
    pub(super) fn expand(&self, scope: &Scope, block: &Block) -> Outcome<Copies<Scope>> {
        let mut copies = Copies { all: Vec::new(), keys: None, is_single: false, unknown: None };
        // `enabled` is OpenTofu's.
        let (symbol, expr) = match (block.body.get("count"), block.body.get("for_each")) {
            (Some(count), _) => ("count", Some(count)),
            (_, Some(collection)) => ("each", Some(collection)),
            _ => ("", block.body.get_in("lifecycle", "enabled")),
        };
        let decider = expr.map_or(Ok(true.into()), |expr| self.value_or_unknown(scope, expr))?;
        let filled = match symbol {
            _ if decider.if_unknown().is_some() => Ok(decider.clone()),
            "count" => self.fill_count(scope, &decider, &mut copies),
            "each" => self.fill_each(scope, &decider, &mut copies),
            _ => self.fill_single(scope, &decider, &mut copies),
        };
        let causes = or_unknown(filled.map_err(|fault| fault.or_at(&block.place)))?.contents().unknown;
        if causes.any() {
            let keys = Unknown::new(causes, decider.fingerprint());
            copies.all = vec![(String::new(), scope.with(symbol, keys.part(symbol).into()))];
            copies.unknown = Some(keys);
        }
        copies.is_single = symbol.is_empty();
        Ok(copies)
    }

    fn count_copies(&self, amount: usize) -> Outcome<()> {
        self.copies.set(self.copies.get().saturating_add(amount));
        if self.copies.get() > MOST_INSTANCES {
            return fatal(LIMIT, message!("The configuration expands to more than 50,000 resources and modules."));
        }
        Ok(())
    }

    /// Like `fill_count` and `fill_each`, it returns an unknown value where the instances are not known.
    fn fill_single(&self, scope: &Scope, enabled: &Val, copies: &mut Copies<Scope>) -> Outcome<Val> {
        self.count_copies(1)?;
        copies.all.extend(enabled.as_bool()?.then(|| (String::new(), scope.clone())));
        Ok(Val::default())
    }

    fn fill_count(&self, scope: &Scope, count: &Val, copies: &mut Copies<Scope>) -> Outcome<Val> {
        let Some(amount) = count.as_amount()? else {
            return invalid(message!("count cannot be negative"));
        };
        self.count_copies(amount)?;
        let with_index =
            |index: usize| scope.with("count", Val::object(ObjectKind::Object, [("index".into(), index.into())]));
        copies.all = (0..amount).map(|index| (format!("[{index}]"), with_index(index))).collect();
        Ok(Val::default())
    }

    fn fill_each(&self, scope: &Scope, collection: &Val, copies: &mut Copies<Scope>) -> Outcome<Val> {
        let entries = entries(collection)?;
        self.count_copies(entries.len())?;
        for (key, value) in entries {
            if let Some(unknown) = key.if_unknown() {
                return Ok(unknown);
            }
            let text =
                if key.is_sensitive { invalid(message!("for_each cannot be sensitive")) } else { key.as_text() }?;

            copies.all.push((quoted_key(&text), scope.with("each", record([("key", key), ("value", value)]))));
            copies.keys.get_or_insert_default().push(text);
        }
        copies.keys.get_or_insert_default();
        Ok(Val::default())
    }

    /// The attributes, and the nested blocks as lists. With `computed`, a provider may fill in what is not set.
    pub(super) fn arguments(&self, scope: &Scope, block: &Block, computed: Option<&Unknown>) -> Outcome<Val> {
        let is_top_level = ["resource", "data", "ephemeral", "module", "output"].contains(&block.kind.as_str());
        let is_meta = |name: &str| is_top_level && META.contains(&name);
        let mut members = BTreeMap::new();
        for (name, (expr, entry)) in block.body.attributes.iter().filter(|(name, _)| !is_meta(name)) {
            let value = self.value_or_unknown(scope, expr)?;
            if !value.is_null() {
                members.insert(name.clone(), Val { entry: entry.clone(), ..value });
            }
        }
        let mut nested: BTreeMap<&str, Vec<Val>> = BTreeMap::new();
        for inner in block.body.blocks.iter().filter(|inner| !is_meta(inner.makes())) {
            let below = computed.map(|outer| outer.part((inner.makes(), nested.get(inner.makes()).map(Vec::len))));
            let made = match inner.kind.as_str() {
                "dynamic" => {
                    or_unknown(self.generate(scope, inner, below.as_ref()).map_err(|fault| fault.or_at(&inner.place)))?
                }
                _ => Val::list(ListKind::Tuple, [self.arguments(scope, inner, below.as_ref())?]),
            };
            nested.entry(inner.makes()).or_default().extend(made.items().unwrap_or_else(|_| vec![made]));
        }
        members.extend(nested.into_iter().map(|(name, blocks)| (name.to_owned(), Val::list(ListKind::Tuple, blocks))));
        let kind = computed.map_or(ObjectKind::Object, |unknown| ObjectKind::Open(unknown.clone()));
        Ok(Val::object(kind, members).or_at(&block.place))
    }

    fn generate(&self, scope: &Scope, dynamic: &Block, computed: Option<&Unknown>) -> Outcome<Val> {
        let content = dynamic.body.blocks.iter().find(|block| block.kind == "content");
        let (Some(collection), Some(content)) = (dynamic.body.get("for_each"), content) else {
            return invalid(message!("a dynamic block needs for_each and content"));
        };
        let collection = self.value_or_unknown(scope, collection)?;
        let iterator = dynamic.body.get("iterator").and_then(Expr::as_code).and_then(|name| steps(&name)?.pop());
        let iterator = iterator.as_deref().unwrap_or(dynamic.makes());
        let mut blocks = Vec::new();

        let refusal = || or_unknown(collection.pairs().map(|_| Val::default())).ok()?.if_unknown();
        if let Some(unknown) = collection.if_unknown().or_else(refusal) {
            let each = Unknown::new(unknown.contents().unknown, collection.fingerprint());
            let any_block = self.nested(|| self.arguments(&scope.with(iterator, each.into()), content, None))?;
            return Ok(unknown.resting_on(|| fingerprint_of([&collection, &any_block])));
        }
        for (key, value) in collection.pairs()? {
            let scope = scope.with(iterator, record([("key", key), ("value", value)]));
            blocks.push(self.nested(|| self.arguments(&scope, content, computed))?);
        }
        Ok(Val::list(ListKind::Tuple, blocks).sensitive_if(collection.is_sensitive))
    }
}

/// The steps of a plain reference, such as `template[0].spec`.
fn steps(reference: &Expression) -> Option<Vec<String>> {
    let literal = |it: &Expression| it.as_str().map(String::from).or(it.as_number().map(ToString::to_string));
    let step = |operator: &TraversalOperator| match operator {
        TraversalOperator::GetAttr(name) => Some(name.as_str().to_owned()),
        TraversalOperator::Index(index) => literal(index),
        TraversalOperator::LegacyIndex(index) => Some(index.value().to_string()),
        _ => None,
    };
    match reference {
        Expression::Variable(name) => Some(vec![name.as_str().to_owned()]),
        Expression::Traversal(traversal) => {
            let rest = traversal.operators.iter().map(|operator| step(operator.value()));
            steps(&traversal.expr)?.into_iter().map(Some).chain(rest).collect()
        }
        other => literal(other).map(|name| vec![name]),
    }
}

pub fn ignored_changes(block: &Block) -> Vec<Vec<String>> {
    match block.body.get_in("lifecycle", "ignore_changes").and_then(Expr::as_code) {
        Some(Expression::Array(entries)) => entries.iter().filter_map(steps).collect(),
        Some(Expression::Variable(word)) if word.as_str() == "all" => vec![Vec::new()],
        _ => Vec::new(),
    }
}
