//! Identity providers: a list of them, or the older single object.

use base64::Engine;
use base64::alphabet::STANDARD;
use base64::engine::{GeneralPurpose, GeneralPurposeConfig};
use serde_json::Value;

use crate::document::{Fields, is_blank, pointer};
use crate::message::{message, one_of, quoted};
use crate::providers::kyma::cluster::Cluster;
use crate::providers::kyma::{ids, issuer};
use crate::report::{About, Finding, Fix};
use crate::rule::Review;

const ALGORITHMS: &[&str] = &["RS256", "RS384", "RS512", "ES256", "ES384", "ES512", "PS256", "PS384", "PS512"];
const PROVIDER_KEYS: &[&str] = &[
    "clientID",
    "issuerURL",
    "groupsClaim",
    "groupsPrefix",
    "usernameClaim",
    "usernamePrefix",
    "signingAlgs",
    "requiredClaims",
    "encodedJwksArray",
];

/// Go's decoder does not look at the spare bits.
const BASE64: GeneralPurpose =
    GeneralPurpose::new(&STANDARD, GeneralPurposeConfig::new().with_decode_allow_trailing_bits(true));

pub fn check(cluster: Cluster, review: &mut Review) {
    let oidc = cluster.sent.field("oidc");
    let own_fields = || PROVIDER_KEYS.iter().map(|key| oidc.field(key)).filter(|value| !value.is_null());
    if own_fields().next().is_none() {
        for (index, provider) in oidc.list("list").iter().enumerate() {
            check_provider(provider, &pointer::item("/oidc/list", index), false, review);
        }
    } else if oidc.has("list") {
        review.add(
            ids::OIDC_SHAPE
                .error("/oidc", message!("Give either a list of providers or the fields of a single one, not both.")),
        );
    } else if cluster.stored.field("oidc").has("list") {
        let message = message!("This cluster has a list of providers, and cannot go back to the single form.");
        review.add(
            ids::OIDC_LIST_TO_OBJECT
                .error("/oidc", message)
                .fix(Fix::remove(message!("Keep the stored list"), "/oidc")),
        );
    } else if !own_fields().all(is_blank) {
        for (key, message) in [
            ("clientID", message!("The client ID is required.")),
            ("issuerURL", message!("The issuer URL is required.")),
        ] {
            if is_blank(oidc.field(key)) {
                review.add(ids::OIDC_REQUIRED.error(&pointer::child("/oidc", key), message).about(About::Missing));
            }
        }
        check_provider(oidc, "/oidc", true, review);
    }
}

/// In the single form a dash clears what is stored.
fn check_provider(provider: &Value, path: &str, dash_clears: bool, review: &mut Review) {
    if let Some(url) = provider.text("issuerURL").filter(|url| !url.is_empty()) {
        review.add_some(bad_issuer(&pointer::child(path, "issuerURL"), url));
    }
    let items = |key: &'static str| {
        let at = move |(index, item)| Some((format!("{path}/{key}/{index}"), Value::as_str(item)?));
        provider.list(key).iter().enumerate().filter_map(at)
    };
    for (path, algorithm) in items("signingAlgs").filter(|(_, algorithm)| !ALGORITHMS.contains(algorithm)) {
        let meant = ALGORITHMS.iter().find(|known| known.eq_ignore_ascii_case(algorithm.trim()));
        let finding = ids::OIDC_ALGS
            .error(&path, message!("{algorithm} is not a supported signing algorithm.", algorithm = quoted(algorithm)));
        let finding = finding.help(message!("Choose {algorithms}.", algorithms = one_of(ALGORITHMS)));
        review.add(finding.fix(meant.map(|meant| Fix::choose(&path, *meant).safe(true))));
    }
    let is_pair =
        |claim: &str| claim.split_once('=').is_some_and(|(name, value)| !name.is_empty() && !value.is_empty());
    let clears_claims = dash_clears && provider.list("requiredClaims") == ["-"];
    for (path, claim) in items("requiredClaims").filter(|(_, claim)| !clears_claims && !is_pair(claim)) {
        review.add(bad_claim(&path, claim));
    }
    let jwks = provider.text("encodedJwksArray").filter(|jwks| !(dash_clears && *jwks == "-")).unwrap_or_default();
    if BASE64.decode(jwks.replace(['\r', '\n'], "")).is_err() {
        let message = message!("The JWKS must be standard base64, with its = padding.");
        review.add(ids::OIDC_JWKS.error(&pointer::child(path, "encodedJwksArray"), message));
    }
}

fn bad_issuer(path: &str, url: &str) -> Option<Finding> {
    let fault = issuer::fault(url)?;
    let secure = issuer::with_https(url.trim());
    let mended = [url.trim()].into_iter().chain(secure.as_deref()).find(|mended| issuer::fault(mended).is_none());
    let fix = mended.map(|mended| Fix::choose(path, mended).safe(mended == url.trim()));
    Some(ids::OIDC_ISSUER.error(path, fault).fix(fix))
}

pub fn bad_claim(path: &str, claim: &str) -> Finding {
    let message = message!(
        "The claim {claim} must be a name and a value around one = sign, such as team=shop.",
        claim = quoted(claim)
    );
    ids::OIDC_CLAIMS.error(path, message).about(if claim.is_empty() { About::Missing } else { About::Value })
}
