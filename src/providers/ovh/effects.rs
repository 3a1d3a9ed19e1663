//! What applying a manifest does.

use super::pool::*;
use crate::document::{Fields, without_nulls};
use crate::report::Effect;
use crate::words::{count, quoted, range};

pub fn list(pool: Pool) -> Vec<Effect> {
    let Some(size) = pool.size() else { return Vec::new() };
    let name = quoted(pool.manifest.field("metadata").text("name").unwrap_or_default());
    let bounds = range(size.min, size.max);
    let Some(live) = pool.live else {
        let flavor = pool.spec().text("flavor").unwrap_or_default();
        let message = format!(
            "The pool {name} is created with the flavor {flavor} and the bounds {bounds}. It {}.",
            size.outcome()
        );
        return vec![Effect::new("pool-created", "", message)];
    };
    let before = Pool { manifest: live, live: None };
    let mut effects = Vec::new();
    if size.before != Some(size.nodes) {
        let loss =
            if size.lost() > 0 { format!(" That deletes {}.", count(size.lost(), "node")) } else { String::new() };
        let message = format!("The pool {name} {}.{loss}", size.outcome());
        effects.push(Effect::new("pool-resized", &path(DESIRED), message).destructive(size.lost() > 0));
    }
    let mut changed =
        |key: &str, message: &str| effects.push(Effect::new("setting-changed", &path(key), message.to_owned()));
    if let Some((min, max)) = before.bounds().filter(|old| *old != (size.min, size.max)) {
        changed(
            if min == size.min { MAX } else { MIN },
            &format!("The bounds go from {} to {bounds}.", range(min, max)),
        );
    }
    let after = Pool { manifest: &without_nulls(pool.manifest), ..pool }.resolved();
    let stored = pool.fallbacks();
    let messages = [
        (
            "autoscale",
            if pool.is_on("autoscale") {
                "The autoscaler takes over the size."
            } else {
                "The autoscaler is switched off."
            },
        ),
        (MONTHLY, "Billing becomes monthly, and cannot go back to hourly."),
        ("autoscaling", "The rules for scaling down change."),
        ("attachFloatingIPs", "The setting for floating IPs changes."),
        ("template", "The node template changes, on existing nodes too."),
    ];
    for (key, message) in messages.into_iter().filter(|(key, _)| after.field("spec").field(key) != stored.field(key)) {
        changed(key, message);
    }
    effects
}
