//! From a resource's arguments to a form's value, and from a pointer in that value back to where it was written.

use serde_json::Value;

use super::fault::Outcome;
use super::place::Place;
use super::types::Type;
use super::unknown::Unknown;
use super::value::{Data, ListKind, ObjectKind, Val};
use crate::document::{Edit, PointerSet, assume, empty_object, is_blank, pointer, put};
use crate::engine::Syntax;
use crate::message::message;
use crate::provider::terraform::{Binding, BindingKind, TerraformTarget};
use crate::report::Finding;
use crate::rule::{input, terraform};
use crate::schema::Shape;

pub struct Bound {
    pub target: TerraformTarget,
    /// With `null` wherever something is not known.
    pub value: Value,
    /// The pointers of those places. An object that may have further members has one that ends in `*`.
    pub unknown: Vec<(String, Unknown)>,
    pub is_sensitive: bool,
    /// What Terraform or the provider refuses. With any, the value is incomplete.
    pub faults: Vec<(Finding, Place)>,
    /// The objects that may have further members.
    open: Vec<String>,
    /// What each binding gave, by its index.
    given: Vec<(usize, Val)>,
}

/// The argument, and the block that holds it.
fn find(arguments: &Val, binding: &Binding) -> (Option<Val>, Option<Val>) {
    let block = match binding.argument.rsplit_once('.') {
        Some((steps, _)) => arguments.argument(steps).and_then(Val::first_block),
        None => Some(arguments.clone()),
    };
    (arguments.argument(&binding.argument), block)
}

/// What does not convert stays as it is, for the rules to refuse.
fn converted(value: &Val, to: &Type) -> Val {
    to.convert(value).unwrap_or_else(|_| value.clone())
}

fn record(value: &Val, keys: &[&str]) -> Val {
    let member = |key: &&str| Some(((*key).to_owned(), converted(&value.get(key)?, &Type::Text)));
    match value.data {
        Data::Object(..) => value.holding(Val::object(ObjectKind::Object, keys.iter().filter_map(member))),
        _ => value.clone(),
    }
}

/// The value as the provider sends it, or `None` where it sends nothing.
fn read(value: Val, reading: BindingKind) -> Outcome<Option<Val>> {
    let is_set = |value: &Val| value.if_unknown().is_some() || !is_blank(&value.to_json());
    let figure = || Some(converted(&value, &Type::Number)).filter(is_set);
    Ok(match reading {
        BindingKind::Block => value.first_block(),
        BindingKind::Text => Some(converted(&value, &Type::Text)).filter(is_set),
        BindingKind::Number => Some(converted(&value, &Type::Number)),
        BindingKind::Figure => figure(),
        BindingKind::FigureAsText => figure().map(|figure| converted(&figure, &Type::Text)),
        BindingKind::Switch => Some(converted(&value, &Type::Bool)),
        BindingKind::Texts => Some(converted(&value, &Type::List(ListKind::List, Box::new(Type::Text)))),
        BindingKind::TextMap => Some(converted(&value, &Type::Map(Box::new(Type::Text)))),
        BindingKind::Records(keys) => Some(match value.items() {
            Ok(items) => value.holding(Val::list(ListKind::Tuple, items.iter().map(|item| record(item, keys)))),
            Err(_) => value,
        }),
        BindingKind::Json => Some(value).filter(is_set).map(|text| text.decoded(Syntax::BareJson)).transpose()?,
    })
}

impl Bound {
    pub fn new(mut target: TerraformTarget, arguments: &Val) -> Bound {
        let (value, bindings) = (target.skeleton.take(), std::mem::take(&mut target.bindings));
        let mut bound = Bound {
            target,
            value,
            unknown: Vec::new(),
            is_sensitive: false,
            faults: Vec::new(),
            open: Vec::new(),
            given: Vec::new(),
        };
        bindings.iter().enumerate().for_each(|(index, binding)| bound.bind(index, binding, arguments));
        bound.target.bindings = bindings;
        bound
    }

