//! `ninefold minimize`.

use super::shared::{BatchArgs, Console, Emptied, Exit, Task, choice, named};
use crate::board::Symmetry;
use crate::format::PuzzleFormat;
use crate::ops::minimize::{Minimize, Minimized};
use crate::ops::relabel::is_label;
use crate::ops::{Solved, Tally};
use crate::record::{BoardBuf, Record};
use crate::run::{Error, Result};

const EXAMPLES: &str = "Clues go in a random order until none can, which need not leave the fewest possible: another \
seed gives another puzzle. A record without exactly one solution is noted and left out.

Examples:
  ninefold minimize drafts.txt
  ninefold minimize --symmetry rotate180 --seed 2 -f grid drafts.txt";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    batch: BatchArgs,
    /// The output's format [default: by -o's extension, else line]
    #[arg(short, long, value_name = "NAME", ignore_case = true, help_heading = "Output")]
    #[arg(value_parser = named::<PuzzleFormat>())]
    format: Option<PuzzleFormat>,
    /// Remove clues in symmetric groups, which keeps this symmetry
    #[arg(long, value_name = "NAME", default_value = "none", ignore_case = true)]
    #[arg(value_parser = choice(&Symmetry::ALL, Symmetry::name))]
    symmetry: Symmetry,
    /// Picks the order in which the clues are tried
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
}

pub fn run(args: &Args, console: Console) -> Result<Exit> {
    let mut task = Task::open(&args.batch, console)?;
    task.may_change = is_label;
    let writer = task.puzzle_writer(args.batch.run.format(args.format))?;
    let minimize = Minimize { search: args.batch.search(), symmetry: args.symmetry, seed: args.seed };
    let emptied = Emptied::default();
    task.render(&task.relabelling(minimize), |record, (Minimized { solved, puzzle }, labels), out| {
        // A bad record that is allowed gets no note, so it must not go missing.
        let unchanged = || record.board().filter(|_| out.tally.accepts(solved.status()));
        let Some(board) = puzzle.as_ref().map(BoardBuf::view).or_else(unchanged) else {
            out.tally.lost += 1;
            return Ok(());
        };
        let solution = writer.shows_solutions().then(|| solution_to_show(record, solved, &mut out.tally)).flatten();
        let mut entry = writer.entry(record, board, solution);
        out.tally.lost += u64::from(emptied.renew(&mut entry.fields, labels));
        writer.write(&mut out.main, entry).map_err(|refusal| Error::at(record, refusal))
    })?;
    emptied.tell(console);
    task.finish("")
}

/// The one that was found, or else the stored one. A stored one that is wrong is lost.
fn solution_to_show(record: Record, solved: &Solved, tally: &mut Tally) -> Option<BoardBuf> {
    let Some(found) = solved.only_solution() else { return tally.stored_solution(record) };
    let is_wrong = |stored: Result<BoardBuf, _>| !stored.is_ok_and(|stored| stored.view().values() == found.values());
    tally.lost += u64::from(record.solution().is_some_and(is_wrong));
    Some(found.into_buf())
}
