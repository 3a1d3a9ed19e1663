//! The two fields of a disruption budget.

use serde_json::Value;

use super::{Agent, BUDGET, ids};
use crate::document::{Edit, Fields, pointer};
use crate::report::{Finding, Fix};
use crate::rule::Review;
use crate::words::{self, quoted};

pub const MIN: &str = "minAvailable";
pub const MAX: &str = "maxUnavailable";
const MOST_DIGITS: usize = 10;

#[derive(Clone, Copy, PartialEq)]
pub enum Amount {
    Count(i64),
    Percent(i64),
}

impl Amount {
    /// Reads what the webhook takes.
    pub fn loose(text: &str) -> Option<Amount> {
        match text.strip_suffix('%') {
            Some(digits) => {
                let percent = digits.parse::<i64>().ok().filter(|percent| (0..=100).contains(percent));
                percent.filter(|percent| percent.to_string() == digits).map(Amount::Percent)
            }
            None => text.parse::<i64>().ok().filter(|count| *count >= 0).map(Amount::Count),
        }
    }

    /// How a cluster's schema would take the same amount, if at all.
    pub fn strict_spelling(self) -> Option<String> {
        match self {
            Amount::Percent(0) => Some("0".to_owned()),
            Amount::Percent(percent) => Some(format!("{percent}%")),
            Amount::Count(count) => Some(count.to_string()).filter(|digits| digits.len() <= MOST_DIGITS),
        }
    }
}

pub fn is_strict(text: &str) -> bool {
    Amount::loose(text).and_then(Amount::strict_spelling).is_some_and(|spelling| spelling == text)
}

pub fn path(field: &str) -> String {
    pointer::child(BUDGET.path, field)
}

pub fn label(field: &str) -> &'static str {
    if field == MIN { "Minimum available" } else { "Maximum unavailable" }
}

pub fn text<'a>(budget: &'a Value, field: &str) -> &'a str {
    budget.text(field).unwrap_or_default()
}

fn is_active(text: &str) -> bool {
    !text.is_empty() && text != "0"
}

pub fn is_all_zero(budget: &Value) -> bool {
    text(budget, MIN) == "0" && text(budget, MAX) == "0"
}

/// The one field that the PodDisruptionBudget gets, and its amount there.
pub fn effective(budget: &Value) -> Option<(&'static str, Amount)> {
    let field = if !text(budget, MAX).is_empty() && !is_active(text(budget, MIN)) { MAX } else { MIN };
    let text = text(budget, field);
    Some((field, as_octal(text).map(Amount::Count).or(Amount::loose(text))?))
}

fn as_octal(text: &str) -> Option<i64> {
    i64::from_str_radix(text.trim_start_matches('+').strip_prefix('0')?, 8).ok()
}

/// The rules that clusters and settings share. `is_loose` tells the fields that only the webhook checks.
pub fn check(agent: &Agent, budget: &Value, is_loose: &dyn Fn(&str) -> bool, review: &mut Review) {
    for field in BUDGET.fields {
        review.add_some(check_field(field, text(budget, field), is_loose(field)));
    }
    review.add_some(conflict(budget).or_else(|| blocks_drain(agent, budget)));
}

pub fn conflict(budget: &Value) -> Option<Finding> {
    let (min, max) = (text(budget, MIN), text(budget, MAX));
    (is_active(min) && is_active(max)).then(|| {
        let keep =
            |kept: &str, other: &str| Fix::set(format!("Keep {}", label(kept).to_ascii_lowercase()), &path(other), "0");
        let message =
            format!("A budget has either a minimum available ({min}) or a maximum unavailable ({max}), not both.");
        let conflict = ids::BUDGET_CONFLICT.error(&path(MAX), message).related(&path(MIN));
        conflict.help("Set one of them to 0.").fix(keep(MIN, MAX)).fix(keep(MAX, MIN))
    })
}

fn check_field(field: &str, text: &str, is_loose: bool) -> Option<Finding> {
    let (path, label) = (path(field), label(field));
    match Amount::loose(text).filter(|_| is_loose || is_strict(text)) {
        None if text.is_empty() => None,
        None => {
            let message =
                format!("{label} must be a count such as 1, or a whole percentage such as 50%, not {}.", quoted(text));
            let unspaced: String = text.chars().filter(|character| !character.is_whitespace()).collect();
            let unspaced = words::parse_number(&unspaced).map_or(unspaced, |count| count.to_string());
            let spelling = Amount::loose(&unspaced).and_then(Amount::strict_spelling);
            let fix = spelling.map(|spelling| Fix::set(format!("Use {spelling}"), &path, spelling));
            let limits =
                "A count has at most 10 digits and no sign or leading zero. A percentage goes from 1% to 100%.";
            Some(ids::BUDGET_FORMAT.error(&path, message).help(limits).fix(fix))
        }
        Some(Amount::Count(count)) if count > i32::MAX.into() => {
            let message =
                format!("Rancher takes {}, but Kubernetes then refuses the agent's manifest.", words::number(count));
            Some(ids::BUDGET_TOO_LARGE.warning(&path, message).help("The most is 2,147,483,647."))
        }
        Some(Amount::Count(count)) => as_octal(text).filter(|octal| *octal != count).map(|octal| {
            let warning =
                ids::BUDGET_OCTAL.warning(&path, format!("With its leading zero, {text} ends up as {octal}."));
            warning.fix(Fix::set(format!("Use {count}"), &path, count.to_string()))
        }),
        Some(Amount::Percent(_)) => None,
    }
}

pub fn blocks_drain(agent: &Agent, budget: &Value) -> Option<Finding> {
    let (field, amount) = effective(budget)?;
    let is_blocking = match (field, amount) {
        (MAX, Amount::Count(amount) | Amount::Percent(amount)) => amount == 0,
        (_, Amount::Count(count)) => (agent.most_pods..=i32::MAX.into()).contains(&count),
        // Kubernetes rounds up.
        (_, Amount::Percent(percent)) => percent * agent.most_pods > 100 * (agent.most_pods - 1),
    };
    let message = "No agent pod could ever be evicted, so every drain of a node that runs one would hang.";
    let fix = if field == MIN && agent.most_pods > 1 {
        Fix::set("Keep 1 available", &path(MIN), "1")
    } else {
        let mut fix = Fix::set("Allow 1 unavailable", &path(MAX), "1");
        fix.patch.extend((field == MIN).then(|| Edit::Add { path: path(MIN), value: "0".into() }));
        fix
    };
    let help = format!("The {} agent runs at most {}.", agent.name, words::count(agent.most_pods, "pod"));
    let warning = ids::BUDGET_BLOCKS_DRAIN.warning(&path(field), message).help(help);
    is_blocking.then(|| warning.premise(&path(if field == MAX { MIN } else { MAX })).fix(fix))
}
