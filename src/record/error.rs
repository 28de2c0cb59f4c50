//! Why a record is not a puzzle.

use crate::text::escape;
use std::fmt;

/// The cause of a malformed record, in words that are safe to show.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RecordError(Box<(String, Option<Advice>)>);

/// The option that would settle it. Each front end has its own spelling.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Advice {
    Size(usize),
    Jigsaw,
    Symbols,
    FromGrid,
    Column,
    /// The column with this number, from 1.
    ColumnNumber(usize),
    SolutionColumn,
    AnswerColumn,
}

impl RecordError {
    #[cold]
    pub(crate) fn new(cause: impl fmt::Display) -> Self {
        Self(Box::new((escape::terminal(&cause.to_string()).into(), None)))
    }

    pub(crate) fn advising(mut self, advice: Advice) -> Self {
        self.0.1 = Some(advice);
        self
    }

    /// The same error, with its cause in more words.
    pub(crate) fn reworded(self, reword: impl FnOnce(&str) -> String) -> Self {
        Self(Box::new((escape::terminal(&reword(&self.0.0)).into(), self.0.1)))
    }
}

impl fmt::Display for RecordError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0.0)?;
        match self.0.1 {
            None => Ok(()),
            Some(Advice::Size(side)) => write!(f, "; read it with --size {side}"),
            Some(Advice::Jigsaw) => f.write_str("; read it with --variant jigsaw"),
            Some(Advice::Symbols) => f.write_str("; name the digits with --symbols"),
            Some(Advice::FromGrid) => f.write_str("; --from grid reads both grids and lines"),
            Some(Advice::Column) => f.write_str("; choose one with --column"),
            Some(Advice::ColumnNumber(number)) => write!(f, "; take them as they stand with --column {number}"),
            Some(Advice::SolutionColumn) => f.write_str("; choose one with --solution-column"),
            Some(Advice::AnswerColumn) => f.write_str("; choose one with --answer-column"),
        }
    }
}

impl std::error::Error for RecordError {}
