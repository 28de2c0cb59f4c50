//! Why a Parquet file cannot be read on.

use crate::format::read::text::refusal;
use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};

pub type Result<T> = std::result::Result<T, Fault>;

pub enum Fault {
    LongRow,
    /// It was found in a page, before that was split into rows.
    LongValue,
    LargePage,
    Codec,
    Damage(String),
}

impl Fault {
    /// `row` is the number of the first that was not read.
    pub fn at(self, row: u64) -> std::io::Error {
        refusal(match self {
            Self::LongRow => format!("row {row} is longer than the limit of 1 MiB"),
            Self::LongValue => format!("row {row}, or one after it, is longer than the limit of 1 MiB"),
            Self::LargePage => format!("the Parquet page at row {row} is too large to unpack; write smaller pages"),
            Self::Codec => "its Parquet codec is not read; write it with snappy, zstd, gzip or none".to_owned(),
            Self::Damage(cause) => format!("the Parquet file is cut short or damaged: {cause}"),
        })
    }
}

impl<E: ToString> From<E> for Fault {
    fn from(cause: E) -> Self {
        Self::Damage(cause.to_string().replace("Parquet error: ", ""))
    }
}

thread_local!(static IS_GUARDED: Cell<bool> = const { Cell::new(false) });

/// The `parquet` crate meets some damage with a panic. That is caught, and reported like the rest.
pub fn guarded<T>(read: impl FnOnce() -> Result<T>) -> Result<T> {
    let before = IS_GUARDED.replace(true);
    let outcome = panic::catch_unwind(AssertUnwindSafe(read));
    IS_GUARDED.set(before);
    outcome.unwrap_or_else(|_| Err("its pages contradict their headers".into()))
}

/// Whether a panic on this thread will come back as an error, so that a program's hook need not show it.
pub fn is_panic_expected() -> bool {
    IS_GUARDED.get()
}
