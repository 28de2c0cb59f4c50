//! Why a file cannot serve as the store.

use rusqlite::ErrorCode;
use std::{fmt, io};

#[derive(Debug)]
pub(crate) enum OpenError {
    Unavailable(String),
    Foreign,
    Damaged(String),
    Newer { version: usize, known: usize },
}

impl fmt::Display for OpenError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Unavailable(cause) => return f.write_str(cause),
            Self::Foreign => write!(f, "damaged, or not a ninefold database"),
            Self::Damaged(cause) => write!(f, "the database is damaged ({cause})"),
            Self::Newer { version, known } => {
                write!(f, "made by a newer ninefold (schema version {version}, and this one knows up to {known})")
            }
        }?;
        f.write_str("; it was left as it is, and --db chooses another file")
    }
}

impl std::error::Error for OpenError {}

impl From<io::Error> for OpenError {
    fn from(error: io::Error) -> Self {
        Self::Unavailable(error.to_string())
    }
}

impl From<rusqlite::Error> for OpenError {
    fn from(error: rusqlite::Error) -> Self {
        match error.sqlite_error_code() {
            Some(ErrorCode::NotADatabase) => Self::Foreign,
            Some(ErrorCode::DatabaseCorrupt) => Self::Damaged(error.to_string()),
            _ => Self::Unavailable(error.to_string()),
        }
    }
}
