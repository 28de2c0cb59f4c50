//! The figures of one solver in a profile.

use super::distribution::Distribution;
use super::measure::Measure;
use super::outside::{Located, Timed, Trial};
use super::stopwatch::{SLOWEST, Sample};
use crate::board::Puzzle;
use std::time::Duration;

/// One engine's work on all the puzzles.
#[derive(Debug)]
pub(super) struct Run {
    pub(super) engine: String,
    /// Only an outside solver has one.
    pub(super) trial: Option<Trial>,
    pub(super) puzzles: u64,
    pub(super) gave_up: u64,
    /// Time spent solving, added up over the threads.
    pub(super) busy: Duration,
    /// In the order of [`Measure::ALL`].
    pub(super) spreads: [Distribution; 5],
    /// Fewest clues first.
    pub(super) nanos_by_clues: Vec<(usize, Distribution)>,
    /// Slowest first.
    pub(super) slowest: Vec<Slow>,
}

/// One of the slowest puzzles.
#[derive(Debug)]
pub(super) struct Slow {
    pub(super) at: Located,
    pub(super) sample: Sample,
}

impl Run {
    pub(super) fn new(engine: &str) -> Self {
        let (spreads, nanos_by_clues, slowest) = Default::default();
        Self {
            engine: engine.to_owned(),
            trial: None,
            puzzles: 0,
            gave_up: 0,
            busy: Duration::ZERO,
            spreads,
            nanos_by_clues,
            slowest,
        }
    }

    pub(super) fn add(&mut self, source: &str, line: u64, puzzle: &Puzzle, sample: Sample) {
        self.busy += Duration::from_nanos(sample.nanos);
        self.gave_up += u64::from(sample.gave_up);
        for (measure, spread) in Measure::ALL.into_iter().zip(&mut self.spreads) {
            spread.add(measure.of(&sample));
        }
        let clues = puzzle.givens().clues();
        let place = self.nanos_by_clues.binary_search_by_key(&clues, |&(clues, _)| clues).unwrap_or_else(|place| {
            self.nanos_by_clues.insert(place, (clues, Distribution::coarse()));
            place
        });
        self.nanos_by_clues[place].1.add(sample.nanos);
        let rank = self.slowest.partition_point(|slow| slow.sample.nanos >= sample.nanos);
        if rank < SLOWEST {
            let at = Located { source: source.to_owned(), line, puzzle: puzzle.clone() };
            self.slowest.insert(rank, Slow { at, sample });
            self.slowest.truncate(SLOWEST);
        }
    }

    pub(super) fn is_detailed(&self) -> bool {
        !self.slowest.is_empty()
    }

    pub(super) fn spread(&self, measure: Measure) -> &Distribution {
        &self.spreads[measure as usize]
    }

    pub(super) fn timed(&self) -> Option<&Timed> {
        self.trial.as_ref()?.timed()
    }

    /// An outside solver's slowest puzzles, with their nanoseconds.
    pub(super) fn slowest_found(&self) -> impl Iterator<Item = (&Located, f64)> {
        let found = self.timed().and_then(|timed| timed.slowest.as_ref());
        found.into_iter().flatten().map(|(at, time)| (at, time.as_nanos() as f64))
    }

    pub(super) fn wrong_answers(&self) -> Option<u64> {
        match self.trial.as_ref()? {
            Trial::Timed(_) => Some(0),
            Trial::Wrong { wrong, .. } => Some(*wrong),
            Trial::Failed(..) => None,
        }
    }

    /// The throughput of each of an outside solver's runs, least first.
    pub(super) fn rates(&self) -> Vec<f64> {
        let seconds = self.timed().map(Timed::seconds).unwrap_or_default();
        let mut rates: Vec<_> = seconds.iter().map(|seconds| self.puzzles as f64 / seconds).collect();
        rates.sort_unstable_by(f64::total_cmp);
        rates
    }

    /// The least and the greatest throughput, if there were several runs.
    pub(super) fn range(&self) -> Option<[f64; 2]> {
        if let [least, .., greatest] = self.rates()[..] { Some([least, greatest]) } else { None }
    }

    /// Puzzles a second on each thread. For an outside solver, that of its median run.
    pub(super) fn rate(&self) -> Option<f64> {
        (self.puzzles > 0 && (self.trial.is_none() || self.timed().is_some()))
            .then(|| self.puzzles as f64 / self.busy.as_secs_f64().max(1e-9))
    }
}
