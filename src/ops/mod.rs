//! The operations: a batch of records in, typed answers out. Nothing here writes to an output.
//!
//! `count.rs` is a short example. An answer that is a [`Row`](crate::record::Row) can be written as any table.

pub mod canonical;
pub mod check;
pub mod convert;
pub mod count;
pub mod dedupe;
pub mod demands;
mod engines;
pub mod explain;
pub mod filter;
pub mod generate;
pub mod labels;
pub mod measure;
pub mod minimize;
pub mod morph;
mod operation;
#[cfg(feature = "cli")]
pub mod profile;
pub mod rate;
#[cfg(feature = "cli")]
pub mod relabel;
pub mod repair;
mod reply;
pub mod score;
pub mod solve;
mod solved;
#[cfg(feature = "cli")]
pub mod summary;
mod tally;

pub use engines::{Difficulty, Search};
pub use operation::{Answered, Answers, Cost, Operation};
pub use solved::Solved;
pub use tally::{MAX_NOTES, Note, Tally};
