//! Output for people.

use std::io::{self, Write};

use anstyle::{AnsiColor, Style};
use cluster_forms::files::{Checked, Overview};
use cluster_forms::{Finding, Position, RuleDoc, Severity};

use crate::excerpt::Excerpts;
use crate::input::Input;

const BOLD: Style = Style::new().bold();
const MARGIN: Style = AnsiColor::Blue.on_default();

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

fn style_of(severity: Severity) -> Style {
    let colour = match severity {
        Severity::Error => AnsiColor::Red,
        Severity::Warning => AnsiColor::Yellow,
        Severity::Info => AnsiColor::Cyan,
    };
    colour.on_default().bold()
}

pub fn reports(out: &mut dyn Write, input: &Input, resources: &[Checked], with_effects: bool) -> io::Result<()> {
    let positions = resources.iter().flat_map(|checked| &checked.report.findings).filter_map(|it| it.position);
    let excerpts = Excerpts::new(&input.text, positions);
    for checked in resources {
        let name = if checked.name.is_empty() { String::new() } else { format!(" ({})", harmless(&checked.name)) };
        for found in &checked.report.findings {
            let at = found.position.unwrap_or(Position::START);
            let place = format!("{}:{}:{}{name}", harmless(&input.name), at.line, at.column);
            finding(out, found, &place, at.line, excerpts.at(at))?;
        }
        if with_effects && checked.report.valid {
            effects(out, checked, &format!("{}{name}", harmless(&input.name)))?;
        }
    }
    Ok(())
}

fn finding(out: &mut dyn Write, finding: &Finding, place: &str, line: usize, source: (&str, &str)) -> io::Result<()> {
    let (style, severity) = (style_of(finding.severity), finding.severity.name());
    let (before, after) = (harmless(source.0), harmless(source.1));
    let (margin, indent) = (" ".repeat(line.to_string().len()), " ".repeat(before.chars().count()));
    writeln!(out, "{style}{severity}[{}]{style:#}: {BOLD}{}{BOLD:#}", finding.rule, harmless(&finding.message))?;
    writeln!(out, "{margin}{MARGIN}-->{MARGIN:#} {place}")?;
    writeln!(out, "{MARGIN}{line} |{MARGIN:#} {before}{after}")?;
    writeln!(out, "{margin} {MARGIN}|{MARGIN:#} {indent}{style}^{style:#}")?;
    let fixes = finding.fixes.iter().map(|fix| (if fix.safe { "safe fix" } else { "fix" }, &fix.title));
    for (label, text) in finding.help.iter().map(|help| ("help", help)).chain(fixes) {
        writeln!(out, "{margin} {MARGIN}={MARGIN:#} {BOLD}{label}{BOLD:#}: {}", harmless(text))?;
    }
    writeln!(out)
}

fn effects(out: &mut dyn Write, checked: &Checked, place: &str) -> io::Result<()> {
    let note = match (checked.is_update, checked.report.effects.is_empty()) {
        (false, _) => " is not in --current, so it is new:",
        (true, true) => " changes nothing.",
        (true, false) => ", when saved:",
    };
    writeln!(out, "{BOLD}{place}{BOLD:#}{note}")?;
    for effect in &checked.report.effects {
        let red = style_of(Severity::Error);
        let mark = if effect.destructive { format!("{red}destructive:{red:#} ") } else { String::new() };
        writeln!(out, "  - {mark}{}", harmless(&effect.message))?;
    }
    writeln!(out)
}

pub fn overview(out: &mut dyn Write, title: &str, overview: &Overview) -> io::Result<()> {
    writeln!(out, "{BOLD}{}{BOLD:#}", harmless(title))?;
    for (name, fact) in &overview.facts {
        writeln!(out, "  {name}: {}", harmless(fact))?;
    }
    let header = overview.columns.iter().map(|title| (*title).to_owned()).collect();
    let cells = overview.rows.iter().map(|row| row.iter().map(|cell| harmless(cell)).collect());
    let rows: Vec<Vec<String>> = [header].into_iter().chain(cells).collect();
    // One overlong cell must not widen every row.
    let widest = |column| rows.iter().filter_map(|row| row.get(column)).map(|cell: &String| cell.chars().count()).max();
    let widths: Vec<_> = (0..overview.columns.len()).map(|column| widest(column).unwrap_or_default().min(64)).collect();
    for row in rows.iter().filter(|_| !overview.rows.is_empty()) {
        let line: String = row.iter().zip(&widths).map(|(cell, width)| format!("  {cell:width$}")).collect();
        writeln!(out, "{}", line.trim_end())?;
    }
    writeln!(out)
}

pub fn rule(out: &mut dyn Write, rule: &RuleDoc) -> io::Result<()> {
    writeln!(out, "{BOLD}{}{BOLD:#}\n{} {}\n", rule.id, rule.summary, rule.reason)?;
    writeln!(out, "Example: {}\nSource:  {}", rule.example, rule.source)
}
