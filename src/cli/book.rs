//! `ninefold book`.

use super::shared::{BatchArgs, CeilingArgs, Console, Exit, GradesArgs, Task, named};
use crate::book::{Book, Entry, MAX_PUZZLES, Paper, PerPage, Wording};
use crate::criteria::Shortfall;
use crate::format::text_at;
use crate::logic::Graded;
use crate::ops::rate::{Rate, Rated};
use crate::ops::solve::Solve;
use crate::ops::{Answered, Difficulty, Note, Tally};
use crate::record::{BoardBuf, Records, Statuses};
use crate::run::{Discard, Error, Result, Sink, Source};
use crate::text::words::{counted, grouped};
use std::ops::Range;

const EXAMPLES: &str =
    "A book holds up to 10,000 puzzles. Those without exactly one solution, or without a grade, are noted and left out.

Examples:
  ninefold book puzzles.txt -o book.pdf
  ninefold book bank.csv --title 'Rainy Days' --paper letter --per-page 2 -o rain.pdf
  ninefold generate -n 30 --difficulty easy,hard | ninefold book --sort -o book.pdf
  ninefold book bank.csv --paper 6x9in --per-page 2 --ramp --sections --press -o interior.pdf";

#[derive(Debug, clap::Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("blank", |arg| arg.hide(true)), mut_arg("keep_columns", |arg| arg.hide(true)))]
#[command(mut_arg("columns", |arg| arg.hide(true)))]
pub struct Args {
    #[command(flatten)]
    batch: BatchArgs,
    /// The title, in Latin, Greek or Cyrillic letters
    #[arg(long, value_name = "TEXT", default_value = "Sudoku", help_heading = "Book")]
    title: Wording,
    /// A line under the title [default: the number of puzzles and their grades]
    #[arg(long, value_name = "TEXT", help_heading = "Book")]
    subtitle: Option<Wording>,
    /// A name for the foot of the title page
    #[arg(long, value_name = "TEXT", help_heading = "Book")]
    author: Option<Wording>,
    /// The size of the pages: a4, a5, b5, letter, or the width and the height, as in 6x9in or 148x210mm
    #[arg(long, value_name = "SIZE", default_value = "a4", help_heading = "Book")]
    paper: Paper,
    /// How many puzzles stand on a page
    #[arg(long, value_name = "N", default_value = "4", help_heading = "Book")]
    #[arg(value_parser = named::<PerPage>())]
    per_page: PerPage,
    /// Put the easier grades first, instead of keeping the input's order
    #[arg(long, help_heading = "Book")]
    sort: bool,
    /// Order the puzzles by rating, and then by the number of their steps
    #[arg(long, help_heading = "Book")]
    ramp: bool,
    /// Give each grade a divider and a line of contents, the easier first
    #[arg(long, help_heading = "Book")]
    sections: bool,
    /// Print this column's text above each board, in place of its grade
    #[arg(long, value_name = "NAME", help_heading = "Book")]
    label_column: Option<String>,
    /// Leave out the title page, the introduction and the contents
    #[arg(long, help_heading = "Book")]
    no_front_matter: bool,
    /// For print on demand: no thin line, a gutter for the page count, an even number of pages, no bookmarks
    #[arg(long, help_heading = "Book")]
    press: bool,
    #[command(flatten)]
    grades: GradesArgs,
    #[command(flatten)]
    ceiling: CeilingArgs,
}

/// A puzzle with exactly one solution, before it is rated.
struct Proper {
    puzzle: BoardBuf,
    solution: Vec<u8>,
    label: Option<Wording>,
    location: String,
}

