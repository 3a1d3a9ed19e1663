//! The value of an expression.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use hcl_edit::Span;
use hcl_edit::expr::{
    BinaryOp, BinaryOperator, Conditional, Expression, ForExpr, FuncCall, Object, ObjectKey, UnaryOperator,
};

use super::reading::reads_a_file;
use super::whitespace::Raw;
use super::{Evaluator, Scope};
use crate::message::message;
use crate::terraform::fault::{Outcome, attempt, invalid};
use crate::terraform::fingerprint::Fingerprint;
use crate::terraform::functions;
use crate::terraform::number::Numeric;
use crate::terraform::syntax::Expr;
use crate::terraform::types::Type;
use crate::terraform::unknown::Unknown;
use crate::terraform::value::{BYTES_PER_VALUE, Contents, Data, ListKind, ObjectKind, Val, fingerprint_of};

impl Evaluator<'_> {
    pub(super) fn value_of(&self, scope: &Scope, expr: &Expr) -> Outcome<Val> {
        match expr {
            Expr::Native(expression, file) => self.eval(&Scope { file: file.clone(), ..scope.clone() }, expression),
            Expr::Json(json) => self.json(scope, json),
        }
    }

    fn json(&self, scope: &Scope, json: &Val) -> Outcome<Val> {
        self.spend(1)?;
        Ok(match &json.data {
            Data::Text(text) => self.template_in_json(scope, &text.content, json)?,
            Data::List(kind, _) => {
                let items = json.items()?.into_iter().map(|item| self.json(scope, &item));
                json.holding(Val::list(*kind, items.collect::<Outcome<Vec<_>>>()?))
            }
            Data::Object(..) => {
                let pairs =
                    json.pairs()?.into_iter().map(|(key, it)| Ok((self.json(scope, &key)?, self.json(scope, &it)?)));
                json.holding(object_of(pairs.collect::<Outcome<_>>()?)?)
            }
            _ => json.clone(),
        })
    }

    pub(super) fn eval(&self, scope: &Scope, expression: &Expression) -> Outcome<Val> {
        use Expression::{Bool, Null, Number, String};
        let is_literal = matches!(expression, Null(_) | Bool(_) | Number(_) | String(_));
        let place = scope.file.place(expression.span(), is_literal);
        let outcome = self.nested(|| self.work_out(scope, expression));
        outcome.map(|value| value.or_at(&place)).map_err(|fault| fault.or_at(&place))
    }

    fn work_out(&self, scope: &Scope, expression: &Expression) -> Outcome<Val> {
        match expression {
            Expression::Null(_) => Ok(Val::default()),
            Expression::Bool(flag) => Ok((*flag.value()).into()),
            Expression::Number(number) => {
                // The parser rounds to 64 bits.
                let written = expression.span().and_then(|span| Numeric::parse(scope.file.text.get(span)?));
                Val::number(written.or_else(|| Numeric::parse(&number.value().to_string())))
            }
            Expression::String(text) => Ok(Val::text(text.as_str())),
            Expression::Array(items) => Ok(Val::list(ListKind::Tuple, self.all(scope, items.iter())?)),
            Expression::Object(object) => self.object(scope, object),
            Expression::StringTemplate(template) => self.template(scope, template, None),
            Expression::HeredocTemplate(heredoc) => {
                // Code within a JSON string or a flag has no source to read.
                let raw = Raw::of_heredoc(&scope.file.text, expression, &heredoc.template);
                self.template(scope, &heredoc.template, if scope.file.text.is_empty() { None } else { Some(raw) })
            }
            Expression::Parenthesis(inner) => self.eval(scope, inner.inner()),
            Expression::Variable(name) => {
                // It may be a secret that lacks its quotes, so it is not named.
                scope.symbol(name).map_or_else(|| invalid(message!("a name is not declared")), Ok)
            }
            Expression::Conditional(conditional) => self.conditional(scope, conditional),
            Expression::FuncCall(call) => self.call(scope, call),
            Expression::Traversal(traversal) => self.traversal(scope, traversal),
            Expression::UnaryOp(operation) => {
                let (operator, operand) = (operation.operator.value(), [self.eval(scope, &operation.expr)?]);
                let result = functions::on_known(&operand, |operand| match operator {
                    UnaryOperator::Neg => Val::number(operand[0].as_number()?.negated()),
                    UnaryOperator::Not => Ok((!operand[0].as_bool()?).into()),
                });
                Ok(result?.resting_on(|| fingerprint_of(&operand).with(operator.as_str())))
            }
            Expression::BinaryOp(operation) => self.binary(scope, operation),
            Expression::ForExpr(comprehension) => self.comprehension(scope, comprehension),
        }
    }

    fn all<'e>(&self, scope: &Scope, expressions: impl Iterator<Item = &'e Expression>) -> Outcome<Vec<Val>> {
        expressions.map(|expression| self.eval(scope, expression)).collect()
    }

    pub(super) fn key(&self, scope: &Scope, key: &ObjectKey) -> Outcome<Val> {
        let parsed = match key {
            ObjectKey::Ident(name) => Val::text(name.as_str()),
            ObjectKey::Expression(Expression::Null(_)) => Val::text("null"),
            ObjectKey::Expression(expression) => self.eval(scope, expression)?,
        };
        let real_start = key.span().and_then(|span| scope.file.repeated_keys.borrow().get(&span.start).copied());
        Ok(match (real_start, parsed.as_text()) {
            (Some(start), Ok(name)) => {
                parsed.holding(Val::text([start].into_iter().chain(name.chars().skip(1)).collect::<String>()))
            }
            _ => parsed,
        })
    }

    fn object(&self, scope: &Scope, object: &Object) -> Outcome<Val> {
        let mut pairs = Vec::new();
        for (key, member) in object {
            let (value, end) = (self.eval(scope, member.expr())?, member.expr().span());
            let entry = scope.file.place(key.span().zip(end).map(|(key, end)| key.start..end.end), false);
            pairs.push((self.key(scope, key)?, Val { entry, ..value }));
        }
        object_of(pairs)
    }

    /// The result takes the type that both branches convert to.
    fn conditional(&self, scope: &Scope, conditional: &Conditional) -> Outcome<Val> {
        let condition = self.eval(scope, &conditional.cond_expr)?;
        let mut branches = [&conditional.true_expr, &conditional.false_expr];
        if let Some(unknown) = condition.if_unknown() {
            let both =
                branches.iter().map(|branch| self.fingerprint_of(scope, branch)).collect::<Outcome<Fingerprint>>()?;
            return Ok(unknown.resting_on(|| condition.fingerprint().and(both)));
        }
        if !condition.as_bool()? {
            branches.reverse();
        }
        let (chosen, other) = (self.eval(scope, branches[0])?, attempt(self.eval(scope, branches[1]))?);
        let other = other.filter(|other| !other.is_null());
        let both = other.iter().flat_map(|other| [&chosen, other]);
        self.spend(Contents::of(both.clone()).bytes / BYTES_PER_VALUE)?;
        let converted = Type::common_to(both).and_then(|common| common.convert(&chosen).ok());
        Ok(converted.unwrap_or(chosen).sensitive_if(condition.is_sensitive))
    }

    fn binary(&self, scope: &Scope, operation: &BinaryOp) -> Outcome<Val> {
        use BinaryOperator::*;
        let operator = *operation.operator.value();
        let operands = [&operation.lhs_expr, &operation.rhs_expr].map(|operand| self.eval(scope, operand));
        let decides = |operand: &&Val| matches!(operator, And | Or) && operand.as_bool().ok() == Some(operator == Or);
        if let Some(decisive) = operands.iter().flatten().find(decides) {
            operands.iter().try_for_each(|operand| attempt(operand.clone()).map(drop))?;
            return Ok(Val::from(operator == Or).sensitive_if(decisive.is_sensitive));
        }
        let [left, right] = operands;
        let operands = [left?, right?];
        // What holds something unknown is still known not to be null.
        if matches!(operator, Eq | NotEq)
            && operands.iter().any(Val::is_null)
            && !operands.iter().any(|it| matches!(it.data, Data::Unknown(_)))
        {
            let is_sensitive = operands.iter().any(|operand| operand.is_sensitive);
            return Ok(Val::from(operands.iter().all(Val::is_null) == (operator == Eq)).sensitive_if(is_sensitive));
        }
        self.spend(Contents::of(&operands).bytes / BYTES_PER_VALUE)?;
        let result = functions::on_known(&operands, |operands| {
            let (left, right) = (&operands[0], &operands[1]);
            let numbers = || Ok((left.as_number()?, right.as_number()?));
            let compare =
                |holds: fn(Ordering) -> bool| numbers().map(|(left, right)| holds(left.compare(right)).into());
            let calculate = |result: fn(Numeric, Numeric) -> Option<Numeric>| {
                numbers().and_then(|(left, right)| Val::number(result(left, right)))
            };
            match operator {
                Eq | NotEq => Ok((left.equals(right) == (operator == Eq)).into()),
                And | Or => left.as_bool().and(right.as_bool()).map(Val::from),
                Less => compare(Ordering::is_lt),
                LessEq => compare(Ordering::is_le),
                Greater => compare(Ordering::is_gt),
                GreaterEq => compare(Ordering::is_ge),
                Plus => calculate(Numeric::plus),
                Minus => calculate(Numeric::minus),
                Mul => calculate(Numeric::times),
                Div => calculate(Numeric::divided_by),
                Mod => calculate(Numeric::remainder),
            }
        });
        Ok(result?.resting_on(|| fingerprint_of(&operands).with(operator.as_str())))
    }

    fn comprehension(&self, scope: &Scope, comprehension: &ForExpr) -> Outcome<Val> {
        let intro = &comprehension.intro;
        let (collection, key_name) =
            (self.eval(scope, &intro.collection_expr)?, intro.key_var.as_deref().map(|it| it.as_str()));
        let unknown_result = |unknown: Val| {
            let scope = any_iteration(scope, &collection, &unknown, key_name, &intro.value_var);
            let (condition, key) = (comprehension.cond.as_ref().map(|it| &it.expr), comprehension.key_expr.as_ref());
            let parts = [Some(&comprehension.value_expr), key, condition].into_iter().flatten();
            let body = parts.map(|part| self.fingerprint_of(&scope, part)).collect::<Outcome<Fingerprint>>()?;
            Ok(unknown.resting_on(|| collection.fingerprint().and(body).with((key.is_some(), comprehension.grouping))))
        };
        if let Some(unknown) = collection.if_unknown() {
            return unknown_result(unknown);
        }
        let mut is_sensitive = collection.is_sensitive;
        let (mut items, mut groups) = (Vec::new(), BTreeMap::<String, Vec<Val>>::new());
        for scope in iterations(scope, &collection, key_name, &intro.value_var)? {
            let condition = comprehension.cond.as_ref().map_or(Ok(true.into()), |it| self.eval(&scope, &it.expr))?;
            is_sensitive |= condition.is_sensitive;
            if let Some(unknown) = condition.if_unknown() {
                return unknown_result(unknown);
            }
            if !condition.as_bool()? {
                continue;
            }
            let key = comprehension.key_expr.as_ref().map(|key| self.eval(&scope, key)).transpose()?;
            if let Some(unknown) = key.as_ref().and_then(Val::if_unknown) {
                return unknown_result(unknown);
            }
            let value = self.eval(&scope, &comprehension.value_expr)?;
            match key {
                Some(key) => {
                    is_sensitive |= key.is_sensitive;
                    groups.entry(key.as_text()?).or_default().push(Val { entry: key.place.as_whole(), ..value });
                }
                None => items.push(value),
            }
        }
        let member = |(key, mut values): (String, Vec<Val>)| match values.len() {
            _ if comprehension.grouping => Ok((key, Val::list(ListKind::Tuple, values))),
            1 => Ok((key, values.remove(0))),
            _ => invalid(message!("two items have the same key")),
        };
        let result = match comprehension.key_expr {
            Some(_) => Val::object(ObjectKind::Object, groups.into_iter().map(member).collect::<Outcome<Vec<_>>>()?),
            None => Val::list(ListKind::Tuple, items),
        };
        Ok(result.sensitive_if(is_sensitive))
    }

    fn call(&self, scope: &Scope, call: &FuncCall) -> Outcome<Val> {
        let name = call.name.name.as_str();
        if !call.name.is_namespaced() && ["try", "can"].contains(&name) {
            return self.first_that_works(scope, call, name == "can");
        }
        let arguments = self.all(scope, call.args.iter())?;
        let result = match arguments.split_last() {
            _ if call.name.is_namespaced() => Val::unknown(message!("the provider's function {name}", name)),
            Some((last, others)) if call.args.expand_final() => match last.if_unknown() {
                Some(unknown) => unknown,
                None => self.apply(name, &[others, &last.items()?].concat())?,
            },
            _ => self.apply(name, &arguments)?,
        };
        Ok(result.resting_on(|| fingerprint_of(&arguments).with(name)))
    }

    fn apply(&self, name: &str, arguments: &[Val]) -> Outcome<Val> {
        if reads_a_file(name) {
            return self.on_files(name, arguments);
        }
        self.spend(functions::cost(name, arguments))?;
        let result = functions::call(name, arguments, &self.regexes);
        let cost = result.as_ref().map_or(0, |result| functions::cost(name, std::slice::from_ref(result)));
        self.spend(cost + self.regexes.take_unpaid_steps()).and(result)
    }

    /// What is not known may yet turn out to fail.
    fn first_that_works(&self, scope: &Scope, call: &FuncCall, only_asks: bool) -> Outcome<Val> {
        let mut arguments = call.args.iter();
        while let Some(argument) = arguments.next() {
            let Some(value) = attempt(self.eval(scope, argument))? else { continue };
            if only_asks {
                let answer = functions::on_known(std::slice::from_ref(&value), |_| Ok(true.into()))?;
                return Ok(answer.resting_on(|| value.fingerprint().with("can")));
            }
            if !matches!(value.data, Data::Unknown(_)) {
                return Ok(value);
            }
            let fallbacks = arguments.map(|it| self.fingerprint_of(scope, it)).collect::<Outcome<Fingerprint>>()?;
            return Ok(value.or_else_resting_on(|| fallbacks));
        }
        if only_asks { Ok(false.into()) } else { invalid(message!("no argument of try works")) }
    }
}

