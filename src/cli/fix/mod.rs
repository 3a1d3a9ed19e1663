//! The `fix` subcommand. Its status is that of the fixed text, in a dry run too.

mod documents;

use std::collections::HashSet;
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use super::arguments::Inputs;
use super::checked::{Checked, Job};
use super::file::{self, File};
use super::output::terminal::{aside, count, harmless};
use super::survey::{Documents, Reading};
use super::visit::{self, Unit, Visit, Visitor};
use super::{Status, complain};
use crate::document::Lines;
use crate::terraform::{self, Fixed, Fixer, Instance, Modules, Step};

struct Fixing<'a> {
    out: &'a mut dyn Write,
    dry_run: bool,
    /// A module that several root modules call is told of once.
    shown: HashSet<(PathBuf, String)>,
}

pub fn run(out: &mut dyn Write, inputs: &Inputs, dry_run: bool) -> io::Result<Status> {
    visit::all(inputs, &mut Fixing { out, dry_run, shown: HashSet::new() })
}

fn errors_in(checked: impl Iterator<Item = Checked>) -> usize {
    checked.flat_map(|checked| checked.verdict.findings).filter(|finding| finding.is_error()).count()
}

fn errors_of(steps: &[(Instance, Step)], visit: &Visit) -> usize {
    let wanted = steps.iter().filter(|(instance, _)| visit.wants(instance));
    errors_in(
        wanted.filter_map(|(instance, step)| Checked::instance(instance, step, &visit.setting.checkers, false).ok()),
    )
}

fn conclude(visit: &Visit, errors: usize, is_changed: bool) -> Status {
    let name = visit.path.display();
    if errors > 0 {
        aside(&format!("{name}: {} without a safe fix; see `cluster-forms check`", count(errors, "error")));
        return Status::Errors;
    }
    if visit.is_named && !is_changed {
        aside(&format!("{name}: nothing to fix"));
    }
    Status::Clean
}

impl Visitor for Fixing<'_> {
    fn visit(&mut self, visit: &Visit, unit: Unit) -> io::Result<Status> {
        match unit {
            Unit::Broken(file, _) => Ok(self.write(visit.path, &file, &file.text, 3)?.max(conclude(visit, 1, false))),
            Unit::Faulty(_) => Ok(conclude(visit, 1, false)),
            Unit::Documents(_, jobs) if jobs.is_empty() && !visit.is_named => Ok(Status::Clean),
            Unit::Documents(documents, jobs) => self.fix_documents(visit, documents, &jobs),
            Unit::Instances(..) if visit.is_root => self.fix_root(visit),
            Unit::Instances(..) if file::is_standard_input(visit.path) => {
                Ok(complain("Terraform is fixed in its folder, not from standard input"))
            }
            Unit::Instances(steps, _) => Ok(conclude(visit, errors_of(&steps, visit), false)),
        }
    }
}

impl Fixing<'_> {
    /// `context` is the number of lines that a diff shows around a change.
    fn write(&mut self, path: &Path, input: &File, text: &str, context: usize) -> io::Result<Status> {
        let name = &input.name;
        if self.dry_run {
            let diff = similar::TextDiff::from_lines(input.text.as_str(), text);
            let diff = diff.unified_diff().context_radius(context).header(name, name).to_string();
            if io::stdout().is_terminal() {
                diff.lines().try_for_each(|line| writeln!(self.out, "{}", harmless(line)))?;
            } else {
                self.out.write_all(diff.as_bytes())?;
            }
        } else if file::is_standard_input(path) {
            self.out.write_all(&input.encode(text))?;
        } else if text != input.text
            && let Err(error) = file::replace(path, &input.encode(text))
        {
            return Ok(complain(format!("cannot write {name}: {error}")));
        }
        self.out.flush().map(|()| Status::Clean)
    }

    fn tell(&self, file: &Path, rule: &str, title: &str) {
        aside(&format!("{}: {} {rule}: {title}", file.display(), if self.dry_run { "would fix" } else { "fixed" }));
    }

    fn fix_documents(&mut self, visit: &Visit, read: Documents, jobs: &[Job]) -> io::Result<Status> {
        let fixed = match documents::fix(&read, jobs) {
            Ok(fixed) => fixed,
            Err(reason) => return Ok(complain(format!("{} was left as it is: {reason}", read.file.name))),
        };
        if self.write(visit.path, &read.file, &fixed.text, 3)? != Status::Clean {
            return Ok(Status::CouldNotRun);
        }
        fixed.applied.iter().for_each(|(rule, title)| self.tell(visit.path, rule, title));
        let errors =
            match visit.survey.read_text(visit.path, read.file.with_text(fixed.text), visit.is_named, visit.setting) {
                Ok(Reading::Documents(mut after)) => {
                    let (jobs, lines) = (visit.jobs(&mut after).0, Lines::of(&after.file.text));
                    errors_in(jobs.into_iter().map(|job| job.check(&after.file, &lines, false)))
                }
                _ => 0,
            };
        Ok(conclude(visit, errors, !fixed.applied.is_empty() || jobs.is_empty()))
    }

    fn fix_root(&mut self, visit: &Visit) -> io::Result<Status> {
        let (files, variables) = (visit.survey.tree, &visit.setting.variables);
        let fixes = Fixer { files, root: visit.path, variables, checkers: &visit.setting.checkers }.fix();
        let after = terraform::evaluate(&Modules::new(&Fixed(files, &fixes)), visit.path, variables, false);
        let mut status = Status::Clean;
        for (path, text) in fixes
            .texts
            .iter()
            .filter(|(path, text)| self.shown.insert(((*path).clone(), (*text).clone())))
            .collect::<Vec<_>>()
        {
            status = status.max(match File::read(path) {
                // Any other line may hold a sensitive value, and in JSON even the same one.
                Ok(input)
                    if self.dry_run
                        && path.extension().is_some_and(|it| it == "json")
                        && input.text.lines().count() < 3 =>
                {
                    Status::Clean
                }
                Ok(input) => self.write(path, &input, text, 0)?,
                Err(failure) => complain(failure),
            });
            fixes
                .applied
                .iter()
                .filter(|fix| fix.0 == *path)
                .for_each(|(_, rule, title)| self.tell(path, rule, &title.to_string()));
        }
        let errors = after.map_or(1, |configuration| errors_of(&visit.steps(configuration), visit));
        Ok(status.max(conclude(visit, errors, !fixes.applied.is_empty())))
    }
}
