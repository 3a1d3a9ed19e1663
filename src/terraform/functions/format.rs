//! `format` and `formatlist`, with the common verbs.

use std::sync::LazyLock;

use regex::{Captures, Regex};

use crate::message::message;
use crate::terraform::fault::{Outcome, invalid};
use crate::terraform::limits::{MOST_VALUE_BYTES, too_large};
use crate::terraform::value::{ListKind, Val};

static VERB: LazyLock<Option<Regex>> = LazyLock::new(|| {
    Regex::new(r"(?s)%(?<flags>[-+ #0]*)(?<width>[0-9]{0,4})(\.(?<precision>[0-9]{1,3}))?(\[(?<index>[0-9]{1,4})\])?(?<verb>.?)").ok()
});

pub fn format(pattern: &str, values: &[Val]) -> Outcome<Val> {
    let (mut text, mut copied, mut next, mut used) = (String::new(), 0, 0, 0);
    for verb in VERB.iter().flat_map(|verb| verb.captures_iter(pattern)) {
        let whole = verb.get_match();
        text += &pattern[copied..whole.start()];
        copied = whole.end();
        if whole.as_str() == "%%" {
            text.push('%');
            continue;
        }
        next = number(&verb, "index").unwrap_or(next + 1);
        used = used.max(next);
        let Some(value) = next.checked_sub(1).and_then(|index| values.get(index)) else {
            return invalid(message!("format has too few arguments"));
        };
        match formatted(&verb, value)? {
            Some(part) if text.len() <= MOST_VALUE_BYTES => text += &padded(&verb, part),
            Some(_) => return too_large(),
            None => return Ok(Val::unknown(message!("a rare verb of format"))),
        }
    }
    if used < values.len() {
        invalid(message!("format has too many arguments"))
    } else {
        Ok(Val::text(text + &pattern[copied..]))
    }
}

fn number(verb: &Captures, name: &str) -> Option<usize> {
    verb.name(name)?.as_str().parse().ok()
}

fn formatted(verb: &Captures, value: &Val) -> Outcome<Option<String>> {
    let (flags, precision) = (&verb["flags"], number(verb, "precision"));
    Ok(Some(match (&verb["verb"], precision) {
        _ if flags.contains(['+', ' ', '#']) => return Ok(None),
        ("s", _) => super::characters(&value.as_text()?).into_iter().take(precision.unwrap_or(usize::MAX)).collect(),
        ("v", None) => value.as_text().unwrap_or_else(|_| value.to_json().to_string()),
        ("q", None) => serde_json::Value::from(value.as_text()?).to_string(),
        ("t", None) => value.as_bool()?.to_string(),
        ("d", None) => value.as_integer()?.to_string(),
        ("f", _) => format!("{:.*}", precision.unwrap_or(6), value.as_number()?.to_float()),
        _ => return Ok(None),
    }))
}

fn padded(verb: &Captures, text: String) -> String {
    let missing = number(verb, "width").unwrap_or_default().saturating_sub(text.chars().count());
    let digits = text.trim_start_matches('-');
    match &verb["flags"] {
        flags if flags.contains('-') => text + &" ".repeat(missing),
        flags if flags.contains('0') => [&text[..text.len() - digits.len()], &"0".repeat(missing), digits].concat(),
        _ => " ".repeat(missing) + &text,
    }
}

pub fn format_list(pattern: &str, values: &[Val]) -> Outcome<Val> {
    let lengths: Vec<_> = values.iter().filter_map(|value| Some(value.items().ok()?.len())).collect();
    if lengths.iter().any(|length| *length != lengths[0]) {
        return invalid(message!("the lists of formatlist differ in length"));
    }
    let (mut lines, mut bytes) = (Vec::new(), 0);
    for index in 0..lengths.first().copied().unwrap_or(1) {
        let row: Vec<_> = values.iter().map(|value| value.get(&index.to_string()).unwrap_or(value.clone())).collect();
        let line = format(pattern, &row)?;
        bytes += line.contents().bytes;
        if bytes > MOST_VALUE_BYTES {
            return too_large();
        }
        lines.push(line);
    }
    Ok(Val::list(ListKind::List, lines))
}
