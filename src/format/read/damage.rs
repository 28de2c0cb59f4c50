//! Why a record is not a puzzle.

use crate::board::ParseError;
use std::fmt;

/// The cause of a malformed record, in words that are safe to show.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Damage(Box<str>);

impl Damage {
    #[cold]
    pub(super) fn new(cause: impl fmt::Display) -> Self {
        Self(crate::format::escape::terminal(&cause.to_string()).into())
    }
}

impl From<ParseError> for Damage {
    fn from(error: ParseError) -> Self {
        Self::new(error)
    }
}

impl fmt::Display for Damage {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}
