//! How far a puzzle is from meeting the criteria, for a search to steer by.

use super::demands::Criteria;
use super::minimal::count_spare_clues;
use super::path::Outcome;
use crate::board::{Grid, Symmetry};
use crate::logic::{Assessment, Rating};
use crate::solve::Solver;

/// The layout counts first, and the path is not looked at until that is right.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Distance {
    /// Clues too many or too few, and spare ones.
    pub layout: usize,
    /// Tenths of rating too few, one for a rating too high, and ten for each technique that is missing.
    pub path: u8,
}

impl Distance {
    pub(crate) const HIT: Self = Self { layout: 0, path: 0 };

    /// That of a puzzle whose path has the step that is wanted, but then needs a harder one.
    pub(crate) const UNFINISHED: Self = Self { layout: 0, path: 1 };

    /// The distance of a puzzle whose path is not worth following.
    pub(crate) const fn unrated(layout: usize) -> Self {
        Self { layout, path: 100 }
    }
}

impl Criteria {
    /// The distance of a puzzle with exactly one solution; `rate` is called only if its path matters. The puzzle must
    /// have the symmetry, and where it has to be minimal, no symmetric group of clues to spare.
    pub(crate) fn distance(&self, solver: &Solver, puzzle: &Grid, rate: impl FnOnce() -> Assessment) -> Distance {
        // Where no group can go, one clue of a group still may.
        let spare = if self.symmetry != Symmetry::None { self.spare_clues(solver, puzzle) } else { 0 };
        match self.clue_gap(puzzle.clues()) + spare {
            0 if !self.needs_rating() => Distance::HIT,
            0 => Distance { layout: 0, path: self.path_gap(&rate()) },
            layout => Distance::unrated(layout),
        }
    }

    /// How many clues of a proper puzzle could go, each on its own, if it has to be minimal.
    pub(crate) fn spare_clues(&self, solver: &Solver, puzzle: &Grid) -> usize {
        if self.minimal { count_spare_clues(solver, puzzle) } else { 0 }
    }

    fn path_gap(&self, rated: &Assessment) -> u8 {
        if self.judge_assessment(rated) == Outcome::Passes {
            return 0;
        }
        let rating_gap = |(floor, ceiling): (Rating, Rating)| match rated.capped {
            true => u8::from(ceiling < Rating::MAX),
            false => floor.tenths().saturating_sub(rated.er.tenths()),
        };
        let rating_gap = self.bands().map(|band| rating_gap(band.into_inner())).min().unwrap_or(u8::MAX);
        (usize::from(rating_gap) + 10 * self.lacking(rated.techniques).count()).clamp(1, u8::MAX.into()) as u8
    }
}
