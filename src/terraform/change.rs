//! What Terraform makes of an instance and its stored counterpart, before any provider is asked.

use serde_json::Value;

use super::doubt::Doubt;
use super::fingerprint::Fingerprint;
use super::instance::{Instance, InstanceOrigin, Lifecycle, Parent};
use super::types::Type;
use super::unknown::Causes;
use super::value::{Data, ListKind, ObjectKind, Val};
use crate::document::is_blank;
use crate::message::{Message, all_of, message};
use crate::provider::terraform::Replacing;

/// `value` with what lies at `steps` taken from `stored`.
fn keeping(value: &Val, stored: &Val, steps: &[String]) -> Val {
    let Some((step, rest)) = steps.split_first() else { return stored.clone().or_at(&value.place) };
    let kept = keeping(&value.get(step).unwrap_or_default(), &stored.get(step).unwrap_or_default(), rest);
    value.holding(match (&value.data, value.items(), value.members()) {
        (Data::List(kind, _), Ok(items), _) => Val::list(
            *kind,
            items.into_iter().enumerate().map(|(index, it)| if index.to_string() == *step { kept.clone() } else { it }),
        ),
        (Data::Object(kind, _), _, Ok(members)) => {
            Val::object(kind.clone(), members.into_iter().chain([(step.clone(), kept)]))
        }
        _ => value.clone(),
    })
}

pub fn without(arguments: &Val, is_dropped: impl Fn(&str) -> bool) -> Val {
    let kept = arguments.members().unwrap_or_default().into_iter().filter(|(name, _)| !is_dropped(name));
    arguments.holding(Val::object(ObjectKind::Object, kept))
}

/// As the provider compares it: "true" is `true`, and every empty value is the same.
fn comparable(value: &Val) -> Value {
    let texts = Type::List(ListKind::List, Box::new(Type::Text));
    let json = Type::Text.convert(value).or_else(|_| texts.convert(value)).unwrap_or_else(|_| value.clone()).to_json();
    if is_blank(&json) || json == "false" { Value::Null } else { json }
}

/// Nothing where leaving the argument out keeps the stored value.
fn setting(arguments: &Val, (name, if_omitted): &Replacing) -> Option<Val> {
    arguments.argument(name).or(if_omitted.map(Val::text))
}

/// What the id of a resource rests on, besides its address.
pub fn identity(replacing: &[Replacing], arguments: &Val) -> Fingerprint {
    let of_setting = |value: Val| {
        if value.contents().unknown.any() {
            value.fingerprint()
        } else {
            Fingerprint::of(comparable(&value).to_string())
        }
    };
    replacing.iter().map(|argument| of_setting(setting(arguments, argument).unwrap_or_default())).collect()
}

/// Why a resource is replaced, and why it may be.
#[derive(Default)]
pub struct Replacement {
    /// A clause that follows "since".
    pub reason: Option<Message>,
    pub doubts: Vec<Doubt>,
    /// `prevent_destroy` forbids it.
    pub is_prevented: bool,
}

impl Lifecycle {
    /// `arguments` with `ignore_changes` applied.
    fn updated(&self, arguments: &Val, stored: &Val) -> Val {
        let updated = self.ignored.iter().fold(arguments.clone(), |it, steps| keeping(&it, stored, steps));
        Val { place: arguments.place.clone(), ..updated }
    }

    /// An earlier configuration does not tell what is stored where it ignored changes. That matters where `later`,
    /// with its arguments, no longer ignores them.
    fn as_stored(&self, arguments: &Val, (later, later_arguments): (&Lifecycle, &Val)) -> Val {
        let each_argument =
            || later_arguments.members().unwrap_or_default().into_iter().map(|(name, _)| vec![name]).collect();
        let ignored =
            self.ignored.iter().flat_map(|steps| if steps.is_empty() { each_argument() } else { vec![steps.clone()] });
        let unknown = Val::unknown(message!("what ignore_changes has kept so far"));
        let lifted = ignored.filter(|steps| !later.ignored.iter().any(|still| steps.starts_with(still)));
        lifted.fold(arguments.clone(), |it, steps| keeping(&it, &unknown, &steps))
    }
}

