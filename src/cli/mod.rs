//! The `cluster-forms` command. Only this module touches files.

mod arguments;
mod baseline;
mod check;
mod checked;
mod config;
mod discover;
mod documents;
mod explain;
mod failure;
mod file;
mod fix;
mod output;
mod show;
mod survey;
mod tree;
mod visit;

use std::fmt::Display;
use std::io::{self, BufWriter, Write};
use std::process::ExitCode;

use arguments::Command;
use output::terminal::aside;

/// From best to worst. The number is the exit status.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Status {
    Clean = 0,
    Errors = 1,
    CouldNotRun = 2,
}

/// Says why something could not be done, and gives the status for that.
fn complain(reason: impl Display) -> Status {
    aside(&format!("error: {reason}"));
    Status::CouldNotRun
}

/// A reader such as `head` may leave early. The run goes on, so that its status stays true.
struct UnlessClosed<W>(W);

fn unless_closed<T>(result: io::Result<T>, instead: T) -> io::Result<T> {
    result.or_else(|error| if error.kind() == io::ErrorKind::BrokenPipe { Ok(instead) } else { Err(error) })
}

impl<W: Write> Write for UnlessClosed<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        unless_closed(self.0.write_all(bytes), ()).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        unless_closed(self.0.flush(), ())
    }
}

/// Evaluating Terraform recurses through as many references as its limits allow.
const STACK_BYTES: usize = 256 << 20;

pub fn main() -> ExitCode {
    let status = std::thread::Builder::new().stack_size(STACK_BYTES).spawn(run_command).map(|thread| thread.join());
    ExitCode::from(match status {
        Ok(finished) => finished.unwrap_or(Status::CouldNotRun),
        Err(error) => complain(format!("cannot start: {error}")),
    } as u8)
}

fn run(command: &Command, out: &mut dyn Write) -> io::Result<Status> {
    match command {
        Command::Check { inputs, gate } => check::run(out, inputs, gate),
        Command::Fix { inputs, dry_run } => fix::run(out, inputs, *dry_run),
        Command::Show { inputs } => show::run(out, inputs),
        Command::Explain { rule } => explain::run(out, rule.as_deref()),
    }
}

fn run_command() -> Status {
    let command = Command::read();
    // Only text for people is styled. A file's own content must pass through unchanged.
    let stdout: Box<dyn Write> =
        if command.is_styled() { Box::new(anstream::stdout()) } else { Box::new(io::stdout()) };
    let mut out = BufWriter::new(UnlessClosed(stdout));
    let status = run(&command, &mut out).and_then(|status| out.flush().map(|()| status));
    status.unwrap_or_else(|error| complain(format!("cannot write the output: {error}")))
}
