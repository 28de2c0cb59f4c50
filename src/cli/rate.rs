//! `ninefold rate`.

use super::shared::{BatchArgs, Console, Exit, Format, GradesArgs, Holds, Line, Task, named};
use crate::format::Blank;
use crate::logic::{Rating, Technique};
use crate::ops::Difficulty;
use crate::ops::rate::Rated;
use crate::record::Record;
use crate::run::{ChunkOutput, Result};

const EXAMPLES: &str =
    "Each puzzle gets one line: PUZZLE ER/EP/ED GRADE TECHNIQUE. ER rates the hardest step, EP the hardest up to \
the first placed digit, and ED the first. A board without exactly one solution gets its status. Tables also have the \
minutes that a typical player takes, and a level from 1 to 10.

Examples:
  ninefold rate puzzles.txt
  ninefold rate -f csv --columns puzzle,minutes,level puzzles.txt
  ninefold rate --max-rating 9 --keep-columns bank.csv -o rated.csv";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    batch: BatchArgs,
    /// The output's format [default: by -o's extension, else line]
    #[arg(short, long, value_name = "NAME", ignore_case = true, help_heading = "Output")]
    #[arg(value_parser = named::<Format<Line>>())]
    format: Option<Format<Line>>,
    /// Stop at this rating, and write X+ for a harder puzzle
    #[arg(long, value_name = "X")]
    max_rating: Option<Rating>,
    #[command(flatten)]
    grades: GradesArgs,
}

pub fn run(args: &Args, console: Console) -> Result<Exit> {
    let (mut task, blank) = (Task::open(&args.batch, console)?, args.batch.run.blank.unwrap_or_default());
    let mut rate = args.grades.rate(&args.batch, args.max_rating.unwrap_or(Rating::MAX))?;
    match args.batch.run.format(args.format).rows() {
        Some(format) => {
            let columns = args.batch.run.columns.as_deref();
            rate.is_timed = Difficulty::shows_playtime(columns);
            if !Difficulty::shows_rating(columns) {
                rate.ceiling = Rating::MIN;
            }
            task.tabulate(&rate, format)?
        }
        None => {
            task.holds = Holds::Boards;
            task.render(&rate, |record, rated, out| {
                write_line(blank, record, rated, out);
                Ok(())
            })?
        }
    }
    task.finish("")
}

fn write_line(blank: Blank, record: Record, rated: &Rated, out: &mut ChunkOutput) {
    let (Some(board), Some(known)) = (record.board(), &rated.difficulty) else {
        out.tally.lost += 1;
        return out.line(rated.status.name());
    };
    blank.write_puzzle(&mut out.main, board);
    let ratings = known.ratings.as_ref().map_or(&"-" as &dyn std::fmt::Display, |rated| rated);
    out.line(format_args!(" {ratings} {} {}", known.grade, known.technique.map_or("-", Technique::name)));
}
