//! JSON pointers (RFC 6901), kept as plain strings.

use std::borrow::Cow;

pub fn push(pointer: &mut String, key: &str) {
    pointer.push('/');
    if !key.bytes().any(|byte| byte == b'~' || byte == b'/') {
        return pointer.push_str(key);
    }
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

/// The pointer's first steps.
pub fn start(pointer: &str, steps: usize) -> &str {
    pointer.match_indices('/').nth(steps).map_or(pointer, |(end, _)| &pointer[..end])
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

/// The index of the row of `list` that `path` lies at or under, and what remains of `path` below that row.
pub fn row<'a>(path: &'a str, list: &str) -> Option<(usize, &'a str)> {
    let rest = below(path, list)?.strip_prefix('/')?;
    let (step, inner) = rest.split_at(rest.find('/').unwrap_or(rest.len()));
    Some((step.parse().ok()?, inner))
}

/// Where `path` leads after a row was inserted or removed at `index`. Nowhere, if it was in the removed row.
pub fn shifted(path: &str, list: &str, index: usize, is_insertion: bool) -> Option<String> {
    match row(path, list) {
        Some((row, _)) if row == index && !is_insertion => None,
        Some((row, inner)) if row >= index => {
            Some(item(list, if is_insertion { row.saturating_add(1) } else { row - 1 }) + inner)
        }
        _ => Some(path.to_owned()),
    }
}
