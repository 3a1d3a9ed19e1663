//! What each subcommand does, and the status that it ends with.

use std::io::{self, IsTerminal, Write};
use std::path::Path;

use serde_json::Value;

use super::arguments::{Command, Format, Inputs};
use super::failure::Failure;
use super::file::{self, File};
use super::inspect::{Checked, Inspector, LeftOut};
use super::machine::{Reports, Sarif};
use super::print::{self, aside, count};
use super::stored::Stored;
use super::{Status, complain};
use crate::document::{Fields, empty_object, put};
use crate::engine::Local;
use crate::report::{Finding, Severity};
use crate::source;

pub fn run(command: &Command, out: &mut dyn Write) -> io::Result<Status> {
    match command {
        Command::Check { inputs, format, deny_destructive } => check(out, inputs, *format, *deny_destructive),
        Command::Fix { inputs, dry_run } => {
            for_each_file(inputs, |inspector, path, input| fix(out, inspector, path, input, *dry_run))
        }
        Command::Show { inputs } => for_each_file(inputs, |inspector, _, input| show(out, inspector, input)),
        Command::Explain { rule } => explain(out, rule.as_deref()),
    }
}

fn inspector(inputs: &Inputs) -> Result<Inspector, Failure> {
    let paths = inputs.files.iter().chain(&inputs.context).chain(&inputs.current);
    if paths.filter(|path| file::is_standard_input(path)).count() > 1 {
        return Err(Failure::StandardInputTwice);
    }
    let mut context = read_option("--context", inputs.context.as_deref(), read_context)?.unwrap_or_else(empty_object);
    if let Some(plan) = &inputs.plan {
        put(&mut context, "plan", plan.as_str().into());
    }
    let stored = read_option("--current", inputs.current.as_deref(), Stored::read)?;
    Ok(Inspector::new(inputs.form.as_deref(), &context, stored.unwrap_or_default())?)
}

fn read_option<T>(
    option: &'static str,
    path: Option<&Path>,
    read: fn(&File) -> Result<T, Failure>,
) -> Result<Option<T>, Failure> {
    let Some(file) = path.map(File::read).transpose()? else { return Ok(None) };
    read(&file).map(Some).map_err(|cause| Failure::InOption { option, file: file.name, cause: Box::new(cause) })
}

fn read_context(file: &File) -> Result<Value, Failure> {
    match source::parse(&file.text, file.syntax(), &Local)?.documents.items() {
        [] | [Value::Null] => Ok(empty_object()),
        [context @ Value::Object(_)] => Ok(context.clone()),
        _ => Err(Failure::ContextIsNoObject),
    }
}

/// A file that cannot be read does not stop the others.
fn for_each_file(
    inputs: &Inputs,
    mut handle: impl FnMut(&Inspector, &Path, &File) -> io::Result<Status>,
) -> io::Result<Status> {
    let inspector = match inspector(inputs) {
        Ok(inspector) => inspector,
        Err(reason) => return Ok(complain(reason)),
    };
    let mut worst = Status::Clean;
    for path in &inputs.files {
        worst = worst.max(match File::read(path) {
            Ok(file) => handle(&inspector, path, &file)?,
            Err(failure) => complain(failure),
        });
    }
    Ok(worst)
}

/// Tells of the documents that were passed over.
fn account_for(left_out: &LeftOut, handled: usize, file: &str) -> Status {
    let mut status = Status::Clean;
    for (reason, names) in &left_out.unchecked {
        let first = names.first().filter(|name| !name.is_empty()).map_or("the value", String::as_str);
        let others = if names.len() > 1 { format!(" and {} more", names.len() - 1) } else { String::new() };
        status = complain(format!("{file}: cannot check {first}{others}: {reason}"));
    }
    let kinds: Vec<_> = left_out.skipped.iter().map(|(kind, amount)| format!("{amount} {kind}")).collect();
    let skipped = format!("skipped {} ({})", count(left_out.skipped.values().sum(), "document"), kinds.join(", "));
    match (handled == 0 && left_out.unchecked.is_empty(), kinds.is_empty()) {
        (true, true) => status = complain(format!("{file}: nothing was checked: it is empty")),
        (true, false) => {
            status = complain(format!("{file}: nothing was checked: {skipped}. A bare value needs --plan or --form."));
        }
        (false, false) => aside(&format!("{file}: {skipped}")),
        (false, true) => {}
    }
    status
}

fn findings(resources: &[Checked]) -> impl Iterator<Item = &Finding> {
    resources.iter().flat_map(|checked| &checked.report.findings)
}

fn verdict(has_errors: bool) -> Status {
    if has_errors { Status::Errors } else { Status::Clean }
}

