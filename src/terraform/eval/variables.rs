//! Input variables: where their values come from, and their types.

use std::cell::RefCell;
use std::collections::HashMap;
use std::path::PathBuf;
use std::rc::Rc;

use hcl_edit::expr::{Expression, FuncCall, ObjectKey};

use super::{Evaluator, Frame, Scope, once, or_unknown};
use crate::message::message;
use crate::terraform::fault::{Outcome, invalid};
use crate::terraform::files::is_variables;
use crate::terraform::fingerprint::Fingerprint;
use crate::terraform::module::{Module, read_file, unlisted};
use crate::terraform::place::{File, Place};
use crate::terraform::syntax::{self, Block, Expr, syntax_fault};
use crate::terraform::types::{Attribute, Type};
use crate::terraform::unknown::{Cause, Causes, Unknown};
use crate::terraform::value::{BYTES_PER_VALUE, Data, ListKind, Val};

/// A `--var` or a `--var-file`.
#[derive(Clone)]
pub enum Variable {
    Value { name: String, text: String },
    File(PathBuf),
}

/// What a run of Terraform is given besides its files.
#[derive(Clone, Default)]
pub struct RootInputs {
    /// Of two values for one variable, the later wins.
    pub variables: Vec<Variable>,
    pub workspace: Option<String>,
    /// The variables that something else sets, to values that are not known.
    pub set_elsewhere: Vec<String>,
}

/// By the addresses in memory of the variable and of the collection, and whether that is sensitive. The collection is
/// kept beside its conversion, so that its address is not used again.
pub type Conversions = RefCell<HashMap<(usize, usize, bool), (Val, Val)>>;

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
                    given.extend(self.read_values(&read_file(&path, self.modules.files.as_ref())?)?);
                    self.files.paths.borrow_mut().insert(path);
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
        let value = |(name, (expr, _)): (String, (Expr, _))| Ok((name, self.constant(&expr)?));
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
        Ok(or_unknown(self.eval(&Scope::bare(file), &expression))?.resting_on(|| Fingerprint::of(text)))
    }

    /// In JSON the strings of a default are no templates.
    fn constant(&self, expr: &Expr) -> Outcome<Val> {
        match expr {
            Expr::Native(_, file) => self.value_or_unknown(&Scope::bare(file.clone()), expr),
            Expr::Json(value) => Ok(value.clone()),
        }
    }

    pub(super) fn variable(&self, frame: &Frame, name: &str) -> Outcome<Val> {
        let declared = frame.module.variables.get(name);
        let given = match &frame.caller {
            None => self.given.get(name).cloned(),
            Some((call, scope)) => self.argument_of_call(scope, call, name)?,
        };
        let given =
            given.filter(|value| !value.is_null() || !declared.is_some_and(|it| it.is_set_to("nullable", "false")));
        let value = match (given, declared.and_then(|block| block.body.get("default"))) {
            (Some(given), _) => given,
            (None, Some(default)) => self.constant(default)?,
            (None, None) => {
                let cause = match frame.caller {
                    None => Cause::Variable(name.to_owned()),
                    Some(_) => {
                        Cause::Other(message!("{module}var.{name}, which has no value", module = frame.prefix, name))
                    }
                };
                Unknown::new(Causes::of(cause), Fingerprint::of(("var", name))).into()
            }
        };
        let converted = declared.map_or(Ok(value.clone()), |declared| self.converted(declared, &value))?;
        let becomes_sensitive =
            self.successor.as_ref().is_some_and(|it| it.configuration.sensitive_variables.contains(name));
        Ok(converted.sensitive_if(becomes_sensitive || declared.is_some_and(Block::is_sensitive)))
    }

    /// One that is the same for all instances of the module is worked out once.
    fn argument_of_call(&self, scope: &Scope, call: &str, name: &str) -> Outcome<Option<Val>> {
        let Some(caller) = &scope.frame else { return Ok(None) };
        let Some(expr) = caller.module.calls.get(call).and_then(|call| call.body.get(name)) else { return Ok(None) };
        let (address, value) =
            (format!("the argument {name} of {}module.{call}", caller.prefix), || self.value_or_unknown(scope, expr));
        let is_alike =
            || !["each.", "each[", "count.index", "count["].iter().any(|symbol| expr.code().contains(symbol));
        let is_common = scope.symbols.is_some() && (self.values.borrow().contains_key(&address) || is_alike());
        if is_common { once(&self.values, &address, value) } else { value() }.map(Some)
    }

    /// A collection that many instances of a module are given is converted once, and they share it.
    fn converted(&self, variable: &Block, value: &Val) -> Outcome<Val> {
        let convert = || {
            let Some(of) = self.declared_type(variable)? else { return Ok(value.clone()) };
            self.spend(value.contents().bytes / BYTES_PER_VALUE)?;
            let converted = or_unknown(of.convert(value).map_err(|fault| fault.or_at(&value.place)))?;
            Ok(converted.resting_on(|| value.fingerprint().with(variable.text())))
        };
        let collection = match &value.data {
            Data::List(_, list) => Rc::as_ptr(list).addr(),
            Data::Object(_, object) => Rc::as_ptr(object).addr(),
            _ => return convert(),
        };
        let key = (std::ptr::from_ref(variable).addr(), collection, value.is_sensitive);
        if let Some((_, known)) = self.conversions.borrow().get(&key) {
            return Ok(value.holding(known.clone()));
        }
        let converted = convert()?;
        self.conversions.borrow_mut().insert(key, (value.clone(), converted.clone()));
        Ok(converted)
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
