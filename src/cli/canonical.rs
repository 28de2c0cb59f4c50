//! `ninefold canonical`.

use super::frame::{Batch, BatchArgs, Console, Exit, Pace, Result, Statuses, TableFormat};
use crate::board::Puzzle;
use crate::format::Row;

const EXAMPLES: &str = "The minlex form is the smallest 81 characters, empty cells lowest, that a board can be turned \
into by renaming its digits, transposing it, and reordering its bands, stacks, rows and columns. Two boards are the \
same puzzle exactly when their forms are equal. Pencilmarks get the smallest 729 characters.

Examples:
  ninefold canonical puzzles.txt
  ninefold canonical --keep-columns -o keyed.csv train.csv";

const COLUMNS: &[&str] = &["index", "source", "line", "puzzle", "canonical"];

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    batch: BatchArgs,
    /// The output's format [default: by -o's extension, else line]
    #[arg(short, long, value_name = "NAME", ignore_case = true, help_heading = "Output")]
    format: Option<TableFormat>,
}

pub fn run(args: &Args, console: Console) -> Result<Exit> {
    let mut batch = Batch::open(&args.batch, console, Statuses::CONSISTENT)?;
    let rows = args.batch.run.format(args.format).rows().map(|format| batch.table(format, COLUMNS)).transpose()?;
    let (rows, blank) = (rows.as_ref(), args.batch.run.blank.unwrap_or_default());
    batch.run(Pace::Varied, || {
        move |items, sheet| {
            for item in items.iter() {
                let form = sheet.unless_faulty(&item, item.puzzle().map(Puzzle::canonical));
                match (rows, &form) {
                    (Some(rows), _) => {
                        item.row(rows, &mut sheet.out).optional(form.as_ref().ok(), Row::puzzle).end_with(&item.record);
                    }
                    (None, Ok(form)) => {
                        blank.write(&mut sheet.out, form);
                        sheet.out.push(b'\n');
                    }
                    (None, Err(status)) => sheet.line(status.name()),
                }
            }
            Ok(())
        }
    });
    batch.finish("")
}
