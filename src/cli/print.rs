//! Output for people.

use std::io::{self, Write};

use anstyle::{AnsiColor, Style};
use tabwriter::TabWriter;

use super::excerpt::Excerpts;
use super::file::File;
use super::inspect::Checked;
use crate::provider::Overview;
use crate::rule::RuleDoc;

const BOLD: Style = Style::new().bold();
const RED: Style = AnsiColor::Red.on_default().bold();
/// One overlong cell must not widen every row.
const LONGEST_CELL: usize = 64;

/// Text from a file must not steer the terminal.
pub fn harmless(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for character in text.chars() {
        match character {
            '\t' => shown.push(' '),
            '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => shown.extend(character.escape_default()),
            _ if character.is_control() => shown.extend(character.escape_default()),
            _ => shown.push(character),
        }
    }
    shown
}

/// Writes a line to standard error.
pub fn aside(line: &str) {
    // There is nowhere left to report a failure.
    drop(writeln!(io::stderr(), "{}", harmless(line)));
}

pub fn count(amount: usize, noun: &str) -> String {
    format!("{amount} {noun}{}", if amount == 1 { "" } else { "s" })
}

pub fn reports(out: &mut dyn Write, file: &File, resources: &[Checked], with_effects: bool) -> io::Result<()> {
    let excerpts = Excerpts::new(file);
    for checked in resources {
        for finding in &checked.report.findings {
            excerpts.print(out, finding, &checked.name)?;
        }
        if with_effects && checked.report.valid {
            let name = if checked.name.is_empty() { String::new() } else { format!(" ({})", checked.name) };
            effects(out, checked, &harmless(&format!("{}{name}", file.name)))?;
        }
    }
    Ok(())
}

fn effects(out: &mut dyn Write, checked: &Checked, place: &str) -> io::Result<()> {
    let note = match (checked.is_update, checked.report.effects.is_empty()) {
        (false, _) => " is not in --current, so it is new:",
        (true, true) => " changes nothing.",
        (true, false) => ", when saved:",
    };
    writeln!(out, "{BOLD}{place}{BOLD:#}{note}")?;
    for effect in &checked.report.effects {
        let mark = if effect.destructive { format!("{RED}destructive:{RED:#} ") } else { String::new() };
        writeln!(out, "  - {mark}{}", harmless(&effect.message))?;
    }
    writeln!(out)
}

pub fn overview(out: &mut dyn Write, title: &str, overview: &Overview) -> io::Result<()> {
    writeln!(out, "{BOLD}{}{BOLD:#}", harmless(title))?;
    for (name, fact) in &overview.facts {
        writeln!(out, "  {name}: {}", harmless(fact))?;
    }
    if !overview.rows.is_empty() {
        let mut table = TabWriter::new(&mut *out);
        writeln!(table, "  {}", overview.columns.join("\t"))?;
        for row in &overview.rows {
            writeln!(table, "  {}", row.iter().map(|text| cell(text)).collect::<Vec<_>>().join("\t"))?;
        }
        table.flush()?;
    }
    writeln!(out)
}

fn cell(text: &str) -> String {
    harmless(&crate::words::shortened(text, LONGEST_CELL))
}

pub fn rule(out: &mut dyn Write, rule: &RuleDoc) -> io::Result<()> {
    writeln!(out, "{BOLD}{}{BOLD:#}\n{} {}\n", rule.id, rule.summary, rule.reason)?;
    writeln!(out, "Example: {}\nSource:  {}", rule.example, rule.source)
}
