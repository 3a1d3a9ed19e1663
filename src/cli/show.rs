//! The `show` subcommand.

use std::io::{self, Write};

use super::arguments::Inputs;
use super::checked::Job;
use super::failure::Failure;
use super::output::terminal;
use super::visit::{self, Unit, Visit, Visitor};
use super::{Status, complain};
use crate::check::Proposal;
use crate::engine::Local;
use crate::provider::Overview;
use crate::terraform::{self, Step};

struct Showing<'a>(&'a mut dyn Write);

pub fn run(out: &mut dyn Write, inputs: &Inputs) -> io::Result<Status> {
    visit::all(inputs, &mut Showing(out))
}

fn overview(job: &Job) -> Result<Vec<Overview>, Failure> {
    let input = job.operation.read(&job.resource, &Local)?;
    let overview = job.operation.check(&input).proposal().and_then(Proposal::overview);
    Ok(vec![overview.ok_or(Failure::ValueIsNoObject)?])
}

impl Visitor for Showing<'_> {
    fn visit(&mut self, visit: &Visit, unit: Unit) -> io::Result<Status> {
        let place = visit.path.display().to_string();
        let shown: Vec<_> = match unit {
            Unit::Broken(_, finding) => return Ok(complain(format!("{place}: {}", finding.with_place()))),
            Unit::Faulty(fault) => {
                let finding = fault.finding();
                return Ok(complain(format!("{}: {}", finding.file.as_ref().unwrap_or(&place), finding.with_place())));
            }
            Unit::Documents(_, jobs) => {
                jobs.iter().map(|job| (job.resource.claim.name.clone(), overview(job))).collect()
            }
            Unit::Instances(steps, _) => {
                let kept = steps.into_iter().filter(|(_, step)| !matches!(step, Step::Delete));
                kept.map(|(it, _)| {
                    (it.address.clone(), terraform::overviews(&it, &visit.setting.checkers).map_err(Failure::from))
                })
                .collect()
            }
        };
        let mut status = Status::Clean;
        for (name, overviews) in shown {
            let title = match name.as_str() {
                "" => place.clone(),
                _ if visit.is_named || place == "." => name,
                _ => format!("{name} ({place})"),
            };
            match overviews {
                Ok(overviews) => {
                    overviews.iter().try_for_each(|overview| terminal::overview(self.0, &title, overview))?
                }
                Err(reason) => status = complain(format!("{place}: cannot show {title}: {reason}")),
            }
        }
        Ok(status)
    }
}
