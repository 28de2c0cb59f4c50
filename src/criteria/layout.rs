//! The demands on the number and the positions of the clues.

use super::demands::Criteria;
use crate::board::{Cell, Grid, Puzzle, Symmetry};

impl Criteria {
    /// Whether the number and the positions of the clues are right.
    pub(crate) fn suits_layout(&self, puzzle: &Puzzle) -> bool {
        let givens = puzzle.givens();
        self.clue_gap(givens.clues()) == 0 && self.asymmetry(&givens).is_none()
    }

    /// How many clues are too many or too few.
    pub(crate) fn clue_gap(&self, found: usize) -> usize {
        self.clues
            .as_ref()
            .map_or(0, |wanted| wanted.start().saturating_sub(found) + found.saturating_sub(*wanted.end()))
    }

    /// The first clue whose image is empty.
    pub(super) fn asymmetry(&self, givens: &Grid) -> Option<Cell> {
        (self.symmetry != Symmetry::None).then(|| self.symmetry.broken_at(givens))?
    }
}
