//! Solving puzzles one by one, to tell what each costs.

use super::engines::Search;
use super::operation::{Answers, Cost, Operation};
use super::solved::Solved;
use crate::board::Puzzle;
use crate::pipeline::StopFlag;
use crate::record::{Board, Kind, Records, Row, Statuses, Values};
use crate::solve::{Counters, Engine, Solver, Verdict};
use crate::text::Message;
use crate::variant::Notation;
use std::ops::ControlFlow;
use std::time::Instant;

/// Gives each record a verdict, with its time and counters. The engine must be one that takes a puzzle at a time.
pub struct Measure(pub Search);

pub struct Measured {
    pub solved: Solved,
    engine: Engine,
    /// The clues, the nanoseconds and the counters, unless the record is malformed.
    cost: Option<(usize, u64, Counters)>,
}

impl Measure {
    pub fn one(&self, solver: &mut Solver, puzzle: Option<&Puzzle>) -> Measured {
        let mut measured = self.unmeasured();
        measured.count_clues(puzzle);
        measured.measure(solver, puzzle, &mut Instant::now());
        measured
    }

    fn unmeasured(&self) -> Measured {
        Measured { solved: Solved::Classic(Verdict::GaveUp), engine: self.0.engine, cost: None }
    }
}

impl Measured {
    #[inline]
    fn count_clues(&mut self, puzzle: Option<&Puzzle>) {
        self.cost = puzzle.map(|puzzle| (Board::from(puzzle).clues(), 0, Counters::default()));
    }

    /// Times the search from `clock`, and moves that to its end.
    #[inline]
    fn measure(&mut self, solver: &mut Solver, puzzle: Option<&Puzzle>, clock: &mut Instant) {
        let (Some(puzzle), Solved::Classic(verdict), Some((_, nanos, counters))) =
            (puzzle, &mut self.solved, &mut self.cost)
        else {
            self.solved = Solved::Malformed;
            return;
        };
        *counters = solver.solve_into(puzzle, verdict);
        let start = std::mem::replace(clock, Instant::now());
        *nanos = (*clock - start).as_nanos() as u64;
    }
}

impl Operation for Measure {
    type Answer = Measured;
    type State = Solver;
    const ACCEPTS: Statuses = Statuses::PROPER;

    fn cost(&self) -> Cost {
        self.0.cost()
    }

    fn check_applies_to(&self, notation: Notation) -> Result<(), Message> {
        self.0.check_applies_to(notation)
    }

    fn state(&self, stop: &StopFlag) -> Solver {
        self.0.engines(stop).classic
    }

    fn apply(&self, solver: &mut Solver, records: &Records, answers: &mut impl Answers<Measured>) -> ControlFlow<()> {
        let mut measured: Vec<_> = (0..records.len()).map(|_| self.unmeasured()).collect();
        records.iter().zip(&mut measured).for_each(|(record, measured)| measured.count_clues(record.puzzle()));
        // Nothing comes between two searches. It would disturb the caches, and take a second reading of the clock.
        let mut clock = Instant::now();
        for (record, measured) in records.iter().zip(&mut measured) {
            measured.measure(solver, record.puzzle(), &mut clock);
        }
        for (record, measured) in records.iter().zip(&measured) {
            self.0.judge(answers.tally(), record, &measured.solved);
        }
        answers.push_all(records, measured)
    }
}

impl Row for Measured {
    const COLUMNS: &'static [(&'static str, Kind)] = &[
        ("clues", Kind::Integer),
        ("status", Kind::Text),
        ("engine", Kind::Text),
        ("nanos", Kind::Integer),
        ("recursions", Kind::Integer),
        ("guesses", Kind::Integer),
        ("backtracks", Kind::Integer),
        ("max_depth", Kind::Integer),
    ];

    #[inline]
    fn values(&self) -> impl Values<'_> {
        let counter = |of: fn(Counters) -> u64| self.cost.map(|(.., counters)| of(counters)).into();
        [
            self.cost.map(|(clues, ..)| clues).into(),
            self.solved.status().name().into(),
            self.engine.name().into(),
            self.cost.map(|(_, nanos, _)| nanos).into(),
            counter(|counters| counters.recursions),
            counter(|counters| counters.guesses),
            counter(|counters| counters.backtracks),
            counter(|counters| counters.max_depth),
        ]
    }
}
