//! Reports on sensitive values. Any message may quote any part of the value, so none of them stays.

use super::bind::Bound;
use super::names::{about, name_of};
use crate::document::pointer;
use crate::message::{Message, message, sentences, verbatim};
use crate::providers;
use crate::report::{Finding, Report};
use crate::schema::Shape;

const NOT_SHOWN: Message = message!("The value is sensitive, so no more is shown.");

/// The rule's own summary, at the nearest field that the schema names: a map's key is a part of the value.
pub fn finding(finding: &Finding, bound: &Bound, shape: &Shape) -> Finding {
    let path = pointer::lineage(&finding.path).find(|path| shape.at(&bound.value, path).is_some()).unwrap_or_default();
    let doc = providers::rule_docs().find(|doc| doc.id == finding.rule);
    let message =
        about(name_of(bound, path), sentences(doc.map(|doc| verbatim(doc.summary)).into_iter().chain([NOT_SHOWN])));
    let help = doc.map(|doc| verbatim(doc.reason));
    Finding { path: path.to_owned(), message, help, fixes: Vec::new(), related: Vec::new(), ..finding.clone() }
}

pub fn report(report: Report) -> Report {
    let mut effects = report.effects;
    for effect in &mut effects {
        effect.message = format!("{}. {NOT_SHOWN}", crate::words::from_key(effect.kind));
    }
    Report { valid: report.valid, findings: report.findings, ..Report::without_value(effects) }
}
