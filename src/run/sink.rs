//! Where the results of a run go.

use super::error::Result;
use crate::format::Piece;
use crate::ops::Tally;
use crate::record::Statuses;
use std::fmt::Display;
use std::io::Write;

/// What becomes of one chunk: pieces for the outputs, and the statuses of its records.
pub struct ChunkOutput {
    pub main: Piece,
    /// For a second output, such as a list of what was left out.
    pub side: Piece,
    pub tally: Tally,
}

impl ChunkOutput {
    pub fn new(acceptable: Statuses) -> Self {
        Self { main: Piece::default(), side: Piece::default(), tally: Tally::new(acceptable) }
    }

    /// Appends a line to the main output.
    pub fn line(&mut self, text: impl Display) {
        writeln!(self.main, "{text}").expect("a Vec takes every write");
    }

    pub(super) fn take(&mut self) -> Self {
        Self { main: std::mem::take(&mut self.main), side: std::mem::take(&mut self.side), tally: self.tally.take() }
    }
}

/// Takes a run's results in the order of its records. While it is slow, the run waits.
pub trait Sink: Send {
    /// An error ends the run.
    fn write(&mut self, main: &Piece, side: &Piece, tally: Tally) -> Result<()>;

    /// The run has got through so many records, and so many bytes of its inputs.
    fn progress(&mut self, _bytes: u64, _records: u64) {}
}

/// For a run that writes nothing.
pub struct Discard;

impl Sink for Discard {
    fn write(&mut self, _: &Piece, _: &Piece, _: Tally) -> Result<()> {
        Ok(())
    }
}
