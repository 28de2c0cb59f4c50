//! `ninefold score`.

use super::shared::{BatchArgs, CeilingArgs, Console, Exit, Format, GradesArgs, InputFiles, Task, named, side_format};
use crate::format::{Carrier, Piece, Preview, ReadOptions, RowWriter};
use crate::ops::score::{Attempts, Grouping, Miss, Score, Scoreboard, Scored, Totals};
use crate::record::{Board, Kind, Record, Row, Value};
use crate::report::TextPage;
use crate::run::{AnswerFile, Error, Result};
use crate::text::words::{counted, grouped};
use crate::text::{Choice, Named, escape};
use crate::variant::Size;
use std::path::{Path, PathBuf};

const EXAMPLES: &str = "An answer is the last board in its text that fills an empty cell. Text in <think> never \
counts; where there is <answer> or \\boxed{}, only the last does. An answer is correct if it is full, obeys the rules \
and keeps the givens. One that is missing or unreadable is wrong in every cell.

Examples:
  ninefold score test.txt --answers predictions.txt --by difficulty
  ninefold score results.jsonl --answer-column response --wrong misses.csv --min-accuracy 0.9";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES, group = clap::ArgGroup::new("attempts").args(["answers", "answer_column"]).multiple(true).required(true))]
pub struct Args {
    #[command(flatten)]
    batch: BatchArgs,
    /// The answers: a line, a row or a grid for each puzzle, in order
    #[arg(long, value_name = "FILE", help_heading = "Input")]
    answers: Option<PathBuf>,
    /// The column or key that holds the answers: of the --answers file, or else of the puzzles' own
    #[arg(long, value_name = "NAME", help_heading = "Input")]
    answer_column: Option<String>,
    /// The output's format [default: by -o's extension, else text]
    #[arg(short, long, value_name = "NAME", ignore_case = true, help_heading = "Output")]
    #[arg(value_parser = named::<Format<Text>>())]
    format: Option<Format<Text>>,
    /// List the puzzles that were missed, as CSV
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    wrong: Option<PathBuf>,
    /// Write the marks of each puzzle, as CSV
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    rows: Option<PathBuf>,
    /// Add a row for each group: by a column, by clues, or by difficulty (rated, unless a column has that name)
    #[arg(long, value_name = "NAME")]
    by: Option<String>,
    /// Exit with 1 if a smaller share of the answers is correct, such as 0.9
    #[arg(long, value_name = "X", value_parser = fraction)]
    min_accuracy: Option<f64>,
    #[command(flatten)]
    grades: GradesArgs,
    #[command(flatten)]
    ceiling: CeilingArgs,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Text;

impl Named for Text {
    fn choices() -> Vec<Choice<Self>> {
        vec![Choice::new(Self, "text", "")]
    }
}

fn fraction(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|share| (0.0..=1.0).contains(share)).ok_or("expected a fraction from 0 to 1, such as 0.95")
}

