//! `ninefold count`.

use super::shared::engine::{SolverArgs, engine_parser};
use super::shared::{BatchArgs, Console, Exit, Format, Line, Task, named};
use crate::format::Blank;
use crate::ops::count::{CountSolutions, Counted, ListSolutions, Listed};
use crate::run::{ChunkOutput, Result};
use crate::solve::{Count, Engine};
use crate::text::words::counted;

const EXAMPLES: &str = "Each record gets one line: its number of solutions, or N+ on reaching the limit.

Examples:
  ninefold count puzzles.txt
  ninefold count --limit 2 -o counts.csv puzzles.txt
  ninefold count --list --limit 1000 draft.txt";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    batch: BatchArgs,
    /// The output's format [default: by -o's extension, else line]
    #[arg(short, long, value_name = "NAME", ignore_case = true, help_heading = "Output")]
    #[arg(value_parser = named::<Format<Line>>())]
    format: Option<Format<Line>>,
    /// Stop at this many solutions of a puzzle
    #[arg(long, value_name = "N", default_value_t = 1_000_000, value_parser = clap::value_parser!(u64).range(1..))]
    limit: u64,
    /// Write the solutions themselves, one a line
    #[arg(long)]
    list: bool,
    /// The way to search
    #[arg(long, value_name = "NAME", default_value = "batch", value_parser = engine_parser(), help_heading = "Engine")]
    engine: Engine,
    #[command(flatten)]
    solver: SolverArgs,
}

pub fn run(args: &Args, console: Console) -> Result<Exit> {
    let mut task = Task::open(&args.batch, console)?;
    let count = CountSolutions { search: args.solver.search(&args.batch, args.engine, false)?, limit: args.limit };
    match (args.list, args.batch.run.format(args.format).rows()) {
        (false, Some(format)) => task.tabulate(&count, format)?,
        (false, None) => task.render(&count, |_, counted, out| write_count(counted, out))?,
        (true, Some(format)) => {
            let rows = task.table::<Listed>(format)?;
            task.render_rows(&ListSolutions(count), &rows)?
        }
        (true, None) => task.render(&ListSolutions(count), |_, Listed(solution), out| {
            Blank::Dot.write(&mut out.main, solution);
            out.main.push(b'\n');
            Ok(())
        })?,
    }
    if args.list && task.outputs.tally.lost > 0 {
        let (puzzles, limit) = (counted(task.outputs.tally.lost, "puzzle"), args.limit);
        console.insist(format_args!(
            "note: the list may lack solutions of {puzzles}, whose search stopped at --limit {limit} or at --max-nodes"
        ));
    }
    task.finish("")
}

fn write_count(counted: &Counted, out: &mut ChunkOutput) -> Result<()> {
    match counted.count {
        Some(count @ (Count::Exactly(found) | Count::AtLeast(found))) => {
            out.main.extend_from_slice(itoa::Buffer::new().format(found).as_bytes());
            out.main.extend_from_slice(if count == Count::Exactly(found) { b"\n" } else { b"+\n" });
        }
        _ => out.line(counted.status.name()),
    }
    Ok(())
}
