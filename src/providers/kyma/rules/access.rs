//! Who may reach the cluster and its logs.

use super::networking;
use super::permission::{Restriction, needs_permission};
use crate::document::{Fields, pointer};
use crate::message::{Message, message, quoted};
use crate::providers::kyma::cluster::Cluster;
use crate::providers::kyma::ids;
use crate::providers::kyma::keys::*;
use crate::report::{Finding, Fix};
use crate::rule::Review;

pub fn check(cluster: Cluster, review: &mut Review) {
    let Cluster { sent, stored, broker } = cluster;
    for (index, range) in sent.field(ACCESS_LIST).list("allowedCIDRs").iter().enumerate() {
        let path = pointer::item("/accessControlList/allowedCIDRs", index);
        let fault = range.as_str().and_then(|range| networking::parse(ids::ACL_CIDR, &path, range).err());
        review.add_some(fault.map(|finding| *finding));
    }
    for (index, name) in sent.list("administrators").iter().enumerate() {
        review.add_some(
            name.as_str().and_then(|name| doubtful_administrator(&pointer::item("/administrators", index), name)),
        );
    }
    if sent.is_on(INGRESS) {
        let path = "/ingressFiltering";
        let restriction = Restriction {
            requirement: message!("Ingress filtering is only for SAP-internal accounts."),
            refused: message!("Ingress filtering is only for SAP-internal accounts, and this account is not one."),
        };
        let finding = needs_permission(ids::INGRESS_ACCOUNT, path, broker.landscape.internal_account, restriction);
        review.add_some(finding.map(|finding| finding.fix(Fix::set(message!("Switch it off"), path, false))));
    }
    if stored.is_on(AUDIT) && sent.field(AUDIT) == false {
        let path = "/auditLogAccess";
        let finding =
            ids::AUDIT_IRREVERSIBLE.error(path, message!("Audit log access is on, and cannot be switched off again."));
        review.add(finding.fix(Fix::set(message!("Keep it on"), path, true)));
    }
    if sent.field("administrators").as_array().is_some_and(Vec::is_empty) && !stored.list("administrators").is_empty() {
        let message = message!("An empty list changes nothing: the stored administrators keep their access.");
        review.add(
            ids::ADMINS_UNCHANGED
                .warning("/administrators", message)
                .help(message!("Name at least one to replace them.")),
        );
    }
}

/// The role is bound to the name exactly as it is written.
fn doubtful_administrator(path: &str, name: &str) -> Option<Finding> {
    let warning = |message: Message| ids::ADMINS_NAME.warning(path, message);
    let trimmed = name.trim();
    if trimmed.is_empty() {
        Some(
            warning(message!("This administrator is blank, and so is nobody."))
                .fix(Fix::remove(message!("Remove it"), path)),
        )
    } else if name.matches('@').count() > 1 || trimmed.ends_with([',', ';']) {
        Some(
            warning(message!("{name} is taken as one name, which nobody has.", name = quoted(name)))
                .help(message!("Give each name an entry of its own.")),
        )
    } else if trimmed != name {
        let fix = Fix::choose(path, trimmed);
        Some(warning(message!("{name} has white space around it, so it matches nobody.", name = quoted(name))).fix(fix))
    } else {
        None
    }
}
