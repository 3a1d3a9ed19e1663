//! The `explain` subcommand.

use std::io::{self, Write};

use super::console::{Console, ExitStatus};
use super::output::terminal;

pub fn run(console: &mut Console, id: Option<&str>) -> io::Result<ExitStatus> {
    let Some(id) = id else {
        crate::rules().try_for_each(|rule| writeln!(console, "{:34}{}", rule.id, rule.summary))?;
        return Ok(ExitStatus::Clean);
    };
    if let Some(rule) = crate::rules().find(|rule| rule.id == id) {
        return terminal::rule(console, rule).map(|()| ExitStatus::Clean);
    }
    let distance =
        |own: &&str| strsim::levenshtein(own, id).min(strsim::levenshtein(own.rsplit('/').next().unwrap_or(own), id));
    let nearest = crate::rules().map(|rule| rule.id).min_by_key(distance).filter(|own| distance(own) <= 3);
    let hint = nearest.map_or("`cluster-forms explain` lists them all".to_owned(), |id| format!("did you mean {id}?"));
    Ok(console.complain(format!("there is no rule {id}; {hint}")))
}
