//! What each subcommand does, and the status that it ends with.

use std::io::{self, IsTerminal, Write};
use std::path::Path;

use cluster_forms::files::{self, Checked, Inspector, Outcome};
use cluster_forms::{Finding, Severity};
use serde_json::json;

use crate::arguments::{Command, Format, Inputs};
use crate::input::{self, Input};
use crate::machine::{Reports, Sarif};
use crate::print::{self, aside, count};
use crate::{Status, complain};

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

fn inspector(inputs: &Inputs) -> Result<Inspector, String> {
    let paths = inputs.files.iter().chain(&inputs.context).chain(&inputs.current);
    if paths.filter(|path| input::is_standard_input(path)).count() > 1 {
        return Err("standard input (-) can be read only once".into());
    }
    let mut context = json!({});
    if let Some(file) = inputs.context.as_deref().map(Input::read).transpose()? {
        context = files::read_context(&file.text).map_err(|error| format!("--context {}: {error}", file.name))?;
    }
    if let Some(plan) = &inputs.plan {
        context["plan"] = plan.as_str().into();
    }
    let mut inspector = Inspector::new(inputs.form.as_deref(), context).map_err(|error| error.0)?;
    if let Some(file) = inputs.current.as_deref().map(Input::read).transpose()? {
        inspector.compare_with(&file.text).map_err(|error| format!("--current {}: {error}", file.name))?;
    }
    Ok(inspector)
}

/// A file that cannot be read does not stop the others.
fn for_each_file(
    inputs: &Inputs,
    mut handle: impl FnMut(&mut Inspector, &Path, &Input) -> io::Result<Status>,
) -> io::Result<Status> {
    let mut inspector = match inspector(inputs) {
        Ok(inspector) => inspector,
        Err(reason) => return Ok(complain(&reason)),
    };
    inputs.files.iter().try_fold(Status::Clean, |worst, path| {
        let status = Input::read(path).map_or_else(|it| Ok(complain(&it)), |it| handle(&mut inspector, path, &it))?;
        Ok(worst.max(status))
    })
}

/// Tells of the documents that were passed over.
fn account_for<T>(outcome: &Outcome<T>, file: &str) -> Status {
    let mut status = Status::Clean;
    for (reason, names) in &outcome.unchecked {
        let first = names.first().filter(|name| !name.is_empty()).map_or("the value", String::as_str);
        let others = if names.len() > 1 { format!(" and {} more", names.len() - 1) } else { String::new() };
        status = complain(&format!("{file}: cannot check {first}{others}: {reason}"));
    }
    let kinds: Vec<_> = outcome.skipped.iter().map(|(kind, amount)| format!("{amount} {kind}")).collect();
    let skipped = format!("skipped {} ({})", count(outcome.skipped.values().sum(), "document"), kinds.join(", "));
    match (outcome.resources.is_empty() && outcome.unchecked.is_empty(), kinds.is_empty()) {
        (true, true) => status = complain(&format!("{file}: nothing was checked: it is empty")),
        (true, false) => {
            status = complain(&format!("{file}: nothing was checked: {skipped}. A bare value needs --plan or --form."));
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
        let outcome = inspector.check(&input.text);
        let status = account_for(&outcome, &input.name);
        resources += outcome.resources.len();
        errors += findings(&outcome.resources).filter(|finding| finding.is_error()).count();
        warnings += findings(&outcome.resources).filter(|finding| finding.severity == Severity::Warning).count();
        let effects = outcome.resources.iter().flat_map(|checked| &checked.report.effects);
        destructive += effects.filter(|effect| effect.destructive).count();
        match format {
            Format::Text => print::reports(out, input, &outcome.resources, inputs.current.is_some())?,
            Format::Json => outcome.resources.into_iter().try_for_each(|it| reports.add(out, &input.name, it))?,
            Format::Sarif => findings(&outcome.resources).for_each(|finding| sarif.add(&input.name, finding)),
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
        Format::Sarif => sarif.finish(out)?,
    }
    out.flush()?;
    let is_denied = deny_destructive && destructive > 0;
    if is_denied {
        aside(&format!("error: --deny-destructive: saving has {}", count(destructive, "destructive effect")));
    }
    Ok(status.max(verdict(errors > 0 || is_denied)))
}

/// The status is that of the fixed text, in a dry run too.
fn fix(
    out: &mut dyn Write,
    inspector: &mut Inspector,
    path: &Path,
    input: &Input,
    dry_run: bool,
) -> io::Result<Status> {
    let name = &input.name;
    let fixed = match inspector.fix(&input.text) {
        Ok(fixed) => fixed,
        Err(reason) => return Ok(complain(&format!("{name} was left as it is: {reason}"))),
    };
    if dry_run {
        let diff =
            similar::TextDiff::from_lines(&input.text, &fixed.text).unified_diff().header(name, name).to_string();
        match io::stdout().is_terminal() {
            true => diff.lines().try_for_each(|line| writeln!(out, "{}", print::harmless(line)))?,
            false => out.write_all(diff.as_bytes())?,
        }
    } else if input::is_standard_input(path) {
        out.write_all(&input.encode(&fixed.text))?;
    } else if fixed.text != input.text
        && let Err(error) = input::replace(path, &input.encode(&fixed.text))
    {
        return Ok(complain(&format!("cannot write {name}: {error}")));
    }
    out.flush()?;
    for (rule, title) in &fixed.applied {
        aside(&format!("{name}: {} {rule}: {title}", if dry_run { "would fix" } else { "fixed" }));
    }
    let outcome = inspector.check(&fixed.text);
    let errors = findings(&outcome.resources).filter(|finding| finding.is_error()).count();
    if errors > 0 {
        aside(&format!("{name}: {} without a safe fix; see `cluster-forms check`", count(errors, "error")));
    } else if fixed.applied.is_empty() && !outcome.resources.is_empty() {
        aside(&format!("{name}: nothing to fix"));
    }
    Ok(account_for(&outcome, name).max(verdict(errors > 0)))
}

fn show(out: &mut dyn Write, inspector: &mut Inspector, input: &Input) -> io::Result<Status> {
    let outcome = match inspector.show(&input.text) {
        Ok(outcome) => outcome,
        Err(reason) => return Ok(complain(&format!("{}: {reason}", input.name))),
    };
    for (name, overview) in &outcome.resources {
        print::overview(out, if name.is_empty() { &input.name } else { name }, overview)?;
    }
    Ok(account_for(&outcome, &input.name))
}

fn explain(out: &mut dyn Write, id: Option<&str>) -> io::Result<Status> {
    let Some(id) = id else {
        cluster_forms::rules().try_for_each(|rule| writeln!(out, "{:34}{}", rule.id, rule.summary))?;
        return Ok(Status::Clean);
    };
    if let Some(rule) = cluster_forms::rules().find(|rule| rule.id == id) {
        return print::rule(out, rule).map(|()| Status::Clean);
    }
    let distance =
        |own: &&str| strsim::levenshtein(own, id).min(strsim::levenshtein(own.rsplit('/').next().unwrap_or(own), id));
    let nearest = cluster_forms::rules().map(|rule| rule.id).min_by_key(distance).filter(|own| distance(own) <= 3);
    let hint = nearest.map_or("`cluster-forms explain` lists them all".to_owned(), |id| format!("did you mean {id}?"));
    Ok(complain(&format!("there is no rule {id}; {hint}")))
}
