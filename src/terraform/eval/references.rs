//! What names such as `var.x`, `module.y.z` and another resource stand for, and the steps after them.

use std::rc::Rc;

use hcl_edit::Decorated;
use hcl_edit::expr::{Traversal, TraversalOperator};

use super::{Evaluator, Frame, Scope, once};
use crate::message::message;
use crate::terraform::fault::{Outcome, invalid};
use crate::terraform::fingerprint::Fingerprint;
use crate::terraform::number::Numeric;
use crate::terraform::unknown::{Cause, Causes, Unknown};
use crate::terraform::value::{Data, ListKind, ObjectKind, Val, fingerprint_of};

type Operators<'e> = &'e [Decorated<TraversalOperator>];

fn attribute_name(operator: &Decorated<TraversalOperator>) -> Option<&str> {
    if let TraversalOperator::GetAttr(name) = operator.value() { Some(name.as_str()) } else { None }
}

pub fn index(collection: &Val, key: &Val) -> Outcome<Val> {
    if let Some(unknown) = key.if_unknown() {
        return Ok(unknown.resting_on(|| fingerprint_of([collection, key])));
    }
    let step = match &collection.data {
        Data::List(ListKind::Set, _) => return invalid(message!("a set has no indices")),
        Data::List(..) => key.as_integer()?.to_string(),
        _ => key.as_text()?,
    };
    let found = collection.get(&step).map_or_else(|| invalid(message!("there is no such key or index")), Ok)?;
    Ok(found.sensitive_if(key.is_sensitive))
}

impl Evaluator<'_> {
    pub(super) fn traversal(&self, scope: &Scope, traversal: &Traversal) -> Outcome<Val> {
        match self.reference(scope, traversal)? {
            Some((value, rest)) => self.follow(scope, value, rest),
            None => self.follow(scope, self.eval(scope, &traversal.expr)?, &traversal.operators),
        }
    }

    /// What the first steps name in the module, and the steps after them. Nothing if they are no such reference.
    pub(super) fn reference<'e>(
        &self,
        scope: &Scope,
        traversal: &'e Traversal,
    ) -> Outcome<Option<(Val, Operators<'e>)>> {
        let root = traversal.expr.as_variable().map(|name| name.as_str()).filter(|name| scope.symbol(name).is_none());
        let names: Vec<_> = root.into_iter().chain(traversal.operators.iter().map_while(attribute_name)).collect();
        let (Some(frame), Some(_), [kind, name, more @ ..]) = (&scope.frame, root, &names[..]) else { return Ok(None) };
        let (address, rest) = (format!("{}{kind}.{name}", frame.prefix), &traversal.operators[1..]);
        let value = match (*kind, *name, more) {
            ("var", ..) => once(&self.values, &address, || self.variable(frame, name))?,
            ("local", ..) => once(&self.values, &address, || self.local(frame, name))?,
            ("module", ..) => self.module_reference(frame, name, rest)?,
            ("path", "module", _) => Val::text(frame.folder.to_string_lossy()),
            ("path", "root", _) => Val::text("."),
            ("terraform" | "tofu", "workspace", _) => match &self.workspace {
                Some(workspace) => Val::text(workspace),
                None => Unknown::new(Causes::of(Cause::Workspace), Fingerprint::of("workspace")).into(),
            },
            ("data" | "ephemeral", _, [label, ..]) => {
                let source = || self.data_source(frame, &format!("{kind}.{name}.{label}"));
                return Ok(Some((once(&self.values, &format!("{address}.{label}"), source)?, &rest[1..])));
            }
            _ => once(&self.values, &address, || self.resource(frame, &format!("{kind}.{name}")))?,
        };
        Ok(Some((value, rest)))
    }

    fn local(&self, frame: &Rc<Frame>, name: &str) -> Outcome<Val> {
        match frame.module.locals.get(name) {
            Some(expr) => self.value_or_unknown(&Scope::of(frame), expr),
            None => Ok(Unknown::because(
                message!("local.{name}, which is not declared", name),
                Fingerprint::of(("local", name)),
            )
            .into()),
        }
    }

    /// One output is worked out alone, since another may depend on what is being evaluated.
    fn module_reference(&self, frame: &Rc<Frame>, name: &str, rest: Operators) -> Outcome<Val> {
        let called = frame.module.calls.get(name).map(|call| self.called(frame, name, call)).transpose()?;
        let Some(copies) = called.flatten() else {
            return once(&self.values, &format!("{}module.{name}.*", frame.prefix), || self.remote_module(frame, name));
        };
        let wanted = match rest.first().and_then(attribute_name) {
            name if copies.is_single => name,
            // With `count` or `for_each`, the first step picks an instance, and the second an output.
            None => rest.get(1).and_then(attribute_name),
            Some(_) => None,
        };
        let outputs_of = |child: &Rc<Frame>| {
            let names = child.module.outputs.keys().filter(|name| wanted.is_none_or(|wanted| wanted == *name));
            let outputs = names.map(|name| Ok((name.clone(), self.output(child, name)?)));
            Ok(Val::object(ObjectKind::Object, outputs.collect::<Outcome<Vec<_>>>()?))
        };
        let address = format!("{}module.{name}.{}", frame.prefix, wanted.unwrap_or("*"));
        once(&self.values, &address, || copies.as_value(outputs_of))
    }

    fn output(&self, frame: &Rc<Frame>, name: &str) -> Outcome<Val> {
        let block = &frame.module.outputs[name];
        let value = block
            .body
            .get("value")
            .map_or(Ok(Val::default()), |expr| self.value_or_unknown(&Scope::of(frame), expr))?;
        Ok(value.sensitive_if(block.is_sensitive()))
    }

    fn follow(&self, scope: &Scope, mut value: Val, mut operators: Operators) -> Outcome<Val> {
        while let Some((operator, rest)) = operators.split_first() {
            operators = rest;
            value = match operator.value() {
                TraversalOperator::GetAttr(name) => index(&value, &Val::text(name.as_str()))?,
                TraversalOperator::Index(key) => index(&value, &self.eval(scope, key)?)?,
                TraversalOperator::LegacyIndex(key) => index(&value, &Numeric::from(*key.value() as i64).into())?,
                splat => {
                    let is_legacy_step = |next: &&Decorated<TraversalOperator>| {
                        matches!(next.value(), TraversalOperator::GetAttr(_) | TraversalOperator::LegacyIndex(_))
                    };
                    let is_full = matches!(splat, TraversalOperator::FullSplat(_));
                    let each;
                    (each, operators) = rest.split_at(if is_full {
                        rest.len()
                    } else {
                        rest.iter().take_while(is_legacy_step).count()
                    });
                    self.nested(|| self.splat(scope, &value, each))?
                }
            };
        }
        Ok(value)
    }

    fn splat(&self, scope: &Scope, value: &Val, operators: Operators) -> Outcome<Val> {
        let (kind, items) = match &value.data {
            Data::Unknown(unknown) => return self.follow(scope, value.holding(unknown.part("each").into()), operators),
            Data::Null => (ListKind::Tuple, Vec::new()),
            Data::List(ListKind::List | ListKind::Set, _) => (ListKind::List, value.items()?),
            _ => (ListKind::Tuple, value.items().unwrap_or_else(|_| vec![value.clone()])),
        };
        self.spend(items.len())?;
        let items = items.into_iter().map(|item| self.follow(scope, item, operators));
        Ok(Val::list(kind, items.collect::<Outcome<Vec<_>>>()?))
    }
}
