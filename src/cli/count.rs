//! `ninefold count`.

use super::engine_args::{SolverArgs, engine_parser};
use super::frame::{Batch, BatchArgs, Console, Exit, Item, Items, Pace, Result, Sheet, Status, Statuses, TableFormat};
use crate::board::{Grid, Puzzle};
use crate::format::{Blank, RowWriter};
use crate::solve::{Count, Engine, Solver};
use std::ops::ControlFlow;

const EXAMPLES: &str = "Each record gets one line: its number of solutions, or N+ on reaching the limit.

Examples:
  ninefold count puzzles.txt
  ninefold count --limit 2 -o counts.csv puzzles.txt
  ninefold count --list --limit 1000 draft.txt";

const COUNT_COLUMNS: &[&str] = &["index", "source", "line", "puzzle", "status", "solutions", "capped"];
const LIST_COLUMNS: &[&str] = &["index", "source", "line", "puzzle", "solution"];

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    batch: BatchArgs,
    /// The output's format [default: by -o's extension, else line]
    #[arg(short, long, value_name = "NAME", ignore_case = true, help_heading = "Output")]
    format: Option<TableFormat>,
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
    let mut batch = Batch::open(&args.batch, console, Statuses::READABLE)?;
    let columns = if args.list { LIST_COLUMNS } else { COUNT_COLUMNS };
    let rows = args.batch.run.format(args.format).rows().map(|format| batch.table(format, columns)).transpose()?;
    let pace = match args.engine {
        Engine::Batch if args.limit <= 100 && !args.list => Pace::Bulk,
        Engine::Batch | Engine::Single => Pace::Varied,
        Engine::Forward | Engine::Naive => Pace::Costly,
    };
    let (rows, work) = (rows.as_ref(), if args.list { list } else { count });
    batch.run(pace, || {
        let mut solver = args.solver.solver(args.engine);
        move |items, sheet| {
            work(&mut solver, args.limit, rows, items, sheet);
            Ok(())
        }
    });
    batch.finish("")
}

fn count(solver: &mut Solver, limit: u64, rows: Option<&RowWriter>, items: &Items, sheet: &mut Sheet) {
    for (item, count) in items.beside(solver.count_many(items.puzzles(), limit)) {
        let status = judge(&item, count, sheet);
        match (rows, count) {
            (Some(rows), _) => (item.row(rows, &mut sheet.out).text(status.name()))
                .optional(count, |row, count| row.integer(count.found()))
                .optional(count, |row, count| row.literal(!matches!(count, Count::Exactly(_))))
                .end_with(&item.record),
            (None, Some(count @ (Count::Exactly(found) | Count::AtLeast(found)))) => {
                sheet.out.extend_from_slice(itoa::Buffer::new().format(found).as_bytes());
                sheet.out.extend_from_slice(if count == Count::Exactly(found) { b"\n" } else { b"+\n" });
            }
            (None, _) => sheet.line(status.name()),
        }
    }
}

fn list(solver: &mut Solver, limit: u64, rows: Option<&RowWriter>, items: &Items, sheet: &mut Sheet) {
    for item in items.iter() {
        let write = |solution: &Grid| {
            if let Some(rows) = rows {
                item.row(rows, &mut sheet.out).grid(solution).end_with(&item.record);
            } else {
                Blank::Dot.write(&mut sheet.out, &Puzzle::Givens(*solution));
                sheet.out.push(b'\n');
            }
            sheet.spill();
            ControlFlow::Continue(())
        };
        let count = item.puzzle().map(|puzzle| solver.list(puzzle, limit, write));
        judge(&item, count, sheet);
    }
}

/// Records the status that a count shows.
fn judge(item: &Item, count: Option<Count>, sheet: &mut Sheet) -> Status {
    let (Some(puzzle), Some(count)) = (item.puzzle(), count) else { return sheet.judge(item, None) };
    let status = match count {
        Count::GaveUp(_) => Status::GaveUp,
        Count::Exactly(0) if puzzle.givens().conflict().is_some() => Status::Conflict,
        Count::Exactly(0) => Status::Unsolvable,
        Count::Exactly(1) => Status::Unique,
        Count::AtLeast(1) => Status::Solved,
        Count::Exactly(_) | Count::AtLeast(_) => Status::Multiple,
    };
    sheet.count(status);
    status
}
