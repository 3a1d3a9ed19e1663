//! A lower limit. The platform picks the nodes that go, so no pod is listed.

use std::collections::HashMap;

use super::pools::{Pool, zone_of};
use crate::providers::kubernetes::live::Live;
use crate::report::Finding;
use crate::rule::impact::SHRINK;
use crate::words::{count, number, quoted};

/// The fewest and the most nodes that go. Some zones get one node more of the limit, and which is not known.
fn loss(pool: &Pool) -> Option<(i64, i64)> {
    let shrink = pool.change.shrink.as_ref()?;
    let mut by_zone = HashMap::<_, i64>::new();
    pool.nodes.iter().for_each(|node| *by_zone.entry(zone_of(node).filter(|_| shrink.zones > 1)).or_default() += 1);
    let zones = shrink.zones.max(1);
    let (share, remainder) = (shrink.most_nodes / zones, shrink.most_nodes % zones);
    let excesses = || by_zone.values().map(|nodes| nodes - share).filter(|excess| *excess > 0);
    let (excess, crowded) = (excesses().sum::<i64>(), excesses().count() as i64);
    Some((excess - remainder.min(crowded), excess - (remainder - (zones - crowded)).max(0)))
}

pub fn is_harmless(pool: &Pool) -> bool {
    loss(pool).is_some_and(|(_, most)| most <= 0)
}

pub fn warning(live: &Live, pool: &Pool) -> Option<Finding> {
    let (fewest, most) = loss(pool).filter(|(_, most)| *most > 0 && pool.change.drain.is_none())?;
    let pods =
        || pool.nodes.iter().flat_map(|node| &node.pods).map(|pod| &live.pods[*pod]).filter(|pod| !pod.belongs_to_node);
    let [all, bare, held] = [
        pods().count(),
        pods().filter(|it| it.owner.is_none()).count(),
        pods().filter(|it| !it.held_by.is_empty()).count(),
    ];
    let amount =
        if fewest > 0 { format!("loses at least {}", number(fewest)) } else { format!("may lose {}", number(most)) };
    let mut message =
        format!("Pool {} {amount} of its {}.", quoted(&pool.change.name), count(pool.nodes.len() as i64, "node"));
    if all > 0 {
        let (have, are) = (if bare == 1 { "has" } else { "have" }, if held == 1 { "is" } else { "are" });
        message += &format!(
            " The platform picks which, so any of its {} may be evicted; {bare} {have} no controller, and {held} {are} held by a budget.",
            count(all as i64, "pod")
        );
    }
    let shrink = pool.change.shrink.as_ref()?;
    let warning = SHRINK.warning(&shrink.path, message);
    Some(if shrink.zones > 1 { warning.help("Each zone is cut to its share of the maximum.") } else { warning })
}
