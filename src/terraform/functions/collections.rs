//! Functions on lists and maps.

use std::collections::{BTreeMap, HashSet};

use super::misuse;
use crate::message::message;
use crate::terraform::fault::{Outcome, invalid};
use crate::terraform::limits::{MOST_VALUE_BYTES, too_large};
use crate::terraform::types::Type;
use crate::terraform::value::{BYTES_PER_VALUE, Data, ListKind, ObjectKind, Val, fingerprint_of};

/// These pass elements on as they are, known or not.
pub const REARRANGING: [&str; 12] = [
    "chunklist",
    "coalescelist",
    "concat",
    "element",
    "flatten",
    "keys",
    "length",
    "one",
    "reverse",
    "slice",
    "values",
    "zipmap",
];

/// The functions that compare elements, and so need to know every one.
pub const COMPARING: [&str; 11] = [
    "alltrue",
    "anytrue",
    "compact",
    "contains",
    "distinct",
    "index",
    "setintersection",
    "setproduct",
    "setsubtract",
    "setunion",
    "sort",
];

/// What is not known may replace any key before it.
pub fn merge(maps: &[Val]) -> Outcome<Val> {
    let (mut members, mut kind) = (BTreeMap::<String, Val>::new(), ObjectKind::Object);
    for map in maps.iter().filter(|map| !map.is_null()) {
        if let Data::Unknown(unknown) | Data::Object(ObjectKind::Open(unknown), _) = &map.data {
            for (key, member) in &mut members {
                let is_sensitive = map.is_sensitive || member.contents().has_secret;
                *member = Val::from(unknown.part(key).and(member.as_unknown())).sensitive_if(is_sensitive);
            }
            kind = ObjectKind::Open(match kind {
                ObjectKind::Open(earlier) => earlier.and(unknown.clone()),
                _ => unknown.clone(),
            });
        }
        if !matches!(map.data, Data::Unknown(_)) {
            members.extend(map.members()?);
        }
    }
    if !maps.is_empty() && maps.iter().all(|map| matches!(map.data, Data::Object(ObjectKind::Map, _))) {
        kind = ObjectKind::Map;
    }
    Ok(Val::object(kind, members).sensitive_if(maps.iter().any(|map| map.is_sensitive)))
}

pub fn coalesce(values: &[Val]) -> Outcome<Val> {
    let is_set = |value: &&Val| !value.is_null() && !value.as_text().is_ok_and(|text| text.is_empty());
    let first =
        values.iter().find(is_set).map_or_else(|| invalid(message!("every argument of coalesce is empty")), Ok)?;
    Ok(Type::common_to(values).unwrap_or(Type::Any).convert(first)?.or_else_resting_on(|| fingerprint_of(values)))
}

pub fn lookup(map: &Val, key: &Val, default: Option<&Val>) -> Outcome<Val> {
    if let Some(unknown) = key.if_unknown() {
        return Ok(unknown);
    }
    let default = match (&map.data, default) {
        (Data::Object(ObjectKind::Map, members), Some(default)) => Type::common_to(members.0.values().take(1))
            .filter(Type::is_primitive)
            .unwrap_or(Type::Any)
            .convert(default)
            .ok(),
        (Data::Object(..) | Data::Unknown(_), _) => default.cloned(),
        _ => return misuse("lookup"),
    };
    let key_text = key.as_text()?;
    let is_listed = matches!(&map.data, Data::Object(_, object) if object.0.contains_key(&key_text));
    let found = match (map.get(&key_text), default) {
        (Some(possible), Some(default)) if !is_listed => possible.or_else_resting_on(|| default.fingerprint()),
        (Some(found), _) | (None, Some(found)) => found,
        (None, None) => return invalid(message!("there is no such key")),
    };
    Ok(found.sensitive_if(key.is_sensitive))
}

/// A list stays a list, and anything else becomes a tuple.
fn like(originals: &[Val], items: Vec<Val>) -> Val {
    let is_typed =
        |it: &Val| matches!(it.data, Data::List(ListKind::List | ListKind::Set, _) | Data::Object(ObjectKind::Map, _));
    Val::list(if originals.iter().all(is_typed) { ListKind::List } else { ListKind::Tuple }, items)
}

fn length(value: &Val) -> Outcome<usize> {
    match &value.data {
        Data::List(_, list) => Ok(list.0.len()),
        Data::Object(_, object) => Ok(object.0.len()),
        _ => Ok(super::characters(&value.as_text()?).len()),
    }
}

fn flatten(list: &Val, flat: &mut Vec<Val>) {
    match list.items() {
        Ok(items) => items.iter().for_each(|item| flatten(item, flat)),
        Err(_) => flat.push(list.clone()),
    }
}

fn position(value: &Val) -> Outcome<usize> {
    value.as_amount()?.map_or_else(|| invalid(message!("it cannot be negative")), Ok)
}

