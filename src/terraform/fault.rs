//! Why an expression has no value.

use super::place::Place;
use crate::message::Message;
use crate::report::{Finding, Rule};
use crate::rule::input;

pub type Outcome<T> = Result<T, Fault>;

/// Its message never holds a value, since that may be sensitive.
#[derive(Clone)]
pub struct Fault {
    /// With a rule it ends the evaluation. Without, `try` catches it, and elsewhere the argument is not checked.
    pub(super) rule: Option<Rule>,
    pub message: Message,
    pub(super) place: Place,
}

pub fn invalid<T>(message: Message) -> Outcome<T> {
    Err(Fault { rule: None, message, place: Place::Nowhere })
}

pub fn fatal<T>(rule: Rule, message: Message) -> Outcome<T> {
    Err(Fault { rule: Some(rule), message, place: Place::Nowhere })
}

/// A fault that `try` catches becomes `None`.
pub fn attempt<T>(outcome: Outcome<T>) -> Outcome<Option<T>> {
    outcome.map(Some).or_else(|fault| if fault.rule.is_none() { Ok(None) } else { Err(fault) })
}

impl Fault {
    /// Gives the fault this place, unless an inner expression has given it one already.
    pub(super) fn or_at(mut self, place: &Place) -> Fault {
        if self.place.is_nowhere() {
            self.place = place.clone();
        }
        self
    }

    /// The finding, with its own file. It has no excerpt, since there is no telling yet which lines are sensitive.
    pub fn finding(&self) -> Finding {
        let mut finding = self.rule.unwrap_or(input::SYNTAX).error("", self.message.clone());
        if let Some(spot) = self.place.spot() {
            spot.mark(&mut finding);
        }
        finding
    }
}
