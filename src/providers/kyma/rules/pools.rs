//! The main pool and the additional ones.

use std::collections::{HashMap, HashSet};

use serde_json::Value;

use super::machines;
use super::permission::{Restriction, needs_permission};
use super::sent_pool::SentPool;
use crate::document::{Fields, pointer};
use crate::message::{Message, message, number, quoted, units};
use crate::providers::kubernetes::node::{bad_value, check_keys, check_taints};
use crate::providers::kyma::cluster::{Cluster, by_name, unused_name};
use crate::providers::kyma::ids;
use crate::providers::kyma::keys::*;
use crate::providers::kyma::plans::Tier;
use crate::report::{About, Finding, Fix, Rule};
use crate::rule::Review;
use crate::schema::Shape;

/// One node in each of three zones.
const HA_MINIMUM: i64 = 3;

pub fn check(cluster: Cluster, review: &mut Review) {
    check_main_range(cluster, review);
    machines::check_main(cluster, review);
    check_gvisor(cluster, cluster.sent, &|| "/gvisor".to_owned(), review);
    if !cluster.broker.landscape.deciding_plan().has_pools() {
        return;
    }
    let stored = by_name(cluster.stored.list(POOLS));
    check_names(cluster, review);
    for (index, value) in cluster.sent.list(POOLS).iter().enumerate() {
        let pool = SentPool { index, value, stored: value.text("name").and_then(|name| stored.get(name).copied()) };
        check_zones_setting(cluster, &pool, review);
        check_range(cluster, &pool, review);
        machines::check_pool(cluster, &pool, review);
        check_gvisor(cluster, value, &|| pool.path("gvisor"), review);
        check_node_metadata(&pool, review);
    }
}

/// Whether the schema allows `amount` for the member, so that a fix does not trade one error for another.
fn allows(owner: Option<&Shape>, key: &str, amount: i64) -> bool {
    let member = owner.and_then(|owner| owner.member(key));
    member.is_none_or(|shape| {
        shape.minimum.is_none_or(|least| amount >= least) && shape.maximum.is_none_or(|most| amount <= most)
    })
}

/// The finding for a minimum above its maximum, with a fix for each side. `paths` are those of both bounds.
fn inverted(
    finding: Finding,
    shape: Option<&Shape>,
    paths: [&str; 2],
    (min, max): (i64, i64),
    can_lower: bool,
) -> Finding {
    let raise = Fix::set(message!("Raise the maximum to {min}", min), paths[1], min);
    let lower = Fix::set(message!("Lower the minimum to {max}", max), paths[0], max);
    let other = if finding.path == paths[0] { paths[1] } else { paths[0] };
    let finding = finding.related(other).fix(allows(shape, MAX, min).then_some(raise));
    finding.fix((can_lower && allows(shape, MIN, max)).then_some(lower))
}

fn check_main_range(cluster: Cluster, review: &mut Review) {
    let plan = cluster.broker.landscape.plan;
    if plan.tier == Tier::Trial {
        return;
    }
    let bound = |key: &str, implied: i64| {
        cluster.sent.read(key, Value::as_i64).or(cluster.stored.integer(key).or(Some(implied)))
    };
    let (Some(min), Some(max)) = (bound(MIN, plan.implied_range().0), bound(MAX, plan.implied_range().1)) else {
        return;
    };
    if min > max {
        let with_origin = |key: &str, bound: Message| match (cluster.sent.has(key), cluster.stored.has(key)) {
            (true, _) => bound,
            (false, true) => message!("{bound} (as stored)", bound),
            (false, false) => message!("{bound} (the plan's default)", bound),
        };
        let (low, high) = (with_origin(MIN, units::nodes(min)), with_origin(MAX, number(max).into()));
        let message = message!("The minimum of {low} is above the maximum of {high}.", low, high);
        let is_edited = |key: &str| cluster.sent.has(key) && cluster.sent.field(key) != cluster.stored.field(key);
        let paths = ["/autoScalerMin", "/autoScalerMax"];
        let blames_max = !is_edited(MIN) && cluster.sent.has(MAX);
        let finding = ids::AUTOSCALER_MIN_MAX.error(paths[usize::from(blames_max)], message);
        review.add(inverted(finding, Some(&cluster.broker.schema.shape), paths, (min, max), true));
    }
}

fn check_names(cluster: Cluster, review: &mut Review) {
    let mut first_uses = HashMap::new();
    let mut taken: Option<HashSet<String>> = None;
    for (index, value) in cluster.sent.list(POOLS).iter().enumerate() {
        let Some(name) = value.text("name").filter(|name| !name.is_empty()) else { continue };
        let first = *first_uses.entry(name).or_insert(index);
        if first != index {
            let path = |index| SentPool { index, value, stored: None }.path("name");
            let taken = taken.get_or_insert_with(|| cluster.pool_names());
            // Starting from its position keeps the search short, and the offers distinct.
            let unused = unused_name(name, index + 1, taken);
            let message = message!(
                "Pools {first} and {second} are both named {name}.",
                first = first + 1,
                second = index + 1,
                name = quoted(name)
            );
            let rename = Fix::set(message!("Rename to {name}", name = unused), &path(index), unused);
            review.add(ids::POOL_NAME_DUPLICATE.error(&path(index), message).related(&path(first)).fix(rename));
        }
    }
}

