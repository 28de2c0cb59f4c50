//! `ninefold solve`.

use super::engine_args::{SolverArgs, engine_parser, measurable};
use super::frame::{Batch, BatchArgs, Console, Exit, Item, Items, Pace, Result, Sheet, Status, Statuses};
use super::stats::{self, Measured};
use crate::board::Puzzle;
use crate::format::{PuzzleFormat, PuzzleWriter, Row, RowFormat, RowWriter};
use crate::solve::{Engine, Solver, Verdict};
use std::path::{Path, PathBuf};

const EXAMPLES: &str = "Each record gets one line: its solution; one solution and the word `multiple`; or its status.

Examples:
  ninefold solve puzzles.txt -o solutions.txt
  ninefold solve -f grid -p 53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79
  ninefold solve --engine forward --stats times.csv puzzles.txt";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    batch: BatchArgs,
    /// The output's format [default: by -o's extension, else line]
    #[arg(short, long, value_name = "NAME", ignore_case = true, help_heading = "Output")]
    format: Option<Format>,
    /// Write each puzzle's time and search counts as CSV; with -, in place of the solutions
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    stats: Option<PathBuf>,
    /// Stop at the first solution, without proving that it is the only one
    #[arg(long)]
    assume_unique: bool,
    /// The way to search [default: batch; with --stats, single]
    #[arg(long, value_name = "NAME", value_parser = engine_parser(), help_heading = "Engine")]
    engine: Option<Engine>,
    #[command(flatten)]
    solver: SolverArgs,
}

#[derive(Clone, Copy, Debug, Default, clap::ValueEnum)]
enum Format {
    #[default]
    Line,
    Grid,
    Csv,
    Json,
    Jsonl,
}

pub fn run(args: &Args, console: Console) -> Result<Exit> {
    let engine = if args.stats.is_some() { measurable(args.engine)? } else { args.engine.unwrap_or_default() };
    let mut batch = Batch::open(&args.batch, console, Statuses::PROPER)?;
    batch.set_max_nodes(args.solver.max_nodes);
    let stats = args.stats.as_deref().map(|path| Stats::open(&mut batch, path, engine)).transpose()?;
    let writer = match stats {
        Some(Stats { replaces_solutions: true, .. }) => Writer::Nothing,
        _ => Writer::new(&mut batch, args.batch.run.format(args.format))?,
    };
    let pace = match engine {
        Engine::Batch => Pace::Bulk,
        Engine::Single => Pace::Varied,
        Engine::Forward | Engine::Naive => Pace::Costly,
    };
    let (writer, stats) = (&writer, &stats);
    batch.run(pace, || {
        let mut solver = args.solver.solver(engine).assume_unique(args.assume_unique);
        move |items, sheet| {
            let verdicts = match stats {
                Some(stats) => stats.measure(&mut solver, items, sheet),
                None => solver.solve_many(items.puzzles()),
            };
            items.beside(&verdicts).try_for_each(|(item, verdict)| writer.write(&item, verdict, sheet))
        }
    });
    batch.finish("")
}

/// Writes the answer to each record.
enum Writer {
    Lines,
    Boards(PuzzleWriter),
    Table(RowWriter),
    Nothing,
}

impl Writer {
    fn new(batch: &mut Batch, format: Format) -> Result<Self> {
        let mut table = |format| batch.table(format, &["index", "source", "line", "puzzle", "solution", "status"]);
        match format {
            Format::Line => Ok(Self::Lines),
            Format::Csv => table(RowFormat::Csv).map(Self::Table),
            Format::Json => table(RowFormat::Json).map(Self::Table),
            Format::Jsonl => table(RowFormat::Jsonl).map(Self::Table),
            Format::Grid => batch.puzzle_writer(PuzzleFormat::Grid).map(Self::Boards),
        }
    }

    #[inline]
    fn write(&self, item: &Item, verdict: Option<&Verdict>, sheet: &mut Sheet) -> Result<()> {
        let status = sheet.judge(item, verdict);
        let (out, solution) = (&mut sheet.out, verdict.and_then(Verdict::solution));
        match (self, solution) {
            (Self::Lines, Some(solution)) => {
                out.extend_from_slice(&solution.values().map(|value| value | b'0'));
                if status == Status::Multiple { out.extend_from_slice(b" multiple\n") } else { out.push(b'\n') }
            }
            (Self::Lines, None) => sheet.line(status.name()),
            (Self::Boards(boards), Some(&solution)) => {
                boards.write(out, (&Puzzle::Givens(solution)).into()).map_err(|refusal| item.error(refusal))?;
                if status == Status::Multiple {
                    sheet.line(status.name());
                }
            }
            // An empty line comes first, as it does before each board.
            (Self::Boards(_), None) => sheet.line(format_args!("\n{}", status.name())),
            (Self::Table(rows), _) => {
                item.row(rows, out).optional(solution, Row::grid).text(status.name()).end_with(&item.record)
            }
            (Self::Nothing, _) => {}
        }
        Ok(())
    }
}

/// The work of `--stats`.
struct Stats {
    rows: RowWriter,
    engine: Engine,
    replaces_solutions: bool,
}

impl Stats {
    fn open(batch: &mut Batch, path: &Path, engine: Engine) -> Result<Self> {
        let rows = batch.extend(stats::table())?;
        let replaces_solutions = path == "-" && batch.output().is_stdout();
        if replaces_solutions {
            batch.output().set_document(rows.document());
        } else {
            batch.side_output(path, rows.document())?;
        }
        Ok(Self { rows, engine, replaces_solutions })
    }

    /// Solves the puzzles one by one, and writes a row for each record.
    fn measure(&self, solver: &mut Solver, items: &Items, sheet: &mut Sheet) -> Vec<Verdict> {
        let measured: Vec<_> = items.puzzles().iter().map(|puzzle| Measured::solve(solver, puzzle)).collect();
        let out = if self.replaces_solutions { &mut sheet.out } else { &mut sheet.side };
        for (item, measured) in items.beside(&measured) {
            stats::fill(item.row(&self.rows, out), self.engine, measured).end_with(&item.record);
        }
        measured.into_iter().map(|measured| measured.verdict).collect()
    }
}