fn check(out: &mut dyn Write, inputs: &Inputs, format: Format, deny_destructive: bool) -> io::Result<Status> {
    let (mut reports, mut sarif) = (Reports::default(), Sarif::default());
    let (mut resources, mut errors, mut warnings, mut destructive) = (0, 0, 0, 0);
    let status = for_each_file(inputs, |inspector, _, input| {
        let (checked, left_out) = inspector.check(&input.text, input.syntax());
        let status = account_for(&left_out, checked.len(), &input.name);
        resources += checked.len();
        errors += findings(&checked).filter(|finding| finding.is_error()).count();
        warnings += findings(&checked).filter(|finding| finding.severity == Severity::Warning).count();
        let effects = checked.iter().flat_map(|resource| &resource.report.effects);
        destructive += effects.filter(|effect| effect.destructive).count();
        match format {
            Format::Text => print::reports(out, input, &checked, inputs.current.is_some())?,
            Format::Json => checked.into_iter().try_for_each(|it| reports.add(out, &input.name, it))?,
            Format::Sarif => findings(&checked).for_each(|finding| sarif.add(&input.name, finding)),
        }
        Ok(status)
    })?;
    match format {
        Format::Text if resources == 0 => {}
        Format::Text => {
            let (errors, warnings) = (count(errors, "error"), count(warnings, "warning"));
            writeln!(out, "Checked {}: {errors}, {warnings}.", count(resources, "resource"))?;
        }
        Format::Json => reports.finish(out)?,
        Format::Sarif => sarif.finish(out, status != Status::CouldNotRun)?,
    }
    out.flush()?;
    let is_denied = deny_destructive && destructive > 0;
    if is_denied {
        aside(&format!("error: --deny-destructive: saving has {}", count(destructive, "destructive effect")));
    }
    Ok(status.max(verdict(errors > 0 || is_denied)))
}

/// The status is that of the fixed text, in a dry run too.
fn fix(out: &mut dyn Write, inspector: &Inspector, path: &Path, input: &File, dry_run: bool) -> io::Result<Status> {
    let name = &input.name;
    let fixed = match inspector.fix(input) {
        Ok(fixed) => fixed,
        Err(reason) => return Ok(complain(format!("{name} was left as it is: {reason}"))),
    };
    if dry_run {
        let diff =
            similar::TextDiff::from_lines(&input.text, &fixed.text).unified_diff().header(name, name).to_string();
        if io::stdout().is_terminal() {
            diff.lines().try_for_each(|line| writeln!(out, "{}", print::harmless(line)))?;
        } else {
            out.write_all(diff.as_bytes())?;
        }
    } else if file::is_standard_input(path) {
        out.write_all(&input.encode(&fixed.text))?;
    } else if fixed.text != input.text
        && let Err(error) = file::replace(path, &input.encode(&fixed.text))
    {
        return Ok(complain(format!("cannot write {name}: {error}")));
    }
    out.flush()?;
    for (rule, title) in &fixed.applied {
        aside(&format!("{name}: {} {rule}: {title}", if dry_run { "would fix" } else { "fixed" }));
    }
    let (checked, left_out) = inspector.check(&fixed.text, input.syntax());
    let errors = findings(&checked).filter(|finding| finding.is_error()).count();
    if errors > 0 {
        aside(&format!("{name}: {} without a safe fix; see `cluster-forms check`", count(errors, "error")));
    } else if fixed.applied.is_empty() && !checked.is_empty() {
        aside(&format!("{name}: nothing to fix"));
    }
    Ok(account_for(&left_out, checked.len(), name).max(verdict(errors > 0)))
}

fn show(out: &mut dyn Write, inspector: &Inspector, input: &File) -> io::Result<Status> {
    let (overviews, left_out) = match inspector.show(&input.text, input.syntax()) {
        Ok(shown) => shown,
        Err(reason) => return Ok(complain(format!("{}: {reason}", input.name))),
    };
    for (name, overview) in &overviews {
        print::overview(out, if name.is_empty() { &input.name } else { name }, overview)?;
    }
    Ok(account_for(&left_out, overviews.len(), &input.name))
}

fn explain(out: &mut dyn Write, id: Option<&str>) -> io::Result<Status> {
    let Some(id) = id else {
        crate::rules().try_for_each(|rule| writeln!(out, "{:34}{}", rule.id, rule.summary))?;
        return Ok(Status::Clean);
    };
    if let Some(rule) = crate::rules().find(|rule| rule.id == id) {
        return print::rule(out, rule).map(|()| Status::Clean);
    }
    let distance =
        |own: &&str| strsim::levenshtein(own, id).min(strsim::levenshtein(own.rsplit('/').next().unwrap_or(own), id));
    let nearest = crate::rules().map(|rule| rule.id).min_by_key(distance).filter(|own| distance(own) <= 3);
    let hint = nearest.map_or("`cluster-forms explain` lists them all".to_owned(), |id| format!("did you mean {id}?"));
    Ok(complain(format!("there is no rule {id}; {hint}")))
}