impl Replacement {
    /// For arguments to which `ignore_changes` has been applied. `owner` leads the names of the arguments.
    fn between<'a>(owner: &str, replacing: impl Iterator<Item = &'a Replacing>, new: &Val, old: &Val) -> Replacement {
        let (mut changed, mut doubts) = (Vec::new(), Vec::new());
        for argument in replacing {
            let Some(new_value) = setting(new, argument) else { continue };
            let (old_value, name) = (setting(old, argument).unwrap_or_default(), format!("{owner}{}", argument.0));
            let causes = new_value.contents().unknown.and(&old_value.contents().unknown);
            if !causes.any() {
                changed.extend((comparable(&new_value) != comparable(&old_value)).then_some(name));
            } else if !new_value.fingerprint().matches(old_value.fingerprint()) {
                doubts.push(Doubt::new(message!("It is replaced if {name} changes, which it may.", name), causes));
            }
        }
        let reason = (!changed.is_empty()).then(|| message!("{changed} cannot change", changed = all_of(changed)));
        Replacement { reason, doubts, is_prevented: false }
    }

    fn with_lifecycles(mut self, owner: &str, new: &Lifecycle, old: &Lifecycle) -> Replacement {
        if new.triggers.is_some_and(|triggers| !triggers.matches(old.triggers.unwrap_or_default())) {
            let problem =
                message!("It may be replaced, since what {owner}replace_triggered_by names has changed.", owner);
            self.doubts.push(Doubt::new(problem, Causes::default()));
        }
        self.is_prevented |= self.reason.is_some() && new.prevents_destroy;
        self
    }

    fn of_parent(new: &Parent, old: &Parent) -> Replacement {
        let (noun, address) = (&new.kind.noun, &new.address);
        if new.address != old.address {
            let reason = message!("it now stands in another {noun}, {address}", noun, address);
            return Replacement { reason: Some(reason), ..Replacement::default() };
        }
        let stored = old.lifecycle.as_stored(&old.arguments, (&new.lifecycle, &new.arguments));
        let (updated, owner) = (new.lifecycle.updated(&new.arguments, &stored), format!("{address}."));
        let own = Replacement::between(&owner, new.kind.replacing.iter(), &updated, &stored);
        let reason = own.reason.as_ref().map(|cause| message!("its {noun} is replaced: {cause}", noun, cause));
        Replacement { reason, ..own }.with_lifecycles(&owner, &new.lifecycle, &old.lifecycle)
    }
}

/// An instance with `ignore_changes` applied, and what it updates.
pub struct Update {
    pub updated: Instance,
    pub stored: Instance,
}

impl Update {
    pub fn new(instance: &Instance, stored: &Instance) -> Update {
        let arguments = stored.lifecycle.as_stored(&stored.arguments, (&instance.lifecycle, &instance.arguments));
        // An earlier configuration does not tell what has drifted since.
        let is_declared = stored.origin == InstanceOrigin::Configuration;
        let kept = without(&arguments, |name| is_declared && instance.kind.drifting.contains(&name));
        Update {
            updated: Instance { arguments: instance.lifecycle.updated(&instance.arguments, &kept), ..instance.clone() },
            stored: Instance { arguments, ..stored.clone() },
        }
    }

    pub fn replacement(&self) -> Replacement {
        let Update { updated: new, stored: old } = self;
        let is_ignored =
            |name: &str| new.lifecycle.ignored.iter().any(|steps| steps.first().is_none_or(|own| own == name));
        let parents = new.parent.as_ref().zip(old.parent.as_ref());
        // An imported parent may be the same one under another address.
        let parents = parents
            .filter(|(new, old)| !is_ignored(new.kind.argument) && (!new.is_imported || new.address == old.address));
        let own = new
            .kind
            .replacing
            .iter()
            .filter(|(name, _)| parents.is_none_or(|(parent, _)| parent.kind.argument != *name));
        let mut replacement = Replacement::between("", own, &new.arguments, &old.arguments);
        if let Some(inherited) = parents.map(|(new, old)| Replacement::of_parent(new, old)) {
            replacement.reason = inherited.reason.or(replacement.reason);
            replacement.doubts.extend(inherited.doubts);
            replacement.is_prevented = inherited.is_prevented;
        }
        if old.lifecycle.is_tainted {
            replacement.reason = Some(message!("the state marks it as tainted"));
        }
        replacement = replacement.with_lifecycles("", &new.lifecycle, &old.lifecycle);
        // Against a state, an unknown `kube_id` is the usual case, and tells of no edit.
        if old.origin == InstanceOrigin::Listing {
            replacement.doubts.clear();
        }
        replacement.doubts.extend(self.doubt_of_keys().into_iter().chain(old.doubts.clone()));
        replacement
    }

    fn doubt_of_keys(&self) -> Option<Doubt> {
        let causes = match (&self.updated.unexpanded, &self.stored.unexpanded) {
            (None, None) => return None,
            (Some(new), Some(old)) if new.rests_on.matches(old.rests_on) => return None,
            (Some(new), Some(old)) => new.causes.clone().and(&old.causes),
            (Some(only), None) | (None, Some(only)) => only.causes.clone(),
        };
        Some(Doubt::new(message!("Instances of it may be deleted, since it cannot be told which there are."), causes))
    }
}
