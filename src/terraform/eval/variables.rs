//! Input variables: where their values come from, and their types.

use std::collections::HashMap;
use std::path::PathBuf;
use std::rc::Rc;

use hcl_edit::expr::{Expression, FuncCall, ObjectKey};

use super::{Evaluator, Frame, Scope, or_unknown};
use crate::message::message;
use crate::terraform::fault::{Outcome, invalid};
use crate::terraform::files::is_variables;
use crate::terraform::module::{Module, read_file, unlisted};
use crate::terraform::place::{File, Place};
use crate::terraform::syntax::{self, Block, Expr, syntax_fault};
use crate::terraform::types::{Attribute, Type};
use crate::terraform::value::{Cause, Causes, Data, ListKind, Val};

/// A `--var` or a `--var-file`.
#[derive(Clone)]
pub enum Variable {
    Value { name: String, text: String },
    File(PathBuf),
}

fn is_set_to(block: Option<&Block>, name: &str, word: &str) -> bool {
    block.and_then(|block| block.body.get(name)?.literal()).is_some_and(|literal| literal == word)
}

impl Evaluator<'_> {
    /// The values for the root module. A later one wins.
    pub(super) fn read_variables(&self, root: &Module, variables: &[Variable]) -> Outcome<HashMap<String, Val>> {
        let name_of = |path: &PathBuf| path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let mut files = self.modules.files.list(&root.folder).map_err(|cause| unlisted(&root.folder, &cause))?;
        files.retain(|path| is_variables(path));
        let own = files.iter().filter(|path| name_of(path).trim_end_matches(".json") == "terraform.tfvars");
        let automatic = files.iter().filter(|path| name_of(path).trim_end_matches(".json").ends_with(".auto.tfvars"));
        let mut given = HashMap::new();
        for variable in own.chain(automatic).cloned().map(Variable::File).chain(variables.iter().cloned()) {
            match variable {
                Variable::File(path) => {
                    given.extend(self.read_values(&read_file(&path, self.modules.files.as_ref())?)?)
                }
                Variable::Value { name, text } => {
                    let value = self.read_flag(&name, &text, root.variables.get(&name))?;
                    given.insert(name, value);
                }
            }
        }
        Ok(given)
    }

    fn read_values(&self, file: &Rc<File>) -> Outcome<Vec<(String, Val)>> {
        if file.is_json() {
            return Ok(syntax::parse_json(file)?.members().unwrap_or_default());
        }
        let value = |(name, (expr, _)): (String, (Expr, _))| Ok((name, or_unknown(self.constant(&expr))?));
        syntax::parse(file)?.attributes.into_iter().map(value).collect()
    }

    /// It is text, unless the declared type is more than a primitive.
    fn read_flag(&self, name: &str, text: &str, declared: Option<&Block>) -> Outcome<Val> {
        let place = declared.map_or(Place::Nowhere, |block| block.place.as_whole());
        if declared.map(|block| self.declared_type(block)).transpose()?.flatten().is_none_or(|of| of.is_primitive()) {
            return Ok(Val::text(text).or_at(&place));
        }
        let file = File::within(&place);
        let expression = hcl_edit::parser::parse_expr(text).map_err(|error| {
            let mut fault = syntax_fault(&error, &file);
            fault.message = message!("--var {name}: {problem}", name, problem = fault.message);
            fault
        })?;
        or_unknown(self.eval(&Scope::bare(file), &expression))
    }

    /// In JSON the strings of a default are no templates.
    fn constant(&self, expr: &Expr) -> Outcome<Val> {
        match expr {
            Expr::Native(expression, file) => self.eval(&Scope::bare(file.clone()), expression),
            Expr::Json(value) => Ok(value.clone()),
        }
    }

    pub(super) fn variable(&self, frame: &Frame, name: &str) -> Outcome<Val> {
        let declared = frame.module.variables.get(name);
        let given = match &frame.caller {
            None => self.given.get(name).cloned(),
            Some((call, scope)) => {
                let argument = scope.frame.as_ref().and_then(|caller| caller.module.calls.get(call)?.body.get(name));
                argument.map(|expr| or_unknown(self.value_of(scope, expr))).transpose()?
            }
        };
        let given = given.filter(|value| !value.is_null() || !is_set_to(declared, "nullable", "false"));
        let value = match (given, declared.and_then(|block| block.body.get("default"))) {
            (Some(given), _) => Ok(given),
            (None, Some(default)) => self.constant(default),
            (None, None) if frame.caller.is_none() => {
                Ok(Data::Unknown(Causes::of(Cause::Variable(name.to_owned()))).into())
            }
            (None, None) => {
                Ok(Val::unknown(message!("{module}var.{name}, which has no value", module = frame.prefix, name)))
            }
        };
        let converted =
            value.and_then(|value| match declared.map(|block| self.declared_type(block)).transpose()?.flatten() {
                Some(of) => of.convert(&value).map_err(|fault| fault.or_at(&value.place)),
                None => Ok(value),
            });
        Ok(or_unknown(converted)?.sensitive_if(is_set_to(declared, "sensitive", "true")))
    }

    fn declared_type(&self, variable: &Block) -> Outcome<Option<Type>> {
        let Some(expr) = variable.body.get("type") else { return Ok(None) };
        let read = expr.as_code().map(|code| self.read_type(&Scope::bare(expr.file()), &code));
        Ok(crate::terraform::fault::attempt(read.transpose())?.flatten())
    }

    fn read_type(&self, scope: &Scope, code: &Expression) -> Outcome<Type> {
        let (name, argument) = match code {
            Expression::Variable(name) => (name.as_str(), None),
            Expression::String(name) => (name.as_str(), None),
            Expression::FuncCall(call) => (call.name.name.as_str(), call.args.get(0)),
            Expression::Parenthesis(inner) => return self.read_type(scope, inner.inner()),
            _ => ("", None),
        };
        let element = || argument.map_or(Ok(Type::Any), |element| self.read_type(scope, element)).map(Box::new);
        Ok(match (name, argument) {
            ("any", _) => Type::Any,
            ("string", _) => Type::Text,
            ("number", _) => Type::Number,
            ("bool", _) => Type::Bool,
            ("list", _) => Type::List(ListKind::List, element()?),
            ("set", _) => Type::List(ListKind::Set, element()?),
            ("map", _) => Type::Map(element()?),
            ("tuple", Some(Expression::Array(items))) => {
                Type::Tuple(items.iter().map(|item| self.read_type(scope, item)).collect::<Outcome<_>>()?)
            }
            ("object", Some(Expression::Object(attributes))) => {
                let attributes = attributes.iter().map(|(key, of)| self.read_attribute(scope, key, of.expr()));
                Type::Object(attributes.collect::<Outcome<_>>()?)
            }
            _ => return invalid(message!("this is no type")),
        })
    }

    fn read_attribute(&self, scope: &Scope, key: &ObjectKey, code: &Expression) -> Outcome<(String, Attribute)> {
        let optional = code.as_func_call().filter(|call: &&FuncCall| call.name.name.as_str() == "optional");
        let default = optional.map(|call| call.args.get(1).map_or(Ok(Val::default()), |it| self.eval(scope, it)));
        let of = self.read_type(scope, optional.and_then(|call| call.args.get(0)).unwrap_or(code))?;
        Ok((self.key(scope, key)?.as_text()?, Attribute { of, default: default.transpose()? }))
    }
}
