//! The demands that the rated path cannot settle alone: time, level, named patterns, and doing without a technique.

use super::demands::Criteria;
use super::path::Outcome;
use crate::board::{Grid, Puzzle};
use crate::logic::{Minutes, Playtime, Rater, Rating, SolvePath, TechniqueSet};
use std::ops::RangeInclusive;

impl Criteria {
    /// Whether there is any such demand.
    pub(crate) fn needs_player(&self) -> bool {
        self.needs_playtime() || !self.patterns.is_empty() || self.without != TechniqueSet::NONE
    }

    pub(crate) fn needs_playtime(&self) -> bool {
        !self.levels.is_empty() || self.minutes.is_some()
    }

    /// The times that are asked for, within those of the level if there is just one. A puzzle that owes its level
    /// to a technique may be quicker.
    pub(crate) fn usual_minutes(&self) -> RangeInclusive<Minutes> {
        let level = self.levels.first().filter(|_| self.levels.len() == 1).map(|level| level.minutes());
        let [asked, band] = [self.minutes.clone(), level].map(|range| range.unwrap_or(Minutes::MIN..=Minutes::MAX));
        *asked.start().max(band.start())..=*asked.end().min(band.end())
    }

    pub(crate) fn suits_playtime(&self, playtime: &Playtime) -> bool {
        (self.levels.is_empty() || self.levels.contains(&playtime.level))
            && self.minutes.as_ref().is_none_or(|minutes| minutes.contains(&playtime.minutes))
    }

    /// How many of the demands for a named pattern a player's path with these techniques has not met.
    pub(crate) fn lacking_patterns(&self, used: TechniqueSet) -> usize {
        self.patterns.iter().filter(|&&need| !used.intersects(need)).count()
    }

    /// Judges a puzzle whose only solution is `solution`. No path is followed past `ceiling`.
    pub(super) fn judge_player(&self, rater: &mut Rater, puzzle: &Puzzle, solution: &Grid, ceiling: Rating) -> Outcome {
        if self.needs_playtime() && !rater.playtime(puzzle).is_ok_and(|playtime| self.suits_playtime(&playtime)) {
            return Outcome::Fails;
        }
        let mut outcome = Outcome::Passes;
        if !self.patterns.is_empty() {
            let is_supplied = |used| self.lacking_patterns(used) == 0;
            let played = rater.follow(SolvePath::Player, puzzle, solution, ceiling, is_supplied);
            if !is_supplied(played.techniques) {
                outcome = if played.capped { Outcome::Undecided } else { Outcome::Fails };
            }
        }
        outcome.and(|| self.judge_without(rater, puzzle, solution, ceiling))
    }

    /// Chains can stand in for any technique. So a puzzle does without one only if that makes it no harder.
    fn judge_without(&self, rater: &mut Rater, puzzle: &Puzzle, solution: &Grid, ceiling: Rating) -> Outcome {
        if self.without == TechniqueSet::NONE {
            return Outcome::Passes;
        }
        let usual = rater.follow(SolvePath::knowing(self.without), puzzle, solution, ceiling, |_| false);
        let is_avoided = !usual.capped && !usual.techniques.intersects(self.without);
        if is_avoided || rater.solves_without(self.without, puzzle, solution, usual.er) {
            Outcome::Passes
        } else if usual.capped {
            Outcome::Undecided
        } else {
            Outcome::Fails
        }
    }
}
