//! `ninefold dedupe`.

use super::shared::against::check_kept;
use super::shared::{BatchArgs, Console, Exit, InputFiles, PassOn, Task, named, side_format};
use crate::format::{PuzzleFormat, ReadOptions, RowWriter};
use crate::ops::dedupe::{Classify, Seen, Sifted};
use crate::record::{Kind, Role};
use crate::run::{Error, Inputs, Result};
use crate::text::escape;
use crate::text::words::{counted, grouped};
use std::path::{Path, PathBuf};

const EXAMPLES: &str =
    "Two puzzles are equivalent if renaming digits, transposing, and reordering bands, stacks, rows \
and columns turns one into the other; with other rules, if a turn or a mirror does. Rows are written whole, \
with all their fields.

Examples:
  ninefold dedupe train.csv -o clean.csv
  ninefold dedupe train.csv --against test.txt --duplicates dropped.csv -o clean.csv";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES, mut_arg("max_nodes", |arg| arg.hide(true)))]
pub struct Args {
    #[command(flatten)]
    batch: BatchArgs,
    /// The output's format [default: by -o's extension, else the input's own]
    #[arg(short, long, value_name = "NAME", ignore_case = true, help_heading = "Output")]
    #[arg(value_parser = named::<PuzzleFormat>())]
    format: Option<PuzzleFormat>,
    /// Also drop puzzles that are equivalent to one in FILE; may be repeated
    #[arg(long, value_name = "FILE", help_heading = "Input")]
    against: Vec<PathBuf>,
    /// The column of the --against tables that holds the puzzles [default: detected]
    #[arg(long, value_name = "NAME", requires = "against", help_heading = "Input")]
    against_column: Option<String>,
    /// List each dropped record and its twin, as CSV
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    duplicates: Option<PathBuf>,
}

pub fn run(args: &Args, console: Console) -> Result<Exit> {
    let mut task = Task::open(&args.batch, console)?;
    task.leave_out(args.duplicates.as_deref());
    let against = open_against(args, &task.files)?;
    let mut pass_on = PassOn::new(&mut task, args.format)?;
    let drops = args.duplicates.as_deref().map(|path| open_drops(&mut task, path)).transpose()?;
    task.check_plan()?;
    let (mut seen, mut kept, mut dropped) = (Seen::default(), 0, 0);
    let compared = remember(against, &mut seen, &mut task, console)?;
    task.in_order(&Classify, |batch, out| {
        let mut places = Vec::new();
        seen.sift::<Error>(batch, &mut out.tally, |record, sifted, tally| match sifted {
            Sifted::Duplicate(source, line) => {
                dropped += 1;
                let Some(drops) = &drops else { return Ok(()) };
                let values =
                    [record.source().into(), record.line().into(), record.board().into(), source.into(), line.into()];
                drops
                    .write_keeping(&mut out.side, record.board(), &values, &[])
                    .map_err(|refusal| Error::at(record, refusal))
            }
            Sifted::Faulty(status) if !tally.accepts(status) => {
                tally.lost += 1;
                Ok(())
            }
            // A bad record that is allowed gets no note, so it must not go missing.
            Sifted::First | Sifted::Faulty(_) => {
                kept += 1;
                places.push(record.place());
                Ok(())
            }
        })?;
        pass_on.write(&batch.records, &places, out)
    })?;
    pass_on.finish(&mut task)?;
    if let Some(mismatch) = seen.mismatch() {
        console.insist(mismatch);
        task.outputs.tally.rejected += 1;
    }
    let mut remark = format!("{} kept, {} dropped", grouped(kept), counted(dropped, "duplicate"));
    if !args.against.is_empty() {
        remark += &format!(", against {}", counted(compared, "puzzle"));
    }
    task.finish(&remark)
}

/// These files may be in any format, so `--from` and `--column` do not reach them.
fn open_against(args: &Args, own: &InputFiles) -> Result<Inputs> {
    let options = ReadOptions {
        column: args.against_column.clone(),
        notation: args.batch.rules.notation()?.unwrap_or_default(),
        ..ReadOptions::default()
    };
    let (files, mut against) = InputFiles::open(&[], &args.against, options)?;
    files.check_apart_from(args.duplicates.as_deref())?;
    check_kept(&files, args.batch.run.output.as_deref())?;
    if files.has_stdin && own.has_stdin {
        return Err(Error::new("standard input cannot be both the input and an --against file"));
    }
    // Comparing one file's puzzles with another's solutions would find no overlap, and say nothing.
    if let (Some(column), None) = (&args.batch.input.column, &args.against_column)
        && against
            .columns()?
            .iter()
            .filter(|other| other.role != Role::Puzzle)
            .any(|other| other.name.eq_ignore_ascii_case(column) || column.parse::<u32>().is_ok())
    {
        return Err(Error::new(
            "--column could apply to the --against table too; name its column with --against-column",
        ));
    }
    Ok(against)
}

fn open_drops(task: &mut Task, path: &Path) -> Result<RowWriter> {
    let columns = [
        ("source", Kind::Text),
        ("line", Kind::Integer),
        ("puzzle", Kind::Board),
        ("twin_source", Kind::Text),
        ("twin_line", Kind::Integer),
    ];
    let rules = task.rule_columns()?;
    let rows = task.plain_rows(RowWriter::new(side_format(path), &columns).with_rules(rules))?;
    task.side_output(path, rows.document())?;
    Ok(rows)
}

/// Takes in the `--against` files, and returns the number of their records.
fn remember(against: Inputs, seen: &mut Seen, task: &mut Task, console: Console) -> Result<u64> {
    let read = task.remember(against, seen)?;
    seen.end_against();
    // The wrong file would otherwise look just like a clean dataset.
    for input in read.without_puzzles() {
        console.say(format_args!("{}: no puzzles found", escape::terminal(&input.name)));
    }
    task.outputs.tally.rejected += u64::from(read.has_prose_only());
    Ok(read.records())
}
