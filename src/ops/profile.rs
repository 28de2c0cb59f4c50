//! Timing engines side by side.

use super::engines::Search;
use super::operation::{Answered, Answers, Cost, Operation};
use crate::pipeline::StopFlag;
use crate::record::{Records, Statuses};
use crate::report::{Machine, Report, Stopwatch, Timing};
use crate::solve::Engine;
use crate::text::Message;
use crate::variant::Notation;
use std::ops::ControlFlow;

/// The engines take turns on each batch, so they meet the same conditions, and the input is read only once. A batch
/// has one answer, given with its first record: a timing for each engine.
pub struct Profile {
    engines: Vec<Engine>,
    search: Search,
    machine: Machine,
}

impl Profile {
    /// Each of `engines` in turn takes the place of the one in `search`.
    pub fn new(engines: &[Engine], search: Search, threads: usize) -> Self {
        let distinct = engines.iter().enumerate().filter(|&(place, engine)| !engines[..place].contains(engine));
        let engines = distinct.map(|(_, &engine)| engine).collect();
        Self { engines, search, machine: Machine::detect(search.level, threads) }
    }

    pub fn empty_report(&self) -> Report {
        Report::new(self.machine.clone(), &self.engines, self.search.assume_unique)
    }

    pub fn stopwatch(&self, engine: Engine, stop: &StopFlag) -> Stopwatch {
        Stopwatch::new(engine, Search { engine, ..self.search }.engines(stop).classic, &self.machine)
    }

    pub fn add_to(report: &mut Report, batch: &mut Answered<Vec<Timing>>) {
        let Some((_, timings)) = batch.drain().next() else { return };
        let puzzles = batch.records.iter().filter_map(|record| Some((record.line(), record.puzzle()?)));
        report.add(batch.records.source(), &puzzles.collect::<Vec<_>>(), timings);
    }
}

impl Operation for Profile {
    type Answer = Vec<Timing>;
    type State = Vec<Stopwatch>;
    const ACCEPTS: Statuses = Statuses::READABLE;

    /// Short batches would leave the batch engine's lanes empty, and understate it.
    fn cost(&self) -> Cost {
        if self.engines.contains(&Engine::Batch) { Cost::Microseconds } else { Cost::Milliseconds }
    }

    fn check_applies_to(&self, notation: Notation) -> Result<(), Message> {
        super::demands::only_classic(Some(notation), true, "profile")
    }

    fn state(&self, stop: &StopFlag) -> Self::State {
        self.engines.iter().map(|&engine| self.stopwatch(engine, stop)).collect()
    }

    fn apply(
        &self,
        stopwatches: &mut Self::State,
        records: &Records,
        answers: &mut impl Answers<Vec<Timing>>,
    ) -> ControlFlow<()> {
        for record in records.iter() {
            answers.tally().board(record);
        }
        let Some(first) = records.iter().next() else { return ControlFlow::Continue(()) };
        let puzzles = records.boards().puzzles();
        answers.push(first, stopwatches.iter_mut().map(|stopwatch| stopwatch.measure(puzzles)).collect())
    }
}