/// A scope for each element of the collection.
pub fn iterations(scope: &Scope, collection: &Val, key_name: Option<&str>, value_name: &str) -> Outcome<Vec<Scope>> {
    let enter = |(key, value): (Val, Val)| {
        let scope = scope.with(value_name, value);
        key_name.map(|name| scope.with(name, key.sensitive_if(collection.is_sensitive))).unwrap_or(scope)
    };
    Ok(collection.pairs()?.into_iter().map(enter).collect())
}

/// The scope of an element that stands for all, where `unknown` keeps a loop from being followed.
pub fn any_iteration(
    scope: &Scope,
    collection: &Val,
    unknown: &Val,
    key_name: Option<&str>,
    value_name: &str,
) -> Scope {
    let each = Unknown::new(unknown.contents().unknown, collection.fingerprint().with(scope.loop_depth()));
    let scope = scope.with(value_name, each.part("value").into());
    key_name.map(|name| scope.with(name, each.part("key").into())).unwrap_or(scope)
}

/// A key that is not known may be any, so the object is open.
fn object_of(pairs: Vec<(Val, Val)>) -> Outcome<Val> {
    let keys = Contents::of(pairs.iter().map(|(key, _)| key));
    let unnamed = pairs.iter().filter(|(key, _)| key.if_unknown().is_some()).flat_map(|(key, member)| [key, member]);
    let others = Unknown::new(keys.unknown, fingerprint_of(unnamed));
    let kind = if others.causes.any() { ObjectKind::Open(others) } else { ObjectKind::Object };
    let known = pairs.into_iter().filter(|(key, _)| key.if_unknown().is_none());
    let members = known.map(|(key, member)| Ok((key.as_text()?, member))).collect::<Outcome<Vec<_>>>()?;
    Ok(Val::object(kind, members).sensitive_if(keys.has_secret))
}
