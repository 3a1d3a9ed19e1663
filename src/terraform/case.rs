//! One value that a resource sends, paired with its rules and judged as far as it is known.

use std::collections::HashSet;
use std::rc::Rc;

use serde_json::Value;

use super::bind::Bound;
use super::gaps::{self, bridged};
use super::instance::{Instance, Origin};
use super::names::name_of;
use super::value::Causes;
use crate::check::{Counterpart, FileCheckers, Operation, SetupError};
use crate::document::{Fields, empty_object, pointer, put};
use crate::message::message;
use crate::provider::terraform::{Decider, Occasion};
use crate::report::Finding;
use crate::source::Input;

pub struct Case {
    pub bound: Bound,
    pub operation: Operation,
    /// With each gap as it is stored, or left out.
    pub assumed: Value,
    pub findings: Vec<Finding>,
    /// The names of what is not known, here or in what is stored.
    pub unknown: Vec<(String, Causes)>,
    /// Nothing that the effects rest on had to be left out or guessed.
    pub is_whole: bool,
    /// No gap is in what the cost rests on.
    pub has_true_cost: bool,
    pub is_sensitive: bool,
    /// An earlier configuration says the same.
    pub is_unchanged: bool,
}

fn bind(instance: &Instance, is_update: bool) -> Vec<Bound> {
    let occasion = Occasion { is_update, is_listed: instance.origin == Origin::Listing };
    let targets = (instance.kind.targets)(&instance.arguments.to_json(), occasion);
    targets.into_iter().map(|target| Bound::new(target, &instance.arguments)).collect()
}

pub fn cases(instance: &Instance, stored: Option<&Instance>, checkers: &FileCheckers) -> Result<Vec<Case>, SetupError> {
    let mut earlier = stored.map(|stored| bind(stored, true)).unwrap_or_default().into_iter();
    let is_declared = stored.is_some_and(|stored| stored.origin == Origin::Configuration);
    let case = |bound| {
        let earlier = earlier.next().filter(|earlier| earlier.faults.is_empty());
        Case::new(instance, bound, earlier.map(|earlier| (earlier, is_declared)), checkers)
    };
    bind(instance, stored.is_some()).into_iter().map(case).collect()
}

fn named_gaps(bound: &Bound) -> impl Iterator<Item = (String, Causes)> {
    bound.unknown.iter().map(|(path, causes)| (name_of(bound, path), causes.clone()))
}

fn errors(findings: &[Finding]) -> usize {
    findings.iter().filter(|finding| finding.is_error()).count()
}

impl Case {
    /// `earlier` comes with whether it is only an earlier configuration.
    fn new(
        instance: &Instance,
        bound: Bound,
        earlier: Option<(Bound, bool)>,
        checkers: &FileCheckers,
    ) -> Result<Case, SetupError> {
        let files = instance.kind.files;
        let stored = earlier.as_ref().map(|(earlier, is_declared)| {
            let mut value = bridged(&earlier.value, &bound.value).filter(Value::is_object).unwrap_or_else(empty_object);
            files.forget_drift.filter(|_| *is_declared).inspect(|forget| forget(&mut value));
            Counterpart { context: earlier.target.context.clone(), value: Rc::new(value) }
        });
        let is_told = |key: &str| {
            let contexts =
                [&bound.target.context, checkers.context()].into_iter().chain(stored.iter().map(|it| &it.context));
            contexts.into_iter().any(|context| context.has(key))
        };
        let undecided = instance.kind.decided_by.as_ref().filter(|decider| !is_told(decider.key));
        let judge = |context: &Value| {
            let (operation, assumption) = checkers.open(files, context, stored.as_ref())?;
            let (assumed, mut findings) = review(instance, &bound, &operation);
            findings.extend(assumption.filter(|_| assumed != empty_object()));
            Ok((operation, assumed, findings))
        };
        let (operation, assumed, findings) = match undecided {
            Some(decider) => under_every_choice(decider, &bound.target.context, judge)?,
            None => judge(&bound.target.context)?,
        };
        let decider = instance
            .kind
            .decided_by
            .iter()
            .filter(|it| !bound.target.context.has(it.key) && !checkers.context().has(it.key));
        let causes = |argument| instance.arguments.get(argument).unwrap_or_default().contents().unknown;
        let mut unknown: Vec<_> = decider.map(|it| (it.argument.to_owned(), causes(it.argument))).collect();
        unknown.extend(named_gaps(&bound).chain(earlier.iter().flat_map(|(earlier, _)| named_gaps(earlier))));
        let is_same = |earlier: &Bound| earlier.value == bound.value && earlier.target.context == bound.target.context;
        let is_priced = |step: &str| ["", "*"].contains(&step) || instance.kind.priced_by.contains(&step);
        // An unknown row of a list counts as the list.
        let is_priced_gap = |(path, _): &(String, Causes)| {
            is_priced(&pointer::steps(path).filter(|step| step.parse::<usize>().is_err()).last().unwrap_or_default())
        };
        let gaps = bound.unknown.iter().chain(earlier.iter().flat_map(|(earlier, _)| &earlier.unknown));
        let has_true_cost = undecided.is_none() && bound.faults.is_empty() && !gaps.into_iter().any(is_priced_gap);
        Ok(Case {
            has_true_cost,
            is_whole: undecided.is_none() && bound.unknown.is_empty(),
            is_sensitive: bound.is_sensitive || earlier.iter().any(|(earlier, _)| earlier.is_sensitive),
            is_unchanged: earlier.iter().any(|(earlier, is_declared)| *is_declared && is_same(earlier)),
            bound,
            operation,
            assumed,
            findings,
            unknown,
        })
    }
}