fn check_zones_setting(cluster: Cluster, pool: &SentPool, review: &mut Review) {
    let is_lite = cluster.broker.landscape.plan.tier == Tier::Lite;
    let Some(is_ha) = pool.value.read(HA, Value::as_bool).or(is_lite.then_some(false)) else { return };
    if pool.stored.is_some_and(|stored| stored.is_on(HA) != is_ha) {
        let (path, pool) = (pool.path(HA), pool.title());
        let (message, keep) = if is_ha {
            (
                message!("{pool} was created with high availability off, and that cannot change.", pool),
                message!("Keep it off"),
            )
        } else {
            (
                message!("{pool} was created with high availability on, and that cannot change.", pool),
                message!("Keep it on"),
            )
        };
        let finding = ids::POOL_HA_IMMUTABLE
            .error(&path, message)
            .help(message!("Add a new pool instead, and move the workloads there."));
        review.add(finding.fix(Fix::set(keep, &path, !is_ha)));
    } else if is_lite && is_ha {
        let remove = pool.stored.is_none().then(|| Fix::remove(message!("Remove it"), &pool.path(HA)));
        let message = message!("{pool} gets one zone on this plan, whatever haZones says.", pool = pool.title());
        review.add(ids::POOL_HA_LITE.warning(&pool.path(HA), message).fix(remove));
    }
}

fn check_range(cluster: Cluster, pool: &SentPool, review: &mut Review) {
    let (is_ha, max) = (pool.value.is_on(HA), pool.value.integer(MAX));
    if pool.value.integer(VOLUME).is_some_and(|size| size < 0) {
        review.add(ids::POOL_VOLUME_RANGE.error(&pool.path(VOLUME), message!("Extra disk cannot be negative.")));
    }
    let Some(min) = pool.value.integer(MIN) else { return };
    if is_ha && min < HA_MINIMUM {
        let message = message!(
            "{pool} runs in 3 zones, so it needs a minimum of at least 3 nodes, not {min}.",
            pool = pool.title(),
            min
        );
        let raise = if max.is_some_and(|max| max < HA_MINIMUM) {
            Fix::set(message!("Raise both bounds to 3"), &pool.path(MIN), HA_MINIMUM)
                .and_set(&pool.path(MAX), HA_MINIMUM)
        } else {
            Fix::set(message!("Raise the minimum to 3"), &pool.path(MIN), HA_MINIMUM)
        };
        let one_zone = pool.stored.is_none().then(|| Fix::set(message!("Use one zone"), &pool.path(HA), false));
        review.add(ids::POOL_HA_MIN.error(&pool.path(MIN), message).fix(raise).fix(one_zone));
    } else if let Some(max) = max.filter(|max| min > *max) {
        let (min_path, max_path) = (pool.path(MIN), pool.path(MAX));
        let message = message!(
            "{pool} has a minimum of {min} nodes, above its maximum of {max}.",
            pool = pool.title(),
            min = number(min),
            max = number(max)
        );
        let finding = ids::POOL_MIN_MAX.error(&min_path, message);
        review.add(inverted(
            finding,
            cluster.broker.pool_shape(),
            [&min_path, &max_path],
            (min, max),
            !is_ha || max >= HA_MINIMUM,
        ));
    } else if min < 0 {
        review.add(ids::POOL_RANGE.error(&pool.path(MIN), message!("The minimum cannot be negative.")));
    }
}

fn check_gvisor(cluster: Cluster, owner: &Value, path: &dyn Fn() -> String, review: &mut Review) {
    if owner.field("gvisor").is_on("enabled") {
        let path = pointer::child(&path(), "enabled");
        let restriction = Restriction {
            requirement: message!("gVisor is only for accounts that SAP has allowed it for."),
            refused: message!("gVisor is only for accounts that SAP has allowed it for, and this account is not one."),
        };
        if let Some(finding) =
            needs_permission(ids::GVISOR_ACCOUNT, &path, cluster.broker.landscape.gvisor_allowed, restriction)
        {
            review.add(finding.fix(Fix::set(message!("Switch it off"), &path, false)));
        }
    }
}

/// The broker's code checks these whether or not the schema does.
fn check_node_metadata(pool: &SentPool, review: &mut Review) {
    for (key, rule) in [("labels", ids::LABEL_KEY), ("annotations", ids::ANNOTATION_KEY)] {
        if pool.value.has(key) {
            check_keys(rule, &pool.path(key), pool.value.field(key), review);
        }
    }
    for (key, value) in pool.value.field("labels").members() {
        let path = pointer::child(&pool.path("labels"), key);
        review.add_some(value.as_str().and_then(|text| bad_value(ids::LABEL_VALUE, &path, text)));
    }
    let taints = pool.value.list("taints");
    if !taints.is_empty() {
        check_taints(ids::TAINT_KEY, ids::TAINT_DUPLICATE, &pool.path("taints"), taints, review);
    }
    for (index, taint) in taints.iter().enumerate().filter(|(_, taint)| taint.is_object()) {
        let path = |key: &str| format!("{}/{index}/{key}", pool.path("taints"));
        let missing = |rule: Rule, key: &str, message: Message| rule.error(&path(key), message).about(About::Missing);
        let has_effect = matches!(taint.text("effect"), Some("NoSchedule" | "PreferNoSchedule" | "NoExecute"));
        review.add_some((!taint.has("key")).then(|| missing(ids::TAINT_KEY, "key", message!("Key is required."))));
        review.add_some(taint.text("value").and_then(|text| bad_value(ids::TAINT_VALUE, &path("value"), text)));
        let effects = message!("Effect must be NoSchedule, PreferNoSchedule or NoExecute.");
        review.add_some((!has_effect).then(|| missing(ids::TAINT_EFFECT, "effect", effects)));
    }
}
