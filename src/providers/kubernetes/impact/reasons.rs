//! Why a pod has its fate.

use super::Affected;
use super::place::{Obstacle, Place};
use crate::providers::kubernetes::live::{Needs, Pod};
use crate::providers::kubernetes::matching::Requirement;
use crate::providers::kubernetes::quantity::describe;
use crate::report::Fate;
use crate::words::{self, quoted};

/// Where pods with the same needs can go.
pub enum Outlook {
    NoController,
    /// The name of a pool, if the node is in one.
    Place(Option<String>),
    Nowhere(String),
    /// The index of the volume that holds it back, and what that demands.
    Volume(usize, String),
}

fn demand(requirement: Option<&Requirement>) -> String {
    requirement.map_or_else(|| "an empty term".to_owned(), Requirement::describe)
}

impl Outlook {
    /// Without a place, it tells what stands in the way of the one that comes closest.
    pub fn of(needs: &Needs, places: &[Place]) -> Outlook {
        let mut closest: Option<(Obstacle, &Place)> = None;
        for place in places {
            match place.obstacle(needs) {
                None => return Outlook::Place(place.pool.map(String::from)),
                Some(obstacle) if closest.as_ref().is_none_or(|(best, _)| obstacle.closeness() > best.closeness()) => {
                    closest = Some((obstacle, place));
                }
                Some(_) => {}
            }
        }
        let Some((obstacle, place)) = closest else { return Outlook::Nowhere("No node is left.".into()) };
        let nearest =
            place.pool.map_or_else(|| "a node of no pool".to_owned(), |pool| format!("pool {}", quoted(pool)));
        Outlook::Nowhere(match obstacle {
            Obstacle::Selector(key, value) if needs.selector.len() == 1 => {
                format!("No node will match its selector {key}={value}.")
            }
            Obstacle::Selector(..) => {
                let pairs: Vec<_> = needs.selector.iter().map(|(key, value)| format!("{key}={value}")).collect();
                format!("No node will match all of its selector {}.", pairs.join(", "))
            }
            Obstacle::Affinity(unmet) => format!("No node that suits it will meet its affinity, {}.", demand(unmet)),
            Obstacle::Volume(index, unmet) => return Outlook::Volume(index, demand(unmet)),
            Obstacle::Taint(taint) => {
                format!("It would suit {nearest}, but does not tolerate the taint {}.", taint.spelt())
            }
            Obstacle::Request { resource, wanted, allocatable } => {
                let (wanted, allocatable) =
                    (describe(resource, wanted, f64::ceil), describe(resource, allocatable, f64::floor));
                format!("It requests {wanted}, and {nearest}, which comes closest, has {allocatable} on a node.")
            }
        })
    }

    pub fn has_place(&self) -> bool {
        matches!(self, Outlook::Place(_))
    }
}

pub fn reason(affected: &Affected, pod: &Pod, budgets: &[String], patience: &str) -> String {
    let cause = if affected.fate == Fate::Fragile {
        "It keeps running, but could not be started again."
    } else {
        &affected.cause
    };
    let outlook = match affected.outlook.as_ref() {
        Outlook::NoController => "It has no controller, so nothing recreates it.".to_owned(),
        Outlook::Place(Some(pool)) => format!("It can run in pool {}.", quoted(pool)),
        Outlook::Place(None) => "It can run on a node of no pool.".to_owned(),
        Outlook::Nowhere(reason) => reason.clone(),
        Outlook::Volume(index, demand) => {
            format!(
                "The volume of its claim {} needs {demand}, and no node that suits it will have that.",
                quoted(&pod.claims[*index])
            )
        }
    };
    let names: Vec<_> = budgets.iter().map(String::as_str).collect();
    let delay = match names[..] {
        [] => String::new(),
        [only] => format!(" The budget {only} holds the drain up, for at most {patience}."),
        _ => format!(
            " Having the budgets {} at once holds the drain up, for at most {patience}.",
            words::list(&names, "and")
        ),
    };
    format!("{cause} {outlook}{delay}")
}
