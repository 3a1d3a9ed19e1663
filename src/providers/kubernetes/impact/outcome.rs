//! What the live objects tell about the update of one pool, for its effects.

use super::pools::{AssessedPool, Pools};
use super::{Affected, fates, shrink};
use crate::provider::nodes::Drain;
use crate::provider::{Disruption, PoolOutcome};

/// Only a list that shows the whole pool can show that a change is harmless.
pub fn of_pool(pools: &Pools, pool: &AssessedPool, affected: &[Affected], is_contested: bool) -> PoolOutcome {
    let (live, plan) = (pools.live, pool.plan);
    let is_listed = !pool.nodes.is_empty() || (!plan.has_nodes && pools.others.len() < live.nodes.len());
    let sees_nodes = is_listed && live.stray_pods == 0 && !is_contested;
    let sees_pods = sees_nodes && live.unread.is_empty() && !live.pods.is_empty();
    let cause = match plan.drain {
        None => Disruption::Eviction,
        Some(Drain::Rolled) => Disruption::Roll,
        Some(Drain::ScaledToZero | Drain::Deleted) => Disruption::Shrink,
    };
    let lost_pods = affected.iter().filter(|pod| pod.fate.is_destructive()).count();
    let has_new_taints =
        plan.before.as_ref().zip(plan.after.as_ref()).is_some_and(|(old, new)| old.taints != new.taints);
    let is_within_limit = shrink::is_harmless(pool);
    PoolOutcome {
        lost_pods: (lost_pods > 0).then_some((lost_pods, cause)),
        evicts_no_pod: has_new_taints && sees_pods && !fates::evicts_any(live, pool),
        is_rolled: plan.drain == Some(Drain::Rolled),
        removes_no_node: sees_nodes && is_within_limit,
        nodes_over_limit: (plan.shrink.is_some() && !is_within_limit).then_some(pool.nodes.len()),
    }
}
