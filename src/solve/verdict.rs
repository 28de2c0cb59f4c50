//! What a search found, and what it cost.

use crate::board::{Conflict, Grid, Puzzle};

/// What a solver found out about a puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// Exactly one solution.
    Unique(Grid),
    /// More than one solution; these are two of them.
    Multiple(Box<[Grid; 2]>),
    /// No solution, though no given repeats.
    Unsolvable,
    /// A given repeats in a row, column or box.
    Conflict(Conflict),
    /// A solution; the solver was told to assume that there is no other.
    Solved(Grid),
    /// The node budget ran out first.
    GaveUp,
}

impl Verdict {
    /// A solution, if one was found.
    pub fn solution(&self) -> Option<&Grid> {
        match self {
            Self::Unique(solution) | Self::Solved(solution) => Some(solution),
            Self::Multiple(solutions) => Some(&solutions[0]),
            Self::Unsolvable | Self::Conflict(_) | Self::GaveUp => None,
        }
    }

    /// A whole new verdict would be put together on the stack first, and reading it back stalls the processor.
    #[inline(always)]
    pub(super) fn set_unique(&mut self, solution: &Grid) {
        *self = Self::Unique(Grid::EMPTY);
        if let Self::Unique(kept) = self {
            *kept = *solution;
        }
    }

    pub(super) fn without_solution(puzzle: &Puzzle) -> Self {
        puzzle.givens().conflict().map_or(Self::Unsolvable, Self::Conflict)
    }
}

/// How many solutions a puzzle has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Count {
    /// The search ended, having found this many.
    Exactly(u64),
    /// The search reached its limit: there are this many, and there may be more.
    AtLeast(u64),
    /// The node budget ran out after this many.
    GaveUp(u64),
}

impl Count {
    /// The number of solutions that were found.
    pub const fn found(self) -> u64 {
        let (Self::Exactly(found) | Self::AtLeast(found) | Self::GaveUp(found)) = self;
        found
    }
}

/// The size of one search. The same engine gives the same counts for a puzzle on every run and machine.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Counters {
    /// Nodes of the search tree, the root included: one more than the trial placements.
    pub recursions: u64,
    /// Trial placements made while their node had another choice left to try.
    pub guesses: u64,
    /// Trial placements taken back.
    pub backtracks: u64,
    /// The most trial placements that stood at one time.
    pub max_depth: u64,
}
