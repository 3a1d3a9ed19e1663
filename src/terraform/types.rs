//! Terraform's types, and the conversions between them.

use std::collections::BTreeMap;

use super::fault::{Outcome, invalid};
use super::fingerprint::Fingerprint;
use super::value::{Data, ListKind, ObjectKind, Val};
use crate::message::message;

#[derive(Clone)]
pub enum Type {
    Any,
    Text,
    Number,
    Bool,
    /// A list or a set.
    List(ListKind, Box<Type>),
    Tuple(Vec<Type>),
    Map(Box<Type>),
    Object(BTreeMap<String, Attribute>),
}

#[derive(Clone)]
pub struct Attribute {
    pub of: Type,
    /// An optional one has a default, be it `null`.
    pub default: Option<Val>,
}

impl Type {
    /// What is null or not known fits any type.
    pub fn of(value: &Val) -> Type {
        match &value.data {
            Data::Null | Data::Unknown(_) | Data::Object(ObjectKind::Open(_), _) => Type::Any,
            Data::Bool(_) => Type::Bool,
            Data::Number(_) => Type::Number,
            Data::Text(_) | Data::Encoded(_) => Type::Text,
            Data::List(ListKind::Tuple, list) => Type::Tuple(list.0.iter().map(Type::of).collect()),
            Data::List(kind, list) => Type::List(*kind, Box::new(Type::common_to(&list.0).unwrap_or(Type::Any))),
            Data::Object(ObjectKind::Map, map) => {
                Type::Map(Box::new(Type::common_to(map.0.values()).unwrap_or(Type::Any)))
            }
            Data::Object(_, object) => {
                let attribute =
                    |(key, member): (&String, _)| (key.clone(), Attribute { of: Type::of(member), default: None });
                Type::Object(object.0.iter().map(attribute).collect())
            }
        }
    }

