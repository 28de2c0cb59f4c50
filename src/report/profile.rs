//! What a profiling run measured, and how its solvers compare.

use super::machine::Machine;
use super::measure::Measure;
use super::outside::{self, Timed, Trial};
use super::run::Run;
use super::sources::Sources;
use super::stopwatch::Timing;
use super::{gate, scale};
use crate::board::Puzzle;
use crate::solve::Engine;
use crate::text::words::counted;
use std::time::Duration;

#[derive(Debug)]
pub(crate) struct Report {
    pub(super) machine: Machine,
    pub(super) sources: Sources,
    /// Whether the engines stopped at the first solution.
    pub(super) assume_unique: bool,
    pub(super) puzzles: u64,
    /// Whom the others are compared with, if not the fastest.
    pub(super) baseline: Option<String>,
    pub(super) runs: Vec<Run>,
}

impl Report {
    pub(crate) fn new(machine: Machine, engines: &[Engine], assume_unique: bool) -> Self {
        Self {
            machine,
            sources: Sources::default(),
            assume_unique,
            puzzles: 0,
            baseline: None,
            runs: engines.iter().map(|&engine| Run::new(engine.name())).collect(),
        }
    }

    pub(crate) fn set_baseline(&mut self, name: &str) {
        self.baseline = Some(name.to_owned());
    }

    /// Counts some puzzles of one input, each with its line. `timings` has an entry for each engine, in order.
    pub(crate) fn add(&mut self, source: &str, puzzles: &[(u64, &Puzzle)], timings: Vec<Timing>) {
        self.sources.add(source);
        self.puzzles += puzzles.len() as u64;
        for (run, timing) in self.runs.iter_mut().zip(timings) {
            run.puzzles += puzzles.len() as u64;
            match timing {
                Timing::Together(time) => run.busy += time,
                Timing::Each(samples) => {
                    for (&(line, puzzle), sample) in puzzles.iter().zip(samples) {
                        run.add(source, line, puzzle, sample);
                    }
                }
            }
        }
    }

    /// Adds an outside solver, once all the puzzles have been counted.
    pub(crate) fn add_outside(&mut self, name: &str, trial: Trial) {
        let mut seconds = trial.timed().map(Timed::seconds).unwrap_or_default();
        seconds.sort_unstable_by(f64::total_cmp);
        let busy = Duration::from_secs_f64(gate::median(&seconds));
        self.runs.push(Run { puzzles: self.puzzles, busy, trial: Some(trial), ..Run::new(name) });
    }

    /// What went wrong with outside solvers: for each, a sentence and lines of detail.
    pub(crate) fn faults(&self) -> impl Iterator<Item = (String, Vec<String>)> {
        self.runs.iter().filter_map(|run| {
            let mut lines = run.trial.as_ref()?.fault(&run.engine, self.baseline_name()).into_iter();
            Some((lines.next()?, lines.collect()))
        })
    }

    /// What the gate says of the solvers that it lets through.
    pub(crate) fn passes(&self) -> impl Iterator<Item = String> {
        self.runs.iter().filter_map(|run| {
            let gate = run.timed()?.gate.filter(|gate| gate.outcome != gate::Outcome::Slower)?;
            Some(outside::verdict(&gate, &run.engine, self.baseline_name()))
        })
    }

    fn baseline_name(&self) -> &str {
        self.baseline.as_deref().unwrap_or_default()
    }

    /// How many times as long as the baseline `run` takes, if both have a time.
    pub(super) fn slowdown(&self, run: &Run) -> Option<f64> {
        let baseline = self.runs.iter().find(|run| run.engine == self.baseline_name())?;
        // The gate's pairs are the better measure, and one report should not give two.
        Some(
            run.timed()
                .and_then(|timed| timed.gate)
                .map_or(baseline.rate()? / run.rate()?, |gate| gate.slowdown.median),
        )
    }

    /// `run` beside the baseline, or else beside the fastest.
    pub(super) fn comparison(&self, run: &Run, rate: f64) -> String {
        match self.slowdown(run) {
            Some(_) if run.engine == self.baseline_name() => "baseline".into(),
            Some(slowdown) => scale::comparison(slowdown),
            None if rate == self.best_rate() => "fastest".into(),
            None => scale::comparison(self.best_rate() / rate),
        }
    }

    pub(super) fn subject(&self) -> String {
        self.sources.subject(self.puzzles)
    }

    /// The runs that have figures for each puzzle.
    pub(super) fn detailed(&self) -> impl Iterator<Item = &Run> + Clone {
        self.runs.iter().filter(|run| run.is_detailed())
    }

    /// The highest throughput of any engine.
    pub(super) fn best_rate(&self) -> f64 {
        self.runs.iter().filter_map(Run::rate).fold(0.0, f64::max)
    }

    /// The least and greatest value of `measure` in any run.
    pub(super) fn span(&self, measure: Measure) -> Option<(u64, u64)> {
        let spans = self.detailed().map(|run| (run.spread(measure).min(), run.spread(measure).max()));
        spans.reduce(|(low, high), (min, max)| (low.min(min), high.max(max)))
    }

    /// What a reader must know to take the figures rightly.
    pub(super) fn remarks(&self) -> Vec<String> {
        let mut remarks = Vec::new();
        if self.runs.iter().any(|run| run.trial.is_none()) {
            remarks.push(String::from(match self.assume_unique {
                true => "Uniqueness was assumed, not proven: ninefold's engines stopped at the first solution.",
                false => "ninefold's engines search on past the first solution, to prove that it is unique.",
            }));
        }
        for run in self.runs.iter().filter(|run| run.puzzles > 0) {
            if let Some(timed) = run.timed() {
                remarks.push(timed.remark(&run.engine));
            } else if !run.is_detailed() && run.trial.is_none() {
                remarks.push(format!("{} solves many puzzles at once, so it has no figures for each.", run.engine));
            }
            if run.gave_up > 0 {
                let puzzles = counted(run.gave_up, "puzzle");
                remarks
                    .push(format!("{} gave up on {puzzles}; its figures count only the work until then.", run.engine));
            }
        }
        remarks.into_iter().chain(self.passes()).collect()
    }
}
