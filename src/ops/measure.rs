//! Solving puzzles one by one, to tell what each costs.

use super::engines::Search;
use super::operation::{Answers, Cost, Operation};
use super::solved::Solved;
use crate::board::Puzzle;
use crate::pipeline::StopFlag;
use crate::record::{Kind, Records, Row, Statuses, Values};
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
        measured.measure(solver, puzzle);
        measured
    }

    fn unmeasured(&self) -> Measured {
        Measured { solved: Solved::Classic(Verdict::GaveUp), engine: self.0.engine, cost: None }
    }
}

impl Measured {
    #[inline]
    fn measure(&mut self, solver: &mut Solver, puzzle: Option<&Puzzle>) {
        let (Some(puzzle), Solved::Classic(verdict)) = (puzzle, &mut self.solved) else {
            self.solved = Solved::Malformed;
            return;
        };
        let (clues, start) = (puzzle.givens().clues(), Instant::now());
        let counters = solver.solve_into(puzzle, verdict);
        self.cost = Some((clues, start.elapsed().as_nanos() as u64, counters));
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
        // All are timed before any is written, which would disturb the caches.
        let mut measured: Vec<_> = (0..records.len()).map(|_| self.unmeasured()).collect();
        for (record, measured) in records.iter().zip(&mut measured) {
            measured.measure(solver, record.puzzle());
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
