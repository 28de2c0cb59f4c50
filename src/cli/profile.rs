//! `ninefold profile`.

use super::engine_args::{SolverArgs, engine_parser};
use super::frame::{Batch, BatchArgs, Console, Exit, Items, Pace, Result, Sheet, Statuses};
use crate::format::Document;
use crate::report::{Machine, Report, Stopwatch, Timing};
use crate::solve::Engine;
use std::path::PathBuf;

const EXAMPLES: &str = "Every engine solves every puzzle. forward and naive can take seconds on one: give them a \
sample, or a lower --max-nodes. For a row for each puzzle, use `solve --stats`.

Examples:
  ninefold profile puzzles.txt
  ninefold profile -j 1 --engine batch,single,forward --html report.html puzzles.txt";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("blank", |arg| arg.hide(true)), mut_arg("keep_columns", |arg| arg.hide(true)))]
pub struct Args {
    #[command(flatten)]
    batch: BatchArgs,
    /// The output's format [default: by -o's extension, else text]
    #[arg(short, long, value_name = "NAME", ignore_case = true, help_heading = "Output")]
    format: Option<Format>,
    /// Also write a self-contained page of plots
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    html: Option<PathBuf>,
    /// Stop at the first solution, without proving that it is the only one
    #[arg(long)]
    assume_unique: bool,
    /// The engines to compare
    #[arg(long = "engine", value_name = "NAME,...", value_delimiter = ',', default_value = "batch,single")]
    #[arg(value_parser = engine_parser(), help_heading = "Engine")]
    engines: Vec<Engine>,
    #[command(flatten)]
    solver: SolverArgs,
}

#[derive(Clone, Copy, Debug, Default, clap::ValueEnum)]
enum Format {
    #[default]
    Text,
    Csv,
    Json,
    Html,
}

pub fn run(args: &Args, console: Console) -> Result<Exit> {
    let mut batch = Batch::open(&args.batch, console, Statuses::READABLE)?;
    if let Some(path) = &args.html {
        batch.side_output(path, Document::default())?;
    }
    let report = measure(args, &mut batch);
    let out = match args.batch.run.format(args.format) {
        Format::Text => report.to_text(batch.palette().is_on()).into(),
        Format::Csv => report.to_csv(),
        Format::Json => report.to_json(),
        Format::Html => report.to_html().into(),
    };
    batch.append(|sheet| {
        sheet.out = out;
        sheet.side = args.html.as_ref().map(|_| report.to_html().into()).unwrap_or_default();
        Ok(())
    });
    batch.finish("")
}

/// The engines take turns on each chunk, so they meet the same conditions, and the input is read only once.
fn measure(args: &Args, batch: &mut Batch) -> Report {
    let given = args.engines.iter().enumerate();
    let engines: Vec<_> =
        given.filter(|&(place, engine)| !args.engines[..place].contains(engine)).map(|(_, &engine)| engine).collect();
    let threads = args.batch.run.threads().or_else(|| std::thread::available_parallelism().ok());
    let machine = Machine::detect(args.solver.simd, threads.map_or(1, usize::from));
    let mut report = Report::new(machine.clone(), &engines, args.assume_unique);
    // Short chunks would leave the batch engine's lanes empty, and understate it.
    let pace = if engines.contains(&Engine::Batch) { Pace::Bulk } else { Pace::Varied };
    let new_worker = || {
        let solver = |engine| args.solver.solver(engine).assume_unique(args.assume_unique);
        let mut stopwatches: Vec<_> =
            engines.iter().map(|&engine| Stopwatch::new(engine, solver(engine), &machine)).collect();
        move |items: &Items, _: &mut Sheet| -> Result<Vec<Timing>> {
            Ok(stopwatches.iter_mut().map(|stopwatch| stopwatch.measure(items.puzzles())).collect())
        }
    };
    batch.run_ordered(pace, new_worker, |items, timings, sheet| {
        let puzzles: Vec<_> =
            items.iter().filter_map(|item| Some((item.record.line(), sheet.puzzle(&item)?))).collect();
        report.add(items.source(), &puzzles, timings);
        Ok(())
    });
    report
}
