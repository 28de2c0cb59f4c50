//! Holding given puzzles against the criteria.

use super::demands::Criteria;
use super::minimal::spare_clues;
use super::path::Outcome;
use super::shortfall::Shortfall;
use crate::board::{Cell, Grid, Puzzle};
use crate::logic::{Assessment, Grade, Rater, Rating, TechniqueSet};
use crate::pipeline::StopFlag;
use crate::solve::{Solver, Verdict};
use bitvec::prelude::*;

/// Up to here a rating is cheap, so a shortfall gives it exactly.
const CHEAP_CEILING: Rating = *Grade::Expert.ratings().end();

/// Tests puzzles against some criteria, many at a time. It keeps its memory from one call to the next.
pub struct Examiner<'a> {
    criteria: &'a Criteria,
    ceiling: Rating,
    solver: Solver,
    rater: Rater,
}

impl<'a> Examiner<'a> {
    pub fn new(criteria: &'a Criteria) -> Self {
        Self { criteria, ceiling: Rating::MAX, solver: Solver::default(), rater: Rater::new() }
    }

    /// Looks for no step above `ceiling`. A puzzle that only such a step could pass or fail is undecided.
    pub fn ceiling(self, ceiling: Rating) -> Self {
        Self { ceiling, ..self }
    }

    /// Gives up long searches once `stop` is set. What it says after that must be thrown away.
    pub fn interrupted_by(self, stop: &StopFlag) -> Self {
        Self {
            solver: self.solver.interrupted_by(stop.clone()),
            rater: self.rater.interrupted_by(stop.clone()),
            ..self
        }
    }

    /// The verdicts that the other methods need.
    pub fn solve(&mut self, puzzles: &[Puzzle]) -> Vec<Verdict> {
        self.solver.solve_many(puzzles)
    }

    /// Clears `passing` for each puzzle that is not shown to meet the criteria which [need
    /// solving](Criteria::needs_solving), and marks those among them that are undecided and have not failed. A puzzle is
    /// looked at no further once it has failed.
    pub fn sift(&mut self, puzzles: &[Puzzle], verdicts: &[Verdict], passing: &mut BitVec) -> BitVec {
        let mut undecided = bitvec![0; puzzles.len()];
        if !self.criteria.needs_solving() {
            return undecided;
        }
        for place in passing.clone().iter_ones() {
            match self.judge_path(self.criteria, &puzzles[place], only_solution(&verdicts[place])) {
                Outcome::Passes => {}
                Outcome::Fails => passing.set(place, false),
                Outcome::Undecided => undecided.set(place, true),
            }
        }
        if self.criteria.minimal {
            let left: Vec<_> = passing.iter_ones().collect();
            let spare = spare_clues(&self.solver, &left.iter().map(|&place| &puzzles[place]).collect::<Vec<_>>());
            left.into_iter().zip(spare).for_each(|(place, spare)| passing.set(place, spare.is_none()));
        }
        undecided &= &*passing;
        *passing ^= &undecided;
        undecided
    }

    /// Every criterion that each puzzle fails, or that is [undecided](Shortfall::UNDECIDED).
    pub fn shortfalls(&mut self, puzzles: &[Puzzle], verdicts: &[Verdict]) -> Vec<Vec<Shortfall>> {
        let criteria = self.criteria;
        let boards = || puzzles.iter().zip(verdicts.iter().map(only_solution));
        let proper = boards().filter(|_| criteria.minimal).filter_map(|(puzzle, solution)| solution.and(Some(puzzle)));
        let mut spare = spare_clues(&self.solver, &proper.collect::<Vec<_>>()).into_iter();
        let examine = |(puzzle, solution): (&Puzzle, Option<&Grid>)| {
            let (mut found, givens) = (Vec::new(), puzzle.givens());
            let has_demands = criteria.needs_rating() || criteria.needs_player();
            if has_demands && self.judge_path(criteria, puzzle, solution) != Outcome::Passes {
                found = self.path_shortfalls(puzzle, solution);
            }
            if let Some(wanted) = criteria.clues.as_ref().filter(|_| criteria.clue_gap(givens.clues()) > 0) {
                found.push(Shortfall::clues(givens.clues(), wanted, 81));
            }
            found.extend(
                criteria.asymmetry(&givens).map(|clue| Shortfall::asymmetric(clue, criteria.symmetry.image(clue))),
            );
            if criteria.minimal {
                found.extend(match solution {
                    Some(_) => spare.next().flatten().map(|cell| Shortfall::not_minimal(Some(cell))),
                    None => Some(Shortfall::not_minimal(None::<Cell>)),
                });
            }
            found
        };
        boards().map(examine).collect()
    }