/// The assumed value, and the findings that hold whatever its gaps turn out to be.
fn review(instance: &Instance, bound: &Bound, operation: &Operation) -> (Value, Vec<Finding>) {
    let value = bound.value_in(&operation.provider.schema().shape);
    let assumed = bridged(&value, operation.current.as_deref().unwrap_or(&Value::Null)).unwrap_or_else(empty_object);
    if !bound.faults.is_empty() {
        return (assumed, Vec::new());
    }
    let is_ignored = |finding: &Finding| {
        let argument = bound.binding_of(&finding.path).map(|binding| binding.argument.as_str());
        let is_drifting = argument.is_some_and(|argument| instance.kind.drifting.contains(&argument));
        !finding.is_error()
            && is_drifting
            && instance.ignored.iter().any(|steps| steps.first().is_none_or(|it| Some(it.as_str()) == argument))
    };
    let mut findings = operation.findings(&Input::of(&value));
    findings.retain(|it| gaps::stands(it, &value) && !(instance.kind.excuses)(it) && !is_ignored(it));
    if operation.current.is_some() && assumed != value {
        let also: HashSet<_> = operation.findings(&Input::of(&assumed)).into_iter().map(|it| it.rule).collect();
        findings.retain(|finding| also.contains(finding.rule));
    }
    (assumed, findings)
}

type Judged = (Operation, Value, Vec<Finding>);

/// Only what every choice refuses is an error.
fn under_every_choice(
    decider: &Decider,
    context: &Value,
    judge: impl Fn(&Value) -> Result<Judged, SetupError>,
) -> Result<Judged, SetupError> {
    let with = |choice: &str| {
        let mut context = context.clone();
        put(&mut context, decider.key, choice.into());
        judge(&context)
    };
    let choices = (decider.choices)();
    let mut all = choices.iter().map(|choice| with(choice)).collect::<Result<Vec<_>, _>>()?;
    let kindest = (0..all.len()).min_by_key(|index| errors(&all[*index].2)).unwrap_or_default();
    let (operation, assumed, mut findings) = all.swap_remove(kindest);
    let is_common = |own: &Finding| {
        all.iter().all(|(.., others)| others.iter().any(|it| it.rule == own.rule && it.path == own.path))
    };
    let has_common_error = findings.iter().any(|finding| finding.is_error() && is_common(finding));
    findings.retain(|finding| is_common(finding) || (finding.is_error() && !has_common_error));
    for finding in findings.iter_mut().filter(|finding| !is_common(finding)) {
        let (key, choice) = (decider.key, choices[kindest]);
        let scope = message!("That is for the {key} {choice}, and no other takes this value either.", key, choice);
        finding.message = finding.message.clone().then(scope);
        finding.fixes.clear();
    }
    Ok((operation, assumed, findings))
}