    fn bind(&mut self, index: usize, binding: &Binding, arguments: &Val) {
        let path = binding.path.as_str();
        if self.unknown.iter().any(|(unknown, _)| pointer::is_within(path, unknown)) {
            return;
        }
        let given = match find(arguments, binding) {
            (Some(given), _) => given,
            (None, Some(block)) if binding.is_required && block.members().is_ok() => {
                let message = message!("{argument} is required in this block.", argument = binding.name());
                return self.faults.push((terraform::REQUIRED.error(path, message), block.place));
            }
            _ => return,
        };
        self.is_sensitive |= given.contents().has_secret;
        let place = given.place.clone();
        let given = match read(given, binding.reading) {
            Ok(Some(given)) => given,
            Ok(None) => return,
            Err(fault) => {
                let finding = input::SYNTAX.error(
                    path,
                    message!("{argument}: {problem}", argument = binding.argument, problem = fault.message),
                );
                return self.faults.push((finding, fault.or_at(&place).place));
            }
        };
        let value = match (binding.reading, &given.data) {
            (BindingKind::Block, Data::Object(..)) => self.value.pointer(path).cloned().unwrap_or_else(empty_object),
            _ => self.plain(&given, path),
        };
        Edit::set(&self.value, path, value).apply(&mut self.value);
        self.given.push((index, given));
    }

    /// Without the members that are `null` in Terraform. It notes the places that are not known.
    fn plain(&mut self, value: &Val, path: &str) -> Value {
        match (&value.data, value.if_unknown()) {
            (Data::List(_, list), _) => {
                list.0.iter().enumerate().map(|(index, item)| self.plain(item, &pointer::item(path, index))).collect()
            }
            (Data::Object(kind, object), _) => {
                if let ObjectKind::Open(others) = kind {
                    self.open.push(path.to_owned());
                    self.unknown.push((pointer::child(path, "*"), others.clone()));
                }
                let members = object.0.iter().filter(|(_, member)| !member.is_null());
                members.map(|(key, member)| (key, self.plain(member, &pointer::child(path, key)))).collect()
            }
            (_, Some(_)) => {
                self.unknown.push((path.to_owned(), value.as_unknown()));
                Value::Null
            }
            _ => value.to_json(),
        }
    }

    /// The places that are not known, and those that could not be read.
    pub fn unknown_places(&self) -> PointerSet {
        self.unknown.iter().map(|(path, _)| path).chain(self.faults.iter().map(|(fault, _)| &fault.path)).collect()
    }

    pub fn known_part(&self) -> Value {
        assume(&self.value, &self.unknown_places(), &Value::Null)
    }

    /// The value and its unknown places. Those include each member that an open object lacks: it takes no default.
    pub fn value_in(&self, shape: &Shape) -> (Value, PointerSet) {
        let (mut value, mut unknown) = (self.value.clone(), self.unknown_places());
        for path in &self.open {
            let Some((shape, object)) = shape.at(&self.value, path).zip(value.pointer_mut(path)) else { continue };
            for key in shape.settled(object).keys() {
                if object.get(key).is_none() {
                    put(object, key, Value::Null);
                    unknown.insert(pointer::child(path, key));
                }
            }
        }
        (value, unknown)
    }

    /// The innermost binding that `path` lies in, whether or not its argument is set.
    pub fn binding_of(&self, path: &str) -> Option<&Binding> {
        self.target.bindings.iter().rev().find(|binding| pointer::is_within(path, &binding.path))
    }

    /// What stands at `path`, and whether it does. Otherwise it is the nearest thing that holds that place.
    pub fn nearest(&self, path: &str) -> Option<(Val, bool)> {
        let below = |(index, given): &(usize, Val)| {
            Some((given.clone(), pointer::below(path, &self.target.bindings[*index].path)?))
        };
        let inside =
            || self.given.iter().find(|(index, _)| pointer::is_within(&self.target.bindings[*index].path, path));
        let Some((mut nearest, rest)) = self.given.iter().rev().find_map(below) else {
            return inside().map(|(_, given)| (given.clone(), false));
        };
        for step in pointer::steps(rest) {
            match nearest.get(&step) {
                Some(inner) => nearest = inner,
                None => return Some((nearest, false)),
            }
        }
        Some((nearest, true))
    }
}
