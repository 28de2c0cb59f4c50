//! `ninefold convert`.

use super::frame::{Batch, BatchArgs, Console, Exit, Pace, PassOn, Result, Statuses};
use crate::format::PuzzleFormat;

const EXAMPLES: &str = "A malformed record gets a note and is left out. CSV and JSON keep a stored solution.

Examples:
  ninefold convert forum-post.txt
  ninefold convert -f grid puzzles.txt
  ninefold convert --keep-columns -o puzzles.jsonl puzzles.csv.gz";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    batch: BatchArgs,
    /// The output's format [default: by -o's extension, else line]
    #[arg(short, long, value_name = "NAME", ignore_case = true, help_heading = "Output")]
    format: Option<PuzzleFormat>,
}

pub fn run(args: &Args, console: Console) -> Result<Exit> {
    let mut batch = Batch::open(&args.batch, console, Statuses::READABLE)?;
    let writer = &PassOn::Afresh(batch.puzzle_writer(args.batch.run.format(args.format))?);
    batch.run(Pace::Bulk, || {
        |items, sheet| {
            items.iter().try_for_each(|item| {
                sheet.puzzle(&item);
                writer.write(&item, sheet)
            })
        }
    });
    batch.finish("")
}
