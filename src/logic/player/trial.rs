//! What the simulated player does where no single chain is left: suppose a candidate, and see if it fails.
//!
//! That is what multiple and dynamic chains come to. Looking for the simplest of those would cost more than the rating.

use crate::board::{Candidates, Grid};
use crate::logic::finding::Effect;
use crate::logic::rating::Rating;
use crate::logic::sets::{Candidate, CandidateSet};
use crate::logic::sheet::Sheet;
use crate::logic::technique::Technique;
use crate::solve::Solver;

/// The false candidates that are tried. Each that does not fail adds a tenth to the rating of the step.
const TRIALS: usize = 14;
/// The rating of a step that no trial gives.
const DEEPER: Rating = Rating::from_tenths(110);

/// A step on a sheet that is not solved, and about what it would rate. Cells with few candidates are tried first.
pub(super) fn step(sheet: &Sheet, solution: &Grid, solver: &Solver) -> (Rating, Effect) {
    let (mut marks, right) = (Candidates::from(*solution), CandidateSet::from(solution));
    let mut cells: Vec<_> = sheet.empty.into_iter().collect();
    for &cell in &cells {
        marks[cell] = sheet.candidates.digits_in(cell);
    }
    cells.sort_by_key(|&cell| marks[cell].len());
    let all = cells.iter().flat_map(|&cell| marks[cell].iter().map(move |digit| Candidate { cell, digit }));
    for (supposed, tried) in all.clone().filter(|&candidate| !right.contains(candidate)).take(TRIALS).zip(0..) {
        let mut trial = marks;
        trial[supposed.cell] = supposed.digit.into();
        if solver.narrow(&trial).is_none() {
            return (Technique::CellChains.base().plus(tried), Effect::Remove([supposed].into_iter().collect()));
        }
    }
    let placed = all.into_iter().find(|&candidate| right.contains(candidate));
    (DEEPER, Effect::Place(placed.expect("no step removes a digit of the solution")))
}
