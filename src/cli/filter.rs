//! `ninefold filter`.

use super::shared::{BatchArgs, CeilingArgs, Console, CriteriaArgs, Exit, PassOn, Task, named};
use crate::format::PuzzleFormat;
use crate::ops::filter::Filter;
use crate::record::Status;
use crate::run::Result;
use crate::text::words::grouped;

const EXAMPLES: &str = "A record must meet all that is asked. Rows are written whole, with all their fields.

Examples:
  ninefold filter --difficulty hard,expert bank.csv -o tough.csv
  ninefold filter --status multiple,unsolvable drafts.txt
  ninefold filter --clues ..24 --technique x-wing puzzles.txt";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    batch: BatchArgs,
    /// The output's format [default: by -o's extension, else the input's own]
    #[arg(short, long, value_name = "NAME", ignore_case = true, help_heading = "Output")]
    #[arg(value_parser = named::<PuzzleFormat>())]
    format: Option<PuzzleFormat>,
    /// The record has one of these statuses
    #[arg(long, value_name = "STATUS,...", value_delimiter = ',', ignore_case = true, help_heading = "Criteria")]
    #[arg(value_parser = named::<Status>())]
    status: Vec<Status>,
    #[command(flatten)]
    criteria: CriteriaArgs,
    #[command(flatten)]
    ceiling: CeilingArgs,
}

pub fn run(args: &Args, console: Console) -> Result<Exit> {
    let criteria = &args.criteria.for_records(&args.batch.rules, args.ceiling.ceiling())?;
    let mut task = Task::open(&args.batch, console)?;
    let mut pass_on = PassOn::new(&mut task, args.format)?;
    let filter =
        Filter { search: args.batch.search(), criteria, statuses: &args.status, ceiling: args.ceiling.ceiling() };
    match &pass_on {
        PassOn::Afresh(afresh) => {
            task.render(&filter, |record, (), out| afresh.write(record, &mut out.main, &mut out.tally))?
        }
        _ => task.in_order(&filter, |batch, out| {
            let places: Vec<_> = batch.drain().map(|(record, ())| record.place()).collect();
            pass_on.write(&batch.records, &places, out)
        })?,
    }
    pass_on.finish(&mut task)?;
    let passed = grouped(task.outputs.tally.passed);
    task.finish(&format!("{passed} passed on"))
}
