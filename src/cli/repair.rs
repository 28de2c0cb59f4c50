//! `ninefold repair`.

use super::shared::{BatchArgs, Console, Emptied, Exit, Format, Holds, Line, Task, choice, named};
use crate::board::Symmetry;
use crate::ops::relabel::is_label;
use crate::ops::repair::{Repair, Repaired};
use crate::pipeline::lock;
use crate::record::{Record, Row};
use crate::run::{Error, Result};
use crate::text::words::{counted, grouped, joined};
use std::sync::Mutex;

/// How many of the mends that were one of several a note lists.
const MAX_LISTED: usize = 10;

const EXAMPLES: &str =
    "Each record gets one line: a puzzle with exactly one solution, or else its status. A board with \
several solutions gains clues, and one with none has one given changed. Tables also list the changes, and as suspects \
every given whose change alone would do. Where several mends would do, a stored solution chooses, or else a note says so.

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
    /// Add clues in symmetric groups, which keeps this symmetry
    #[arg(long, value_name = "NAME", default_value = "none", ignore_case = true)]
    #[arg(value_parser = choice(&Symmetry::ALL, Symmetry::name))]
    symmetry: Symmetry,
}

pub fn run(args: &Args, console: Console) -> Result<Exit> {
    let (mut task, blank) = (Task::open(&args.batch, console)?, args.batch.run.blank.unwrap_or_default());
    let (repair, format) =
        (Repair { search: args.batch.search(), symmetry: args.symmetry }, args.batch.run.format(args.format));
    // A conversation over a pipe cannot wait for the line after each puzzle.
    task.inputs.options.wants_solutions = format.rows().is_some() || !task.files.has_stdin;
    task.may_change = is_label;
    let table = format.rows().map(|format| task.table_of_records::<Repaired>(format)).transpose()?;
    if table.is_none() {
        (task.holds, task.drops_rules) = (Holds::Boards, true);
    }
    let (emptied, guesses) = (Emptied::default(), Mutex::new(Guesses::default()));
    task.render(&task.relabelling(repair), |record, (repaired, labels), out| {
        if repaired.is_ambiguous {
            lock(&guesses).add(record);
        }
        match (&table, &repaired.puzzle) {
            (Some(table), _) => {
                let mut fields = table.fields_of(record);
                out.tally.lost += u64::from(emptied.renew(&mut fields, labels));
                let written =
                    table.write_in_name_of(&mut out.main, record, record.board(), repaired.values().as_ref(), &fields);
                written.map_err(|refusal| Error::at(record, refusal))?;
            }
            (None, Some(puzzle)) => blank.write_line(&mut out.main, puzzle),
            (None, None) => {
                out.tally.lost += 1;
                out.line(repaired.status.name());
            }
        }
        Ok(())
    })?;
    emptied.tell(console);
    lock(&guesses).tell(console);
    let repaired = grouped(task.outputs.tally.passed);
    task.finish(&format!("{repaired} repaired"))
}

/// The records whose mend was one of several.
#[derive(Default)]
struct Guesses {
    count: u64,
    /// The index and the location of the first few, in order.
    first: Vec<(u64, String)>,
}

impl Guesses {
    fn add(&mut self, record: Record) {
        self.count += 1;
        let place = self.first.partition_point(|&(index, _)| index < record.index());
        self.first.insert(place, (record.index(), record.location().to_string()));
        self.first.truncate(MAX_LISTED);
    }

    fn tell(&self, console: Console) {
        if self.count > 0 {
            let puzzles = counted(self.count, "puzzle");
            let places = joined(", ", self.first.iter().map(|(_, location)| location));
            let more = if self.count > MAX_LISTED as u64 { ", ..." } else { "" };
            console.insist(format_args!(
                "note: several mends were possible for {puzzles}, so the one made may not be the setter's: {places}{more}"
            ));
        }
    }
}
