//! `ninefold profile`.

mod outside;

use super::shared::engine::{SolverArgs, engine_parser};
use super::shared::{BatchArgs, Console, Exit, Format, Page, Task, named};
use crate::format::Document;
use crate::format::RowFormat;
use crate::ops::profile::Profile;
use crate::pipeline::usable_threads;
use crate::report::Report;
use crate::run::{Error, Result};
use crate::solve::Engine;
use outside::{Outside, PuzzleFile};
use std::path::PathBuf;
use std::time::Duration;

const EXAMPLES: &str = "Every engine solves every puzzle. forward and naive can take seconds on one: give them a \
sample, or a lower --max-nodes. For a row for each puzzle, use `solve --stats`.

Examples:
  ninefold profile puzzles.txt
  ninefold profile -j 1 --engine batch,single,forward --html report.html puzzles.txt
  ninefold profile -j 1 --exec 'QQWing=qqwing --solve --one-line' puzzles.txt";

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
    /// The engines to compare
    #[arg(long = "engine", value_name = "NAME,...", value_delimiter = ',', default_value = "batch,single")]
    #[arg(value_parser = engine_parser(), help_heading = "Engine")]
    engines: Vec<Engine>,
    #[command(flatten)]
    solver: SolverArgs,
    /// Also measure a command that reads a puzzle a line, from standard input or the file {}, and writes an answer a line
    #[arg(long, value_name = "NAME=COMMAND", help_heading = "Other solvers")]
    exec: Vec<Outside>,
    /// End such a command after this long
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = crate::ops::demands::seconds)]
    #[arg(help_heading = "Other solvers")]
    timeout: Duration,
}

pub fn run(args: &Args, console: Console) -> Result<Exit> {
    args.batch.rules.only_classic(true, "profile")?;
    let names: Vec<_> =
        args.engines.iter().map(|engine| engine.name()).chain(args.exec.iter().map(|solver| &*solver.name)).collect();
    if let Some(place) = (args.engines.len()..names.len()).find(|&place| names[..place].contains(&names[place])) {
        return Err(Error::new(format_args!("two solvers are called {}", names[place])));
    }
    let mut task = Task::open_report(&args.batch, console, &[])?;
    if let Some(path) = &args.html {
        task.side_output(path, Document::default())?;
    }
    // Its JSON is a document of its own, and no table.
    let format = args.batch.run.format(args.format);
    let table = task.report_table(format.rows().filter(|&rows| rows != RowFormat::Json), Report::COLUMNS)?;
    let search = args.solver.search(&args.batch, Engine::default(), args.assume_unique)?;
    let profile = Profile::new(&args.engines, search, usable_threads(args.batch.run.threads()));
    let (mut report, mut copy) = (profile.empty_report(), (!args.exec.is_empty()).then(PuzzleFile::new).transpose()?);
    task.in_order(&profile, |batch, _| {
        Profile::add_to(&mut report, batch);
        copy.as_mut().map_or(Ok(()), |copy| copy.add(batch.records.boards().puzzles()))
    })?;
    for (solver, copy) in args.exec.iter().flat_map(|solver| Some(solver).zip(copy.as_ref())) {
        report.add_outside(&solver.name, solver.measure(copy, args.timeout)?);
    }
    match (&table, format) {
        (Some(table), _) => task.write_table(table, report.rows())?,
        (None, Format::Own(Page::Text)) => task.append(report.to_text(task.palette().is_on()).as_bytes(), [])?,
        (None, Format::Own(Page::Html)) => task.append(report.to_html().as_bytes(), [])?,
        (None, Format::Rows(_)) => task.append(report.to_json(), [])?,
    }
    task.append([], args.html.as_ref().map(|_| report.to_html()).unwrap_or_default().as_bytes())?;
    let exit = task.finish("")?;
    report.faults().for_each(|fault| console.insist(crate::text::escape::terminal(&fault)));
    Ok(if report.faults().next().is_none() { exit } else { Exit::Rejected })
}
