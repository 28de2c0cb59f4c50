//! The report for programs: rows of a table, and JSON.

use super::distribution::Distribution;
use super::gate::Gate;
use super::machine::Machine;
use super::measure::Measure;
use super::outside::{Blame, Located, Timed, Trial};
use super::profile::Report;
use super::run::{Run, Slow};
use super::scale::LogAxis;
use crate::record::{Kind, Value};
use serde::{Serialize, Serializer};

impl Report {
    pub(crate) const COLUMNS: &[(&str, Kind)] = &[
        ("engine", Kind::Text),
        ("measure", Kind::Text),
        ("puzzles", Kind::Integer),
        ("mean", Kind::Number),
        ("median", Kind::Number),
        ("p90", Kind::Number),
        ("p99", Kind::Number),
        ("max", Kind::Number),
    ];

    /// A row for each engine and measure. Where a measure has one figure, that stands as the mean.
    pub(crate) fn rows(&self) -> Vec<Vec<Value<'_>>> {
        let mut rows = Vec::new();
        for run in &self.runs {
            let mut add = |measure: &'static str, figures: &[f64]| {
                let names = [run.engine.as_str().into(), measure.into(), run.puzzles.into()];
                rows.push(names.into_iter().chain(figures.iter().map(|&figure| rounded(figure).into())).collect());
            };
            add("puzzles_per_second", run.rate().as_slice());
            if run.trial.is_some() {
                add("wrong_answers", run.wrong_answers().map(|wrong| wrong as f64).as_slice());
            }
            if let Some(timed) = run.timed() {
                let rates = run.rates();
                add("runs", &[timed.runs.len() as f64]);
                add("least_puzzles_per_second", rates.first().copied().as_slice());
                add("most_puzzles_per_second", rates.last().copied().as_slice());
            }
            if self.baseline.is_some() {
                add("slowdown", self.slowdown(run).as_slice());
            }
            for measure in Measure::ALL.into_iter().filter(|_| run.is_detailed()) {
                add(measure.name(), &run.spread(measure).summary());
            }
        }
        rows
    }

    pub(crate) fn to_json(&self) -> Vec<u8> {
        let engines = self.runs.iter().map(|run| RunJson::new(run, self.slowdown(run))).collect();
        let Self { machine, sources, .. } = self;
        let report = ReportJson {
            machine,
            assume_unique: self.assume_unique,
            sources: &sources.0,
            puzzles: self.puzzles,
            baseline: self.baseline.as_deref(),
            engines,
        };
        let mut json = serde_json::to_vec_pretty(&report).expect("every key is a string");
        json.push(b'\n');
        json
    }
}

fn rounded(value: f64) -> f64 {
    (value * 1000.0).round() / 1000.0
}

#[derive(Serialize)]
struct ReportJson<'a> {
    #[serde(flatten)]
    machine: &'a Machine,
    assume_unique: bool,
    sources: &'a [String],
    puzzles: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    baseline: Option<&'a str>,
    engines: Vec<RunJson<'a>>,
}

#[derive(Serialize)]
struct RunJson<'a> {
    engine: &'a str,
    puzzles: u64,
    gave_up: u64,
    seconds: f64,
    puzzles_per_second: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    wrong_answers: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    slowdown: Option<f64>,
    #[serde(flatten)]
    trial: Option<TrialJson<'a>>,
    #[serde(serialize_with = "as_object")]
    measures: Vec<(Measure, SpreadJson)>,
    slowest: Vec<SlowJson<'a>>,
}

impl<'a> RunJson<'a> {
    fn new(run: &'a Run, slowdown: Option<f64>) -> Self {
        let found =
            run.slowest_found().map(|(at, nanos)| SlowJson { at: at.into(), nanos: nanos as u64, recursions: None });
        let measures = Measure::BY_NAME.into_iter().filter(|_| run.is_detailed());
        Self {
            engine: &run.engine,
            puzzles: run.puzzles,
            gave_up: run.gave_up,
            seconds: run.busy.as_secs_f64(),
            puzzles_per_second: run.rate().map(rounded),
            wrong_answers: run.wrong_answers(),
            slowdown,
            trial: run.trial.as_ref().map(TrialJson::new),
            measures: measures.map(|measure| (measure, SpreadJson::new(run.spread(measure)))).collect(),
            slowest: run.slowest.iter().map(SlowJson::new).chain(found).collect(),
        }
    }
}

