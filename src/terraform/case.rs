//! One value that a resource sends, paired with its rules and judged as far as it is known.

use std::rc::Rc;

use serde_json::Value;

use super::bind::Bound;
use super::doubt::Doubt;
use super::instance::{Instance, InstanceOrigin};
use super::names::name_of;
use super::unknown::Causes;
use super::unknown_changes::unknown_changes;
use crate::check::{Counterpart, FileCheckers, Operation, Patterns, SetupError, Verdict};
use crate::document::{Fields, PointerSet, assume, empty_object, put};
use crate::message::message;
use crate::provider::terraform::{Decider, Occasion};
use crate::report::Finding;
use crate::rule;
use crate::source::Input;

pub struct Case {
    pub bound: Bound,
    pub operation: Rc<Operation>,
    /// Its findings point into the bound value.
    pub verdict: Verdict,
    /// The names of what is not known, here or in what is stored.
    pub unknown: Vec<(String, Causes)>,
    /// The changes that may destroy something, and that the verdict cannot show.
    pub doubts: Vec<Doubt>,
    /// The earlier revision declares the same, as far as that is known.
    pub is_unchanged: bool,
    /// Something is set, and none of it is known.
    pub is_wholly_unknown: bool,
    pub is_sensitive: bool,
}

/// What a value updates.
struct Earlier {
    bound: Bound,
    counterpart: Counterpart,
    /// It is only an earlier configuration, and no state.
    is_declared: bool,
}

fn bind(instance: &Instance, is_update: bool) -> Vec<Bound> {
    let parent = instance.parent.as_ref().map(|parent| parent.arguments.to_json()).unwrap_or_default();
    let occasion = Occasion {
        is_update,
        is_listed: instance.origin == InstanceOrigin::Listing,
        parent: &parent,
        neighbours: &instance.surroundings.neighbours,
        provider_below: instance.surroundings.provider_below,
    };
    let targets = (instance.kind.targets)(&instance.arguments.to_json(), occasion);
    targets.into_iter().map(|target| Bound::new(target, &instance.arguments)).collect()
}

pub fn cases(instance: &Instance, stored: Option<&Instance>, checkers: &FileCheckers) -> Result<Vec<Case>, SetupError> {
    let mut stored_values = stored.map(|stored| bind(stored, true)).unwrap_or_default().into_iter();
    let case = |bound| {
        let earlier = stored_values.next();
        let doubts = earlier.iter().flat_map(|earlier| doubts(instance, earlier, &bound)).collect();
        let earlier = earlier.filter(|earlier| earlier.faults.is_empty());
        let earlier = earlier.zip(stored).map(|(earlier, stored)| Earlier::new(stored, earlier, &bound));
        Ok(Case { doubts, ..Case::new(instance, bound, earlier, checkers)? })
    };
    bind(instance, stored.is_some()).into_iter().map(case).collect()
}

fn doubts(instance: &Instance, earlier: &Bound, later: &Bound) -> Vec<Doubt> {
    let harmless = Patterns::of(instance.kind.harmless);
    if !earlier.faults.is_empty() && !harmless.cover("") {
        return vec![Doubt::new(
            message!("Its earlier value cannot be read, so it was not compared."),
            Causes::default(),
        )];
    }
    let doubt = |(path, causes): (String, Causes)| {
        // The rest of a pointer may be the keys of a sensitive map.
        let argument = later.binding_of(&path).map_or("", |binding| &binding.path);
        let path = if later.is_sensitive || earlier.is_sensitive { argument } else { path.trim_end_matches("/*") };
        let problem =
            message!("Nodes or access may be lost if {name} changes, which it may.", name = name_of(later, path));
        Doubt { path: path.to_owned(), ..Doubt::new(problem, causes) }
    };
    unknown_changes(earlier, later).into_iter().filter(|(path, _)| !harmless.cover(path)).map(doubt).collect()
}

fn named_unknowns(bound: &Bound) -> impl Iterator<Item = (String, Causes)> {
    bound.unknown.iter().map(|(path, unknown)| (name_of(bound, path), unknown.causes.clone()))
}

impl Earlier {
    /// What is not known of it is taken to be as it is in `later`.
    fn new(stored: &Instance, bound: Bound, later: &Bound) -> Earlier {
        let is_declared = stored.origin == InstanceOrigin::Configuration;
        let mut value = assume(&bound.value, &bound.unknown_places(), &later.known_part());
        if !value.is_object() {
            value = empty_object();
        }
        if is_declared && let Some(forget_drift) = stored.kind.files.forget_drift {
            forget_drift(&mut value);
        }
        let counterpart = Counterpart { context: bound.target.context.clone(), value: Rc::new(value) };
        Earlier { bound, counterpart, is_declared }
    }

