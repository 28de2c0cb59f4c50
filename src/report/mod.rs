//! What a profiling run measured and what a dataset holds, and thin renderers of both. A report's size does not depend on the number of puzzles.

mod census;
mod distribution;
mod gate;
mod html;
mod machine;
mod outside;
mod scale;
mod stopwatch;
mod tables;
#[cfg(test)]
mod tests;
mod text;
mod times;

pub(crate) use census::{Census, Trait};
pub(crate) use gate::Gate;
pub(crate) use machine::Machine;
pub(crate) use outside::{Blame, Failure, Located, Timed, Trial, WrongAnswer};
pub(crate) use stopwatch::{SLOWEST, Stopwatch, Timing};
pub(crate) use text::TextPage;
pub(crate) use times::Times;

use crate::board::Puzzle;
use crate::solve::Engine;
use crate::text::words::counted;
use distribution::Distribution;
use std::collections::BTreeMap;
use std::time::Duration;
use stopwatch::Sample;

/// Something that is measured for each puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Measure {
    Nanos,
    Recursions,
    Guesses,
    Backtracks,
    MaxDepth,
}

impl Measure {
    const ALL: [Self; 5] = [Self::Nanos, Self::Recursions, Self::Guesses, Self::Backtracks, Self::MaxDepth];

    /// As in the columns of `solve --stats`.
    const fn name(self) -> &'static str {
        match self {
            Self::Nanos => "nanos",
            Self::Recursions => "recursions",
            Self::Guesses => "guesses",
            Self::Backtracks => "backtracks",
            Self::MaxDepth => "max_depth",
        }
    }

    const fn heading(self) -> &'static str {
        match self {
            Self::Nanos => "Time",
            Self::Recursions => "Recursions",
            Self::Guesses => "Guesses",
            Self::Backtracks => "Backtracks",
            Self::MaxDepth => "Deepest level",
        }
    }

    const fn of(self, sample: &Sample) -> u64 {
        match self {
            Self::Nanos => sample.nanos,
            Self::Recursions => sample.counters.recursions,
            Self::Guesses => sample.counters.guesses,
            Self::Backtracks => sample.counters.backtracks,
            Self::MaxDepth => sample.counters.max_depth,
        }
    }

    /// A value as people read it.
    fn show(self, value: f64) -> String {
        if self == Self::Nanos { scale::time(value) } else { scale::number(value) }
    }

    /// A round value, in little room.
    fn tick(self, value: f64) -> String {
        if self == Self::Nanos { scale::round_time(value) } else { scale::round_number(value) }
    }
}

/// The names of the inputs.
#[derive(Debug, Default)]
struct Sources(Vec<String>);

impl Sources {
    #[inline]
    fn add(&mut self, name: &str) {
        if self.0.last().is_none_or(|last| last != name) {
            self.0.push(name.to_owned());
        }
    }

    /// `2,000 puzzles from a.txt, b.txt`.
    fn subject(&self, puzzles: u64) -> String {
        let names = match &self.0[..] {
            [] => return "No puzzles".into(),
            few @ ([_] | [_, _] | [_, _, _]) => few.join(", "),
            [first, rest @ ..] => format!("{first} and {} more inputs", rest.len()),
        };
        format!("{} from {names}", counted(puzzles, "puzzle"))
    }
}

