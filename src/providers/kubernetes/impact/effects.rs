//! Corrects a pool's effects by the live facts: some that looked destructive are not, and the other way round.

use super::pools::{Pool, Pools};
use super::{Affected, fates, shrink};
use crate::document::pointer;
use crate::message::Message;
use crate::provider::nodes::Role;
use crate::report::Effect;
use crate::report::EffectKind;
use crate::words::{count, quoted};

pub fn correct(effects: &mut Vec<Effect>, pools: &Pools, pool: &Pool, affected: &[Affected]) {
    let hurt = affected.iter().filter(|it| it.fate.is_destructive()).count();
    let mut tells_of_shrinking = false;
    for effect in effects.iter_mut().filter(|it| pool.change.path.as_deref() == Some(pointer::parent(&it.path))) {
        let Some(role) = (pools.plan.role_of)(effect) else { continue };
        tells_of_shrinking |= role == Role::Shrink;
        if let Some((is_destructive, fact)) = live_verdict(role, pools, pool, hurt) {
            effect.destructive = is_destructive;
            effect.message = effect.message.clone().then(Message::from(format!("As the cluster is now, {fact}.")));
        }
    }
    if let Some(shrink) = pool.change.shrink.as_ref().filter(|_| !tells_of_shrinking && !shrink::is_harmless(pool)) {
        let [now, most] = [pool.nodes.len() as i64, shrink.most_nodes].map(|nodes| count(nodes, "node"));
        let message = format!("Pool {} has {now} now, and is cut to {most}.", quoted(&pool.change.name));
        effects.push(Effect::new(EffectKind::PoolResized, &shrink.path, message).destructive(true));
    }
}

fn live_verdict(role: Role, pools: &Pools, pool: &Pool, hurt: usize) -> Option<(bool, String)> {
    let (live, change) = (pools.live, pool.change);
    let is_listed = !pool.nodes.is_empty() || (!change.has_nodes && pools.others.len() < live.nodes.len());
    let sees_nodes = is_listed && live.stray_pods == 0;
    let sees_pods = sees_nodes && live.unread.is_empty() && !live.pods.is_empty();
    let cause = match change.drain {
        None => Role::Eviction,
        Some(_) if change.shrink.as_ref().is_some_and(|shrink| shrink.most_nodes == 0) => Role::Shrink,
        Some(_) => Role::Roll,
    };
    match role {
        _ if hurt > 0 && role == cause => Some((true, format!("{} would not come back", count(hurt as i64, "pod")))),
        Role::Eviction if sees_pods && !fates::evicts_any(live, pool) => Some((false, "no pod is evicted".into())),
        Role::Shrink if sees_nodes && shrink::is_harmless(pool) => Some((false, "no node is removed".into())),
        _ => None,
    }
}
