//! `ninefold morph`.

use super::shared::{BatchArgs, Console, Exit, Holds, SeedArgs, Task, named};
use crate::format::PuzzleFormat;
use crate::ops::morph::Morph;
use crate::run::{Error, Result};
use crate::text::words::counted;

const EXAMPLES: &str = "Each copy has its digits renamed, its bands, stacks, rows and columns reordered, and may be \
transposed. Under other rules than the classic ones, it is turned or mirrored instead. Tables also give the \
original's index, and any stored solution, transformed alike.

Examples:
  ninefold morph -n 10 --seed 1 puzzles.txt
  ninefold morph -n 1000 --seed 1 --keep-columns train.csv -o augmented.csv";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES, mut_arg("max_nodes", |arg| arg.hide(true)))]
pub struct Args {
    #[command(flatten)]
    batch: BatchArgs,
    /// The output's format [default: by -o's extension, else line]
    #[arg(short, long, value_name = "NAME", ignore_case = true, help_heading = "Output")]
    #[arg(value_parser = named::<PuzzleFormat>())]
    format: Option<PuzzleFormat>,
    /// How many equivalents to write of each record
    #[arg(short = 'n', long, value_name = "K", default_value_t = 1)]
    count: u64,
    #[command(flatten)]
    seed: SeedArgs,
}

pub fn run(args: &Args, console: Console) -> Result<Exit> {
    let mut task = Task::open(&args.batch, console)?;
    task.may_change = |_| true;
    let writer = task.puzzle_writer(args.batch.run.format(args.format))?;
    task.holds = Holds::Answers;
    let morph = Morph { copies: args.count, seed: args.seed.get(console)?, with_solutions: writer.shows_solutions() };
    task.render(&task.relabelling(morph), |record, (morphed, labels), out| {
        let mut entry = writer.entry(record, &morphed.puzzle, morphed.solution.clone());
        labels.put_in(&mut entry.fields);
        morphed.follow(record, &mut entry.fields);
        writer.write(&mut out.main, entry).map_err(|refusal| Error::at(record, refusal))
    })?;
    task.finish(&format!("{} of each", counted(args.count, "equivalent")))
}
