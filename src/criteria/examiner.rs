//! Holding given puzzles against the criteria.

use super::minimal::spare_clues;
use super::{Criteria, Shortfall};
use crate::board::{Cell, Grid, Puzzle, Symmetry};
use crate::logic::{Grade, Rater, Rating};
use crate::solve::{Solver, Verdict};
use std::ops::RangeInclusive;

/// Up to here a rating is cheap, so a shortfall gives it exactly.
const CHEAP_CEILING: Rating = *Grade::Expert.ratings().end();

impl Criteria {
    /// Whether a puzzle has to be rated to tell.
    fn needs_rating(&self) -> bool {
        !self.grades.is_empty() || self.ratings.is_some() || !self.techniques.is_empty()
    }

    /// The ratings that suit both the grades and the range, as separate bands, lowest first. There may be none.
    fn bands(&self) -> Vec<RangeInclusive<Rating>> {
        let (floor, ceiling) = self.ratings.clone().unwrap_or(Rating::MIN..=Rating::MAX).into_inner();
        let is_wanted = |grade: &Grade| self.grades.is_empty() || self.grades.contains(grade);
        Grade::ALL
            .chunk_by(|easier, harder| is_wanted(easier) == is_wanted(harder))
            .filter(|run| is_wanted(&run[0]))
            .map(|run| floor.max(*run[0].ratings().start())..=ceiling.min(*run[run.len() - 1].ratings().end()))
            .filter(|band| !band.is_empty())
            .collect()
    }

    /// Whether a puzzle, whose only solution is `solution`, meets the demands on grade, rating and technique. It is
    /// rated only as far as that takes.
    fn suits_path(&self, rater: &mut Rater, puzzle: &Puzzle, solution: &Grid) -> bool {
        !self.needs_rating()
            || self.bands().into_iter().any(|band| rater.meets(puzzle, solution, band, &self.techniques))
    }

    /// Whether a puzzle has to be solved to tell. Such criteria are met only by puzzles with exactly one solution.
    pub(crate) fn needs_solving(&self) -> bool {
        self.minimal || self.needs_rating()
    }

    /// The hardest step that may have to be looked for to tell, and so a measure of the cost.
    pub(crate) fn effort(&self) -> Rating {
        match self.bands().pop() {
            Some(band) if *band.end() == Rating::MAX && self.techniques.is_empty() => *band.start(),
            Some(band) => *band.end(),
            None => Rating::MIN,
        }
    }

    /// Whether the number and the positions of the clues are right.
    pub(crate) fn suits_layout(&self, puzzle: &Puzzle) -> bool {
        self.wrong_clues(puzzle).is_none() && self.asymmetry(puzzle).is_none()
    }

    fn wrong_clues(&self, puzzle: &Puzzle) -> Option<usize> {
        let wanted = self.clues.as_ref()?;
        Some(puzzle.givens().clues()).filter(|found| !wanted.contains(found))
    }

    fn asymmetry(&self, puzzle: &Puzzle) -> Option<Cell> {
        (self.symmetry != Symmetry::None).then(|| self.symmetry.broken_at(&puzzle.givens()))?
    }
}

/// Tests puzzles against some criteria, many at a time. It keeps its memory from one call to the next.
pub(crate) struct Examiner<'a> {
    criteria: &'a Criteria,
    solver: Solver,
    rater: Rater,
}

impl<'a> Examiner<'a> {
    pub fn new(criteria: &'a Criteria) -> Self {
        Self { criteria, solver: Solver::default(), rater: Rater::new() }
    }

    /// The verdicts that the other methods need.
    pub fn solve(&mut self, puzzles: &[Puzzle]) -> Vec<Verdict> {
        self.solver.solve_many(puzzles)
    }

    /// Clears `passing` for each puzzle that fails a criterion which [needs solving](Criteria::needs_solving). A puzzle
    /// is looked at no further once it has failed.
    pub fn sift(&mut self, puzzles: &[Puzzle], verdicts: &[Verdict], passing: &mut [bool]) {
        if !self.criteria.needs_solving() {
            return;
        }
        for ((passes, puzzle), verdict) in passing.iter_mut().zip(puzzles).zip(verdicts) {
            *passes = *passes
                && only_solution(verdict)
                    .is_some_and(|solution| self.criteria.suits_path(&mut self.rater, puzzle, solution));
        }
        if self.criteria.minimal {
            let left: Vec<_> =
                puzzles.iter().zip(&*passing).filter_map(|(puzzle, passes)| passes.then_some(puzzle)).collect();
            let spare = spare_clues(&mut self.solver, &left);
            passing
                .iter_mut()
                .filter(|passes| **passes)
                .zip(spare)
                .for_each(|(passes, spare)| *passes = spare.is_none());
        }
    }

