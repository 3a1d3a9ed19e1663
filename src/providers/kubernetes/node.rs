//! What a Node accepts as labels, annotations and taints.

use std::collections::BTreeSet;

use serde_json::Value;

use super::names::{self, LABEL, Syntax};
use crate::document::{Fields, pointer};
use crate::report::{About, Finding, Fix, Rule};
use crate::rule::Review;
use crate::words::quoted;

/// The finding for a name that breaks its syntax, with the nearest one that fits.
pub fn bad_name(rule: Rule, path: &str, what: &str, name: &str, syntax: &Syntax) -> Option<Finding> {
    let fault = syntax.fault(name)?;
    let fix = syntax.mend(name).map(|mended| Fix::set(format!("Use {mended}"), path, mended));
    Some(rule.error(path, format!("{what} {} {fault}.", quoted(name))).fix(fix))
}

pub fn bad_value(rule: Rule, path: &str, value: &str) -> Option<Finding> {
    names::value_fault(value).and_then(|_| bad_name(rule, path, "The value", value, &LABEL))
}

/// The finding for a field that holds a qualified name.
pub fn bad_key(rule: Rule, path: &str, key: &str) -> Option<Finding> {
    let fault = names::key_fault(key)?;
    let fix = names::mend_key(key).map(|mended| Fix::set(format!("Use {mended}"), path, mended));
    Some(rule.error(path, format!("The key {} {fault}.", quoted(key))).fix(fix))
}

pub fn check_keys(rule: Rule, map_path: &str, map: &Value, review: &mut Review) {
    for (key, _) in map.members() {
        let Some(fault) = names::key_fault(key) else { continue };
        let path = pointer::child(map_path, key);
        let mended = names::mend_key(key).filter(|mended| map.get(mended).is_none());
        let fix = mended.map(|mended| Fix::rename(format!("Use {mended}"), &path, pointer::child(map_path, &mended)));
        let message = if key.is_empty() {
            "The key is required.".to_owned()
        } else {
            format!("The key {} {fault}.", quoted(key))
        };
        review.add(rule.error(&path, message).fix(fix).about(About::Key));
    }
}

pub fn check_taints(key_rule: Rule, repeat_rule: Rule, list_path: &str, taints: &[Value], review: &mut Review) {
    let mut seen = BTreeSet::new();
    for (index, taint) in taints.iter().enumerate() {
        let Some(key) = taint.text("key") else { continue };
        let path = pointer::item(list_path, index);
        if let Some(finding) = bad_key(key_rule, &pointer::child(&path, "key"), key) {
            review.add(finding);
        } else if let Some(effect) = taint.text("effect").filter(|effect| !seen.insert(format!("{key} {effect}"))) {
            let message =
                format!("An earlier taint has the key {} and the effect {} too.", quoted(key), quoted(effect));
            review.add(repeat_rule.error(&path, message).fix(Fix::remove("Remove this taint", &path)));
        }
    }
}
