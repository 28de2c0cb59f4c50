//! What the simulated player does where no pattern up to the XY-chain is left: suppose a candidate, and see if it fails.
//!
//! That is what every harder chain comes to, and looking for the simplest of those would cost more than the rating does.

use crate::board::{Candidates, Grid};
use crate::logic::finding::Effect;
use crate::logic::sets::{Candidate, CandidateSet};
use crate::logic::sheet::Sheet;
use crate::solve::Solver;

/// The false candidates that are tried.
const TRIALS: usize = 12;
/// The scarcity of a step that no trial gives, and that needs trials within trials.
const DEEPER: f64 = 16.0;

/// A step on a sheet that is not solved, and its scarcity: the trials that it takes to meet one which fails. Cells with
/// few candidates are tried first.
pub(super) fn step(sheet: &Sheet, solution: &Grid, solver: &Solver) -> (Effect, f64) {
    let (mut marks, right) = (Candidates::from(*solution), CandidateSet::from(solution));
    let mut cells: Vec<_> = sheet.empty.into_iter().collect();
    for &cell in &cells {
        marks[cell] = sheet.candidates.digits_in(cell);
    }
    cells.sort_by_key(|&cell| marks[cell].len());
    let mut all = cells.iter().flat_map(|&cell| marks[cell].iter().map(move |digit| Candidate { cell, digit }));
    let tried: Vec<_> = all.clone().filter(|&candidate| !right.contains(candidate)).take(TRIALS).collect();
    let fails = |supposed: &&Candidate| {
        let mut trial = marks;
        trial[supposed.cell] = supposed.digit.into();
        solver.narrow(&trial).is_none()
    };
    let failed: Vec<_> = tried.iter().filter(fails).collect();
    match failed.first() {
        Some(&&first) => (Effect::Remove([first].into_iter().collect()), tried.len() as f64 / failed.len() as f64),
        None => {
            let placed = all.find(|&candidate| right.contains(candidate));
            (Effect::Place(placed.expect("no step removes a digit of the solution")), DEEPER)
        }
    }
}
