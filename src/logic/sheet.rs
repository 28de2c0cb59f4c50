//! The state of a solve.

use super::finding::Effect;
use super::sets::{CandidateSet, CellSet};
use crate::board::{Candidates, Cell, Digit, Grid, Puzzle};

/// The empty cells and their candidates. A cell with one candidate stays empty until a step fills it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Sheet {
    pub candidates: CandidateSet,
    pub empty: CellSet,
}

impl Sheet {
    pub fn new(puzzle: &Puzzle) -> Self {
        match puzzle {
            Puzzle::Givens(grid) => Self::from_grid(grid),
            Puzzle::Pencilmarks(marks) => Self::from_grid(&marks.givens()).limited_to(marks),
        }
    }

    /// An empty cell starts with every digit that none of its peers holds.
    pub fn from_grid(grid: &Grid) -> Self {
        let filled = CandidateSet::from(grid);
        let empty = CellSet::ALL - filled.cells();
        Self { candidates: CandidateSet::from_fn(|digit| empty - filled[digit].seen_by_any()), empty }
    }

    pub fn limited_to(self, marks: &Candidates) -> Self {
        let marked = CandidateSet::from_fn(|digit| Cell::all().filter(|&cell| marks[cell].contains(digit)).collect());
        Self { candidates: self.candidates & marked, ..self }
    }

    pub fn apply(&mut self, effect: &Effect) {
        match effect {
            Effect::Place(candidate) => self.fill(candidate.cell.into(), candidate.digit),
            Effect::Remove(removals) => self.candidates = self.candidates - *removals,
        }
    }

    /// Puts `digit` in each of `cells`, and takes it from their peers.
    pub fn fill(&mut self, cells: CellSet, digit: Digit) {
        self.empty -= cells;
        self.candidates.0.iter_mut().for_each(|places| *places -= cells);
        self.candidates[digit] -= cells.seen_by_any();
    }
}
