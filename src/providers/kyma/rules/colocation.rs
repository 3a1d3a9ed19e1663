//! The control plane in the cluster's own region.

use crate::document::{Fields, pointer};
use crate::message::{all_of, message};
use crate::providers::kyma::cluster::Cluster;
use crate::providers::kyma::ids;
use crate::providers::kyma::landscape::FactSource;
use crate::report::Fix;
use crate::rule::Review;

const MOST_REGIONS_OFFERED: usize = 6;

pub fn check(cluster: Cluster, review: &mut Review) {
    let (landscape, key) = (&cluster.broker.landscape, cluster.broker.colocation_key());
    if landscape.is_update || !cluster.sent.is_on(key) {
        return;
    }
    let path = pointer::child("", key);
    let go_without = Fix::set(message!("Continue without colocation"), &path, false);
    if !landscape.plan.has_pools() {
        let message = message!(
            "The plan {plan} cannot keep the control plane in the cluster's region.",
            plan = landscape.plan.name
        );
        return review.add(ids::COLOCATE_REGION.error(&path, message).fix(go_without));
    }
    let Some(region) = cluster.region() else { return };
    let seeds = &landscape.seeds;
    let listed = cluster.broker.schema.shape.member("region").map(|shape| shape.options()).unwrap_or_default();
    let is_plans_own = |region: &str| {
        landscape.offer_source == FactSource::BuiltIn || landscape.offer.regions.iter().any(|own| own == region)
    };
    let faults = seeds.faults_in(region);
    let mut finding = if !seeds.is_listed(region) || !is_plans_own(region) {
        let message = message!("{region} has no seed that can host the control plane.", region).then(faults);
        landscape.verdict(landscape.seeds_source, ids::COLOCATE_REGION.error(&path, message))
    } else if let Some(faults) = faults {
        let message = message!("The broker accepts {region}, but the cluster would stay pending.", region);
        ids::LATER_SEED_UNFIT.warning(&path, message.then(faults))
    } else {
        return;
    };
    let working: Vec<_> = listed.into_iter().filter(|region| seeds.work_in(region) && is_plans_own(region)).collect();
    finding =
        finding.premise("/region").help(message!("Regions that have one: {regions}.", regions = all_of(&working)));
    finding.fixes.push(go_without);
    let move_to = |region: &&str| Fix::choose("/region", *region);
    finding.fixes.extend(working.iter().take(MOST_REGIONS_OFFERED).map(move_to));
    review.add(finding);
}
