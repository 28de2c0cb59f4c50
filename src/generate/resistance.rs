//! A cheap guide to the hardest puzzles.
//!
//! Near the top of the scale the rating moves in rare jumps, and is dear to find. But a dynamic chain is in essence a
//! trial: suppose a candidate, and see if simple rules refute it. How well a puzzle stands up to trials changes
//! smoothly, and takes a fraction of a millisecond to tell.

use crate::board::{Candidates, Cell};
use crate::solve::Solver;

/// The worth of each round of trials that a puzzle lasts.
const ROUND: i32 = 4;
/// The worth of outlasting them all, which takes nested chains.
const UNBEATEN: i32 = 200;

/// How hard a proper puzzle promises to be, roughly in tenths of rating. `marks` have been [narrowed](Solver::narrow).
pub(super) fn resistance(solver: &Solver, mut marks: Candidates) -> i32 {
    let (mut rounds, mut start) = (0, 0);
    loop {
        let (tried, refuted, left) = try_all(solver, &marks);
        if rounds == 0 {
            start = (tried - 3 * refuted) / 5;
        }
        match solver.narrow(&left) {
            Some(narrowed) if refuted > 0 => (marks, rounds) = (narrowed, rounds + 1),
            _ if tried > 0 => return UNBEATEN + tried / 5,
            _ => return start + rounds * ROUND,
        }
    }
}

/// Tries each open candidate. Returns how many there were, how many were refuted, and those that are left.
fn try_all(solver: &Solver, marks: &Candidates) -> (i32, i32, Candidates) {
    let (mut tried, mut refuted, mut left) = (0, 0, *marks);
    for cell in Cell::all().filter(|&cell| marks[cell].len() > 1) {
        for digit in marks[cell].iter() {
            let mut trial = *marks;
            trial[cell] = digit.into();
            tried += 1;
            if solver.narrow(&trial).is_none() {
                left[cell] = left[cell] - digit.into();
                refuted += 1;
            }
        }
    }
    (tried, refuted, left)
}
