//! `ninefold convert`.

use super::shared::{Afresh, BatchArgs, Console, Exit, Task, named};
use crate::format::PuzzleFormat;
use crate::ops::convert::Convert;
use crate::run::Result;

const EXAMPLES: &str = "A malformed record gets a note and is left out. Tables keep a stored solution.

Examples:
  ninefold convert forum-post.txt
  ninefold convert -f grid puzzles.txt
  ninefold convert puzzles.txt -o 'img/{index}.png'
  ninefold convert --keep-columns -o puzzles.jsonl puzzles.csv.gz";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES, mut_arg("max_nodes", |arg| arg.hide(true)))]
pub struct Args {
    #[command(flatten)]
    batch: BatchArgs,
    /// The output's format [default: by -o's extension, else line]
    #[arg(short, long, value_name = "NAME", ignore_case = true, help_heading = "Output")]
    #[arg(value_parser = named::<PuzzleFormat>())]
    format: Option<PuzzleFormat>,
}

pub fn run(args: &Args, console: Console) -> Result<Exit> {
    let mut task = Task::open_for_boards(&args.batch, console, args.format)?;
    if let Some(pictures) = task.outputs.main.pictures() {
        task.render(&Convert, |record, (), out| {
            if let Some(board) = record.board() {
                pictures.draw(&mut out.main, record.index(), &board.into());
            }
            Ok(())
        })?;
        return task.finish("");
    }
    let writer = Afresh::Boards(task.puzzle_writer(args.batch.run.format(args.format))?);
    task.render(&Convert, |record, (), out| writer.write(record, &mut out.main, &mut out.tally))?;
    task.finish("")
}
