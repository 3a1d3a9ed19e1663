//! What an expression rests on where it has no value: its own code, and all that it names.

use hcl_edit::expr::{Expression, FuncCall, Traversal, TraversalOperator};
use hcl_edit::visit::{self, Visit};

use super::reading::reads_a_file;
use super::{Evaluator, Scope, or_unknown};
use crate::terraform::fault::{Outcome, attempt};
use crate::terraform::fingerprint::Fingerprint;
use crate::terraform::syntax::Expr;
use crate::terraform::value::{Data, Val};

struct Tracer<'a> {
    evaluator: &'a Evaluator<'a>,
    scope: &'a Scope,
    inputs: Vec<Outcome<Fingerprint>>,
}

impl Evaluator<'_> {
    /// An expression that fails gives an unknown value. So does any construct that did not trace its own result.
    pub(super) fn value_or_unknown(&self, scope: &Scope, expr: &Expr) -> Outcome<Val> {
        let value = or_unknown(self.value_of(scope, expr))?;
        match (&value.data, expr) {
            (Data::Unknown(unknown), Expr::Native(expression, file)) if unknown.rests_on.digest().is_none() => {
                let inputs = self.trace(&Scope { file: file.clone(), ..scope.clone() }, expression)?;
                Ok(value.resting_on(|| inputs))
            }
            _ => Ok(value),
        }
    }

    /// For an expression that may never be worked out, such as a branch under an unknown condition.
    pub(super) fn fingerprint_of(&self, scope: &Scope, expression: &Expression) -> Outcome<Fingerprint> {
        attempt(self.eval(scope, expression))?
            .map_or_else(|| self.trace(scope, expression), |value| Ok(value.fingerprint()))
    }

    pub(super) fn trace(&self, scope: &Scope, expression: &Expression) -> Outcome<Fingerprint> {
        let mut tracer = Tracer { evaluator: self, scope, inputs: Vec::new() };
        tracer.visit_expr(expression);
        let code = expression.to_string();
        self.spend(code.len())?;
        Ok(tracer.inputs.into_iter().collect::<Outcome<Fingerprint>>()?.with(code.trim()))
    }
}

impl Tracer<'_> {
    /// What a reference names, as far as its plain steps lead.
    fn referred(&self, traversal: &Traversal) -> Outcome<Fingerprint> {
        let Some((mut value, steps)) = attempt(self.evaluator.reference(self.scope, traversal))?.flatten() else {
            return Ok(Fingerprint::of(()));
        };
        for step in steps {
            let TraversalOperator::GetAttr(name) = step.value() else { break };
            let Some(member) = value.get(name.as_str()) else { break };
            value = member;
        }
        Ok(value.fingerprint())
    }

    fn read_by(&self, call: &FuncCall) -> Outcome<Fingerprint> {
        let name = call.args.get(0).map(|name| attempt(self.evaluator.eval(self.scope, name))).transpose()?.flatten();
        Ok(name.map(|name| self.evaluator.contents_of(&name)).unwrap_or_default())
    }
}

impl Visit for Tracer<'_> {
    fn visit_expr(&mut self, expression: &Expression) {
        let input = match expression {
            Expression::Variable(name) => self.scope.symbol(name).map(|value| Ok(value.fingerprint())),
            Expression::Traversal(traversal) => Some(self.referred(traversal)),
            Expression::FuncCall(call) if reads_a_file(call.name.name.as_str()) => Some(self.read_by(call)),
            _ => None,
        };
        self.inputs.extend(input);
        visit::visit_expr(self, expression);
    }
}
