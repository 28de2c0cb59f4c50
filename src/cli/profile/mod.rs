//! `ninefold profile`.

mod bench;
mod clock;
mod entrant;
mod halves;
mod marking;
mod process;
mod turns;

use super::shared::engine::SolverArgs;
use super::shared::{BatchArgs, Console, Exit, Format, Page, Task, named};
use crate::format::{Document, RowFormat};
use crate::ops::profile::Profile;
use crate::pipeline::{StopFlag, usable_threads};
use crate::report::Report;
use crate::run::{Error, Result};
use crate::solve::Engine;
use crate::text::{Choice, Named, escape};
use bench::Bench;
use process::Outside;
use std::path::PathBuf;
use std::time::Duration;
use turns::Contest;

const EXAMPLES: &str = "Every engine solves every puzzle. forward and naive can take seconds on one: give them a \
sample, or a lower --max-nodes. For a row for each puzzle, use `solve --stats`.

Examples:
  ninefold profile puzzles.txt
  ninefold profile -j 1 --engine batch,single,forward --html report.html puzzles.txt
  ninefold profile -j 1 --exec 'QQWing=qqwing --solve --one-line' puzzles.txt
  ninefold profile --engine none --exec old=./old --exec new=./new --baseline old --max-slowdown 1.2 puzzles.txt";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("blank", |arg| arg.hide(true)), mut_arg("keep_columns", |arg| arg.hide(true)))]
pub struct Args {
    #[command(flatten)]
    batch: BatchArgs,
    /// The output's format [default: by -o's extension, else text]
    #[arg(short, long, value_name = "NAME", ignore_case = true, help_heading = "Output")]
    #[arg(value_parser = named::<Format<Page>>())]
    format: Option<Format<Page>>,
    /// Also write a self-contained page of plots
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    html: Option<PathBuf>,
    /// Stop at the first solution, without proving that it is the only one
    #[arg(long)]
    assume_unique: bool,
    /// The engines to compare, or none for only the other solvers
    #[arg(long = "engine", value_name = "NAME,...", value_delimiter = ',', default_value = "batch,single")]
    #[arg(value_parser = named::<EngineOrNone>(), help_heading = "Engine")]
    engines: Vec<EngineOrNone>,
    #[command(flatten)]
    solver: SolverArgs,
    /// Also measure a command that reads a puzzle a line, from standard input or the file {}, and writes an answer a line
    #[arg(long, value_name = "NAME=COMMAND", help_heading = "Other solvers")]
    exec: Vec<Outside>,
    /// End an --exec command after this long
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = crate::ops::demands::seconds)]
    #[arg(help_heading = "Other solvers")]
    timeout: Duration,
    /// How many times each --exec command is timed
    #[arg(long, value_name = "N", default_value = "5", value_parser = clap::value_parser!(u32).range(1..=10_000))]
    #[arg(help_heading = "Other solvers")]
    runs: u32,
    /// Compare with this solver or engine, and not with the fastest
    #[arg(long, value_name = "NAME", help_heading = "Other solvers")]
    baseline: Option<String>,
    /// Exit with 1 if an --exec command takes more than X times as long as the baseline, beyond the noise
    #[arg(long, value_name = "X", requires = "baseline", value_parser = ratio, help_heading = "Other solvers")]
    max_slowdown: Option<f64>,
    /// Do not look for an --exec command's slowest puzzles, which takes a few hundred short runs
    #[arg(long, help_heading = "Other solvers")]
    no_slowest: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct EngineOrNone(Option<Engine>);

impl Named for EngineOrNone {
    fn choices() -> Vec<Choice<Self>> {
        let engines = Engine::ALL.map(|engine| Choice::new(Self(Some(engine)), engine.name(), ""));
        engines.into_iter().chain([Choice::new(Self(None), "none", "")]).collect()
    }
}

fn ratio(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|ratio: &f64| ratio.is_finite() && *ratio > 0.0).ok_or("expected a ratio, such as 1.2")
}

