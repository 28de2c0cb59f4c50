//! Why a record is not a puzzle.

use crate::text::{Message, SetTo, Setting, escape};
use std::{fmt, io};

/// The cause of a malformed record, in words that are safe to show.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct RecordError(Box<(String, Option<Advice>)>);

/// The option that would settle it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Advice {
    Size(usize),
    Jigsaw,
    Symbols,
    FromGrid,
    Column,
    /// The column with this number, from 1.
    ColumnNumber(usize),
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

    pub(crate) fn advice(&self) -> Option<Advice> {
        self.0.1
    }

    /// The cause and the advice, for a front end to word.
    pub(crate) fn message(&self) -> Message {
        let cause = Message::from(&self.0.0);
        match self.advice() {
            Some(advice) => cause.advising(advice.message()),
            None => cause,
        }
    }

    /// The cause of a failed read or write. A reader's refusal of a whole input keeps its advice.
    pub(crate) fn message_in(error: &io::Error) -> Message {
        if let Some(refusal) = error.get_ref().and_then(|inner| inner.downcast_ref::<Self>()) {
            return refusal.message();
        }
        let cause = error.to_string();
        cause.split_once(" (os error ").map_or(cause.as_str(), |(words, _)| words).into()
    }
}

impl Advice {
    fn message(self) -> Message {
        let number = |number: usize| SetTo::Number(number as u64);
        let (read_with, choose_with) = (Message::from("read it with "), Message::from("choose one with "));
        match self {
            Self::Size(side) => read_with.then(Setting::Size.set_to(number(side))),
            Self::Jigsaw => read_with.then(Setting::Variant.set_to(SetTo::Name("jigsaw"))),
            Self::Symbols => Message::from("name the digits with ").then(Setting::Symbols),
            Self::FromGrid => Setting::Format.set_to(SetTo::Name("grid")).then(" reads both grids and lines"),
            Self::Column => choose_with.then(Setting::Column),
            Self::ColumnNumber(column) => {
                Message::from("take them as they stand with ").then(Setting::Column.set_to(number(column)))
            }
            Self::AnswerColumn => choose_with.then(Setting::AnswerColumn),
        }
    }
}

impl fmt::Display for RecordError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.message().neutral())
    }
}

impl std::error::Error for RecordError {}

/// The refusal of a whole input.
impl From<RecordError> for io::Error {
    fn from(cause: RecordError) -> Self {
        Self::new(io::ErrorKind::InvalidData, cause)
    }
}
