//! Who gains access to the cluster, and who loses it.

use ipnet::IpNet;
use serde_json::Value;

use super::Change;
use crate::document::{Fields, is_blank, put};
use crate::providers::kyma::{Broker, cidr};
use crate::words::{self, Difference, quoted, quoted_list};

pub fn administrators(before: &Value, after: &Value) -> Option<Change> {
    let names = |list: &Value| -> Vec<_> { list.items().iter().filter_map(Value::as_str).map(String::from).collect() };
    let difference = Difference::new(names(before), names(after));
    let is_first = is_blank(before);
    let creator = if is_first { " Whoever created the cluster loses that role, unless named here." } else { "" };
    Some(Change {
        message: format!("The cluster {}.{creator}", difference.describe("administrator")?),
        is_destructive: is_first || !difference.gone.is_empty(),
    })
}

pub fn allowed_ranges(before: &Value, after: &Value) -> Option<Change> {
    let (before, after) = (before.texts("allowedCIDRs"), after.texts("allowedCIDRs"));
    let what = Difference::new(before.iter().copied(), after.iter().copied()).describe("range")?;
    let allowed = IpNet::aggregate(&after.iter().filter_map(|range| cidr::parse(range).ok()).collect());
    let is_covered =
        |range: &&str| cidr::parse(range).is_ok_and(|range| allowed.iter().any(|own| own.contains(&range)));
    let (message, is_destructive) = if after.is_empty() {
        (format!("The access control list {what}, so the API server is open to every address."), false)
    } else if before.is_empty() {
        let is_closed = !is_covered(&"0.0.0.0/0");
        let loss = if is_closed { " Every other address is locked out." } else { "" };
        (format!("The API server takes connections only from {}.{loss}", quoted_list(&after)), is_closed)
    } else {
        let is_narrower = !before.iter().all(is_covered);
        let loss = if is_narrower { " Addresses that no range covers any more are locked out." } else { "" };
        (format!("The access control list {what}.{loss}"), is_narrower)
    };
    Some(Change { message, is_destructive })
}

pub fn identity_providers(broker: &Broker, before: &Value, after: &Value) -> Option<Change> {
    let default = &broker.default_identity_provider;
    let old = providers(before, default);
    let new = providers(after, old.first().unwrap_or(default));
    let difference = Difference::new(old.iter().map(name), new.iter().map(name));
    let mut sentences =
        Vec::from_iter(difference.describe("identity provider").map(|what| format!("The cluster {what}.")));
    for provider in &old {
        let Some(successor) =
            new.iter().find(|other| name(other) == name(provider)).filter(|_| !new.contains(provider))
        else {
            continue;
        };
        let changed: Vec<_> =
            SETTINGS.into_iter().filter(|key| !is_same(provider.field(key), successor.field(key))).collect();
        if !changed.is_empty() {
            sentences.push(format!(
                "The provider {} changes its {}.",
                quoted(&name(provider)),
                words::list(&changed, "and")
            ));
        }
    }
    let is_destructive = !old.iter().all(|provider| new.iter().any(|other| admits_all_of(other, provider)));
    if is_destructive {
        sentences.push("Users who sign in as they do now can lose their access.".to_owned());
    }
    (!sentences.is_empty()).then(|| Change { message: sentences.join(" "), is_destructive })
}

/// The first five decide who a token is, and which keys sign it.
const SETTINGS: [&str; 7] = [
    "usernameClaim",
    "usernamePrefix",
    "groupsClaim",
    "groupsPrefix",
    "encodedJwksArray",
    "signingAlgs",
    "requiredClaims",
];

/// The providers in force. The single form sets the fields that it fills in, over those of `base`.
fn providers(oidc: &Value, base: &Value) -> Vec<Value> {
    if oidc.has("list") {
        return oidc.list("list").to_vec();
    }
    let mut provider = base.clone();
    for (key, value) in oidc.members().filter(|(_, value)| !is_blank(value)) {
        let is_cleared =
            (key == "encodedJwksArray" && value == "-") || (key == "requiredClaims" && value.items() == ["-"]);
        put(&mut provider, key, if is_cleared { Value::Null } else { value.clone() });
    }
    vec![provider]
}

fn name(provider: &Value) -> String {
    match (provider.text("issuerURL"), provider.text("clientID")) {
        (Some(issuer), Some(client)) => format!("{issuer} ({client})"),
        _ => "Kyma's default".to_owned(),
    }
}

fn is_same(one: &Value, other: &Value) -> bool {
    one == other || (is_blank(one) && is_blank(other))
}

/// Whether every token that `old` takes is taken by `new`, as the same user with the same groups.
fn admits_all_of(new: &Value, old: &Value) -> bool {
    let includes = |more: &Value, fewer: &Value, key| fewer.list(key).iter().all(|item| more.list(key).contains(item));
    name(new) == name(old)
        && SETTINGS[..5].iter().all(|key| is_same(new.field(key), old.field(key)))
        && includes(new, old, "signingAlgs")
        && includes(old, new, "requiredClaims")
}