pub fn rearrange(name: &str, arguments: &[Val]) -> Outcome<Val> {
    let first = &arguments[..arguments.len().min(1)];
    Ok(match (name, arguments) {
        ("length", [set]) if matches!(set.data, Data::List(ListKind::Set, _)) => {
            super::on_known(arguments, |_| Ok(length(set)?.into()))?
        }
        ("length", [value]) => length(value)?.into(),
        ("keys", [map]) => like(first, map.members().and(map.pairs())?.into_iter().map(|(key, _)| key).collect()),
        ("values", [map]) => like(first, map.members()?.into_iter().map(|(_, member)| member).collect()),
        ("concat", [_, ..]) => like(arguments, arguments.iter().map(Val::items).collect::<Outcome<Vec<_>>>()?.concat()),
        ("reverse", [list]) => like(first, list.items()?.into_iter().rev().collect()),
        ("flatten", [list]) if list.items().is_ok() => {
            let mut flat = Vec::new();
            flatten(list, &mut flat);
            // What is not known may be a list itself.
            let unknown = flat.iter().find(|item| matches!(item.data, Data::Unknown(_))).and_then(Val::if_unknown);
            unknown.unwrap_or_else(|| Val::list(ListKind::Tuple, flat))
        }
        ("element", [list, index]) if matches!(list.data, Data::List(..)) && length(list)? > 0 => {
            list.get(&index.as_integer()?.rem_euclid(length(list)? as i64).to_string()).unwrap_or_default()
        }
        ("one", [list]) if matches!(list.data, Data::List(..)) && length(list)? <= 1 => {
            list.get("0").unwrap_or_default()
        }
        ("slice", [list, start, end]) => match list.items()?.get(position(start)?..position(end)?) {
            Some(items) => like(first, items.to_vec()),
            None => return misuse(name),
        },
        ("chunklist", [list, size]) => {
            let size = Some(position(size)?).filter(|size| *size > 0).unwrap_or(usize::MAX);
            Val::list(ListKind::List, list.items()?.chunks(size).map(|chunk| Val::list(ListKind::List, chunk.to_vec())))
        }
        ("coalescelist", lists) => match lists.iter().find(|list| list.items().is_ok_and(|items| !items.is_empty())) {
            Some(list) => list.clone(),
            None => return misuse(name),
        },
        ("zipmap", [keys, values]) if keys.items()?.len() == values.items()?.len() => super::on_known(first, |_| {
            let names = keys.items()?.iter().map(Val::as_text).collect::<Outcome<Vec<_>>>()?;
            Ok(Val::object(ObjectKind::Object, names.into_iter().zip(values.items()?)))
        })?,
        _ => return misuse(name),
    })
}

fn identity(value: &Val) -> String {
    value.to_json().to_string()
}

fn set_of(items: Vec<Val>) -> Outcome<Val> {
    Type::List(ListKind::Set, Box::new(Type::Any)).convert(&Val::list(ListKind::Tuple, items))
}

pub fn compare(name: &str, arguments: &[Val]) -> Outcome<Val> {
    let Some((first, others)) = arguments.split_first() else { return misuse(name) };
    let mut items = first.items()?;
    let converted = |element| Type::List(ListKind::List, Box::new(element)).convert(first)?.items();
    let flags = || {
        items.iter().map(|item| if item.is_null() { Ok(false) } else { item.as_bool() }).collect::<Outcome<Vec<_>>>()
    };
    Ok(match (name, others) {
        ("alltrue", []) => (!flags()?.contains(&false)).into(),
        ("anytrue", []) => flags()?.contains(&true).into(),
        ("contains", [wanted]) => items.iter().any(|item| item.equals(wanted)).into(),
        ("index", [wanted]) => items
            .iter()
            .position(|it| it.equals(wanted))
            .map_or_else(|| invalid(message!("it is not in the list")), Ok)?
            .into(),
        ("compact", []) => {
            let texts = converted(Type::Text)?.into_iter();
            Val::list(ListKind::List, texts.filter(|item| item.as_text().is_ok_and(|text| !text.is_empty())))
        }
        ("distinct", []) => {
            let mut seen = HashSet::new();
            Val::list(ListKind::List, converted(Type::Any)?.into_iter().filter(|item| seen.insert(identity(item))))
        }
        ("sort", []) => {
            let mut texts = converted(Type::Text)?;
            texts.sort_by_cached_key(|text| text.as_text().ok());
            Val::list(ListKind::List, texts)
        }
        ("setunion", _) => set_of(arguments.iter().map(Val::items).collect::<Outcome<Vec<_>>>()?.concat())?,
        ("setintersection", _) | ("setsubtract", [_]) => {
            for other in others {
                let listed: HashSet<_> = other.items()?.iter().map(identity).collect();
                items.retain(|item| listed.contains(&identity(item)) == (name == "setintersection"));
            }
            set_of(items)?
        }
        ("setproduct", [_, ..]) => product(arguments)?,
        _ => return misuse(name),
    })
}

fn product(lists: &[Val]) -> Outcome<Val> {
    let mut rows = vec![Vec::new()];
    for items in lists.iter().map(Val::items) {
        let items = items?;
        if rows.len().saturating_mul(items.len()).saturating_mul(lists.len() * BYTES_PER_VALUE) > MOST_VALUE_BYTES {
            return too_large();
        }
        rows = rows
            .iter()
            .flat_map(|row| items.iter().map(move |item| [&row[..], std::slice::from_ref(item)].concat()))
            .collect();
    }
    let has_set = lists.iter().any(|list| matches!(list.data, Data::List(ListKind::Set, _)));
    let rows = rows.into_iter().map(|row| Val::list(ListKind::Tuple, row));
    Ok(Val::list(if has_set { ListKind::Set } else { ListKind::List }, rows))
}
