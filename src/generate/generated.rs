//! What the generator makes.

use crate::board::{Cell, Grid};

/// A puzzle, and its only solution.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Generated {
    /// The clues.
    pub puzzle: Grid,
    /// The solution.
    pub solution: Grid,
}

impl Generated {
    /// With these cells given too.
    pub(super) fn revealing(mut self, cells: impl Iterator<Item = Cell>) -> Self {
        cells.for_each(|cell| self.puzzle.set(cell, self.solution.get(cell)));
        self
    }
}