fn as_object<S: Serializer>(measures: &[(Measure, SpreadJson)], out: S) -> Result<S::Ok, S::Error> {
    out.collect_map(measures.iter().map(|(measure, spread)| (measure.name(), spread)))
}

#[derive(Serialize)]
struct SpreadJson {
    mean: f64,
    median: u64,
    p90: u64,
    p99: u64,
    max: u64,
    /// The bins that are not empty.
    histogram: Vec<BinJson>,
}

#[derive(Serialize)]
struct BinJson {
    from: u64,
    below: u64,
    puzzles: u64,
}

impl SpreadJson {
    fn new(spread: &Distribution) -> Self {
        let [median, p90, p99] = [50, 90, 99].map(|percent| spread.percentile(percent));
        let mut edges = LogAxis::covering((0, spread.max())).edges(&LogAxis::ROUND_STEPS);
        edges.insert(0, 0);
        let bins = edges.windows(2).zip(spread.bins(&edges)).filter(|&(_, puzzles)| puzzles > 0);
        let histogram = bins.map(|(ends, puzzles)| BinJson { from: ends[0], below: ends[1], puzzles }).collect();
        Self { mean: rounded(spread.mean()), median, p90, p99, max: spread.max(), histogram }
    }
}

#[derive(Serialize)]
struct LocatedJson<'a> {
    source: &'a str,
    line: u64,
    puzzle: String,
}

impl<'a> From<&'a Located> for LocatedJson<'a> {
    fn from(Located { source, line, puzzle }: &'a Located) -> Self {
        Self { source, line: *line, puzzle: puzzle.to_string() }
    }
}

#[derive(Serialize)]
struct SlowJson<'a> {
    #[serde(flatten)]
    at: LocatedJson<'a>,
    nanos: u64,
    recursions: Option<u64>,
}

impl<'a> SlowJson<'a> {
    fn new(Slow { at, sample }: &'a Slow) -> Self {
        Self { at: at.into(), nanos: sample.nanos, recursions: Some(sample.counters.recursions) }
    }
}

#[derive(Serialize)]
struct WrongJson<'a> {
    #[serde(flatten)]
    at: LocatedJson<'a>,
    answer: Option<&'a str>,
}

/// What only an outside solver has.
#[derive(Serialize)]
#[serde(untagged)]
enum TrialJson<'a> {
    Timed { runs: Vec<f64>, copies: usize, start_up_seconds: f64, too_short: bool, gate: Option<Gate> },
    Wrong { wrong: Vec<WrongJson<'a>> },
    Failed { failure: &'a str, stderr: &'a str, culprit: Option<LocatedJson<'a>> },
}

impl<'a> TrialJson<'a> {
    fn new(trial: &'a Trial) -> Self {
        match trial {
            Trial::Timed(timed @ Timed { copies, start_up, is_too_short, gate, .. }) => Self::Timed {
                runs: timed.seconds(),
                copies: *copies,
                start_up_seconds: start_up.wall.as_secs_f64(),
                too_short: *is_too_short,
                gate: *gate,
            },
            Trial::Wrong { examples, .. } => {
                let wrong = examples.iter().map(|it| WrongJson { at: (&it.at).into(), answer: it.answer.as_deref() });
                Self::Wrong { wrong: wrong.collect() }
            }
            Trial::Failed(failure, blame) => {
                let culprit = if let Blame::Puzzle(at) = blame { Some((&**at).into()) } else { None };
                Self::Failed { failure: &failure.why, stderr: &failure.stderr, culprit }
            }
        }
    }
}
