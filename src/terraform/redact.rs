//! Reports on sensitive values. Any message may quote any part of the value, so none of them stays.

use super::bind::Bound;
use super::names::{about, name_of};
use crate::check::SENSITIVE;
use crate::document::pointer;
use crate::message::{sentences, verbatim};
use crate::providers;
use crate::report::Finding;
use crate::schema::Shape;

/// The rule's own summary, at the nearest field that the schema names: a map's key is a part of the value.
pub fn finding(finding: &Finding, bound: &Bound, shape: &Shape) -> Finding {
    let path = pointer::lineage(&finding.path).find(|path| shape.at(&bound.value, path).is_some()).unwrap_or_default();
    let doc = providers::rule_docs().find(|doc| doc.id == finding.rule);
    let message =
        about(name_of(bound, path), sentences(doc.map(|doc| verbatim(doc.summary)).into_iter().chain([SENSITIVE])));
    let help = doc.map(|doc| verbatim(doc.reason));
    Finding { path: path.to_owned(), message, help, fixes: Vec::new(), related: Vec::new(), ..finding.clone() }
}
