//! What the puzzles of one grade must be like, and how far a puzzle is from that.

use super::carve::Carving;
use super::{Generated, Workshop};
use crate::board::{Cell, Grid, Puzzle, Symmetry};
use crate::criteria::Criteria;
use crate::logic::{Grade, Rater, Rating, Technique, TechniqueSet};
use crate::random::Random;
use crate::solve::{Count, Solver};
use std::ops::RangeInclusive;

/// No puzzle with fewer clues has only one solution (McGuire, Tugemann and Civario, 2012).
pub(super) const FEWEST_CLUES: usize = 17;
/// How far above its start a range of clues with an open end is used.
const OPEN_SPREAD: usize = 9;
/// The hardest technique that the batch engine's sweeps stand for.
const SWEEP_RATING: Rating = Technique::HiddenTriplet.base();
/// A path costs less to follow this far than its puzzle did to make.
const CHEAP_RATING: Rating = *Grade::Hard.ratings().end();

#[derive(Clone, Debug)]
pub(super) struct Target {
    pub grade: Option<Grade>,
    pub ratings: RangeInclusive<Rating>,
    /// `None` where a puzzle just loses all the clues that it can.
    pub clues: Option<RangeInclusive<usize>>,
    pub techniques: Vec<TechniqueSet>,
    pub minimal: bool,
    pub symmetry: Symmetry,
}

/// How far a puzzle is from the target. The layout counts first, and the path is not looked at until that is right.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Distance {
    /// Clues too many or too few, and spare ones.
    pub layout: usize,
    /// Tenths of rating, and ten for each technique that is missing.
    pub path: u8,
}

impl Distance {
    pub(super) const HIT: Self = Self { layout: 0, path: 0 };
    pub(super) const UNRATED: u8 = 100;
}

impl Target {
    /// One for each grade, in the order in which they take turns.
    pub(super) fn all(criteria: &Criteria) -> Vec<Self> {
        let of = |grade: Option<Grade>| {
            let (asked, graded) = (criteria.ratings.clone(), grade.map(Grade::ratings));
            let [asked, graded] = [asked, graded].map(|range| range.unwrap_or(Rating::MIN..=Rating::MAX));
            let usual_clues = match grade {
                Some(Grade::Easy) if !criteria.minimal => Some(36..=45),
                Some(Grade::Medium) if !criteria.minimal => Some(28..=35),
                _ => None,
            };
            Self {
                grade,
                ratings: *asked.start().max(graded.start())..=*asked.end().min(graded.end()),
                clues: criteria.clues.clone().or(usual_clues),
                techniques: criteria.techniques.clone(),
                minimal: criteria.minimal,
                symmetry: criteria.symmetry,
            }
        };
        if criteria.grades.is_empty() {
            vec![of(None)]
        } else {
            criteria.grades.iter().copied().map(Some).map(of).collect()
        }
    }

    /// Starts to take clues from a puzzle, down to a number drawn from the range.
    pub(super) fn carving(&self, start: Generated, random: &mut Random) -> Carving {
        let fewest = match self.clues.clone().filter(|_| !self.minimal).map(RangeInclusive::into_inner) {
            Some((least, most)) => {
                let least = least.max(FEWEST_CLUES);
                let most = if most == 81 { most.min(least + OPEN_SPREAD) } else { most };
                least + random.below(most - least + 1)
            }
            None => 0,
        };
        Carving::new(start, fewest, self.symmetry, random)
    }

    /// Whether any puzzle that the batch engine solves without a guess is too easy.
    pub(super) fn needs_search(&self) -> bool {
        *self.ratings.start() > SWEEP_RATING || self.techniques.iter().any(|need| need.lowest_rating() > SWEEP_RATING)
    }

    pub(super) fn clue_gap(&self, puzzle: &Grid) -> usize {
        let gap = |range: &RangeInclusive<usize>| {
            range.start().saturating_sub(puzzle.clues()) + puzzle.clues().saturating_sub(*range.end())
        };
        self.clues.as_ref().map_or(0, gap)
    }

    /// The distance of a puzzle that has been [carved](Self::carving).
    pub(super) fn distance(&self, shop: &mut Workshop, made: &Generated) -> Distance {
        match self.clue_gap(&made.puzzle) + self.spare_clues(&mut shop.solver, &made.puzzle) {
            0 => Distance { layout: 0, path: self.path_gap(shop.rater, made) },
            layout => Distance { layout, path: Distance::UNRATED },
        }
    }

    /// Carving leaves no group that can go, but one clue of a group still may.
    fn spare_clues(&self, solver: &mut Solver, puzzle: &Grid) -> usize {
        if !self.minimal || self.symmetry == Symmetry::None {
            return 0;
        }
        let without = |(cell, _): (Cell, _)| {
            let mut rest = *puzzle;
            rest.set(cell, None);
            Puzzle::from(rest)
        };
        let counts = solver.count_many(&puzzle.filled().map(without).collect::<Vec<_>>(), 2);
        counts.into_iter().filter(|&count| count == Count::Exactly(1)).count()
    }

    fn path_gap(&self, rater: &mut Rater, made: &Generated) -> u8 {
        let (floor, ceiling) = (*self.ratings.start(), *self.ratings.end());
        if self.ratings == (Rating::MIN..=Rating::MAX) && self.techniques.is_empty() {
            return 0;
        }
        let rated = rater.assess(&made.puzzle.into(), &made.solution, self.depth());
        let rating_gap = match rated.capped {
            true => u8::from(ceiling < Rating::MAX),
            false => floor.tenths().saturating_sub(rated.er.tenths()),
        };
        let missing = self.techniques.iter().filter(|&&need| !rated.techniques.intersects(need));
        missing.fold(rating_gap, |gap, _| gap.saturating_add(10))
    }

    /// How far a path is followed. With no ceiling, a step that is not to be had below the floor proves it reached.
    /// And a technique is looked for only until much harder ones are needed: the rest of the path would cost far more
    /// than another puzzle does.
    fn depth(&self) -> Rating {
        if *self.ratings.end() < Rating::MAX {
            return *self.ratings.end();
        }
        let reach = |technique: Technique| technique.base().plus(10).min(*technique.ratings().end()).max(CHEAP_RATING);
        let below_floor = Rating::from_tenths(self.ratings.start().tenths().saturating_sub(1));
        self.techniques.iter().flat_map(|need| need.iter()).map(reach).fold(below_floor, Rating::max)
    }
}
