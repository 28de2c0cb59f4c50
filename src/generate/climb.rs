//! The search for rare puzzles: from the nearest so far, take a clue out, put another in, and keep what comes closer.
//!
//! It is a best-first search. Rating is what costs, so a neighbour waits in the queue under its parent's distance,
//! and is rated only when it comes to the front.

use super::Generated;
use super::carve::{carve, groups};
use super::resistance::resistance;
use super::target::Target;
use super::worker::WorkerState;
use crate::board::{Candidates, Cell, Digit, DigitSet, Grid, Puzzle};
use crate::criteria::Distance;
use crate::logic::Grade;
use crate::random::Random;
use crate::solve::{Count, Solver};
use std::collections::{BTreeMap, HashSet};
use std::ops::ControlFlow;

/// Puzzles in the queue, beyond which the furthest are dropped.
const MOST_WAITING: usize = 1 << 12;
/// Puzzles remembered as met, beyond which all are forgotten.
const MOST_MET: usize = 1 << 16;
/// Groups of clues that are taken out in turn to find one puzzle's neighbours.
const REMOVALS: usize = 30;
/// Neighbours that keep the solution, and get a few more of its digits to lose others for.
const REFILLS: usize = 2;

/// A place in the queue: the lowest comes first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    layout: usize,
    /// The gap in the path, less what the puzzle promises.
    path: i32,
    /// A puzzle that may be the one is looked at before the neighbours of one that is not.
    is_rated: bool,
    lot: usize,
}

struct Waiting {
    made: Generated,
    distance: Distance,
    promise: i32,
    /// Its own distance, if a helper has worked that out before its turn.
    foreseen: Option<Distance>,
}

pub(super) struct Climb<'a> {
    target: &'a Target,
    random: Random,
    queue: BTreeMap<Rank, Waiting>,
    met: HashSet<Grid>,
}

impl<'a> Climb<'a> {
    pub(super) fn new(target: &'a Target, random: Random) -> Self {
        Self { target, random, queue: BTreeMap::new(), met: HashSet::new() }
    }

    /// Climbs from `start` until a puzzle suits, or until it is told to stop.
    pub(super) fn run(mut self, start: (Distance, Generated), worker: &mut WorkerState) -> ControlFlow<(), Generated> {
        let (mut distance, mut made) = start;
        while distance != Distance::HIT {
            worker.carry_on()?;
            let Some((rank, waiting)) = self.queue.pop_first() else {
                self.expand(worker, made, distance);
                continue;
            };
            if rank.is_rated {
                self.expand(worker, waiting.made, waiting.distance);
            } else {
                (distance, made) = (waiting.foreseen.unwrap_or_else(|| self.rate(waiting.made, worker)), waiting.made);
                self.enqueue(Waiting { distance, ..waiting }, true);
            }
        }
        ControlFlow::Continue(made)
    }

    /// The distance of a puzzle. Idle threads work out those of the next in the queue meanwhile.
    fn rate(&mut self, made: Generated, worker: &mut WorkerState) -> Distance {
        let (target, helpers, solver) = (self.target, worker.helpers, &worker.solver);
        if helpers.idle() == 0 {
            return target.distance(solver, worker.rater, &made, &made.puzzle);
        }
        let each = if *target.ratings.end() < *Grade::Extreme.ratings().start() { 32 } else { 1 };
        let unrated = self.queue.iter_mut().filter(|(rank, waiting)| !rank.is_rated && waiting.foreseen.is_none());
        let next: Vec<_> = unrated.map(|(_, waiting)| waiting).take((helpers.idle() + 1) * each - 1).collect();
        let all: Vec<_> = next.iter().map(|waiting| waiting.made).chain([made]).collect();
        let distances = helpers.map(&all.chunks(each).collect::<Vec<_>>(), |part| {
            let mut rater = helpers.rater();
            part.iter().map(|made| target.distance(solver, &mut rater, made, &made.puzzle)).collect::<Vec<_>>()
        });
        let distances = distances.concat();
        next.into_iter().zip(&distances).for_each(|(waiting, &distance)| waiting.foreseen = Some(distance));
        distances[distances.len() - 1]
    }

