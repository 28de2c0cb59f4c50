//! Why a run stopped short.

use crate::record::{Record, RecordError};
use crate::text::Message;
use std::fmt::{self, Display};
use std::io;

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a run stopped short. A bad record is no such reason.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// It could not be done: an input could not be read, a write failed, or a limit was passed. The message names the
    /// place and the cause.
    Failed(String),
    /// No more was wanted.
    Cancelled,
    /// A failure whose message names options. A front end words it, so the library's users get it as `Failed`.
    #[doc(hidden)]
    Unworded(Message),
}

impl Error {
    /// A failure with this message, which may be anything that displays.
    pub fn new(message: impl Into<Message>) -> Self {
        let message = message.into();
        if message.names_options() { Self::Unworded(message) } else { Self::Failed(message.neutral()) }
    }

    /// A failure of the system, as in `cannot write out.txt: No space left on device`, or a reader's refusal.
    pub(crate) fn io(action: &str, name: impl Display, error: &io::Error) -> Self {
        Self::new(Message::from(format_args!("cannot {action} {name}: ")).then(RecordError::message_in(error)))
    }

    /// A failure at this record.
    #[cold]
    pub(crate) fn at(record: Record, cause: impl Into<Message>) -> Self {
        Self::new(Message::from(format_args!("{}: ", record.location())).then(cause))
    }

    /// What went wrong, for a front end to word.
    pub(crate) fn message(&self) -> Message {
        match self {
            Self::Failed(message) => message.into(),
            Self::Cancelled => "cancelled".into(),
            Self::Unworded(message) => message.clone(),
        }
    }

    /// The same error as the library's users get it.
    pub(crate) fn neutral(self) -> Self {
        match self {
            Self::Unworded(message) => Self::Failed(message.neutral()),
            other => other,
        }
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.message().neutral())
    }
}

impl std::error::Error for Error {}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::record::Advice;

    #[test]
    fn a_readers_refusal_keeps_its_advice_until_it_is_worded() {
        let refusal = RecordError::new("two columns could each be the puzzle").advising(Advice::ColumnNumber(2));
        let error = Error::io("read", "a.csv", &io::Error::new(io::ErrorKind::InvalidData, refusal));
        let cause = "cannot read a.csv: two columns could each be the puzzle";
        assert_eq!(error.message().worded(|_, _| None), cause);
        let keyword = error.message().worded(|setting, value| Some(format!("{}={}", setting.name(), value?)));
        assert_eq!(keyword, format!("{cause}; take them as they stand with column=2"));
        let neutral = format!("{cause}; take them as they stand with the column option set to 2");
        assert_eq!(error.neutral(), Error::Failed(neutral));
    }
}
