//! Output for people.

use std::io::{self, Write};

use anstyle::{AnsiColor, Style};
use tabwriter::TabWriter;

use super::consequences::{Consequence, consequences};
use super::excerpt;
use crate::cli::escape::harmless;
use crate::message::Message;
use crate::provider::Overview;
use crate::repository::{Checked, Comparison};
use crate::rule::RuleDoc;
use crate::rule::terraform::NOT_CHECKED;

const BOLD: Style = Style::new().bold();
const RED: Style = AnsiColor::Red.on_default().bold();
/// One overlong cell must not widen every row.
const LONGEST_CELL: usize = 64;

pub fn report(out: &mut dyn Write, checked: &Checked, is_accepted: bool) -> io::Result<()> {
    let verdict = &checked.verdict;
    for finding in &verdict.findings {
        excerpt::print(out, finding, checked.file_of(finding), &checked.title())?;
    }
    if (!verdict.is_valid() && verdict.effects().is_empty()) || checked.comparison == Comparison::None {
        return Ok(());
    }
    let consequences = consequences(checked);
    let has_unknowns = verdict.findings.iter().any(|finding| finding.is(NOT_CHECKED));
    let note = match checked.comparison {
        Comparison::New => " is new:",
        _ if consequences.is_empty() && has_unknowns => " changes nothing that could be checked.",
        _ if consequences.is_empty() => " changes nothing.",
        _ => ", when saved:",
    };
    let name = if checked.name.is_empty() || checked.title() == checked.file {
        String::new()
    } else {
        format!(" ({})", checked.title())
    };
    writeln!(out, "{BOLD}{}{BOLD:#}{note}", harmless(format!("{}{name}", checked.file)))?;
    let acceptance = if is_accepted { ", accepted" } else { "" };
    for Consequence { message, is_destructive, is_unverified } in consequences {
        let word = if is_unverified { "unverified" } else { "destructive" };
        let mark = if is_destructive { format!("{RED}{word}{acceptance}:{RED:#} ") } else { String::new() };
        writeln!(out, "  - {mark}{}", harmless(message))?;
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
        writeln!(table, "  {}", overview.columns.iter().map(Message::to_string).collect::<Vec<_>>().join("\t"))?;
        for row in &overview.rows {
            writeln!(table, "  {}", row.iter().map(|text| cell(text)).collect::<Vec<_>>().join("\t"))?;
        }
        table.flush()?;
    }
    overview.notes.iter().try_for_each(|note| writeln!(out, "  {}", harmless(note)))?;
    writeln!(out)
}

fn cell(text: &str) -> String {
    harmless(crate::words::shortened(text, LONGEST_CELL))
}

pub fn rule(out: &mut dyn Write, rule: &RuleDoc) -> io::Result<()> {
    writeln!(out, "{BOLD}{}{BOLD:#}\n{} {}\n", rule.id, rule.summary, rule.reason)?;
    writeln!(out, "Example: {}\nSource:  {}", rule.example, rule.source)
}
