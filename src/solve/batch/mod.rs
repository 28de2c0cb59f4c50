//! The `batch` engine: hundreds of search nodes advance in each vector instruction.
//!
//! Start with `block` for the layout of the bits, `sweep` for the inference, and `search` for how lanes are kept full.

#![allow(clippy::needless_range_loop, reason = "one digit or position indexes several arrays in step")]

mod block;
mod branch;
mod dive;
mod load;
pub(super) mod plane;
mod pool;
mod screen;
mod search;
mod sweep;
mod tally;
pub(super) mod transpose;

use super::level::{Level, at_level};
use super::{Ban, Interrupt, Verdict};
use crate::board::Puzzle;
use block::{Block, LAYOUT_PLANES, MARK_PLANES};
pub(super) use dive::dive;
use pool::Owner;
pub(super) use screen::sweeps_solve;
pub(super) use search::FEW_SOLUTIONS;
use search::Search;
use sweep::Patience;
use tally::{Counts, Tallies};

/// The most puzzles that one search takes.
pub(super) const MOST_PUZZLES: usize = 1 << 16;

/// Counts each puzzle's solutions up to `limit`. A puzzle that uses more than its share of the search gets `None`,
/// as does every one short of the limit after an interrupt.
///
/// Each of the `verdicts` becomes `Unique` with a solution, if there is one. Which of several depends on the other
/// puzzles and on the vector width.
pub(super) fn search(
    level: Level,
    interrupt: &Interrupt,
    puzzles: &[Puzzle],
    limit: u64,
    verdicts: Option<&mut [Verdict]>,
) -> Counts {
    let mut tallies = Tallies::new(puzzles.len(), limit, verdicts);
    run(level, interrupt, puzzles, &[], Patience::High, &mut tallies);
    tallies.into_counts()
}

/// Whether each puzzle has a solution, where those that have one are expected to have several. `None` is as above.
///
/// `bans` is empty, or has one for each puzzle.
pub(super) fn solvable(
    level: Level,
    interrupt: &Interrupt,
    puzzles: &[Puzzle],
    bans: &[Ban],
) -> impl Iterator<Item = Option<bool>> + use<> {
    let mut tallies = Tallies::new(puzzles.len(), 1, None);
    run(level, interrupt, puzzles, bans, Patience::Low, &mut tallies);
    tallies.into_counts().all().map(|count| count.map(|count| count.found() > 0))
}

fn run(
    level: Level,
    interrupt: &Interrupt,
    puzzles: &[Puzzle],
    bans: &[Ban],
    patience: Patience,
    tallies: &mut Tallies,
) {
    assert!(puzzles.len() <= MOST_PUZZLES);
    let is_marked = |owner: &Owner| matches!(puzzles[*owner as usize], Puzzle::Pencilmarks(_));
    let mut givens: Vec<_> = (0..puzzles.len() as Owner).collect();
    let pencilmarks: Vec<_> = givens.iter().copied().filter(is_marked).collect();
    if !pencilmarks.is_empty() {
        givens.retain(|owner| !is_marked(owner));
    }
    for (fresh, planes) in [(givens, LAYOUT_PLANES), (pencilmarks, LAYOUT_PLANES + MARK_PLANES)] {
        if !fresh.is_empty() {
            at_level!(level, vectors => {
                let block = Block::new(vectors, planes);
                Search::new(level, &block, puzzles, bans, patience, tallies, interrupt).run(block, fresh);
            });
        }
    }
    if interrupt.is_raised() {
        tallies.abandon();
    }
}