    /// The type that all of them convert to.
    pub fn common_to<'a>(values: impl IntoIterator<Item = &'a Val>) -> Option<Type> {
        Type::unify_all(values.into_iter().map(Type::of).collect())
    }

    /// A number and a boolean have a type in common only beside text.
    fn unify_all(types: Vec<Type>) -> Option<Type> {
        let start = if types.iter().any(|it| matches!(it, Type::Text)) { Type::Text } else { Type::Any };
        types.into_iter().try_fold(start, Type::unify)
    }

    fn unify(self, other: Type) -> Option<Type> {
        use Type::*;
        Some(match (self, other) {
            (Any, only) | (only, Any) => only,
            (Number, Number) => Number,
            (Bool, Bool) => Bool,
            (Text, Text | Number | Bool) | (Number | Bool, Text) => Text,
            (Tuple(left), Tuple(right)) if left.len() == right.len() => {
                Tuple(left.into_iter().zip(right).map(|(left, right)| left.unify(right)).collect::<Option<_>>()?)
            }
            (Object(left), Object(right)) if left.keys().eq(right.keys()) => {
                let both = |((key, left), right): ((String, Attribute), Attribute)| {
                    Some((key, Attribute { of: left.of.unify(right.of)?, default: None }))
                };
                Object(left.into_iter().zip(right.into_values()).map(both).collect::<Option<_>>()?)
            }
            (left @ (Object(_) | Map(_)), right @ (Object(_) | Map(_))) => Map(left.element_with(right)?),
            (left @ List(ListKind::Set, _), right @ (Tuple(_) | List(ListKind::Set, _)))
            | (left @ Tuple(_), right @ List(ListKind::Set, _)) => List(ListKind::Set, left.element_with(right)?),
            (left @ (Tuple(_) | List(..)), right @ (Tuple(_) | List(..))) => {
                List(ListKind::List, left.element_with(right)?)
            }
            _ => return None,
        })
    }

    fn element_with(self, other: Type) -> Option<Box<Type>> {
        let elements = |collection| match collection {
            Type::List(_, element) | Type::Map(element) => vec![*element],
            Type::Tuple(items) => items,
            Type::Object(attributes) => attributes.into_values().map(|attribute| attribute.of).collect(),
            _ => Vec::new(),
        };
        Type::unify_all([self, other].into_iter().flat_map(elements).collect()).map(Box::new)
    }

    pub fn is_primitive(&self) -> bool {
        matches!(self, Type::Text | Type::Number | Type::Bool)
    }

    /// It keeps the place and the marks of each part.
    pub fn convert(&self, value: &Val) -> Outcome<Val> {
        let converted = match (self, &value.data) {
            (_, Data::Unknown(_)) if !self.defaults().is_empty() => {
                value.clone().or_else_resting_on(|| self.defaults().into_iter().collect())
            }
            (Type::Any, _) | (_, Data::Null | Data::Unknown(_)) | (Type::Text, Data::Text(_) | Data::Encoded(_)) => {
                value.clone()
            }
            (Type::Text, _) => Val::text(value.as_text()?),
            (Type::Number, _) => Data::Number(value.as_number()?).into(),
            (Type::Bool, _) => value.as_bool()?.into(),
            (Type::List(kind, element), _) => {
                let items = value.items()?;
                let element = element.settled(&items);
                Val::list(*kind, items.iter().map(|item| element.convert(item)).collect::<Outcome<Vec<_>>>()?)
            }
            (Type::Tuple(types), Data::List(_, list)) if types.len() == list.0.len() => {
                let items = types.iter().zip(value.items()?).map(|(of, item)| of.convert(&item));
                Val::list(ListKind::Tuple, items.collect::<Outcome<Vec<_>>>()?)
            }
            (Type::Map(element), Data::Object(kind, map)) => {
                let element = element.settled(map.0.values());
                let members = value.members()?.into_iter().map(|(key, member)| Ok((key, element.convert(&member)?)));
                let kind = if let ObjectKind::Open(_) = kind { kind.clone() } else { ObjectKind::Map };
                Val::object(kind, members.collect::<Outcome<Vec<_>>>()?)
            }
            (Type::Object(attributes), Data::Object(..)) => {
                let members = attributes.iter().map(|(key, attribute)| Ok((key.clone(), attribute.read(key, value)?)));
                Val::object(ObjectKind::Object, members.collect::<Outcome<Vec<_>>>()?)
            }
            _ => return invalid(message!("the value does not fit its type")),
        };
        Ok(value.holding(converted))
    }

    /// Those of its optional attributes, at any depth.
    fn defaults(&self) -> Vec<Fingerprint> {
        let of_attribute = |(key, attribute): (&String, &Attribute)| {
            let own = attribute.default.iter().filter(|it| !it.is_null()).map(Val::fingerprint);
            own.chain(attribute.of.defaults()).map(|default| default.with(key)).collect::<Vec<_>>()
        };
        match self {
            Type::List(_, element) | Type::Map(element) => element.defaults(),
            Type::Tuple(items) => items.iter().flat_map(Type::defaults).collect(),
            Type::Object(attributes) => attributes.iter().flat_map(of_attribute).collect(),
            _ => Vec::new(),
        }
    }

    /// The elements of `list(any)` still share one type.
    fn settled<'a>(&self, elements: impl IntoIterator<Item = &'a Val>) -> Type {
        if let Type::Any = self { Type::common_to(elements).unwrap_or(Type::Any) } else { self.clone() }
    }
}

impl Attribute {
    fn read(&self, key: &str, object: &Val) -> Outcome<Val> {
        match (object.get(key), &self.default) {
            (Some(given), default) if !given.is_null() || default.is_none() => self.of.convert(&given),
            // Every object that leaves it out has this one default.
            (_, Some(default)) => self.of.convert(default),
            _ => invalid(message!("the attribute {key} is required", key)),
        }
    }
}
