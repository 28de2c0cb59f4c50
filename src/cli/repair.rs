//! `ninefold repair`.

use super::shared::{BatchArgs, Console, Exit, Format, Holds, Line, Task, choice, named};
use crate::board::Symmetry;
use crate::ops::repair::Repair;
use crate::run::Result;
use crate::text::words::grouped;

const EXAMPLES: &str =
    "Each record gets one line: a puzzle with exactly one solution, or else its status. A board with \
several solutions gains clues, and one with none has one given changed. Tables also list the changes, and as suspects \
every given whose change alone would do.

Examples:
  ninefold repair drafts.txt -o mended.txt
  ninefold repair --symmetry rotate180 -f csv drafts.txt";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    batch: BatchArgs,
    /// The output's format [default: by -o's extension, else line]
    #[arg(short, long, value_name = "NAME", ignore_case = true, help_heading = "Output")]
    #[arg(value_parser = named::<Format<Line>>())]
    format: Option<Format<Line>>,
    /// Add each clue together with its images
    #[arg(long, value_name = "NAME", default_value = "none", ignore_case = true)]
    #[arg(value_parser = choice(&Symmetry::ALL, Symmetry::name))]
    symmetry: Symmetry,
}

pub fn run(args: &Args, console: Console) -> Result<Exit> {
    let (mut task, blank) = (Task::open(&args.batch, console)?, args.batch.run.blank.unwrap_or_default());
    let repair = Repair { search: args.batch.search(), symmetry: args.symmetry };
    match args.batch.run.format(args.format).rows() {
        Some(format) => task.tabulate(&repair, format)?,
        None => {
            task.holds = Holds::Boards;
            task.render(&repair, |_, repaired, out| {
                match &repaired.puzzle {
                    Some(puzzle) => blank.write_line(&mut out.main, puzzle),
                    None => {
                        out.tally.lost += 1;
                        out.line(repaired.status.name());
                    }
                }
                Ok(())
            })?
        }
    }
    let repaired = grouped(task.outputs.tally.passed);
    task.finish(&format!("{repaired} repaired"))
}