    fn declares_the_same_as(&self, later: &Bound) -> bool {
        let own = &self.bound;
        self.is_declared
            && (&own.value, &own.target.context) == (&later.value, &later.target.context)
            && own.unknown_places() == later.unknown_places()
    }
}

impl Case {
    fn new(
        instance: &Instance,
        bound: Bound,
        earlier: Option<Earlier>,
        checkers: &FileCheckers,
    ) -> Result<Case, SetupError> {
        let stored = earlier.as_ref().map(|earlier| &earlier.counterpart);
        let is_given = |key: &str| bound.target.context.has(key) || checkers.context().has(key);
        let unknown_decider = instance.kind.decided_by.as_ref().filter(|decider| !is_given(decider.key));
        let undecided = unknown_decider.filter(|decider| !stored.is_some_and(|stored| stored.context.has(decider.key)));
        let is_empty = bound.known_part() == empty_object();
        let is_unchanged = earlier.as_ref().is_some_and(|earlier| earlier.declares_the_same_as(&bound));

        let judge = |context: &Value| {
            let (operation, assumption) =
                checkers.open(instance.kind.files, context, stored, rule::Origin::Terraform)?;
            let (value, unknown) = bound.value_in(&operation.provider.schema().shape);
            let input = Input {
                unknown,
                stored_unknown: earlier.as_ref().map(|earlier| earlier.bound.unknown_places()).unwrap_or_default(),
                create_only: create_only(instance, &bound),
                is_guess: undecided.is_some(),
                is_unchanged,
                ..Input::of(Rc::new(value))
            };
            let verdict = operation.check(&input.with_remarks(if is_empty { None } else { assumption }));
            Ok((operation, verdict))
        };
        let (operation, verdict) = match undecided {
            Some(decider) => under_every_choice(decider, &bound.target.context, judge)?,
            None => judge(&bound.target.context)?,
        };

        let causes = |argument| instance.arguments.get(argument).unwrap_or_default().contents().unknown;
        let mut unknown = Vec::from_iter(unknown_decider.map(|it| (it.argument.to_owned(), causes(it.argument))));
        unknown.extend(named_unknowns(&bound).chain(earlier.iter().flat_map(|earlier| named_unknowns(&earlier.bound))));
        Ok(Case {
            is_wholly_unknown: is_empty && !bound.unknown.is_empty(),
            is_sensitive: bound.is_sensitive || earlier.is_some_and(|earlier| earlier.bound.is_sensitive),
            bound,
            operation,
            verdict,
            unknown,
            doubts: Vec::new(),
            is_unchanged,
        })
    }
}

/// The places of the arguments that `ignore_changes` names.
fn create_only(instance: &Instance, bound: &Bound) -> PointerSet {
    let is_ignored = |argument: &str| {
        instance.lifecycle.ignored.iter().any(|steps| steps.first().is_none_or(|name| name == argument))
    };
    bound.target.bindings.iter().filter(|binding| is_ignored(&binding.argument)).map(|binding| &binding.path).collect()
}

type Judged = (Rc<Operation>, Verdict);

/// Only what every choice refuses is an error. Where each refuses something else, the kindest one speaks for all.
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
    let errors = |(_, verdict): &Judged| verdict.findings.iter().filter(|finding| finding.is_error()).count();
    let kindest = (0..all.len()).min_by_key(|index| errors(&all[*index])).unwrap_or_default();
    let (operation, mut verdict) = all.swap_remove(kindest);

    let is_common = |own: &Finding| {
        all.iter().all(|(_, other)| other.findings.iter().any(|it| it.rule == own.rule && it.path == own.path))
    };
    let (common, own): (Vec<_>, Vec<_>) = std::mem::take(&mut verdict.findings).into_iter().partition(is_common);
    if !common.iter().any(Finding::is_error) {
        let (key, choice) = (decider.key, choices[kindest]);
        let scope = message!("That is for the {key} {choice}, and no other takes this value either.", key, choice);
        let for_all =
            |error: Finding| Finding { message: error.message.then(scope.clone()), fixes: Vec::new(), ..error };
        verdict.findings.extend(own.into_iter().filter(Finding::is_error).map(for_all));
    }
    verdict.findings.extend(common);
    Ok((operation, verdict))
}
