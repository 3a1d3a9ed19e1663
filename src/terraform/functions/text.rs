//! Functions on strings.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use regex::{Captures, Regex};

use super::patterns::Regexes;
use super::{characters, format, misuse};
use crate::message::message;
use crate::terraform::fault::{Outcome, invalid};
use crate::terraform::limits::within_limit;
use crate::terraform::value::{BYTES_PER_VALUE, ListKind, ObjectKind, Val};

pub const NAMES: [&str; 24] = [
    "base64decode",
    "base64encode",
    "basename",
    "chomp",
    "dirname",
    "endswith",
    "format",
    "formatlist",
    "indent",
    "join",
    "lower",
    "regex",
    "regexall",
    "replace",
    "split",
    "startswith",
    "strcontains",
    "substr",
    "title",
    "trim",
    "trimprefix",
    "trimspace",
    "trimsuffix",
    "upper",
];

fn texts<'a>(parts: impl Iterator<Item = &'a str> + Clone) -> Outcome<Val> {
    within_limit(parts.clone().count(), BYTES_PER_VALUE)?;
    Ok(Val::list(ListKind::List, parts.map(Val::text)))
}

pub fn call(name: &str, arguments: &[Val], regexes: &Regexes) -> Outcome<Val> {
    match (name, arguments) {
        ("format", [pattern, values @ ..]) => format::format(&pattern.as_text()?, values),
        ("formatlist", [pattern, values @ ..]) => format::format_list(&pattern.as_text()?, values),
        ("join", [separator, lists @ ..]) if !lists.is_empty() => {
            let (separator, items) =
                (separator.as_text()?, lists.iter().map(Val::items).collect::<Outcome<Vec<_>>>()?.concat());
            within_limit(items.len(), separator.len())?;
            Ok(Val::text(items.iter().map(Val::as_text).collect::<Outcome<Vec<_>>>()?.join(&separator)))
        }
        ("substr", [text, offset, length]) => {
            let text = text.as_text()?;
            let characters = characters(&text);
            let from_end = (characters.len() as i64).saturating_add(offset.as_integer()?).max(0);
            let start = offset.as_amount()?.unwrap_or(from_end as usize);
            let length = length.as_amount()?.unwrap_or(usize::MAX);
            Ok(Val::text(characters.into_iter().skip(start).take(length).collect::<String>()))
        }
        ("indent", [width, text]) => {
            let (width, text) = (width.as_amount()?.unwrap_or(0), text.as_text()?);
            within_limit(text.matches('\n').count() + 1, width)?;
            Ok(Val::text(text.replace('\n', &format!("\n{}", " ".repeat(width)))))
        }
        _ => {
            let texts = arguments.iter().map(Val::as_text).collect::<Outcome<Vec<_>>>()?;
            on_texts(name, &texts.iter().map(String::as_str).collect::<Vec<_>>(), regexes)
        }
    }
}

fn on_texts(name: &str, arguments: &[&str], regexes: &Regexes) -> Outcome<Val> {
    Ok(match (name, arguments) {
        ("lower", [text]) => Val::text(text.to_lowercase()),
        ("upper", [text]) => Val::text(text.to_uppercase()),
        ("title", [text]) => Val::text(
            text.split_inclusive(|it: char| !it.is_alphanumeric() && it != '_').map(capitalized).collect::<String>(),
        ),
        ("chomp", [text]) => Val::text(text.trim_end_matches(['\r', '\n'])),
        ("trimspace", [text]) => Val::text(text.trim()),
        ("trim", [text, cut]) => Val::text(text.trim_matches(|character| cut.contains(character))),
        ("trimprefix", [text, prefix]) => Val::text(text.strip_prefix(prefix).unwrap_or(text)),
        ("trimsuffix", [text, suffix]) => Val::text(text.strip_suffix(suffix).unwrap_or(text)),
        ("startswith", [text, prefix]) => text.starts_with(prefix).into(),
        ("endswith", [text, suffix]) => text.ends_with(suffix).into(),
        ("strcontains", [text, part]) => text.contains(part).into(),
        ("split", ["", text]) => texts(text.split("").filter(|part| !part.is_empty()))?,
        ("split", [separator, text]) => texts(text.split(separator))?,
        ("basename", [path]) => Val::text(path.trim_end_matches('/').rsplit('/').next().unwrap_or_default()),
        ("dirname", [path]) => {
            Val::text(path.rsplit_once('/').map_or(".", |(it, _)| if it.is_empty() { "/" } else { it }))
        }
        ("base64encode", [text]) => Val::text(BASE64_STANDARD.encode(text)),
        ("base64decode", [text]) => {
            let decoded =
                BASE64_STANDARD.decode(text.replace(['\r', '\n'], "")).ok().and_then(|it| String::from_utf8(it).ok());
            decoded.map_or_else(|| invalid(message!("it is no text in Base64")), |text| Ok(Val::text(text)))?
        }
        ("replace", [text, old, new]) => match old.strip_prefix('/').and_then(|old| old.strip_suffix('/')) {
            Some(pattern) => with_pattern(regexes, pattern, |pattern| {
                within_limit(pattern.find_iter(text).count(), new.len())?;
                within_limit(new.matches('$').count(), text.len())?;
                Ok(Val::text(pattern.replace_all(text, *new)))
            })?,
            None => within_limit(text.matches(old).count(), new.len()).map(|()| Val::text(text.replace(old, new)))?,
        },
        ("regex", [pattern, text]) => with_pattern(regexes, pattern, |pattern| {
            pattern
                .captures(text)
                .map_or_else(|| invalid(message!("the pattern does not match")), |it| Ok(captured(pattern, &it)))
        })?,
        ("regexall", [pattern, text]) => with_pattern(regexes, pattern, |pattern| {
            within_limit(pattern.captures_len(), text.len())?;
            within_limit(pattern.find_iter(text).count(), pattern.captures_len() * BYTES_PER_VALUE)?;
            Ok(Val::list(ListKind::List, pattern.captures_iter(text).map(|found| captured(pattern, &found))))
        })?,
        _ => return misuse(name),
    })
}

fn capitalized(word: &str) -> String {
    word.chars().take(1).flat_map(char::to_uppercase).chain(word.chars().skip(1)).collect()
}

/// Go's syntax is nearly this one. A pattern that is refused here may be good there, so it is no failure for `can`.
fn with_pattern(regexes: &Regexes, pattern: &str, apply: impl FnOnce(&Regex) -> Outcome<Val>) -> Outcome<Val> {
    regexes.get(pattern).map_or_else(
        || Ok(Val::unknown(message!("a regular expression that cannot be read"))),
        |pattern| apply(&pattern),
    )
}

fn captured(pattern: &Regex, found: &Captures) -> Val {
    let group = |group: Option<regex::Match>| group.map(|group| Val::text(group.as_str())).unwrap_or_default();
    let named: Vec<_> =
        pattern.capture_names().flatten().map(|name| (name.to_owned(), group(found.name(name)))).collect();
    match found.len() {
        1 => group(found.get(0)),
        _ if named.is_empty() => Val::list(ListKind::Tuple, found.iter().skip(1).map(group)),
        _ => Val::object(ObjectKind::Object, named),
    }
}
