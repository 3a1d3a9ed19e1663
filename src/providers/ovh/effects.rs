//! What applying a manifest does.

use serde_json::Value;

use super::pool::*;
use crate::document::{Fields, without_nulls};
use crate::message::{Message, message, verbatim};
use crate::providers::kubernetes::changes;
use crate::report::Effect;
use crate::report::EffectKind;
use crate::words::{Difference, count, quoted, range};

pub fn list(pool: Pool) -> Vec<Effect> {
    let Some(size) = pool.size() else { return Vec::new() };
    let subject = pool
        .manifest
        .field("metadata")
        .text("name")
        .map_or("The pool".into(), |name| format!("The pool {}", quoted(name)));
    let bounds = range(size.min, size.max);
    let Some(live) = pool.live else {
        let flavor = pool.spec().text("flavor").unwrap_or_default();
        let message = Message::from(format!("{subject} is created with the flavor {flavor} and the bounds {bounds}."))
            .then(size.outcome(&message!("It")));
        return vec![Effect::new(EffectKind::PoolCreated, "", message)];
    };
    let before = Pool { manifest: &without_nulls(live), live: None };
    let (old_min, old_max) = before.bounds().unwrap_or((size.min, size.max));
    let mut effects = Vec::from_iter(resize(&subject, size, old_max));
    if (old_min, old_max) != (size.min, size.max) {
        let message = format!("The bounds go from {} to {bounds}.", range(old_min, old_max));
        effects.push(setting(if old_min == size.min { MAX } else { MIN }, message));
    }
    let (old, new) = (before.resolved(), Pool { manifest: &without_nulls(pool.manifest), ..pool }.resolved());
    effects.extend(switches(old.field("spec"), new.field("spec")));
    effects.extend(template(&subject, old.nested(&["spec", "template"]), new.nested(&["spec", "template"])));
    effects
}

fn setting(key: &str, message: impl Into<String>) -> Effect {
    Effect::new(EffectKind::SettingChanged, &path(key), message.into())
}

fn resize(subject: &str, size: Size, old_max: i64) -> Option<Effect> {
    let limit = if size.is_given { size.nodes } else { size.max };
    let (message, is_destructive) = match size.before {
        Some(before) if before == size.nodes => return None,
        Some(_) if size.lost() > 0 => {
            (format!("{} That deletes {}.", size.outcome(&verbatim(subject)), count(size.lost(), "node")), true)
        }
        Some(_) => (size.outcome(&verbatim(subject)).to_string(), false),
        None if limit < old_max => (
            format!(
                "{subject} is held to {}. Its live size is not known, and any above that are deleted.",
                count(limit, "node")
            ),
            true,
        ),
        None if size.is_given => (format!("{subject} is set to {}.", count(limit, "node")), false),
        None => return None,
    };
    Some(Effect::new(EffectKind::PoolResized, &path(DESIRED), message).destructive(is_destructive))
}

fn switches(old: &Value, new: &Value) -> Vec<Effect> {
    let describe = |key: &'static str| match key {
        "autoscale" if new.is_on(key) => setting(key, "The autoscaler takes over the size."),
        "autoscale" => setting(key, "The autoscaler is switched off."),
        MONTHLY => setting(key, "Billing becomes monthly, and cannot go back to hourly."),
        FLOATING_IPS if new.field(key).is_on("enabled") => setting(key, "Each node gets a floating IP."),
        FLOATING_IPS => {
            setting(key, "The nodes lose their floating IPs, and cannot be reached at them.").destructive(true)
        }
        _ => setting(key, "The rules for scaling down change."),
    };
    let keys = ["autoscale", MONTHLY, "autoscaling", FLOATING_IPS];
    keys.into_iter().filter(|key| old.field(key) != new.field(key)).map(describe).collect()
}

/// A template reaches the existing nodes too.
fn template(subject: &str, old: &Value, new: &Value) -> Vec<Effect> {
    let (old_metadata, new_metadata) = (old.field("metadata"), new.field("metadata"));
    let of_map = |noun, key| changes::of_map(noun, old_metadata.field(key), new_metadata.field(key));
    let harmless = |what: String| changes::NodeChange { what, evicts: false };
    let is_cordoned = |template: &Value| template.field("spec").is_on("unschedulable");
    let cordon = if is_cordoned(new) { "takes no new pods" } else { "takes new pods again" };
    let all = [
        of_map("label", "labels"),
        of_map("annotation", "annotations"),
        Difference::new(old_metadata.texts("finalizers"), new_metadata.texts("finalizers"))
            .describe("finalizer")
            .map(harmless),
        changes::of_taints(old.nested(&["spec", "taints"]), new.nested(&["spec", "taints"])),
        (is_cordoned(old) != is_cordoned(new)).then(|| harmless(cordon.to_owned())),
    ];
    let effect = |change: changes::NodeChange| {
        setting("template", format!("{subject} {}.", change.what)).destructive(change.evicts)
    };
    all.into_iter().flatten().map(effect).collect()
}
