//! The way in for the Python package and the fuzzer. It is no part of the interface, and may change in any release.

#[cfg(feature = "cli")]
pub use crate::cli::run as command;
pub use crate::format::constraints::is_meant as are_constraints;
pub use crate::format::probe::assert_sound as fuzz_readers;
pub use crate::format::probe_constraints::assert_sound as fuzz_constraints;
pub use crate::format::{Blank, Cells, Extras, InputFormat, ReadOptions, RuleColumn, free_name, parse_board_with};
pub use crate::generate::Pattern;
pub use crate::generate::variant::{Genre, Theme};
pub use crate::logic::Grades;
pub use crate::record::{Board, BoardBuf, Boards, Details, Kind, Record, Records, Role, Row, Statuses, Value};
pub use crate::run::{ChunkOutput, Discard, Inputs, Job, Source, files_of};
pub use crate::text::{Message, Named, SetTo, Setting};
pub use crate::variant::{CellName, Notation, Size, Step as VariantStep};

pub mod ops {
    pub use crate::ops::*;
}

use crate::bulk::{Error, RecordError, Summary};
use crate::{Criteria, Minutes, Rating};
use std::fmt::Display;
use std::ops::RangeInclusive;

// What follows is private to the crate, mostly because it belongs to types that the library does export.

pub type StopFlag = crate::pipeline::StopFlag;

#[inline(always)]
pub fn are_plain_cells(text: &[u8; 81]) -> bool {
    crate::board::are_plain_cells(text)
}

pub fn record_error(cause: impl Display) -> RecordError {
    RecordError::new(cause)
}

pub fn record_message(error: &RecordError) -> Message {
    error.message()
}

/// Whether the board would be read at another size.
pub fn is_other_size(error: &RecordError) -> bool {
    matches!(error.advice(), Some(crate::record::Advice::Size(_)))
}

pub fn run_message(error: &Error) -> Message {
    error.message()
}

pub fn parse_clues(text: &str) -> Result<RangeInclusive<usize>, String> {
    Criteria::parse_clues(text)
}

pub fn parse_ratings(text: &str) -> Result<RangeInclusive<Rating>, String> {
    Rating::parse_range(text)
}

pub fn parse_minutes(text: &str) -> Result<RangeInclusive<Minutes>, String> {
    Minutes::parse_range(text)
}

pub fn up_to(criteria: Criteria, ceiling: Rating) -> Criteria {
    criteria.up_to(ceiling)
}

/// The name of an input that has text, but no puzzle.
pub fn prose_only(summary: &Summary) -> Option<&str> {
    summary.without_puzzles().find(|input| input.skipped > 0).map(|input| &*input.name)
}
