//! JSON pointers (RFC 6901), kept as plain strings.

use std::borrow::Cow;

pub fn push(pointer: &mut String, key: &str) {
    pointer.push('/');
    for character in key.chars() {
        match character {
            '~' => pointer.push_str("~0"),
            '/' => pointer.push_str("~1"),
            other => pointer.push(other),
        }
    }
}

pub fn child(parent: &str, key: &str) -> String {
    let mut pointer = String::with_capacity(parent.len() + key.len() + 1);
    pointer.push_str(parent);
    push(&mut pointer, key);
    pointer
}

pub fn item(list: &str, index: usize) -> String {
    format!("{list}/{index}")
}

fn unescape(step: &str) -> Cow<'_, str> {
    if step.contains('~') { step.replace("~1", "/").replace("~0", "~").into() } else { step.into() }
}

pub fn steps(pointer: &str) -> impl Iterator<Item = Cow<'_, str>> {
    pointer.split('/').skip(1).map(unescape)
}

/// The parent and the last step; nothing for the root.
pub fn split(pointer: &str) -> Option<(&str, Cow<'_, str>)> {
    pointer.rsplit_once('/').map(|(parent, step)| (parent, unescape(step)))
}

pub fn parent(pointer: &str) -> &str {
    pointer.rsplit_once('/').map_or("", |(parent, _)| parent)
}

pub fn last(pointer: &str) -> Cow<'_, str> {
    split(pointer).map(|(_, step)| step).unwrap_or_default()
}

/// The pointer itself, then each ancestor up to the root.
pub fn lineage(pointer: &str) -> impl Iterator<Item = &str> {
    std::iter::successors(Some(pointer), |pointer| pointer.rsplit_once('/').map(|(parent, _)| parent))
}

/// What remains of `pointer` below `ancestor`, if it lies at or under it.
pub fn below<'a>(pointer: &'a str, ancestor: &str) -> Option<&'a str> {
    pointer.strip_prefix(ancestor).filter(|rest| rest.is_empty() || rest.starts_with('/'))
}

pub fn is_within(pointer: &str, ancestor: &str) -> bool {
    below(pointer, ancestor).is_some()
}
