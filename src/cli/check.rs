//! The `check` subcommand.

use std::io::{self, Write};
use std::rc::Rc;

use super::arguments::CheckFlags;
use super::console::{Console, ExitStatus};
use super::output::Output;
use super::scan::Scan;
use crate::message::{all_of, plural};
use crate::repository::{ScanOptions, System};

pub fn run(
    console: &mut Console,
    system: Rc<dyn System>,
    options: ScanOptions,
    flags: &CheckFlags,
) -> io::Result<ExitStatus> {
    let (prunes, has_live_objects) = (flags.prune || options.base.is_some(), options.cluster.is_some());
    let mut is_compared = options.current.is_some() || options.base.is_some();
    let mut output = Output::new(flags);
    let mut status = ExitStatus::CouldNotRun;
    if let Some(mut scan) = Scan::open(console, system, options) {
        scan.each(console, |console, _, scanned| {
            is_compared |= scanned.is_compared;
            let mut status = ExitStatus::Clean;
            for checked in scanned.check() {
                match checked {
                    Ok(checked) => output.add(console, &checked)?,
                    Err(failure) => status = console.complain(failure),
                }
            }
            Ok(status)
        })?;
        report_deleted(console, &mut scan, &mut output, prunes)?;
        let is_unproven = flags.deny_destructive && scan.has_unread_base;
        status = scan.finish(console);
        if is_unproven {
            status = console.complain("--deny-destructive: what cannot be read in --base may lose something");
        }
    }
    if flags.deny_destructive && !is_compared {
        status = console
            .complain("--deny-destructive needs something to compare with: --base, --current or a Terraform plan");
    }
    if has_live_objects && !is_compared {
        status =
            console.complain("--cluster tells what an update does, so it needs --base, --current or a Terraform plan");
    }

    let (totals, mut denials) = (&output.totals, Vec::new());
    if flags.deny_destructive && totals.destructive > 0 {
        let n = totals.destructive;
        denials.push(plural!(
            n,
            "--deny-destructive: saving has {n} destructive effect",
            "--deny-destructive: saving has {n} destructive effects",
            n
        ));
    }
    if flags.deny_warnings && totals.warnings > 0 {
        let n = totals.warnings;
        denials.push(plural!(n, "--deny-warnings: found {n} warning", "--deny-warnings: found {n} warnings", n));
    }
    if totals.errors > 0 || !denials.is_empty() {
        status = status.max(ExitStatus::Errors);
    }
    output.finish(console, status)?;
    console.flush()?;
    denials.iter().for_each(|denial| console.aside(format_args!("error: {denial}")));
    Ok(status)
}

/// What is stored and no longer declared counts as deleted only where the paths stand for all that there is.
fn report_deleted(console: &mut Console, scan: &mut Scan, output: &mut Output, prunes: bool) -> io::Result<()> {
    let mut names = Vec::new();
    for deleted in scan.repository.deleted() {
        match deleted {
            Ok(deleted) if prunes => {
                scan.handled += 1;
                output.add(console, &deleted)?;
            }
            Ok(only_stored) => names.push(only_stored.name),
            Err(failure) => scan.fail(console, &failure),
        }
    }
    if names.is_empty() {
        return Ok(());
    }
    output.note(console, &format!("Only in --current: {}. With --prune that counts as deleted.", all_of(names)))
}
