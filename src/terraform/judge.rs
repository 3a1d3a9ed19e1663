//! The report on one instance.

use serde_json::Value;

use super::case::{Case, cases};
use super::instance::{Instance, Origin, Step};
use super::names::{in_terraforms_names, not_checked};
use super::place::Place;
use super::redact;
use crate::check::{FileCheckers, SetupError};
use crate::document::{Position, empty_object};
use crate::message::{Message, all_of, message};
use crate::provider::Overview;
use crate::report::{About, Effect, Finding, Report};

pub struct Verdict {
    pub report: Report,
    /// Where the resource is declared.
    pub file: String,
    pub position: Position,
    /// For each finding its line, where that may be shown.
    pub excerpts: Vec<Option<String>>,
}

/// Why an instance could not be judged.
#[derive(Debug, thiserror::Error)]
pub enum Unjudged {
    #[error(transparent)]
    Setup(#[from] SetupError),
    #[error("a sensitive argument, such as its plan, or the context cannot be used")]
    Sensitive,
}

/// The message of a bad context names its plan.
fn cases_of(instance: &Instance, stored: Option<&Instance>, checkers: &FileCheckers) -> Result<Vec<Case>, Unjudged> {
    let decider = instance.kind.decided_by.as_ref().map_or("", |decider| decider.argument);
    let is_sensitive =
        [instance].into_iter().chain(stored).any(|it| it.arguments.get(decider).is_some_and(|it| it.is_sensitive));
    let mut cases = cases(instance, stored, checkers)
        .map_err(|error| if is_sensitive { Unjudged::Sensitive } else { error.into() })?;
    cases.iter_mut().for_each(|case| case.is_sensitive |= is_sensitive);
    Ok(cases)
}

/// The cases of what is sent, and the replacement that comes with it.
pub(super) fn examine(
    instance: &Instance,
    step: &Step,
    checkers: &FileCheckers,
) -> Result<(Vec<Case>, Option<Effect>), Unjudged> {
    let files = instance.kind.files;
    Ok(match step {
        Step::Delete => (Vec::new(), Some(files.deletion())),
        _ if instance.unexpanded.any() => (Vec::new(), None),
        Step::Keep => (Vec::new(), None),
        Step::Create => (cases_of(instance, None, checkers)?, None),
        Step::Replace => (cases_of(instance, None, checkers)?, Some(files.replacement(&[]))),
        Step::UpdateInPlace(stored) => (cases_of(instance, Some(stored), checkers)?, None),
        Step::Update(stored) => {
            let updated = instance.over(stored);
            match &updated.replaced_for(stored)[..] {
                [] => (cases_of(&updated, Some(stored), checkers)?, None),
                changed => (cases_of(instance, None, checkers)?, Some(files.replacement(changed))),
            }
        }
    })
}

pub fn judge(instance: &Instance, step: &Step, checkers: &FileCheckers) -> Result<Verdict, Unjudged> {
    let (cases, removal) = examine(instance, step, checkers)?;
    let mut placed: Vec<_> = cases.iter().flat_map(|case| placed_findings(case, instance)).collect();
    let mut unknown: Vec<_> = cases.iter().flat_map(|case| case.unknown.clone()).collect();
    if cases.is_empty() && !matches!(step, Step::Keep | Step::Delete) {
        let causes = Some(instance.unexpanded.clone()).filter(|causes| causes.any());
        unknown.push(("the whole resource".into(), causes.unwrap_or_else(|| instance.arguments.contents().unknown)));
    } else if let (Step::Update(stored), None) = (step, &removal) {
        unknown.extend(instance.doubts(stored));
    }
    let is_sensitive = cases.iter().any(|case| case.is_sensitive);
    if is_sensitive {
        // A name may hold the keys of a map.
        unknown.iter_mut().for_each(|(name, _)| name.truncate(name.find('.').unwrap_or(name.len())));
    }
    placed.extend(not_checked(&unknown).map(|note| (note, instance.place().clone())));
    placed.sort_by_key(|(finding, _)| !finding.is_error());
    placed.dedup_by(|(one, _), (other, _)| one.path.is_empty() && one.rule == other.rule && !one.is_error());

    let is_valid = !placed.iter().any(|(finding, _)| finding.is_error());
    let mut report = Report { valid: is_valid, ..outcome(&cases, is_valid) };
    if let Step::Delete = step {
        let stored = cases_of(instance, Some(instance), checkers).unwrap_or_default();
        report.impact =
            stored.first().filter(|case| !case.is_sensitive).and_then(|case| case.operation.impact_of_deletion());
    }
    if is_sensitive {
        report = redact::report(report);
    }
    report.effects.splice(..0, removal.filter(|_| is_valid).map(|it| it.render()));
    let home = instance.place().spot();
    let file = home.as_ref().map(|spot| spot.file.path.display().to_string()).unwrap_or_default();
    let mut excerpts = Vec::new();
    for (mut finding, place) in placed {
        let spot = place.spot().or_else(|| instance.place().spot());
        spot.iter().for_each(|spot| spot.mark(&mut finding));
        finding.file.take_if(|own| *own == file);
        excerpts.push(spot.filter(|_| !is_sensitive).and_then(|spot| spot.excerpt()));
        report.findings.push(finding.render());
    }
    Ok(Verdict { report, file, position: home.map_or(Position::START, |spot| spot.position), excerpts })
}

fn placed_findings(case: &Case, instance: &Instance) -> Vec<(Finding, Place)> {
    let (bound, shape) = (&case.bound, &case.operation.provider.schema().shape);
    // Nobody edits a plan, so there the argument is what leads back to the configuration.
    let argument = |path: &str| bound.binding_of(path).filter(|_| instance.origin == Origin::Listing);
    let place = |finding: &Finding| match bound.nearest(argument(&finding.path).map_or(&finding.path, |it| &it.path)) {
        Some((value, true)) if finding.about == About::Key && !value.entry.is_nowhere() => value.entry,
        Some((value, _)) => value.place,
        None => instance.place().clone(),
    };
    let translated =
        case.findings.iter().map(|it| (Finding { message: in_terraforms_names(it, bound), ..it.clone() }, place(it)));
    let all = bound.faults.iter().cloned().chain(translated);
    all.map(|(it, place)| (if case.is_sensitive { redact::finding(&it, bound, shape) } else { it }, place)).collect()
}

/// All of a report but its findings. The first case is the resource's chief value.
fn outcome(cases: &[Case], is_valid: bool) -> Report {
    let Some(chief) = cases.first() else { return Report::without_value(Vec::new()) };
    let report_on = |case: &Case| case.operation.report(&case.assumed, case.findings.clone());
    let mut report = Report { findings: Vec::new(), effects: Vec::new(), ..report_on(chief) };
    // The provider sends the whole value, also in an update.
    report.submit = if is_valid && chief.is_whole { chief.assumed.clone() } else { Value::Null };
    if !is_valid || !chief.is_whole {
        report.preview = empty_object();
    }
    report.cost.take_if(|_| !chief.has_true_cost);
    report.impact.take_if(|_| !is_valid);
    // What would be created cannot be described from parts of it.
    let can_tell = |case: &&Case| is_valid && !case.is_unchanged && (case.is_whole || case.operation.current.is_some());
    report.effects.extend(
        cases
            .iter()
            .filter(can_tell)
            .flat_map(|case| case.operation.consequences(&case.assumed, &[]).0)
            .map(|it| it.render()),
    );
    report
}

/// The settings of each value that the instance has. In place of what cannot be shown stands the reason.
pub fn overviews(instance: &Instance, checkers: &FileCheckers) -> Result<Vec<Overview>, Unjudged> {
    let (cases, _) = examine(instance, &Step::Create, checkers)?;
    let fact = |name, text: Message| Overview { facts: vec![(name, text)], ..Overview::default() };
    let overview = |case: &Case| {
        let unknown: Vec<_> = case.unknown.iter().map(|(name, _)| name.as_str()).collect();
        let is_undecided = instance.kind.decided_by.iter().any(|decider| unknown.contains(&decider.argument));
        let mut overview = match case.bound.faults.first() {
            _ if case.is_sensitive => return fact(message!("settings"), message!("sensitive")),
            Some((fault, _)) => return fact(message!("not readable"), fault.message.clone()),
            None if is_undecided || case.assumed == empty_object() && !case.is_whole => Overview::default(),
            None => case.operation.overview(&case.assumed),
        };
        if !case.has_true_cost && !overview.notes.is_empty() {
            overview.notes.clear();
            overview.columns.pop();
            overview.rows.iter_mut().for_each(|row| drop(row.pop()));
        }
        overview.facts.extend(
            (!unknown.is_empty()).then(|| (message!("not known, whatever stands here"), all_of(&unknown).into())),
        );
        overview
    };
    let shown = cases.iter().enumerate().filter(|(index, case)| *index == 0 || case.bound.value != empty_object());
    let overviews: Vec<_> = shown.map(|(_, case)| overview(case)).collect();
    Ok(if overviews.is_empty() {
        vec![fact(message!("not known before apply"), message!("the whole resource"))]
    } else {
        overviews
    })
}
