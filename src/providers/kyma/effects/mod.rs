//! What sending the request does to the cluster.

mod access;
mod pools;

use serde_json::Value;

use super::cluster::{Capacity, Cluster};
use super::keys::*;
use super::stored;
use crate::document::{Fields, is_blank, pointer};
use crate::report::Effect;
use crate::report::EffectKind;
use crate::schema::Shape;
use crate::words::quoted;

pub fn list(cluster: Cluster) -> Vec<Effect> {
    let (broker, workers) = (cluster.broker, cluster.workers());
    let capacity = Capacity::of_all(&workers, broker);
    if cluster.stored.is_null() {
        let pools = workers.iter().enumerate().map(|(index, worker)| pools::created(worker, index));
        let capacity = Effect::new(EffectKind::Capacity, "", format!("Capacity: {}.", capacity.describe()));
        return [created(cluster)].into_iter().chain(pools).chain([capacity]).collect();
    }
    let stored_workers = cluster.before().workers();
    let mut effects = pools::changes(broker, &stored_workers, &workers);
    if let Some(target) = &broker.landscape.target {
        let message = format!("The plan changes from {} to {}.", broker.landscape.plan.name, target.plan.name);
        effects.push(Effect::new(EffectKind::PlanChanged, "", message));
    }
    effects.extend(broker.schema.shape.members().iter().filter_map(|member| setting_change(cluster, member)));
    let stored_capacity = Capacity::of_all(&stored_workers, broker);
    if stored_capacity != capacity {
        let message = format!("Capacity goes from {} to {}.", stored_capacity.describe(), capacity.describe());
        effects.push(Effect::new(EffectKind::Capacity, "", message));
    }
    effects
}

fn created(cluster: Cluster) -> Effect {
    let region = cluster.real_region().map(|region| format!(" in {region}")).unwrap_or_default();
    let control_plane = if cluster.is_colocated() { "in the same region" } else { "wherever Gardener chooses" };
    Effect::new(
        EffectKind::ClusterCreated,
        "",
        format!("A cluster is created{region}, with its control plane {control_plane}."),
    )
}

struct Change {
    message: String,
    is_destructive: bool,
}

fn setting_change(cluster: Cluster, member: &Shape) -> Option<Effect> {
    let key = member.key.as_str();
    let (before, after) = (&stored::field_without_fillers(cluster.broker, cluster.stored, key), cluster.get(key));
    if after == cluster.stored.field(key) || after == before {
        return None;
    }
    let change = match key {
        POOLS | MACHINE | MIN | MAX | VOLUME | "gvisor" => return None,
        "administrators" => access::administrators(before, after)?,
        ACCESS_LIST => access::allowed_ranges(before, after)?,
        "oidc" => access::identity_providers(cluster.broker, before, after)?,
        _ if is_blank(before) && is_blank(after) => return None,
        _ => plain_change(member, after),
    };
    Some(
        Effect::new(EffectKind::SettingChanged, &pointer::child("", key), change.message)
            .destructive(change.is_destructive),
    )
}

fn plain_change(member: &Shape, value: &Value) -> Change {
    let what = match (member.key.as_str(), value) {
        (AUDIT, Value::Bool(true)) => "is switched on, and cannot be switched off again".to_owned(),
        (INGRESS, Value::Bool(true)) => "is switched on, which cuts off those who connect from there".to_owned(),
        (_, Value::Bool(is_on)) => format!("is switched {}", if *is_on { "on" } else { "off" }),
        (_, Value::String(text)) => format!("becomes {}", quoted(text)),
        (_, Value::Number(number)) => format!("becomes {number}"),
        _ => "is replaced as a whole".to_owned(),
    };
    let message = format!("The setting {} {what}.", quoted(&member.title.to_string()));
    Change { message, is_destructive: member.key == INGRESS && *value == true }
}