    /// A board without exactly one solution has no path, and fails.
    fn judge_path(&mut self, demand: &Criteria, puzzle: &Puzzle, solution: Option<&Grid>) -> Outcome {
        let Some(solution) = solution else { return Outcome::Fails };
        let rated = demand.judge_path(&mut self.rater, puzzle, solution, self.ceiling);
        rated.and(|| demand.judge_player(&mut self.rater, puzzle, solution, self.ceiling))
    }

    /// Which of the demands on its solve a board does not pass, taking them one by one.
    fn path_shortfalls(&mut self, puzzle: &Puzzle, solution: Option<&Grid>) -> Vec<Shortfall> {
        let Criteria { grades, scale, ratings, techniques, patterns, without, levels, minutes, .. } = self.criteria;
        let mut found = Vec::new();
        // `failure` gets the board's rating, so far as the demand needed it or it is cheap.
        let mut hold = |subject: &str, demand: Criteria, failure: &dyn Fn(Option<Assessment>) -> Shortfall| {
            found.extend(match self.judge_path(&demand, puzzle, solution) {
                Outcome::Passes => None,
                Outcome::Undecided => Some(Shortfall::undecided(self.ceiling, subject)),
                Outcome::Fails => {
                    let depth = demand.effort().max(CHEAP_CEILING).min(self.ceiling);
                    let solution = solution.filter(|_| demand.techniques.is_empty() && !demand.needs_player());
                    Some(failure(solution.map(|solution| self.rater.assess(puzzle, solution, depth))))
                }
            });
        };
        if !grades.is_empty() {
            let demand = Criteria { grades: grades.clone(), scale: scale.clone(), ..Criteria::new() };
            hold("its difficulty", demand, &|rated| {
                Shortfall::difficulty(rated.map(|rated| scale.describe(&rated)), grades)
            });
        }
        if let Some(ratings) = ratings {
            hold("its rating", Criteria::new().rating(ratings.clone()), &|rated| {
                Shortfall::rating(rated, scale, ratings)
            });
        }
        for &wanted in techniques.iter().chain(patterns) {
            let subject = format!("its use of {}", wanted.name());
            hold(&subject, Criteria::new().technique(wanted), &|_| Shortfall::technique(solution.is_some(), wanted));
        }
        if *without != TechniqueSet::NONE {
            let subject = format!("its need of {}", without.name());
            hold(&subject, Criteria::new().without(*without), &|_| Shortfall::needed(solution.is_some(), *without));
        }
        let playtime = self.criteria.needs_playtime().then(|| self.rater.playtime(puzzle).ok()).flatten();
        if !levels.is_empty() && !playtime.is_some_and(|playtime| levels.contains(&playtime.level)) {
            found.push(Shortfall::level(playtime, levels));
        }
        if let Some(minutes) = minutes.as_ref().filter(|range| !playtime.is_some_and(|it| range.contains(&it.minutes)))
        {
            found.push(Shortfall::minutes(playtime, minutes));
        }
        found
    }
}

fn only_solution(verdict: &Verdict) -> Option<&Grid> {
    if let Verdict::Unique(solution) = verdict { Some(solution) } else { None }
}

impl Criteria {
    /// Whether a puzzle meets every demand. Those on clues and symmetry do not look at its solutions; the others are
    /// met only by a puzzle with exactly one.
    ///
    /// ```
    /// use ninefold::{Criteria, Grade, Symmetry};
    ///
    /// let puzzle = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79".parse()?;
    /// let criteria = Criteria::new().difficulty([Grade::Easy]).symmetry(Symmetry::Rotate180);
    /// assert!(criteria.accepts(&puzzle));
    /// assert!(!criteria.minimal(true).accepts(&puzzle));
    /// # Ok::<(), ninefold::ParseError>(())
    /// ```
    pub fn accepts(&self, puzzle: &Puzzle) -> bool {
        let mut passing = BitVec::repeat(self.suits_layout(puzzle), 1);
        if passing[0] && self.needs_solving() {
            let (mut examiner, puzzles) = (Examiner::new(self), std::slice::from_ref(puzzle));
            let verdicts = examiner.solve(puzzles);
            examiner.sift(puzzles, &verdicts, &mut passing);
        }
        passing[0]
    }

    /// Whether a puzzle has to be solved to tell. Such criteria are met only by puzzles with exactly one solution.
    pub(crate) fn needs_solving(&self) -> bool {
        self.minimal || self.needs_rating() || self.needs_player()
    }
}
