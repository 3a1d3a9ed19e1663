//! The places where two values may differ, although that cannot be seen, since one of them is not known there.

use std::collections::HashMap;

use serde_json::Value;

use super::bind::Bound;
use super::unknown::{Causes, Unknown};
use crate::document::{Fields, PointerSet, pointer};

struct Side<'a> {
    unknown: HashMap<&'a str, &'a Unknown>,
    places: PointerSet,
}

/// A place in one of the two values.
struct ValuePart<'a> {
    side: &'a Side<'a>,
    path: String,
    value: &'a Value,
    unknown: Option<Unknown>,
}

/// Each has its pointer into the new value.
pub fn unknown_changes(old: &Bound, new: &Bound) -> Vec<(String, Causes)> {
    let [old_side, new_side] = [old, new].map(|bound| Side {
        unknown: bound.unknown.iter().map(|(path, unknown)| (path.as_str(), unknown)).collect(),
        places: bound.unknown_places(),
    });
    let (mut found, start) = (Vec::new(), String::new);
    compare(&old_side.at(start(), &old.value), &new_side.at(start(), &new.value), &mut found);
    // What is left out at the top keeps its stored value.
    let is_argument = |path: &str| new.binding_of(path).is_some_and(|binding| binding.path == path);
    let is_kept = |path: &str| {
        !new_side.places.touches(path) && new.value.pointer(path).is_none() && !new_side.unknown.contains_key("/*")
    };
    found.retain(|(path, _)| !((pointer::parent(path).is_empty() || is_argument(path)) && is_kept(path)));
    found
}

impl<'a> Side<'a> {
    fn at(&'a self, path: String, value: &'a Value) -> ValuePart<'a> {
        let unknown = self.unknown.get(path.as_str()).map(|unknown| Unknown::clone(unknown));
        ValuePart { side: self, path, value, unknown }
    }
}

impl<'a> ValuePart<'a> {
    /// An object that may have further members may have this one.
    fn member(&self, key: &str) -> ValuePart<'a> {
        let mut member = self.side.at(pointer::child(&self.path, key), self.value.field(key));
        if key != "*" && self.value.get(key).is_none() {
            member.unknown = self.member("*").unknown.map(|others| others.part(key));
        }
        member
    }

    fn items(&self) -> Vec<ValuePart<'a>> {
        self.value
            .items()
            .iter()
            .enumerate()
            .map(|(index, item)| self.side.at(pointer::item(&self.path, index), item))
            .collect()
    }

    fn causes(&self) -> Causes {
        let within = self.side.unknown.iter().filter(|(path, _)| pointer::is_within(path, &self.path));
        within.fold(Causes::default(), |causes, (_, unknown)| causes.and(&unknown.causes))
    }
}

fn compare(old: &ValuePart, new: &ValuePart, found: &mut Vec<(String, Causes)>) {
    match (&old.unknown, &new.unknown) {
        (Some(before), Some(after)) if before.rests_on.matches(after.rests_on) => {}
        (Some(before), Some(after)) => found.push((new.path.clone(), after.causes.clone().and(&before.causes))),
        (Some(only), None) | (None, Some(only)) => found.push((new.path.clone(), only.causes.clone())),
        _ if !old.side.places.touches(&old.path) && !new.side.places.touches(&new.path) => {}
        _ if old.value.is_array() || new.value.is_array() => compare_lists(old, new, found),
        _ => {
            let only_old = old.value.members().filter(|(key, _)| new.value.get(key).is_none());
            for key in new.value.members().chain(only_old).map(|(key, _)| key.as_str()).filter(|key| *key != "*") {
                compare(&old.member(key), &new.member(key), found);
            }
            if [old, new].iter().any(|object| object.member("*").unknown.is_some()) {
                compare(&old.member("*"), &new.member("*"), found);
            }
        }
    }
}

/// Items with known names pair by those. Of other lists, only one that stays as it is can be followed.
fn compare_lists(old: &ValuePart, new: &ValuePart, found: &mut Vec<(String, Causes)>) {
    let (before, after) = (old.items(), new.items());
    let nameless = |items: &[ValuePart]| items.iter().filter(|item| item.value.text("name").is_none()).count();
    if nameless(&before) + nameless(&after) == 0 {
        let by_name: HashMap<_, _> = before.iter().map(|item| (item.value.text("name"), item)).collect();
        for item in &after {
            by_name.get(&item.value.text("name")).into_iter().for_each(|earlier| compare(earlier, item, found));
        }
        return;
    }
    let names = |list: &ValuePart| list.value.items().iter().map(|item| item.get("name").cloned()).collect::<Vec<_>>();
    // The rules tell one pool of unknown name from the others, but not two.
    let is_lone_pool =
        nameless(&after) == 1 && after.iter().all(|item| item.value.get("name").is_some()) && names(old) == names(new);
    if is_lone_pool || old.value == new.value {
        before.iter().zip(&after).for_each(|(old, new)| compare(old, new, found));
    } else {
        found.push((new.path.clone(), new.causes().and(&old.causes())));
    }
}