#[derive(Debug)]
pub(crate) struct Report {
    machine: Machine,
    sources: Sources,
    /// Whether the engines stopped at the first solution.
    assume_unique: bool,
    puzzles: u64,
    /// Whom the others are compared with, if not the fastest.
    baseline: Option<String>,
    runs: Vec<Run>,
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
                    puzzles
                        .iter()
                        .zip(samples)
                        .for_each(|(&(line, puzzle), sample)| run.add(source, line, puzzle, sample));
                }
            }
        }
    }

    /// Adds an outside solver, once all the puzzles have been counted.
    pub(crate) fn add_outside(&mut self, name: &str, trial: Trial) {
        let mut seconds = trial.timed().map(Timed::seconds).unwrap_or_default();
        seconds.sort_by(f64::total_cmp);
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
    fn slowdown(&self, run: &Run) -> Option<f64> {
        let baseline = self.runs.iter().find(|run| run.engine == self.baseline_name())?;
        // The gate's pairs are the better measure, and one report should not give two.
        Some(
            run.timed()
                .and_then(|timed| timed.gate)
                .map_or(baseline.rate()? / run.rate()?, |gate| gate.slowdown.median),
        )
    }

    /// `run` beside the baseline, or else beside the fastest.
    fn comparison(&self, run: &Run, rate: f64) -> String {
        match self.slowdown(run) {
            Some(_) if run.engine == self.baseline_name() => "baseline".into(),
            Some(slowdown) => scale::comparison(slowdown),
            None if rate == self.best_rate() => "fastest".into(),
            None => scale::comparison(self.best_rate() / rate),
        }
    }

    fn subject(&self) -> String {
        self.sources.subject(self.puzzles)
    }

    /// The runs that have figures for each puzzle.
    fn detailed(&self) -> impl Iterator<Item = &Run> + Clone {
        self.runs.iter().filter(|run| run.is_detailed())
    }

    /// The highest throughput of any engine.
    fn best_rate(&self) -> f64 {
        self.runs.iter().filter_map(Run::rate).fold(0.0, f64::max)
    }

    /// The least and greatest value of `measure` in any run.
    fn span(&self, measure: Measure) -> Option<(u64, u64)> {
        let spans = self.detailed().map(|run| (run.spread(measure).min(), run.spread(measure).max()));
        spans.reduce(|(low, high), (min, max)| (low.min(min), high.max(max)))
    }

    /// What a reader must know to take the figures rightly.
    fn remarks(&self) -> Vec<String> {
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

/// One engine's work on all the puzzles.
#[derive(Debug)]
struct Run {
    engine: String,
    /// Only an outside solver has one.
    trial: Option<Trial>,
    puzzles: u64,
    gave_up: u64,
    /// Time spent solving, added up over the threads.
    busy: Duration,
    /// In the order of [`Measure::ALL`].
    spreads: [Distribution; 5],
    nanos_by_clues: BTreeMap<usize, Distribution>,
    /// Slowest first.
    slowest: Vec<Slow>,
}

/// One of the slowest puzzles.
#[derive(Debug)]
struct Slow {
    at: Located,
    sample: Sample,
}

impl Run {
    fn new(engine: &str) -> Self {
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

    fn add(&mut self, source: &str, line: u64, puzzle: &Puzzle, sample: Sample) {
        self.busy += Duration::from_nanos(sample.nanos);
        self.gave_up += u64::from(sample.gave_up);
        for (measure, spread) in Measure::ALL.into_iter().zip(&mut self.spreads) {
            spread.add(measure.of(&sample));
        }
        self.nanos_by_clues.entry(puzzle.givens().clues()).or_insert_with(Distribution::coarse).add(sample.nanos);
        let rank = self.slowest.partition_point(|slow| slow.sample.nanos >= sample.nanos);
        if rank < SLOWEST {
            let at = Located { source: source.to_owned(), line, puzzle: puzzle.clone() };
            self.slowest.insert(rank, Slow { at, sample });
            self.slowest.truncate(SLOWEST);
        }
    }

    fn is_detailed(&self) -> bool {
        !self.slowest.is_empty()
    }

    fn spread(&self, measure: Measure) -> &Distribution {
        &self.spreads[measure as usize]
    }

    fn timed(&self) -> Option<&Timed> {
        self.trial.as_ref()?.timed()
    }

    /// An outside solver's slowest puzzles, with their nanoseconds.
    fn slowest_found(&self) -> impl Iterator<Item = (&Located, f64)> {
        let found = self.timed().and_then(|timed| timed.slowest.as_ref());
        found.into_iter().flatten().map(|(at, time)| (at, time.as_nanos() as f64))
    }

    fn wrong_answers(&self) -> Option<u64> {
        match self.trial.as_ref()? {
            Trial::Timed(_) => Some(0),
            Trial::Wrong { wrong, .. } => Some(*wrong),
            Trial::Failed(..) => None,
        }
    }

    /// The throughput of each of an outside solver's runs, least first.
    fn rates(&self) -> Vec<f64> {
        let seconds = self.timed().map(Timed::seconds).unwrap_or_default();
        let mut rates: Vec<_> = seconds.iter().map(|seconds| self.puzzles as f64 / seconds).collect();
        rates.sort_by(f64::total_cmp);
        rates
    }

    /// The least and the greatest throughput, if there were several runs.
    fn range(&self) -> Option<[f64; 2]> {
        if let [least, .., greatest] = self.rates()[..] { Some([least, greatest]) } else { None }
    }

    /// Puzzles a second on each thread. For an outside solver, that of its median run.
    fn rate(&self) -> Option<f64> {
        (self.puzzles > 0 && (self.trial.is_none() || self.timed().is_some()))
            .then(|| self.puzzles as f64 / self.busy.as_secs_f64().max(1e-9))
    }
}
