//! What names such as `var.x`, `module.y.z` and another resource stand for, and the steps after them.

use std::rc::Rc;

use hcl_edit::expr::{Traversal, TraversalOperator};
use hcl_edit::{Decorated, Span};

use super::{Evaluator, Frame, Scope, once, or_unknown};
use crate::message::{message, verbatim};
use crate::terraform::fault::{Outcome, invalid};
use crate::terraform::syntax::Expr;
use crate::terraform::value::{Cause, Causes, Data, ListKind, ObjectKind, Val};

type Operators<'e> = &'e [Decorated<TraversalOperator>];

fn attribute_name(operator: &Decorated<TraversalOperator>) -> Option<&str> {
    if let TraversalOperator::GetAttr(name) = operator.value() { Some(name.as_str()) } else { None }
}

pub fn index(collection: &Val, key: &Val) -> Outcome<Val> {
    if let Some(unknown) = key.if_unknown() {
        return Ok(unknown);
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
        let root = traversal.expr.as_variable().map(|name| name.as_str()).filter(|name| scope.symbol(name).is_none());
        let names: Vec<_> = root.into_iter().chain(traversal.operators.iter().map_while(attribute_name)).collect();
        let (Some(frame), Some(_), [kind, name, more @ ..]) = (&scope.frame, root, &names[..]) else {
            return self.follow(scope, self.eval(scope, &traversal.expr)?, &traversal.operators);
        };
        let (address, rest) = (format!("{}{kind}.{name}", frame.prefix), &traversal.operators[1..]);
        let mut value = match *kind {
            "var" => once(&self.values, &address, || self.variable(frame, name))?,
            "local" => once(&self.values, &address, || self.local(frame, name))?,
            "module" => return self.module_reference(scope, frame, name, rest),
            "path" if *name == "module" => Val::text(frame.folder.to_string_lossy()),
            "path" if *name == "root" => Val::text("."),
            "data" | "ephemeral" => Val::unknown(verbatim(&format!("{kind}.{name}.{}", more.first().unwrap_or(&"")))),
            _ => once(&self.values, &address, || self.resource(frame, &format!("{kind}.{name}")))?,
        };
        if self.marks_shared {
            let place = scope.file.place(traversal.expr.span(), false);
            value.is_shared |=
                !["var", "local"].contains(kind) || frame.module.has_other_reader(&names.join("."), &place);
        }
        self.follow(scope, value, rest)
    }

    fn local(&self, frame: &Rc<Frame>, name: &str) -> Outcome<Val> {
        match frame.module.locals.get(name) {
            Some(expr) => or_unknown(self.value_of(&Scope::of(frame), expr)),
            None => Ok(Val::unknown(message!("local.{name}, which is not declared", name))),
        }
    }

    /// Its configured arguments are known, and all else is the provider's to compute.
    fn resource(&self, frame: &Rc<Frame>, name: &str) -> Outcome<Val> {
        let Some(block) = frame.module.resources.get(name) else { return Ok(Val::unknown(verbatim(name))) };
        let computed = Causes::of(Cause::Other(message!("what the provider computes for {name}", name)));
        self.expand(&Scope::of(frame), block)?.as_value(|scope| self.arguments(scope, block, Some(&computed)))
    }

    /// One output is worked out alone, since another may depend on what is being evaluated.
    fn module_reference(&self, scope: &Scope, frame: &Rc<Frame>, name: &str, rest: Operators) -> Outcome<Val> {
        let called = frame.module.calls.get(name).map(|call| self.called(frame, name, call)).transpose()?;
        let Some(copies) = called.flatten() else {
            return Ok(Val::unknown(message!("module.{name}, which is not here", name)));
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
        let value = once(&self.values, &address, || copies.as_value(outputs_of))?;
        self.follow(scope, Val { is_shared: true, ..value }, rest)
    }

    fn output(&self, frame: &Rc<Frame>, name: &str) -> Outcome<Val> {
        let body = &frame.module.outputs[name].body;
        let value =
            body.get("value").map_or(Ok(Val::default()), |expr| or_unknown(self.value_of(&Scope::of(frame), expr)))?;
        Ok(value.sensitive_if(body.get("sensitive").and_then(Expr::literal).is_some_and(|word| word == "true")))
    }

    fn follow(&self, scope: &Scope, mut value: Val, mut operators: Operators) -> Outcome<Val> {
        while let Some((operator, rest)) = operators.split_first() {
            operators = rest;
            value = match operator.value() {
                TraversalOperator::GetAttr(name) => index(&value, &Val::text(name.as_str()))?,
                TraversalOperator::Index(key) => index(&value, &self.eval(scope, key)?)?,
                TraversalOperator::LegacyIndex(key) => index(&value, &Val::number(*key.value() as f64)?)?,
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
            Data::Unknown(_) => return Ok(value.clone()),
            Data::Null => (ListKind::Tuple, Vec::new()),
            Data::List(ListKind::List | ListKind::Set, _) => (ListKind::List, value.items()?),
            _ => (ListKind::Tuple, value.items().unwrap_or_else(|_| vec![value.clone()])),
        };
        self.spend(items.len())?;
        let items = items.into_iter().map(|item| self.follow(scope, item, operators));
        Ok(Val::list(kind, items.collect::<Outcome<Vec<_>>>()?))
    }
}
