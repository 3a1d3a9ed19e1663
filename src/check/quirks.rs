//! Findings on how the value was written.

use serde_json::Value;

use crate::document::{Edit, pointer};
use crate::engine::{Quirk, QuirkKind};
use crate::report::{About, Finding, Fix};
use crate::rule::input;
use crate::words::quoted;

pub fn repeated_key(quirk: &Quirk) -> Finding {
    let message = format!("The key {} stands twice.", quoted(&pointer::last(&quirk.path)));
    input::DUPLICATE_KEY.error(&quirk.path, message).help("Keep one of them.").about(About::Key)
}

pub fn ambiguous(quirk: &Quirk, root: &Value) -> Finding {
    let value = root.pointer(&quirk.path).unwrap_or(&Value::Null);
    let reading =
        if value.is_boolean() || value.is_number() { value.to_string() } else { pointer::last(&quirk.path).into() };
    let message =
        format!("Unquoted {} is read as {reading} here, as kubectl reads it. Other tools differ.", quirk.written);
    input::AMBIGUOUS_SCALAR.warning(&quirk.path, message).help(format!("Write {reading}, or put it in quotes."))
}

/// Where text belongs, `yes` or `1.10` must become that very text, not `"true"` or `"1.1"`.
pub fn keep_spelling(finding: &mut Finding, quirks: &[Quirk], root: &Value) {
    let first = quirks.partition_point(|quirk| quirk.path < finding.path);
    let mut here = quirks[first..].iter().take_while(|quirk| quirk.path == finding.path);
    let Some(quirk) = here.find(|quirk| quirk.kind != QuirkKind::DuplicateKey) else { return };
    let Some(read_as) = root.pointer(&quirk.path).map(Value::to_string) else { return };
    for fix in &mut finding.fixes {
        if matches!(&fix.patch[..], [Edit::Add { value, .. }] if *value == read_as) {
            *fix =
                Fix::set(format!("Write it as \"{}\"", quirk.written), &quirk.path, quirk.written.as_str()).safe(true);
            finding.help = Some(format!("Without quotes, {} is read as {read_as}.", quirk.written));
        }
    }
}