    /// Every criterion that each puzzle fails.
    pub fn shortfalls(&mut self, puzzles: &[Puzzle], verdicts: &[Verdict]) -> Vec<Vec<Shortfall>> {
        let criteria = self.criteria;
        let boards = || puzzles.iter().zip(verdicts.iter().map(only_solution));
        let proper = boards().filter(|_| criteria.minimal).filter_map(|(puzzle, solution)| solution.and(Some(puzzle)));
        let mut spare = spare_clues(&mut self.solver, &proper.collect::<Vec<_>>()).into_iter();
        let examine = |(puzzle, solution): (&Puzzle, Option<&Grid>)| {
            let mut found = Vec::new();
            if criteria.needs_rating()
                && !solution.is_some_and(|solution| criteria.suits_path(&mut self.rater, puzzle, solution))
            {
                found = self.path_shortfalls(puzzle, solution);
            }
            found.extend(
                criteria
                    .wrong_clues(puzzle)
                    .zip(criteria.clues.as_ref())
                    .map(|(clues, wanted)| Shortfall::clues(clues, wanted)),
            );
            found.extend(
                criteria.asymmetry(puzzle).map(|clue| Shortfall::asymmetric(clue, criteria.symmetry.image(clue))),
            );
            if criteria.minimal {
                found.extend(match solution {
                    Some(_) => spare.next().flatten().map(|cell| Shortfall::not_minimal(Some(cell))),
                    None => Some(Shortfall::not_minimal(None)),
                });
            }
            found
        };
        boards().map(examine).collect()
    }

    /// Which of the demands on grade, rating and technique a board fails, taking them one by one.
    fn path_shortfalls(&mut self, puzzle: &Puzzle, solution: Option<&Grid>) -> Vec<Shortfall> {
        let Criteria { grades, ratings, techniques, .. } = self.criteria;
        // If the board fails `demand`, its rating, so far as the demand needed it or it is cheap.
        let mut failure = |demand: Criteria| match solution {
            Some(solution) if demand.suits_path(&mut self.rater, puzzle, solution) => None,
            Some(solution) if demand.techniques.is_empty() => {
                Some(Some(self.rater.assess(puzzle, solution, demand.effort().max(CHEAP_CEILING))))
            }
            _ => Some(None),
        };
        let mut found = Vec::new();
        if !grades.is_empty() {
            found.extend(
                failure(Criteria::new().difficulty(grades.clone())).map(|rated| Shortfall::difficulty(rated, grades)),
            );
        }
        if let Some(ratings) = ratings {
            found.extend(
                failure(Criteria::new().rating(ratings.clone())).map(|rated| Shortfall::rating(rated, ratings)),
            );
        }
        for &wanted in techniques {
            found.extend(
                failure(Criteria::new().technique(wanted)).map(|_| Shortfall::technique(solution.is_some(), wanted)),
            );
        }
        found
    }
}

fn only_solution(verdict: &Verdict) -> Option<&Grid> {
    if let Verdict::Unique(solution) = verdict { Some(solution) } else { None }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bands_hold_just_the_ratings_that_suit_grade_and_range() {
        let scale = || (0..=200).map(Rating::from_tenths);
        for chosen in 1..32 {
            let grades: Vec<_> = Grade::ALL.into_iter().filter(|&grade| chosen >> grade as u8 & 1 == 1).collect();
            for (low, high) in [(0, 200), (15, 15), (14, 80), (30, 20), (79, 120)] {
                let range = Rating::from_tenths(low)..=Rating::from_tenths(high);
                let bands = Criteria::new().difficulty(grades.clone()).rating(range.clone()).bands();
                let suits = |rating: &Rating| range.contains(rating) && grades.contains(&Grade::of(*rating));
                assert!(
                    scale().filter(suits).eq(scale().filter(|rating| bands.iter().any(|band| band.contains(rating))))
                );
                assert!(bands.windows(2).all(|pair| pair[0].end().tenths() + 1 < pair[1].start().tenths()));
            }
        }
    }
}
