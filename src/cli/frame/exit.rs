//! How a run ends: its exit code, or the reason that it could not be done.

use std::fmt::{self, Display};
use std::io;

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// The exit code of a run that was not interrupted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exit {
    /// It finished, and every record was acceptable.
    Success = 0,
    /// It finished, and some record was not.
    Rejected = 1,
    /// It could not be done.
    Trouble = 2,
}

/// Why a run stopped short.
#[derive(Debug)]
pub enum Error {
    /// Something that the user must hear of.
    Message(String),
    /// The output's reader has seen enough, as `head` does. That is no fault, and the run ends quietly.
    ClosedPipe,
}

impl Error {
    pub fn new(message: impl Display) -> Self {
        Self::Message(message.to_string())
    }

    /// A failure of the system, as in `cannot write out.txt: No space left on device`.
    pub fn io(action: &str, name: impl Display, error: &io::Error) -> Self {
        let cause = error.to_string();
        let cause = cause.split_once(" (os error ").map_or(cause.as_str(), |(words, _)| words);
        Self::new(format_args!("cannot {action} {name}: {cause}"))
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Message(message) => f.write_str(message),
            Self::ClosedPipe => f.write_str("the output's reader has gone"),
        }
    }
}
