//! Output for people.

use std::io::{self, Write};

use anstyle::{AnsiColor, Style};
use tabwriter::TabWriter;

use super::consequences::consequences;
use super::excerpt;
use crate::cli::checked::{Checked, Standing};
use crate::message::Message;
use crate::provider::Overview;
use crate::rule::RuleDoc;
use crate::rule::terraform::NOT_CHECKED;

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
    // The runner of GitHub Actions takes this for a command, anywhere in a line.
    shown.replace("##[", "## [")
}

/// Writes a line to standard error.
pub fn aside(line: &str) {
    // Two colons would start a command too.
    let start = if line.trim_start().starts_with("::") { "./" } else { "" };
    // There is nowhere left to report a failure.
    drop(writeln!(io::stderr(), "{start}{}", harmless(line)));
}

pub fn count(amount: usize, noun: &str) -> String {
    format!("{amount} {noun}{}", if amount == 1 { "" } else { "s" })
}

pub fn report(out: &mut dyn Write, checked: &Checked) -> io::Result<()> {
    for (finding, line) in checked.report.findings.iter().zip(&checked.excerpts) {
        excerpt::print(out, finding, checked.file_of(finding), line.as_deref(), &checked.title())?;
    }
    let consequences = consequences(checked);
    let has_gaps = checked.report.findings.iter().any(|finding| finding.rule == NOT_CHECKED.0);
    let note = match checked.standing {
        _ if !checked.report.valid => return Ok(()),
        Standing::Uncompared => return Ok(()),
        Standing::New => " is new:",
        Standing::Stored if consequences.is_empty() && has_gaps => " changes nothing that could be checked.",
        Standing::Stored if consequences.is_empty() => " changes nothing.",
        Standing::Stored => ", when saved:",
    };
    let name = if checked.name.is_empty() { String::new() } else { format!(" ({})", checked.title()) };
    writeln!(out, "{BOLD}{}{BOLD:#}{note}", harmless(&format!("{}{name}", checked.file)))?;
    for (is_destructive, text) in consequences {
        let mark = if is_destructive { format!("{RED}destructive:{RED:#} ") } else { String::new() };
        writeln!(out, "  - {mark}{}", harmless(&text))?;
    }
    writeln!(out)
}

pub fn overview(out: &mut dyn Write, title: &str, overview: &Overview) -> io::Result<()> {
    writeln!(out, "{BOLD}{}{BOLD:#}", harmless(title))?;
    for (name, fact) in &overview.facts {
        writeln!(out, "  {name}: {}", harmless(&fact.to_string()))?;
    }
    if !overview.rows.is_empty() {
        let mut table = TabWriter::new(&mut *out);
        writeln!(table, "  {}", overview.columns.iter().map(Message::to_string).collect::<Vec<_>>().join("\t"))?;
        for row in &overview.rows {
            writeln!(table, "  {}", row.iter().map(|text| cell(text)).collect::<Vec<_>>().join("\t"))?;
        }
        table.flush()?;
    }
    overview.notes.iter().try_for_each(|note| writeln!(out, "  {}", harmless(&note.to_string())))?;
    writeln!(out)
}

fn cell(text: &str) -> String {
    harmless(&crate::words::shortened(text, LONGEST_CELL))
}

pub fn rule(out: &mut dyn Write, rule: &RuleDoc) -> io::Result<()> {
    writeln!(out, "{BOLD}{}{BOLD:#}\n{} {}\n", rule.id, rule.summary, rule.reason)?;
    writeln!(out, "Example: {}\nSource:  {}", rule.example, rule.source)
}
