//! `ninefold explain`.

mod board;
mod prose;

use super::frame::{Batch, BatchArgs, Console, Exit, Item, Pace, Result, Sheet, Status, Statuses};
use crate::board::{Cell, Digit};
use crate::format::{Row, RowFormat, RowWriter};
use crate::logic::{Rater, Rating, Step, Steps};
use crate::solve::{Solver, Verdict};
use prose::Prose;

const EXAMPLES: &str = "The board may be a fresh puzzle, a half-solved one, or pencilmarks. With -f grid, * marks a \
cell of the pattern, -5 a candidate to remove, and =5 the digit to place.

Examples:
  ninefold explain -p 53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79
  ninefold explain --next -f grid stuck.txt
  ninefold explain puzzles.txt -o steps.jsonl";

const COLUMNS: &[&str] = &[
    "index",
    "source",
    "line",
    "puzzle",
    "status",
    "step",
    "technique",
    "rating",
    "effect",
    "text",
    "units",
    "cells",
    "candidates",
    "chains",
    "capped",
];

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    batch: BatchArgs,
    /// The output's format [default: by -o's extension, else text]
    #[arg(short, long, value_name = "NAME", ignore_case = true, help_heading = "Output")]
    format: Option<Format>,
    /// Only the steps up to the next placed digit: a hint
    #[arg(long)]
    next: bool,
    /// Stop before a step that rates above this
    #[arg(long, value_name = "X")]
    max_rating: Option<Rating>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    #[default]
    #[value(alias = "line")]
    Text,
    Grid,
    Csv,
    Json,
    Jsonl,
}

impl Format {
    fn rows(self) -> Option<RowFormat> {
        match self {
            Self::Text | Self::Grid => None,
            Self::Csv => Some(RowFormat::Csv),
            Self::Json => Some(RowFormat::Json),
            Self::Jsonl => Some(RowFormat::Jsonl),
        }
    }
}

pub fn run(args: &Args, console: Console) -> Result<Exit> {
    let mut batch = Batch::open(&args.batch, console, Statuses::PROPER)?;
    let format = args.batch.run.format(args.format);
    let rows = &format.rows().map(|format| batch.table(format, COLUMNS)).transpose()?;
    let blank = args.batch.run.blank.unwrap_or_default();
    let prose = &Prose { palette: batch.palette(), blank, draws_boards: format == Format::Grid };
    batch.run(Pace::Costly, || {
        let (mut solver, mut rater) = (Solver::default(), Rater::new().ceiling(args.max_rating.unwrap_or(Rating::MAX)));
        move |items, sheet| {
            let verdicts = solver.solve_many(items.puzzles());
            for (item, verdict) in items.beside(&verdicts) {
                let status = sheet.judge(&item, verdict);
                let steps = match (item.puzzle(), verdict) {
                    (Some(puzzle), Some(Verdict::Unique(solution))) => Some(rater.steps_to(puzzle, solution)),
                    _ => None,
                };
                let lesson = steps.map(|steps| Lesson { steps, stops_at_placement: args.next, is_over: false });
                match rows {
                    Some(rows) => write_rows(rows, &item, status, lesson, sheet),
                    None => prose.write(&item, status, lesson, sheet),
                }
            }
            Ok(())
        }
    });
    batch.finish("")
}

/// The steps of one puzzle that were asked for.
struct Lesson<'a> {
    steps: Steps<'a>,
    stops_at_placement: bool,
    is_over: bool,
}

impl Iterator for Lesson<'_> {
    type Item = Step;

    fn next(&mut self) -> Option<Step> {
        let step = if self.is_over { None } else { self.steps.next() }?;
        self.is_over = self.stops_at_placement && step.placement.is_some();
        Some(step)
    }
}

/// A row for each step, and one without a step where there is none to give, or the ceiling ends them.
fn write_rows(rows: &RowWriter, item: &Item, status: Status, mut lesson: Option<Lesson>, sheet: &mut Sheet) {
    for (number, step) in (1u32..).zip(lesson.iter_mut().flatten()) {
        let row = item.row(rows, &mut sheet.out).text(status.name()).integer(number);
        step_columns(row, &step).literal(false).end_with(&item.record);
        sheet.spill();
    }
    let rated = lesson.map(|lesson| lesson.steps.assessment());
    if rated.is_none_or(|rated| rated.capped || rated.steps == 0) {
        let row = item.row(rows, &mut sheet.out).text(status.name());
        let blanks = COLUMNS.iter().skip_while(|&&name| name != "step").take_while(|&&name| name != "capped");
        let row = blanks.fold(row, |row, _| row.empty());
        row.optional(rated.map(|rated| rated.capped), Row::literal).end_with(&item.record);
    }
}

fn step_columns<'r>(row: Row<'r>, step: &Step) -> Row<'r> {
    let node = |cell: Cell, holds: bool, digit: Digit| format!("{cell}{}{digit}", if holds { "=" } else { "<>" });
    let chains =
        step.chains.iter().map(|chain| joined(",", chain.iter().map(|link| node(link.cell, link.holds, link.digit))));
    row.text(step.technique.name())
        .literal(step.rating)
        .text(&step.notation())
        .text(&step.to_string())
        .text(&joined(",", &step.units))
        .text(&joined(",", &step.cells))
        .text(&joined(",", step.candidates.iter().map(|(cell, digit)| format!("{cell}#{digit}"))))
        .text(&joined(";", chains))
}

fn joined<T: ToString>(separator: &str, items: impl IntoIterator<Item = T>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(separator)
}