pub fn run(args: &Args, console: Console) -> Result<Exit> {
    let mut rate = args.grades.rate(&args.batch, args.ceiling.ceiling())?;
    for grade in rate.grades.bands() {
        let refusal = |why| Error::new(format_args!("cannot print the grade {grade}: {why}"));
        grade.name.parse::<Wording>().map_err(refusal)?;
    }
    let mut task = Task::open_report(&args.batch, console, &["pdf"])?;
    if task.outputs.main.is_terminal() {
        return Err(Error::new("a PDF cannot be shown on a terminal; name a file, as in -o book.pdf"));
    }
    let solved = solve(args, &mut task)?;
    if solved.is_empty() {
        return Ok(task.give_up("there is no puzzle with exactly one solution, so no book was written"));
    }
    // A book shows only the grade, so nothing but a ramp needs the rating beyond that.
    let highest =
        rate.grades.bands().last().map(|band| if args.ramp { *band.ratings.end() } else { band.deciding_ceiling() });
    rate.ceiling = highest.map_or(rate.ceiling, |highest| highest.min(rate.ceiling));
    let mut entries = grade(&solved, &rate, &mut task)?;
    if entries.is_empty() {
        return Ok(task.give_up("no puzzle has a grade, so no book was written"));
    }
    if args.ramp {
        let effort =
            |known: &Difficulty| known.ratings.map(|rated| *rated.possible_ers().start()).ok_or(known.technique);
        entries.sort_by_key(|(entry, known)| (entry.grade.rank, effort(known), known.steps));
    } else if args.sort || args.sections {
        entries.sort_by_key(|(entry, _)| entry.grade.rank);
    }
    let book = Book {
        title: args.title.clone(),
        subtitle: args.subtitle.clone(),
        author: args.author.clone(),
        paper: args.paper,
        per_page: args.per_page,
        has_front_matter: !args.no_front_matter,
        has_sections: args.sections,
        is_for_press: args.press,
        entries: entries.into_iter().map(|(entry, _)| entry).collect(),
    };
    let (pdf, pages) = book.to_pdf().map_err(Error::new)?;
    task.append(pdf, [])?;
    book.caveat(pages).inspect(|caveat| console.insist(format_args!("warning: {caveat}")));
    task.finish(&format!(
        "a book of {} on {}",
        counted(book.entries.len() as u64, "puzzle"),
        counted(pages as u64, "page")
    ))
}

/// This is quick, so too many puzzles, or a label that cannot be printed, are refused before any is rated.
fn solve(args: &Args, task: &mut Task) -> Result<Vec<Proper>> {
    args.label_column.as_deref().map(|name| task.require_column(name)).transpose()?;
    let (mut proper, notation) = (Vec::new(), task.inputs.options.notation);
    task.in_order(&Solve(args.batch.search()), |batch, _| {
        batch.drain().try_for_each(|(record, solved)| {
            let Some((puzzle, solution)) = record.board().zip(solved.only_solution()) else { return Ok(()) };
            if proper.len() == MAX_PUZZLES {
                let limit = grouped(MAX_PUZZLES as u64);
                return Err(Error::at(
                    record,
                    format_args!("a book holds at most {limit} puzzles, and this is one more"),
                ));
            }
            let fields = if args.label_column.is_some() { record.fields() } else { Vec::new() };
            let text = args
                .label_column
                .as_deref()
                .and_then(|name| text_at(&fields, name, notation))
                .filter(|text| !text.trim().is_empty());
            let label = text.map(|text| text.parse()).transpose();
            let label = label.map_err(|why| Error::at(record, format_args!("cannot print its label: {why}")))?;
            proper.push(Proper {
                puzzle: puzzle.into_buf(),
                solution: solution.values().into(),
                label,
                location: record.location().to_string(),
            });
            Ok(())
        })
    })?;
    Ok(proper)
}

/// The puzzles that have a grade. The rest are noted.
fn grade(solved: &[Proper], rate: &Rate, task: &mut Task) -> Result<Vec<(Entry, Difficulty)>> {
    let progress = task.outputs.console.progress(Some(solved.len() as u64));
    let (mut entries, mut left_out) = (Vec::new(), Tally::new(Statuses::PROPER));
    let records = |range: Range<usize>| {
        Records::of_boards(
            solved[range.clone()].iter().map(|proper| Ok(proper.puzzle.clone())).collect(),
            range.start as u64,
        )
    };
    let keep = |batch: &mut Answered<Rated>, _: &mut _| {
        for (record, known) in batch.drain().filter_map(|(record, rated)| Some((record, rated.difficulty?))) {
            let Proper { puzzle, solution, label, location } = &solved[record.index() as usize - 1];
            progress.set(record.index(), record.index());
            if let Graded::In(grade) = known.grade.clone() {
                entries.push((
                    Entry { puzzle: puzzle.into(), solution: solution.clone(), grade, label: label.clone() },
                    known,
                ));
            } else if let Some(rated) = known.ratings {
                let name = if known.grade == Graded::Outside { "ungraded" } else { Shortfall::UNDECIDED };
                let detail = || format!("{}, so it is left out", rate.grades.describe(&rated));
                left_out.reject_with(|| Note { location: location.clone(), name, detail: detail().into() });
            }
        }
        Ok(())
    };
    task.job.in_order(Source::in_memory(solved.len(), &records), rate, keep, &mut Discard)?;
    progress.clear();
    task.outputs.write(&Default::default(), &Default::default(), left_out)?;
    Ok(entries)
}
