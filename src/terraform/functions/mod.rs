//! Terraform's common functions. Any other gives an unknown value.

mod collections;
mod encodings;
mod format;
mod numbers;
mod patterns;
mod text;

use std::rc::Rc;

pub use patterns::Regexes;
use unicode_segmentation::UnicodeSegmentation;

use super::fault::{Outcome, invalid};
use super::types::Type;
use super::unknown::Unknown;
use super::value::{BYTES_PER_VALUE, Contents, Data, ListKind, Val};
use crate::engine::Syntax;
use crate::message::message;

/// An unknown result is traced only if it is an argument, or a part of one, that is passed on.
pub fn call(name: &str, arguments: &[Val], regexes: &Regexes) -> Outcome<Val> {
    let list_of = |kind| Type::List(kind, Box::new(Type::Any));
    match (name, arguments) {
        ("jsonencode", [value]) => Ok(Data::Encoded(Rc::new(value.clone())).into()),
        ("jsondecode", [text]) => text.decoded(Syntax::BareJson),
        ("yamldecode", [text]) => text.decoded(Syntax::Any),
        ("sensitive", [value]) => Ok(value.clone().sensitive_if(true)),
        ("nonsensitive", [value]) => Ok(Val { is_sensitive: false, ..value.clone() }),
        ("tostring", [value]) => Type::Text.convert(value),
        ("tonumber", [value]) => Type::Number.convert(value),
        ("tobool", [value]) => Type::Bool.convert(value),
        ("tolist", [value]) => list_of(ListKind::List).convert(value),
        ("toset", [value]) => list_of(ListKind::Set).convert(value),
        ("tomap", [value]) => Type::Map(Box::new(Type::Any)).convert(value),
        ("merge", maps) => collections::merge(maps),
        ("coalesce", values) => collections::coalesce(values),
        ("lookup", [map, key, default @ ..]) => collections::lookup(map, key, default.first()),
        _ if collections::REARRANGING.contains(&name) => match arguments.iter().find_map(Val::if_unknown) {
            Some(unknown) => Ok(unknown),
            None => {
                Ok(collections::rearrange(name, arguments)?.sensitive_if(arguments.iter().any(|it| it.is_sensitive)))
            }
        },
        _ if collections::COMPARING.contains(&name) => on_known(arguments, |it| collections::compare(name, it)),
        _ if text::NAMES.contains(&name) => on_known(arguments, |it| text::call(name, it, regexes)),
        _ if encodings::NAMES.contains(&name) => on_known(arguments, |it| encodings::call(name, it)),
        _ if numbers::NAMES.contains(&name) => on_known(arguments, |it| numbers::call(name, it)),
        _ => Ok(Val::unknown(message!("the function {name}", name))),
    }
}

/// The steps that a function spends on these values.
pub fn cost(name: &str, values: &[Val]) -> usize {
    let only_picks = ["lookup", "element", "length", "one", "sensitive", "nonsensitive"].contains(&name);
    let searches = ["regex", "regexall", "replace"].contains(&name);
    let is_text = |value: &Val| matches!(value.data, Data::Text(_) | Data::Encoded(_));
    let counted = values.iter().filter(|value| !only_picks || is_text(value));
    Contents::of(counted).bytes / BYTES_PER_VALUE + if searches { 50 } else { 0 }
}

/// The result is unknown or sensitive if any part of an argument is.
pub fn on_known(arguments: &[Val], function: impl FnOnce(&[Val]) -> Outcome<Val>) -> Outcome<Val> {
    let contents = Contents::of(arguments);
    let result = if contents.unknown.any() { Unknown::untraced(contents.unknown).into() } else { function(arguments)? };
    Ok(result.sensitive_if(contents.has_secret))
}

/// Terraform counts grapheme clusters as characters.
fn characters(text: &str) -> Vec<&str> {
    text.graphemes(true).collect()
}

fn misuse(name: &str) -> Outcome<Val> {
    invalid(message!("{name} takes other arguments", name))
}
