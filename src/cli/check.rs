//! The `check` subcommand.

use std::io::{self, Write};
use std::path::Path;

use super::arguments::{Gate, Inputs};
use super::baseline::Leftover;
use super::checked::Checked;
use super::output::terminal::{aside, count};
use super::output::{Output, Totals};
use super::survey::Setting;
use super::tree::folder_of;
use super::visit::{self, Unit, Visit, Visitor};
use super::{Status, complain};
use crate::document::Lines;
use crate::message::all_of;
use crate::rule::Origin;
use crate::terraform::Step;

struct Checking<'a> {
    out: &'a mut dyn Write,
    output: Output,
    totals: Totals,
    /// What is stored and no longer declared counts as deleted.
    prunes: bool,
    is_compared: bool,
}

pub fn run(out: &mut dyn Write, inputs: &Inputs, gate: &Gate) -> io::Result<Status> {
    let (prunes, is_compared) =
        (gate.prune || inputs.base.is_some(), inputs.current.is_some() || inputs.base.is_some());
    let mut checking = Checking { out, output: Output::new(gate), totals: Totals::default(), prunes, is_compared };
    let mut status = visit::all(inputs, &mut checking)?;
    let Checking { out, output, totals, is_compared, .. } = checking;
    if gate.deny_destructive && !is_compared {
        status = complain("--deny-destructive needs something to compare with: --base, --current or a Terraform plan");
    }
    if inputs.cluster.is_some() && !is_compared {
        status = complain("--cluster tells what an update does, so it needs --base, --current or a Terraform plan");
    }
    let denials = [
        (gate.deny_destructive && totals.destructive > 0)
            .then(|| format!("--deny-destructive: saving has {}", count(totals.destructive, "destructive effect"))),
        (gate.deny_warnings && totals.warnings > 0)
            .then(|| format!("--deny-warnings: found {}", count(totals.warnings, "warning"))),
    ];
    if totals.errors > 0 || denials.iter().any(Option::is_some) {
        status = status.max(Status::Errors);
    }
    output.finish(out, &totals, status)?;
    out.flush()?;
    denials.iter().flatten().for_each(|denial| aside(&format!("error: {denial}")));
    Ok(status)
}

impl Checking<'_> {
    fn add(&mut self, checked: Checked, setting: &Setting) -> io::Result<()> {
        let checked = checked.ignoring(setting.options.ignore.as_deref().unwrap_or_default());
        self.totals.add(&checked);
        self.output.add(self.out, &checked)
    }
}

impl Visitor for Checking<'_> {
    fn visit(&mut self, visit: &Visit, unit: Unit) -> io::Result<Status> {
        let (setting, mut status) = (visit.setting, Status::Clean);
        match unit {
            Unit::Broken(file, finding) => self.add(Checked::broken(&file, *finding), setting)?,
            Unit::Faulty(fault) => self.add(Checked::faulty(visit.path, &fault), setting)?,
            Unit::Documents(_, jobs) if jobs.is_empty() => {}
            Unit::Documents(documents, jobs) => {
                let lines = Lines::of(&documents.file.text);
                for job in jobs {
                    self.add(job.check(&documents.file, &lines, visit.baseline.is_some()), setting)?;
                }
            }
            Unit::Instances(steps, is_compared) => {
                self.is_compared |= is_compared;
                for (instance, step) in &steps {
                    match Checked::instance(instance, step, &setting.checkers, is_compared) {
                        Ok(mut checked) => {
                            let is_elsewhere = visit.is_root && folder_of(Path::new(&checked.file)) != visit.path;
                            checked.root = is_elsewhere.then(|| visit.path.display().to_string());
                            self.add(checked, setting)?;
                        }
                        Err(reason) => {
                            status = complain(format!(
                                "{}: cannot check {}: {reason}",
                                visit.path.display(),
                                instance.address
                            ))
                        }
                    }
                }
            }
        }
        Ok(status)
    }

    fn leftovers(&mut self, leftovers: Vec<Leftover>, setting: &Setting) -> io::Result<usize> {
        let checked = |leftover| match leftover {
            Leftover::Resource { files, file, name, stored } => {
                setting.checkers.type_of(files.form)?;
                let operation = setting.checkers.open(files, &stored.context, Some(&stored), Origin::File).ok();
                Some(Checked::deleted(files, file, name, operation.and_then(|(it, _)| it.impact_of_deletion())))
            }
            Leftover::Instance(instance) => {
                setting.checkers.type_of(instance.kind.files.form)?;
                Checked::instance(&instance, &Step::Delete, &setting.checkers, true).ok()
            }
        };
        let gone: Vec<_> = leftovers.into_iter().filter_map(checked).collect();
        if !self.prunes {
            let names: Vec<_> = gone.iter().map(|checked| checked.name.as_str()).collect();
            if !names.is_empty() {
                let note = format!("Only in --current: {}. With --prune that counts as deleted.", all_of(names));
                self.output.note(self.out, &note)?;
            }
            return Ok(0);
        }
        let amount = gone.len();
        gone.into_iter().try_for_each(|checked| self.add(checked, setting)).map(|()| amount)
    }
}
