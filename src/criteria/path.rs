//! The demands on the rated path: grade, rating and technique.

use super::demands::Criteria;
use crate::board::{Grid, Puzzle};
use crate::logic::{Assessment, GradeBand, Rater, Rating, TechniqueSet};
use std::ops::RangeInclusive;

/// Whether a puzzle meets a demand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Outcome {
    Passes,
    Fails,
    /// Only steps above the ceiling could tell.
    Undecided,
}

impl Outcome {
    /// That of two demands together. The second is not judged if the first has failed.
    pub fn and(self, other: impl FnOnce() -> Self) -> Self {
        match self {
            Self::Passes => other(),
            Self::Undecided if other() != Self::Fails => self,
            _ => Self::Fails,
        }
    }
}

impl Criteria {
    /// Whether a puzzle has to be rated to tell.
    pub(crate) fn needs_rating(&self) -> bool {
        !self.grades.is_empty() || self.ratings.is_some() || !self.techniques.is_empty()
    }

    /// The ratings that both `grade` and the range allow. If there are none, the start is past the end.
    pub(crate) fn ratings_in(&self, grade: Option<&GradeBand>) -> RangeInclusive<Rating> {
        let ranges = [self.ratings.clone(), grade.map(|grade| grade.ratings.clone())];
        let [asked, graded] = ranges.map(|range| range.unwrap_or(Rating::MIN..=Rating::MAX));
        *asked.start().max(graded.start())..=*asked.end().min(graded.end())
    }

    /// The ratings that suit both the grades and the range, as separate bands, lowest first. There may be none.
    pub(super) fn bands(&self) -> impl Iterator<Item = RangeInclusive<Rating>> {
        let is_wanted = |grade: &GradeBand| self.grades.iter().any(|wanted| wanted.rank == grade.rank);
        let joins = move |easier: &GradeBand, harder: &GradeBand| {
            is_wanted(easier) == is_wanted(harder) && easier.ratings.end().plus(1) == *harder.ratings.start()
        };
        let runs = self.scale.bands().chunk_by(joins).filter(move |run| is_wanted(&run[0]));
        runs.map(|run| *self.ratings_in(run.first()).start()..=*self.ratings_in(run.last()).end())
            .chain(self.grades.is_empty().then(|| self.ratings_in(None)))
            .filter(|band| !band.is_empty())
    }

    /// The hardest step that may have to be looked for to tell, and so a measure of the cost.
    pub(crate) fn effort(&self) -> Rating {
        if self.needs_player() { Rating::MAX } else { self.rated_effort() }
    }

    fn rated_effort(&self) -> Rating {
        match self.bands().last() {
            Some(band) if *band.end() == Rating::MAX && self.techniques.is_empty() => *band.start(),
            Some(band) => *band.end(),
            None => Rating::MIN,
        }
    }

    /// Judges a puzzle whose only solution is `solution`. It is rated only as far as that takes, and not past `ceiling`.
    pub(super) fn judge_path(&self, rater: &mut Rater, puzzle: &Puzzle, solution: &Grid, ceiling: Rating) -> Outcome {
        if !self.needs_rating() {
            Outcome::Passes
        } else if self.rated_effort() > ceiling {
            self.judge_assessment(&rater.assess(puzzle, solution, ceiling))
        } else if self.bands().any(|band| rater.meets(puzzle, solution, band, &self.techniques)) {
            Outcome::Passes
        } else {
            Outcome::Fails
        }
    }

    /// A path that is capped at 4.9 fails `hard`, passes `5.0..`, and leaves `expert` undecided.
    pub(super) fn judge_assessment(&self, rated: &Assessment) -> Outcome {
        let (least, most) = rated.possible_ers().into_inner();
        let is_supplied = self.lacking(rated.techniques).next().is_none();
        if is_supplied && self.bands().any(|band| band.contains(&least) && band.contains(&most)) {
            Outcome::Passes
        } else if rated.capped && self.bands().any(|band| *band.end() >= least) {
            Outcome::Undecided
        } else {
            Outcome::Fails
        }
    }

    /// The demands for a technique that a path with these has not met.
    pub(crate) fn lacking(&self, used: TechniqueSet) -> impl Iterator<Item = TechniqueSet> {
        self.techniques.iter().copied().filter(move |&need| !used.intersects(need))
    }
}
