//! How a command fails, and where it prints.

use std::io::{self, BufWriter, Write};
use std::process::ExitCode;
use std::sync::atomic::{AtomicBool, Ordering};

use anstyle::{AnsiColor, Style};
use riposte::load::{LoadError, NotFound, Severity};
use riposte::sim::ReplayError;

pub const BOLD: Style = Style::new().bold();
pub const DIM: Style = Style::new().dimmed();
pub const RED: Style = AnsiColor::Red.on_default().bold();
pub const GREEN: Style = AnsiColor::Green.on_default();
pub const YELLOW: Style = AnsiColor::Yellow.on_default();
pub const CYAN: Style = AnsiColor::Cyan.on_default();

pub type Outcome<T = ()> = Result<T, Failure>;

#[derive(Debug, thiserror::Error)]
pub enum Failure {
    /// Bad content or a failed test, of which everything has been said.
    #[error("see above")]
    Reported,
    #[error(transparent)]
    Content(#[from] LoadError),
    /// Bad stored data, or a file that cannot be written.
    #[error("{0}")]
    Message(String),
    #[error("{0}")]
    WrongCall(String),
    #[error("cannot write the output: {0}")]
    Output(#[from] io::Error),
}

impl From<NotFound> for Failure {
    fn from(error: NotFound) -> Failure {
        Failure::WrongCall(error.to_string())
    }
}

impl From<riposte::Error> for Failure {
    fn from(error: riposte::Error) -> Failure {
        Failure::Message(error.to_string())
    }
}

impl From<ReplayError> for Failure {
    fn from(error: ReplayError) -> Failure {
        Failure::Message(error.to_string())
    }
}

static IS_CLOSED: AtomicBool = AtomicBool::new(false);

/// Whether the reader of standard output has gone away, as `head` does. Work that only prints may then stop.
pub fn nobody_reads() -> bool {
    IS_CLOSED.load(Ordering::Relaxed)
}

/// Drops what is written to a closed pipe, so that the command ends with the status and the files that it would have.
struct Forgiving<W>(W);

fn forgive<T>(result: io::Result<T>, instead: T) -> io::Result<T> {
    if !result.as_ref().is_err_and(|error| error.kind() == io::ErrorKind::BrokenPipe) {
        return result;
    }
    IS_CLOSED.store(true, Ordering::Relaxed);
    Ok(instead)
}

impl<W: Write> Write for Forgiving<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        forgive(self.0.write(bytes), bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        forgive(self.0.flush(), ())
    }
}

/// Runs `print` on buffered standard output, which keeps its colours only if it is a terminal.
pub fn printing<T>(print: impl FnOnce(&mut dyn Write) -> Outcome<T>) -> Outcome<T> {
    let mut out = BufWriter::new(Forgiving(anstream::stdout().lock()));
    let outcome = print(&mut out);
    out.flush()?;
    outcome
}

pub fn json_line(out: &mut dyn Write, value: &impl serde::Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *out, value)?;
    writeln!(out)
}

/// A line on standard error. If that is closed there is nobody left to tell.
pub fn remark(text: impl std::fmt::Display) {
    _ = writeln!(anstream::stderr(), "{text}");
}

/// "1 test", "2 tests"
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// A word of a command that is shown for copying: quoted unless a shell would take it as it is.
pub fn shell_word(word: &str) -> String {
    let is_plain = !word.is_empty() && word.chars().all(|c| c.is_alphanumeric() || "_-./=,".contains(c));
    if is_plain { word.into() } else { format!("'{}'", word.replace('\'', r"'\''")) }
}

/// Reports a failure, and gives the exit status.
pub fn finish(outcome: Outcome) -> ExitCode {
    let failure = match outcome {
        Ok(()) => return ExitCode::SUCCESS,
        Err(Failure::Reported) => return ExitCode::FAILURE,
        Err(Failure::Content(error)) => {
            crate::diagnostics::show(&error.diagnostics);
            let is_the_call =
                error.diagnostics.iter().all(|it| it.place.file.starts_with("--") || it.severity == Severity::Warning);
            return ExitCode::from(if is_the_call { 2 } else { 1 });
        }
        Err(failure) => failure,
    };
    remark(format_args!("{RED}error{RED:#}: {failure}"));
    ExitCode::from(if matches!(failure, Failure::WrongCall(_)) { 2 } else { 1 })
}
