//! The `show` subcommand.

use std::io;
use std::rc::Rc;

use super::console::{Console, ExitStatus};
use super::output::terminal;
use super::scan::Scan;
use crate::repository::{ScanOptions, Scanned, System};

pub fn run(console: &mut Console, system: Rc<dyn System>, options: ScanOptions) -> io::Result<ExitStatus> {
    let Some(mut scan) = Scan::open(console, system, options) else { return Ok(ExitStatus::CouldNotRun) };
    scan.each(console, |console, _, scanned| show(console, &scanned))?;
    scan.take_remarks().iter().for_each(|remark| console.aside(remark));
    Ok(scan.finish(console))
}

fn show(console: &mut Console, scanned: &Scanned) -> io::Result<ExitStatus> {
    let resources = match scanned.overviews() {
        Ok(resources) => resources,
        Err(failure) => return Ok(console.complain(failure)),
    };
    let (place, mut status) = (scanned.at.path.display().to_string(), ExitStatus::Clean);
    for (name, overviews) in resources {
        let title = match name.as_str() {
            "" => place.clone(),
            _ if scanned.at.is_named || place == "." => name,
            _ => format!("{name} ({place})"),
        };
        let title = scanned.at.environment.iter().fold(title, |title, environment| format!("{title} in {environment}"));
        match overviews {
            Ok(overviews) => overviews.iter().try_for_each(|overview| terminal::overview(console, &title, overview))?,
            Err(reason) => status = console.complain(format!("{place}: cannot show {title}: {reason}")),
        }
    }
    Ok(status)
}
