//! `ninefold dedupe`.

use super::frame::{Batch, BatchArgs, Console, Exit, Inputs, Items, Pace, PassOn, Result, Sheet, Statuses};
use crate::board::Conflict;
use crate::canonical::{Class, Originals};
use crate::format::words::{counted, grouped};
use crate::format::{PuzzleFormat, Row, RowFormat, RowWriter, escape};
use std::path::PathBuf;

const EXAMPLES: &str =
    "Two puzzles are equivalent if renaming digits, transposing, and reordering bands, stacks, rows \
and columns turns one into the other. Lines and table rows pass on as written, under one header.

Examples:
  ninefold dedupe train.csv -o clean.csv
  ninefold dedupe train.csv --against test.txt --duplicates dropped.csv -o clean.csv";

const DUPLICATE_COLUMNS: &[&str] = &["source", "line", "puzzle", "twin_source", "twin_line"];

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    batch: BatchArgs,
    /// Write the records afresh in this format [default: as written]
    #[arg(short, long, value_name = "NAME", ignore_case = true, help_heading = "Output")]
    format: Option<PuzzleFormat>,
    /// Also drop puzzles that are equivalent to one in FILE; may be repeated
    #[arg(long, value_name = "FILE", help_heading = "Input")]
    against: Vec<PathBuf>,
    /// The column of the --against tables that holds the puzzles [default: as --column]
    #[arg(long, value_name = "NAME", requires = "against", help_heading = "Input")]
    against_column: Option<String>,
    /// List each dropped record and its twin, as CSV
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    duplicates: Option<PathBuf>,
}

pub fn run(args: &Args, console: Console) -> Result<Exit> {
    let mut options = args.batch.input.options();
    options.column = args.against_column.clone().or(options.column);
    let against = Inputs::new(&[], &args.against, options)?;
    let mut batch = Batch::open(&args.batch, console, Statuses::CONSISTENT)?;
    let drops = RowWriter::new(RowFormat::Csv, DUPLICATE_COLUMNS).with_blank(args.batch.run.blank.unwrap_or_default());
    if let Some(path) = &args.duplicates {
        batch.side_output(path, drops.document())?;
    }
    let pass_on = PassOn::new(&mut batch, args.format)?;

    let mut originals = Originals::new();
    let remembered = remember(&mut batch, against, &mut originals, console);
    let (mut kept, mut dropped) = (0, 0);
    batch.run_ordered(
        Pace::Varied,
        || classify,
        |items, classes, sheet| {
            for (item, class) in items.beside(classes) {
                let line = item.record.line();
                match sheet.unless_faulty(&item, class).map(|class| originals.twin(class, item.source, line)) {
                    Ok(Some((twin_source, twin_line))) => {
                        dropped += 1;
                        if args.duplicates.is_some() {
                            let row = drops.row(&mut sheet.side).text(item.source).integer(line);
                            row.optional(item.puzzle(), Row::puzzle).text(twin_source).integer(twin_line).end();
                        }
                    }
                    Err(status) if !args.batch.allow.contains(&status) => {}
                    // A bad record that is allowed gets no note, so it must not go missing.
                    Ok(None) | Err(_) => {
                        kept += 1;
                        pass_on.write(&item, sheet)?;
                    }
                }
            }
            Ok(())
        },
    );
    let against =
        if args.against.is_empty() { String::new() } else { format!(", against {}", counted(remembered, "puzzle")) };
    batch.finish(&format!("{} kept, {} dropped{against}", grouped(kept), counted(dropped, "duplicate")))
}

/// Reads the `--against` files into `originals`, and returns how many puzzles they held.
fn remember(batch: &mut Batch, against: Inputs, originals: &mut Originals, console: Console) -> u64 {
    let (own, mut puzzles) = (batch.swap_inputs(against), 0);
    batch.run_ordered(
        Pace::Varied,
        || classify,
        |items, classes, sheet| {
            for (item, class) in items.beside(classes) {
                if let Ok(class) = sheet.unless_faulty(&item, class) {
                    originals.twin(class, item.source, item.record.line());
                    puzzles += 1;
                }
            }
            Ok(())
        },
    );
    // The wrong file here would look just like a clean dataset.
    let against = batch.swap_inputs(own);
    for name in against.without_puzzles() {
        console.say(format_args!("{}: no puzzles found", escape::terminal(name)));
    }
    if against.has_prose_only() {
        batch.append(|sheet| {
            sheet.reject();
            Ok(())
        });
    }
    puzzles
}

/// The costly part, which the workers do.
fn classify(items: &Items, _: &mut Sheet) -> Result<Vec<Result<Class, Conflict>>> {
    Ok(items.puzzles().iter().map(Class::of).collect())
}