impl Args {
    /// The engines to run, once it is clear that the solvers' names make sense together.
    fn engines(&self) -> Result<Vec<Engine>> {
        let engines: Vec<_> = self.engines.iter().filter_map(|engine| engine.0).collect();
        if !engines.is_empty() && engines.len() < self.engines.len() {
            return Err(Error::new("--engine none cannot be listed with an engine"));
        }
        let mut names: Vec<_> = engines.iter().map(|engine| engine.name()).collect();
        for solver in &self.exec {
            if names.contains(&&*solver.name) {
                return Err(Error::new(format_args!("two solvers are called {}", solver.name)));
            }
            names.push(&solver.name);
        }
        match self.baseline.as_deref() {
            _ if names.is_empty() => Err(Error::new("--engine none leaves nothing to measure without --exec")),
            Some(baseline) if !names.contains(&baseline) => {
                Err(Error::new(format_args!("--baseline {baseline} is none of the solvers: {}", names.join(", "))))
            }
            Some(baseline) if self.max_slowdown.is_some() && self.exec.iter().all(|solver| solver.name == baseline) => {
                Err(Error::new("--max-slowdown needs a solver from --exec that is not the baseline"))
            }
            _ => Ok(engines),
        }
    }
}

pub fn run(args: &Args, console: Console) -> Result<Exit> {
    args.batch.rules.only_classic(true, "profile")?;
    let engines = args.engines()?;
    let mut task = Task::open_report(&args.batch, console, &[])?;
    if let Some(path) = &args.html {
        task.side_output(path, Document::default())?;
    }
    // Its JSON is a document of its own, and no table.
    let format = args.batch.run.format(args.format);
    let table = task.report_table(format.rows().filter(|&rows| rows != RowFormat::Json), Report::COLUMNS)?;
    let search = args.solver.search(&args.batch, Engine::default(), args.assume_unique)?;
    let profile = Profile::new(&engines, search, usable_threads(args.batch.run.threads()));
    let (mut report, mut bench) = (profile.empty_report(), Bench::default());
    task.in_order(&profile, |batch, _| {
        Profile::add_to(&mut report, batch);
        if !args.exec.is_empty() {
            bench.add(&batch.records);
        }
        Ok(())
    })?;
    if let Some(name) = &args.baseline {
        report.set_baseline(name);
    }
    let limit = args.baseline.as_deref().zip(args.max_slowdown);
    if !bench.puzzles.is_empty() {
        let engine = engines.iter().find(|engine| limit.is_some_and(|(baseline, _)| engine.name() == baseline));
        let contest = Contest {
            solvers: &args.exec,
            runs: args.runs,
            timeout: args.timeout,
            // A table has no place for them.
            finds_slowest: !args.no_slowest && (table.is_none() || args.html.is_some()),
            limit,
            engine: engine.map(|&engine| profile.stopwatch(engine, &StopFlag::default())),
        };
        let failure = |error| Error::io("run", "another solver on a temporary file", &error);
        contest.hold(&bench, &mut report).map_err(failure)?;
    } else if limit.is_some() {
        return Err(Error::new("--max-slowdown has no puzzles to time the solvers on"));
    }
    match (&table, format) {
        (Some(table), _) => task.write_table(table, report.rows())?,
        (None, Format::Own(Page::Text)) => task.append(report.to_text(task.palette().is_on()).as_bytes(), [])?,
        (None, Format::Own(Page::Html)) => task.append(report.to_html().as_bytes(), [])?,
        (None, Format::Rows(_)) => task.append(report.to_json(), [])?,
    }
    task.append([], args.html.as_ref().map(|_| report.to_html()).unwrap_or_default().as_bytes())?;
    let exit = task.finish("")?;
    for pass in report.passes() {
        console.say(escape::terminal(&pass));
    }
    for (fault, details) in report.faults() {
        console.insist(escape::terminal(&fault));
        for detail in details {
            console.insist(format_args!("  {}", escape::terminal(&detail)));
        }
    }
    Ok(if report.faults().next().is_none() { exit } else { Exit::Rejected })
}
