//! The report on one instance.

use super::case::{Case, cases};
use super::instance::{Instance, InstanceOrigin, PlanAction};
use super::names::{in_terraforms_names, not_checked};
use super::place::{Place, Spot};
use super::redact;
use crate::check::{FileCheckers, Proposal, Removal, SetupError, Verdict};
use crate::document::{TextRange, empty_object};
use crate::message::{Message, all_of, message, verbatim};
use crate::provider::Overview;
use crate::providers::kubernetes::impact::Assessment;
use crate::report::{About, Effect, Finding};

pub struct Judgement {
    pub verdict: Verdict,
    /// Where the resource is declared.
    pub file: String,
    pub range: TextRange,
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
    step: &PlanAction,
    checkers: &FileCheckers,
) -> Result<(Vec<Case>, Option<Effect>), Unjudged> {
    let files = instance.kind.files;
    Ok(match step {
        PlanAction::Delete => (Vec::new(), Some(files.deletion())),
        _ if instance.unexpanded.any() => (Vec::new(), None),
        PlanAction::Keep => (Vec::new(), None),
        PlanAction::Create => (cases_of(instance, None, checkers)?, None),
        PlanAction::Replace => (cases_of(instance, None, checkers)?, Some(files.replacement(&[]))),
        PlanAction::UpdateInPlace(stored) => (cases_of(instance, Some(stored), checkers)?, None),
        PlanAction::Update(stored) => {
            let updated = instance.over(stored);
            match &updated.replaced_for(stored)[..] {
                [] => (cases_of(&updated, Some(stored), checkers)?, None),
                changed => (cases_of(instance, None, checkers)?, Some(files.replacement(changed))),
            }
        }
    })
}

pub fn judge(instance: &Instance, step: &PlanAction, checkers: &FileCheckers) -> Result<Judgement, Unjudged> {
    let (cases, removal) = examine(instance, step, checkers)?;
    let mut placed: Vec<_> = cases.iter().flat_map(|case| placed_findings(case, instance)).collect();
    let is_sensitive = cases.iter().any(|case| case.is_sensitive);
    // The rest of a name may be the keys of a sensitive map.
    let shown = |name: &str| verbatim(if is_sensitive { name.split('.').next().unwrap_or_default() } else { name });
    let mut unknown: Vec<_> =
        cases.iter().flat_map(|case| &case.unknown).map(|(name, causes)| (shown(name), causes.clone())).collect();
    if cases.is_empty() && !matches!(step, PlanAction::Keep | PlanAction::Delete) {
        let causes = Some(instance.unexpanded.clone()).filter(|causes| causes.any());
        unknown.push((message!("the whole resource"), causes.unwrap_or_else(|| instance.arguments.contents().unknown)));
    } else if let (PlanAction::Update(stored), None) = (step, &removal) {
        unknown.extend(instance.doubts(stored));
    }
    placed.extend(not_checked(&unknown).map(|note| (note, Place::Nowhere)));
    placed.sort_by_key(|(finding, _)| !finding.is_error());
    placed.dedup_by(|(one, _), (other, _)| one.path.is_empty() && one.rule == other.rule && !one.is_error());

    let declaration = || instance.place().spot().map(Spot::first_line);
    let home = declaration();
    let file = home.as_ref().map(|spot| spot.file.path.display().to_string()).unwrap_or_default();
    let locate = |(mut finding, place): (Finding, Place)| {
        if let Some(spot) = place.spot().or_else(declaration) {
            spot.mark(&mut finding);
            finding.file.take_if(|own| *own == file);
            finding.excerpt = if is_sensitive { None } else { spot.excerpt(&finding) };
        }
        finding
    };
    let findings = placed.into_iter().map(locate).collect();
    let assessment = if let PlanAction::Delete = step { impact_of_deletion(instance, checkers) } else { None };
    let removal = removal.map(|effect| Removal { effect, assessment });
    let verdict = Verdict::of_parts(cases.into_iter().map(|case| case.verdict), findings, removal, is_sensitive);
    Ok(Judgement { verdict, file, range: home.map_or(TextRange::START, |spot| spot.range) })
}

/// Nothing for a sensitive resource, since the pods' reasons would name its pool.
fn impact_of_deletion(instance: &Instance, checkers: &FileCheckers) -> Option<Assessment> {
    let stored = cases_of(instance, Some(instance), checkers).ok()?;
    stored.first().filter(|case| !case.is_sensitive)?.operation.impact_of_deletion()
}

/// One that has no place of its own stands at the resource's declaration.
fn placed_findings(case: &Case, instance: &Instance) -> Vec<(Finding, Place)> {
    let (bound, shape) = (&case.bound, &case.operation.provider.schema().shape);
    // Nobody edits a plan, so there the argument is what leads back to the configuration.
    let argument = |path: &str| if instance.origin == InstanceOrigin::Listing { bound.binding_of(path) } else { None };
    let place = |finding: &Finding| match bound.nearest(argument(&finding.path).map_or(&finding.path, |it| &it.path)) {
        Some((value, true)) if finding.about == About::Key && !value.entry.is_nowhere() => value.entry,
        Some((value, _)) => value.place,
        None => Place::Nowhere,
    };
    let translated = case
        .verdict
        .findings
        .iter()
        .map(|it| (Finding { message: in_terraforms_names(it, bound), ..it.clone() }, place(it)));
    let all = bound.faults.iter().cloned().chain(translated);
    all.map(|(it, place)| (if case.is_sensitive { redact::finding(&it, bound, shape) } else { it }, place)).collect()
}

/// The settings of each value that the instance has. In place of what cannot be shown stands the reason.
pub fn overviews(instance: &Instance, checkers: &FileCheckers) -> Result<Vec<Overview>, Unjudged> {
    let (cases, _) = examine(instance, &PlanAction::Create, checkers)?;
    let fact = |name, text: Message| Overview { facts: vec![(name, text)], ..Overview::default() };
    let overview = |case: &Case| {
        let unknown: Vec<_> = case.unknown.iter().map(|(name, _)| name.as_str()).collect();
        let is_undecided = instance.kind.decided_by.iter().any(|decider| unknown.contains(&decider.argument));
        let mut overview = match case.bound.faults.first() {
            _ if case.is_sensitive => return fact(message!("settings"), message!("sensitive")),
            Some((fault, _)) => return fact(message!("not readable"), fault.message.clone()),
            None if is_undecided || case.is_wholly_unknown => Overview::default(),
            None => case.verdict.proposal().and_then(Proposal::overview).unwrap_or_default(),
        };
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
