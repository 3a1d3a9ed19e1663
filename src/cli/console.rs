//! Standard output, standard error and the exit status.

use std::fmt::Display;
use std::io::{self, BufWriter, Write};

use anstream::StripStream;

use super::escape::harmless;

/// From best to worst. The number is the exit status.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum ExitStatus {
    Clean = 0,
    Errors = 1,
    CouldNotRun = 2,
}

pub struct Stream {
    pub writer: Box<dyn Write>,
    pub is_terminal: bool,
    pub has_colour: bool,
}

/// What is written to it goes to standard output.
pub struct Console {
    output: BufWriter<Box<dyn Write>>,
    errors: Box<dyn Write>,
    pub is_terminal: bool,
}

/// A reader such as `head` may leave early. The run goes on, so that its status stays true.
struct UnlessClosed(Box<dyn Write>);

fn unless_closed(result: io::Result<()>) -> io::Result<()> {
    result.or_else(|error| if error.kind() == io::ErrorKind::BrokenPipe { Ok(()) } else { Err(error) })
}

impl Write for UnlessClosed {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        unless_closed(self.0.write_all(bytes)).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        unless_closed(self.0.flush())
    }
}

impl Stream {
    /// For styled text: without its styles, where it has no colour.
    fn styled(self) -> Box<dyn Write> {
        let buffered: Box<dyn Write> = Box::new(BufWriter::new(UnlessClosed(self.writer)));
        if self.has_colour { buffered } else { Box::new(StripStream::new(buffered)) }
    }
}

impl Console {
    /// Only text for people is styled. A file's own content must pass through unchanged.
    pub fn new(output: Stream, errors: Stream, is_styled: bool) -> Console {
        let is_terminal = output.is_terminal;
        let output = if is_styled { output.styled() } else { Box::new(UnlessClosed(output.writer)) };
        Console { output: BufWriter::new(output), errors: errors.styled(), is_terminal }
    }

    fn write_error(&mut self, text: impl Display) {
        // There is nowhere left to report a failure.
        drop(write!(self.errors, "{text}").and_then(|()| self.errors.flush()));
    }

    /// Writes a line to standard error.
    pub fn aside(&mut self, line: impl Display) {
        let line = harmless(line);
        // The runner of GitHub Actions takes a line that starts with two colons for a command.
        let start = if line.trim_start().starts_with("::") { "./" } else { "" };
        self.write_error(format_args!("{start}{line}\n"));
    }

    /// Says why something could not be done, and gives the status for that.
    pub fn complain(&mut self, reason: impl Display) -> ExitStatus {
        self.aside(format_args!("error: {reason}"));
        ExitStatus::CouldNotRun
    }

    /// The help, the version, or what is wrong with the arguments.
    pub fn show_usage(&mut self, usage: &clap::Error) -> io::Result<ExitStatus> {
        if usage.use_stderr() {
            self.write_error(usage.render().ansi());
            return Ok(ExitStatus::CouldNotRun);
        }
        write!(self, "{}", usage.render().ansi()).map(|()| ExitStatus::Clean)
    }
}

impl Write for Console {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.output.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.output.flush()
    }
}
