//! `ninefold rate`.

use super::frame::{Batch, BatchArgs, Console, Exit, Item, Pace, Result, Sheet, Status, Statuses, TableFormat};
use crate::format::{Blank, Row, RowWriter};
use crate::logic::{Assessment, Grade, Rater, Rating, Technique};
use crate::solve::{Solver, Verdict};

const EXAMPLES: &str =
    "Each puzzle gets one line: PUZZLE ER/EP/ED GRADE TECHNIQUE. ER rates the hardest step, EP the hardest up to \
the first placed digit, and ED the first. A board without exactly one solution gets its status.

Examples:
  ninefold rate puzzles.txt
  ninefold rate --max-rating 9 --keep-columns bank.csv -o rated.csv";

const COLUMNS: &[&str] = &[
    "index",
    "source",
    "line",
    "puzzle",
    "status",
    "clues",
    "difficulty",
    "er",
    "ep",
    "ed",
    "technique",
    "steps",
    "capped",
];

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    batch: BatchArgs,
    /// The output's format [default: by -o's extension, else line]
    #[arg(short, long, value_name = "NAME", ignore_case = true, help_heading = "Output")]
    format: Option<TableFormat>,
    /// Stop at this rating, and write X+ for a harder puzzle
    #[arg(long, value_name = "X")]
    max_rating: Option<Rating>,
}

pub fn run(args: &Args, console: Console) -> Result<Exit> {
    let mut batch = Batch::open(&args.batch, console, Statuses::PROPER)?;
    let rows = &args.batch.run.format(args.format).rows().map(|format| batch.table(format, COLUMNS)).transpose()?;
    let (ceiling, blank) = (args.max_rating.unwrap_or(Rating::MAX), args.batch.run.blank.unwrap_or_default());
    batch.run(Pace::rating_up_to(ceiling), || {
        let (mut solver, mut rater) = (Solver::default(), Rater::new());
        move |items, sheet| {
            let verdicts = solver.solve_many(items.puzzles());
            for (item, verdict) in items.beside(&verdicts) {
                let status = sheet.judge(&item, verdict);
                let rated = match (item.puzzle(), verdict) {
                    (Some(puzzle), Some(Verdict::Unique(solution))) => Some(rater.assess(puzzle, solution, ceiling)),
                    _ => None,
                };
                match rows {
                    Some(rows) => write_row(rows, &item, status, rated, sheet),
                    None => write_line(blank, &item, status, rated, sheet),
                }
            }
            Ok(())
        }
    });
    batch.finish("")
}

fn write_line(blank: Blank, item: &Item, status: Status, rated: Option<Assessment>, sheet: &mut Sheet) {
    let Some((puzzle, rated)) = item.puzzle().zip(rated) else { return sheet.line(status.name()) };
    let or_harder = if rated.capped && rated.grade() != Grade::Extreme { "+" } else { "" };
    blank.write(&mut sheet.out, puzzle);
    sheet.line(format_args!(" {rated} {}{or_harder} {}", rated.grade(), rated.technique.map_or("-", Technique::name)));
}

fn write_row(rows: &RowWriter, item: &Item, status: Status, rated: Option<Assessment>, sheet: &mut Sheet) {
    item.row(rows, &mut sheet.out)
        .text(status.name())
        .optional(item.puzzle().map(|puzzle| puzzle.givens().clues()), Row::integer)
        .optional(rated.map(|rated| rated.grade().name()), Row::text)
        .optional(rated.map(|rated| rated.er), Row::literal)
        .optional(rated.and_then(|rated| rated.ep), Row::literal)
        .optional(rated.and_then(|rated| rated.ed), Row::literal)
        .optional(rated.and_then(|rated| rated.technique).map(Technique::name), Row::text)
        .optional(rated.map(|rated| rated.steps), Row::integer)
        .optional(rated.map(|rated| rated.capped), Row::literal)
        .end_with(&item.record);
}
