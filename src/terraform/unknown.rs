//! A value that only Terraform can work out: why that is so, and what it rests on.

use std::collections::BTreeSet;
use std::hash::Hash;
use std::rc::Rc;

use super::fingerprint::Fingerprint;
use crate::message::Message;

const MOST_CAUSES: usize = 8;

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Cause {
    /// Of the root module, so that `--var` can give it.
    Variable(String),
    Workspace,
    /// What it depends on, as a noun phrase.
    Other(Message),
}

/// Why something is not known. There are none for what is.
#[derive(Clone, Default)]
pub struct Causes(Option<Rc<BTreeSet<Cause>>>);

#[derive(Clone)]
pub struct Unknown {
    pub causes: Causes,
    /// All that it is made from. If that is the same in two revisions, so is the value.
    pub rests_on: Fingerprint,
    pub hint: Option<Rc<Hint>>,
}

/// What is known of an unknown value all the same.
pub enum Hint {
    /// It is the id of the resource instance at this address.
    IdOf(String),
    /// It is text that starts and ends like this.
    Between(String, String),
}

impl Causes {
    pub fn of(cause: Cause) -> Causes {
        Causes(Some(Rc::new(BTreeSet::from([cause]))))
    }

    pub fn any(&self) -> bool {
        self.0.is_some()
    }

    pub fn iter(&self) -> impl Iterator<Item = &Cause> {
        self.0.iter().flat_map(|causes| causes.iter())
    }

    pub fn and(self, other: &Causes) -> Causes {
        match (&self.0, &other.0) {
            (None, _) => other.clone(),
            (Some(own), Some(others)) if own.len() < MOST_CAUSES && !others.is_subset(own) => {
                Causes(Some(Rc::new(own.union(others).cloned().collect())))
            }
            _ => self,
        }
    }
}

impl Unknown {
    pub fn new(causes: Causes, rests_on: Fingerprint) -> Unknown {
        Unknown { causes, rests_on, hint: None }
    }

    pub fn because(reason: Message, rests_on: Fingerprint) -> Unknown {
        Unknown::new(Causes::of(Cause::Other(reason)), rests_on)
    }

    /// It counts as changed, until something says what it rests on.
    pub fn untraced(causes: Causes) -> Unknown {
        Unknown::new(causes, Fingerprint::default())
    }

    /// A member of it, or whatever else follows from it alone.
    pub fn part(&self, step: impl Hash) -> Unknown {
        Unknown::new(self.causes.clone(), self.rests_on.with(step))
    }

    pub fn and(self, other: Unknown) -> Unknown {
        Unknown::new(self.causes.and(&other.causes), self.rests_on.and(other.rests_on))
    }

    pub fn id_of(&self) -> Option<&str> {
        if let Hint::IdOf(address) = self.hint.as_deref()? { Some(address) } else { None }
    }
}
