//! The `cluster-forms` command. Only this module touches files.

mod arguments;
mod commands;
mod excerpt;
mod failure;
mod file;
mod fix;
mod inspect;
mod machine;
mod print;
mod stored;

use std::fmt::Display;
use std::io::{self, BufWriter, Write};
use std::process::ExitCode;

use arguments::Command;
use clap::Parser;

/// From best to worst. The number is the exit status.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Status {
    Clean = 0,
    Errors = 1,
    CouldNotRun = 2,
}

/// Says why something could not be done, and gives the status for that.
fn complain(reason: impl Display) -> Status {
    print::aside(&format!("error: {reason}"));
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

pub fn main() -> ExitCode {
    let command = Command::parse();
    // Only text for people is styled. A file's own content must pass through unchanged.
    let stdout: Box<dyn Write> =
        if command.is_styled() { Box::new(anstream::stdout()) } else { Box::new(io::stdout()) };
    let mut out = BufWriter::new(UnlessClosed(stdout));
    let status = commands::run(&command, &mut out).and_then(|status| out.flush().map(|()| status));
    ExitCode::from(status.unwrap_or_else(|error| complain(format!("cannot write the output: {error}"))) as u8)
}
