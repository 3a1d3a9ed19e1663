//! Reports on sensitive values. Any message may quote any part of the value, so none of them stays.

use super::bind::Bound;
use super::names::name_of;
use crate::document::pointer;
use crate::providers;
use crate::report::{Finding, Report};
use crate::schema::Shape;

const NOT_SHOWN: &str = "The value is sensitive, so no more is shown.";

/// The rule's own summary, at the nearest field that the schema names: a map's key is a part of the value.
pub fn finding(finding: &Finding, bound: &Bound, shape: &Shape) -> Finding {
    let path = pointer::lineage(&finding.path).find(|path| shape.at(&bound.value, path).is_some()).unwrap_or_default();
    let doc = providers::rule_docs().find(|doc| doc.id == finding.rule);
    let message = format!("{}: {} {NOT_SHOWN}", name_of(bound, path), doc.map_or("", |doc| doc.summary));
    let help = doc.map(|doc| doc.reason.to_owned());
    Finding { path: path.to_owned(), message, help, fixes: Vec::new(), related: Vec::new(), ..finding.clone() }
}

pub fn report(report: Report) -> Report {
    let mut effects = report.effects;
    for effect in &mut effects {
        effect.message = format!("{}. {NOT_SHOWN}", crate::words::from_key(effect.kind));
    }
    Report { valid: report.valid, findings: report.findings, ..Report::without_value(effects) }
}