    fn enqueue(&mut self, waiting: Waiting, is_rated: bool) {
        let Waiting { distance: Distance { layout, path }, promise, .. } = waiting;
        let rank = Rank { layout, path: i32::from(path) - promise, is_rated, lot: self.random.below(1 << 31) };
        self.queue.insert(rank, waiting);
        if self.queue.len() > MOST_WAITING {
            self.queue.pop_last();
        }
    }

    fn expand(&mut self, worker: &mut WorkerState, parent: Generated, distance: Distance) {
        if self.met.len() > MOST_MET {
            self.met.clear();
        }
        let mut neighbours = self.swaps(worker, &parent.puzzle);
        neighbours.extend((0..REFILLS).map(|_| self.refill(parent)));
        let carvings = neighbours.into_iter().map(|start| self.target.carving(start, &mut self.random)).collect();
        let mut carved = carve(&mut worker.solver, carvings);
        let criteria = &self.target.criteria;
        if self.target.needs_loop() && distance == Distance::UNFINISHED && !criteria.minimal {
            // One more clue may spare the harder step, and keep the loop.
            carved.extend(Cell::all().map(|cell| parent.revealing(criteria.symmetry.orbit(cell))));
        }
        let solver = &worker.solver;
        let new: Vec<_> = carved.into_iter().filter_map(|made| Some((made, self.meet(solver, made.puzzle)?))).collect();
        let promises = worker.helpers.map(&new, |(_, core)| core.map_or(0, |core| resistance(solver, core)));
        for ((made, _), promise) in new.into_iter().zip(promises) {
            let distance = Distance { layout: self.target.criteria.clue_gap(made.puzzle.clues()), ..distance };
            self.enqueue(Waiting { made, distance, promise, foreseen: None }, false);
        }
    }

    /// The puzzles with one solution that come of taking out a group of clues and putting in any digit anywhere.
    fn swaps(&mut self, worker: &mut WorkerState, puzzle: &Grid) -> Vec<Generated> {
        let symmetry = self.target.criteria.symmetry;
        let mut removals = groups(puzzle, symmetry);
        self.random.shuffle(&mut removals);
        let (mut added, mut questions) = (Vec::new(), Vec::new());
        for &removed in removals.iter().take(REMOVALS) {
            let mut rest = *puzzle;
            symmetry.orbit(removed).for_each(|cell| rest.set(cell, None));
            for cell in Cell::all().filter(|&cell| rest.get(cell).is_none()) {
                let seen: DigitSet = cell.peers().iter().filter_map(|&peer| rest.get(peer)).collect();
                for digit in Digit::all().filter(|&digit| !seen.contains(digit)) {
                    let mut question = rest;
                    question.set(cell, Some(digit));
                    added.push(cell);
                    questions.push(Puzzle::from(question));
                }
            }
        }
        let solver = &mut worker.solver;
        let parts: Vec<_> = questions.chunks(questions.len().div_ceil(worker.helpers.idle() + 1).max(512)).collect();
        let counts = worker.helpers.map(&parts, |part| solver.clone().count_many(part, 2)).concat();
        let unique = (0..counts.len()).filter(|&index| counts[index] == Count::Exactly(1));
        let solved = |index: usize| {
            let solution = *solver.solve(&questions[index]).solution()?;
            Some(Generated { puzzle: questions[index].givens(), solution }.revealing(symmetry.orbit(added[index])))
        };
        unique.filter_map(solved).collect()
    }

    fn refill(&mut self, made: Generated) -> Generated {
        let cells = (0..2 + self.random.below(8)).map(|_| Cell::from_index(self.random.below(81)));
        made.revealing(cells.flat_map(|cell| self.target.criteria.symmetry.orbit(cell)))
    }

    /// Unless a puzzle has been met before, the candidates by which to judge what it promises, if it needs judging.
    fn meet(&mut self, solver: &Solver, puzzle: Grid) -> Option<Option<Candidates>> {
        let is_extreme = self.target.ratings.start() >= Grade::Extreme.ratings().start();
        if !is_extreme && !self.target.needs_loop() {
            return self.met.insert(puzzle).then_some(None);
        }
        // Puzzles that differ only in their easy first steps are equally hard, and would flood the queue.
        let core = solver.narrow(&puzzle.into())?;
        self.met.insert(core.givens()).then_some(is_extreme.then_some(core))
    }
}