pub fn run(args: &Args, console: Console) -> Result<Exit> {
    let mut task = Task::open_report(&args.batch, console, &[])?;
    task.inputs.options.wants_solutions = true;
    let (file, grid_size) =
        args.answers.as_deref().map(|path| open_answers(args, &mut task, path)).transpose()?.unzip();
    task.inputs.options.answer_column = args.answer_column.clone().filter(|_| file.is_none());
    let answers_to = |puzzles: &_| file.as_ref().map(|file| file.answers_to(puzzles)).unwrap_or_default();
    let attempts = match task.inputs.options.answer_column.clone() {
        Some(name) => task.require_column(&name).map(|()| Attempts::Column(name))?,
        None => Attempts::Apart(&answers_to),
    };
    let rate = args.grades.rate(&args.batch, args.ceiling.ceiling())?;
    let by = match args.by.as_deref() {
        None => None,
        Some("difficulty") if args.grades.are_given() || !has_difficulties(&mut task)? => {
            Some(Grouping::Difficulty(rate))
        }
        Some("clues") => Some(Grouping::Clues),
        Some(name) => task.require_column(name).map(|()| Some(Grouping::Column(name.to_owned())))?,
    };
    let columns = [&[("group", Kind::Text)], Totals::COLUMNS].concat();
    let table = task.report_table(args.batch.run.format(args.format).rows(), &columns)?;
    let marks = args.rows.as_deref().map(|path| side_table::<Scored>(&mut task, path)).transpose()?;
    // The run has one side output, so this one is written here.
    let mut marks = marks.zip(task.outputs.side.take());
    let misses = args.wrong.as_deref().map(|path| side_table::<Miss>(&mut task, path)).transpose()?;
    if let Some(((_, one), other)) = marks.as_ref().zip(task.outputs.side.as_ref()) {
        one.check_apart_from(other)?;
    }
    let score = Score { search: args.batch.search(), attempts, by, keeps_misses: misses.is_some() };
    let mut board = Scoreboard::default();
    task.in_order(&score, |batch, out| {
        let mut marked = Piece::default();
        for (record, scored) in batch.drain() {
            if let Some(size) = grid_size.flatten().filter(|&size| record.board().is_some_and(|it| it.size() != size)) {
                let cause =
                    format!("this puzzle is not {size}, and answers of several sizes need a line or a row each");
                return Err(Error::at(record, cause));
            }
            if let Some((rows, _)) = &marks {
                write_row(rows, &mut marked, record, &scored)?;
            }
            if let Some((rows, miss)) = misses.as_ref().zip(scored.miss.as_deref()) {
                write_row(rows, &mut out.side, record, miss)?;
            }
            board.add(scored);
        }
        marks.as_mut().map_or(Ok(()), |(_, output)| output.write(&marked))
    })?;
    task.outputs.extra = marks.map(|(_, output)| output);
    let puzzles = task.summary.records();
    let answers = file.map_or(Ok(puzzles), |file| file.finish(puzzles))?;

    let rows = board.rows();
    match &table {
        Some(table) => {
            let values = rows.iter().map(|(name, totals)| [Value::from(*name)].into_iter().chain(totals.values()));
            task.write_table(table, values)?;
        }
        None => task.append(to_text(&rows, task.palette().is_on()).as_bytes(), [])?,
    }
    let accuracy = board.all.accuracy().unwrap_or(0.0);
    let mismatch =
        (answers != puzzles).then(|| format!("{} for {}", counted(answers, "answer"), counted(puzzles, "puzzle")));
    let too_low = args
        .min_accuracy
        .filter(|&least| accuracy < least)
        .map(|least| format!("the accuracy, {accuracy:.4}, is below {least}"));
    let faults: Vec<_> = mismatch.into_iter().chain(too_low).collect();
    let exit = task.finish("")?;
    faults.iter().for_each(|fault| console.insist(fault));
    Ok(if faults.is_empty() { exit } else { Exit::Rejected })
}

/// Whether every input has a column of that name.
fn has_difficulties(task: &mut Task) -> Result<bool> {
    let has_it = |Preview { columns, carrier, .. }: &Preview| {
        *carrier == Carrier::Blank || columns.iter().any(|column| column.name.eq_ignore_ascii_case("difficulty"))
    };
    Ok(task.inputs.previews()?.iter().all(|(_, preview)| has_it(preview)))
}

/// Opens the task's side output, as a table with a row for each answer.
fn side_table<Answer: Row>(task: &mut Task, path: &Path) -> Result<RowWriter> {
    let rows = task.rows::<Answer>(side_format(path))?;
    task.side_output(path, rows.document()).map(|()| rows)
}

fn write_row(rows: &RowWriter, out: &mut Piece, record: Record, answer: &impl Row) -> Result<()> {
    rows.write_about(out, record, answer.values()).map_err(|refusal| Error::at(record, refusal))
}

/// With the size that they all have, if they are grids.
fn open_answers(args: &Args, task: &mut Task, path: &Path) -> Result<(AnswerFile, Option<Size>)> {
    let previews = task.inputs.previews()?;
    let stated = previews.iter().flat_map(|(_, preview)| &preview.examples).max_by_key(|board| board.side());
    let notation = stated.map_or(task.inputs.options.notation, |board| Board::Variant(board).notation());
    let column = args.answer_column.clone();
    let options = ReadOptions { column, notation, are_answers: true, ..ReadOptions::default() };
    let (files, mut answers) = InputFiles::open(&[], &[path.to_owned()], options)?;
    files.check_apart_from(args.batch.run.output.as_deref())?;
    files.check_apart_from(args.wrong.as_deref())?;
    files.check_apart_from(args.rows.as_deref())?;
    if files.has_stdin && task.files.has_stdin {
        return Err(Error::new("standard input cannot hold both the puzzles and the answers"));
    }
    let are_grids = answers.previews()?.iter().any(|(_, preview)| preview.carrier == Carrier::Document);
    Ok((AnswerFile::new(answers, &task.job.cancel), are_grids.then_some(notation.rules.size)))
}

fn to_text(rows: &[(&str, Totals)], colour: bool) -> String {
    let cell = |value: Value| match value {
        Value::Integer(count) => grouped(count as u64),
        // Rounded down, so that 100% means all.
        Value::Number(share) => format!("{:.2}%", (share * 10_000.0 + 1e-7).floor() / 100.0),
        _ => "-".into(),
    };
    let row = |(name, totals): &(&str, Totals)| {
        [escape::terminal(name).into_owned()].into_iter().chain(totals.values().into_iter().map(cell)).collect()
    };
    let mut page = TextPage::new(colour);
    page.table(
        &["", "puzzles", "answered", "correct", "accuracy", "cells right", "blanks right"],
        rows.iter().map(row),
    );
    page.text
}
