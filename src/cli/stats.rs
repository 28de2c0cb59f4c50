//! The table that `--stats` writes: what it cost to solve each puzzle.

use super::frame::Status;
use crate::board::Puzzle;
use crate::format::{Row, RowFormat, RowWriter};
use crate::solve::{Counters, Engine, Solver, Verdict};
use std::time::Instant;

/// A writer of the table. Start each row with `index,source,line,puzzle`, and let a [`Measured`] fill the rest.
pub fn table() -> RowWriter {
    let columns = "index,source,line,puzzle,clues,status,engine,nanos,recursions,guesses,backtracks,max_depth";
    RowWriter::new(RowFormat::Csv, &columns.split(',').collect::<Vec<_>>())
}

/// A verdict, and what it cost.
pub struct Measured {
    pub verdict: Verdict,
    clues: usize,
    nanos: u128,
    counters: Counters,
}

impl Measured {
    pub fn solve(solver: &mut Solver, puzzle: &Puzzle) -> Self {
        let start = Instant::now();
        let (verdict, counters) = solver.solve_counted(puzzle);
        Self { nanos: start.elapsed().as_nanos(), verdict, clues: puzzle.givens().clues(), counters }
    }
}

/// Fills the columns after `puzzle`. A malformed record has no measurement.
pub fn fill<'a>(row: Row<'a>, engine: Engine, measured: Option<&Measured>) -> Row<'a> {
    let Some(Measured { verdict, clues, nanos, counters }) = measured else {
        return (0..5).fold(row.empty().text(Status::Malformed.name()).text(engine.name()), |row, _| row.empty());
    };
    let row = row.integer(*clues).text(Status::of(verdict).name()).text(engine.name()).integer(*nanos);
    [counters.recursions, counters.guesses, counters.backtracks, counters.max_depth].into_iter().fold(row, Row::integer)
}
