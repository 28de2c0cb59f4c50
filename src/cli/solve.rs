//! `ninefold solve`.

use super::shared::engine::{SolverArgs, engine_parser, measurable};
use super::shared::{BatchArgs, Console, Exit, Format, Pictures, Task, named, side_format};
use crate::format::{Blank, PuzzleFormat, PuzzleWriter, RowFormat, RowWriter, Unwritable};
use crate::ops::Solved;
use crate::ops::measure::{Measure, Measured};
use crate::ops::solve::Solve;
use crate::picture::{Diagram, svg};
use crate::record::{Record, Row, Status};
use crate::run::{ChunkOutput, Error, Result};
use crate::solve::{Engine, Verdict};
use crate::text::{Choice, Named};
use std::path::{Path, PathBuf};

const EXAMPLES: &str = "Each record gets one line: its solution; one solution and the word `multiple`; or its status.

Examples:
  ninefold solve puzzles.txt -o solutions.txt
  ninefold solve -f grid -p 53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79
  ninefold solve puzzles.txt -o 'solutions/{index}.svg'
  ninefold solve --engine forward --stats times.csv puzzles.txt";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    batch: BatchArgs,
    /// The output's format [default: by -o's extension, else line]
    #[arg(short, long, value_name = "NAME", ignore_case = true, help_heading = "Output")]
    #[arg(value_parser = named::<Format<Text>>())]
    format: Option<Format<Text>>,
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

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Text {
    #[default]
    Line,
    Grid,
    Svg,
}

impl Named for Text {
    fn choices() -> Vec<Choice<Self>> {
        vec![
            Choice::new(Self::Line, "line", ""),
            Choice::new(Self::Grid, "grid", ""),
            Choice::new(Self::Svg, "svg", ""),
        ]
    }
}

pub fn run(args: &Args, console: Console) -> Result<Exit> {
    let engine = if args.stats.is_some() { measurable(args.engine)? } else { args.engine.unwrap_or_default() };
    let search = args.solver.search(&args.batch, engine, args.assume_unique)?;
    let mut task = Task::open_for_boards(&args.batch, console, args.format)?;
    match args.stats.as_deref() {
        None => {
            let writer = Writer::new(&mut task, args)?;
            task.render(&Solve(search), |record, solved, out| {
                writer.write(record, solved, out).map_err(|refusal| Error::at(record, refusal))
            })?;
        }
        Some(path) if path == "-" && task.outputs.main.is_stdout() => {
            task.tabulate(&Measure(search), RowFormat::Csv)?
        }
        Some(path) => solve_with_stats(&mut task, args, &Measure(search), path)?,
    }
    task.finish("")
}

fn solve_with_stats(task: &mut Task, args: &Args, measure: &Measure, path: &Path) -> Result<()> {
    let writer = Writer::new(task, args)?;
    let stats = task.rows::<Measured>(side_format(path))?;
    task.side_output(path, stats.document())?;
    task.render(measure, |record, measured, out| {
        let written = stats.write_about(&mut out.side, record, measured.values());
        written.and_then(|()| writer.write(record, &measured.solved, out)).map_err(|refusal| Error::at(record, refusal))
    })
}

/// Writes the answer to each record.
enum Writer {
    Lines,
    Boards(PuzzleWriter),
    Table(RowWriter),
    /// One SVG with all the solutions.
    Sheet,
    Pictures(Pictures),
}

impl Writer {
    fn new(task: &mut Task, args: &Args) -> Result<Self> {
        if let Some(pictures) = task.outputs.main.pictures() {
            return Ok(Self::Pictures(pictures));
        }
        match args.batch.run.format(args.format) {
            Format::Own(Text::Line) => Ok(Self::Lines),
            Format::Own(Text::Grid) => task.board_writer(PuzzleFormat::Grid).map(Self::Boards),
            Format::Own(Text::Svg) => task.board_writer(PuzzleFormat::Svg).map(|_| Self::Sheet),
            Format::Rows(format) => task.table_of_records::<Solved>(format).map(Self::Table),
        }
    }

    #[inline(always)]
    fn write(&self, record: Record, solved: &Solved, out: &mut ChunkOutput) -> Result<(), Unwritable> {
        match (self, solved) {
            (Self::Lines, Solved::Classic(Verdict::Unique(solution))) => {
                Blank::Zero.write_grid(&mut out.main, solution, b'\n');
            }
            (Self::Table(rows), _) => rows.write_about(&mut out.main, record, solved.values())?,
            _ => self.write_any(record, solved, out),
        }
        Ok(())
    }

    /// All but tables.
    fn write_any(&self, record: Record, solved: &Solved, out: &mut ChunkOutput) {
        let status = solved.status();
        match (self, solved.solution()) {
            (Self::Lines, Some(solution)) => {
                Blank::Dot.write(&mut out.main, solution);
                if status == Status::Multiple {
                    out.main.extend_from_slice(b" multiple\n")
                } else {
                    out.main.push(b'\n')
                }
            }
            (Self::Lines, None) => out.line(status.name()),
            (Self::Boards(boards), Some(solution)) => {
                boards.show(&mut out.main, solution);
                if status == Status::Multiple {
                    out.line(status.name());
                }
            }
            // An empty line comes first, as it does before each board.
            (Self::Boards(_), None) => out.line(format_args!("\n{}", status.name())),
            _ => self.draw(record, solved, out),
        }
    }

    /// A record without a solution has no picture.
    #[cold]
    fn draw(&self, record: Record, solved: &Solved, out: &mut ChunkOutput) {
        let Some((puzzle, solution)) = record.board().zip(solved.solution()) else { return };
        let diagram = Diagram::from(puzzle).solved(&solution.values());
        match self {
            Self::Pictures(pictures) => pictures.draw(&mut out.main, record.index(), &diagram),
            _ => svg::board(&mut out.main, &diagram),
        }
    }
}
