//! `ninefold book`.

use super::shared::{BatchArgs, CeilingArgs, Console, Exit, GradesArgs, Task, is_same_file, named};
use crate::book::{
    self, Book, Chapter, Edition, Effort, MAX_PUZZLES, Order, Paper, PerPage, Sections, Submission, Wording,
};
use crate::criteria::Shortfall;
use crate::format::text_at;
use crate::logic::Graded;
use crate::ops::dedupe::{Classify, Seen, Sifted};
use crate::ops::rate::{Rate, Rated};
use crate::ops::solve::Solve;
use crate::ops::{Answered, Difficulty, MAX_NOTES, Note, Operation, Tally};
use crate::record::{Board, BoardBuf, Records, Statuses};
use crate::run::{Discard, Error, Result, Sink, Source};
use crate::text::escape;
use crate::text::words::{counted, grouped};
use std::fs::File;
use std::io::Read;
use std::ops::Range;
use std::path::PathBuf;

const EXAMPLES: &str = "A book holds up to 10,000 puzzles, of any mix of sizes and rules. Those without exactly one \
solution, or without a grade, are noted and left out.

Examples:
  ninefold book puzzles.txt -o book.pdf
  ninefold book bank.csv --title 'Rainy Days' --paper letter --large-print -o rain.pdf
  ninefold generate -n 30 --difficulty easy,hard | ninefold book --sort -o book.pdf
  ninefold book small.csv classic.csv killers.csv --sections --front copyright.md -o mixed.pdf
  ninefold book bank.csv --paper 6x9in --per-page 2 --ramp --section-column level --press -o interior.pdf";

/// The most in a file of the user's own pages.
const MAX_MARKDOWN_BYTES: u64 = 1 << 20;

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
    /// How many puzzles stand on a page [default: 4, or 1 in large print]
    #[arg(long, value_name = "N", help_heading = "Book", value_parser = named::<PerPage>())]
    per_page: Option<PerPage>,
    /// Set every letter and digit at 16 pt or more
    #[arg(long, help_heading = "Book")]
    large_print: bool,
    /// Put the easier grades first, instead of keeping the input's order
    #[arg(long, help_heading = "Book")]
    sort: bool,
    /// Order the puzzles of each kind by the minutes that they take
    #[arg(long, help_heading = "Book")]
    ramp: bool,
    /// Give each grade a divider and a line of contents, the easier first; in a mixed book, each other kind too
    #[arg(long, help_heading = "Book")]
    sections: bool,
    /// Make a section of each text in this column
    #[arg(long, value_name = "NAME", help_heading = "Book")]
    section_column: Option<String>,
    /// Print this column's text above each board, in place of its grade
    #[arg(long, value_name = "NAME", help_heading = "Book")]
    label_column: Option<String>,
    /// Your own pages in Markdown, such as a copyright page, to follow the title page. May be repeated
    #[arg(long, value_name = "FILE", help_heading = "Book")]
    front: Vec<PathBuf>,
    /// The same, to follow the solutions
    #[arg(long, value_name = "FILE", help_heading = "Book")]
    back: Vec<PathBuf>,
    /// Leave out the title page, the contents and the rules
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
    stored_grade: Option<Wording>,
    label: Option<Wording>,
    section: Option<Wording>,
    location: String,
}

pub fn run(args: &Args, console: Console) -> Result<Exit> {
    let mut rate = args.grades.rate(&args.batch, args.ceiling.ceiling())?;
    for grade in rate.grades.bands() {
        let refusal = |why| Error::new(format_args!("cannot print the grade {grade}: {why}"));
        grade.name.parse::<Wording>().map_err(refusal)?;
    }
    let (front, back) = (own_pages(&args.front, args)?, own_pages(&args.back, args)?);
    let mut task = Task::open_report(&args.batch, console, &["pdf"])?;
    if task.outputs.main.is_terminal() {
        return Err(Error::new("a PDF cannot be shown on a terminal; name a file, as in -o book.pdf"));
    }
    let solved = solve(args, &rate, &mut task)?;
    if solved.is_empty() {
        return Ok(task.give_up("there is no puzzle with exactly one solution, so no book was written"));
    }
    // A book shows only the grade, so it needs no rating beyond that.
    (rate.ceiling, rate.is_timed) = (rate.ceiling.min(rate.grades.deciding_ceiling()), args.ramp);
    let (graded, submissions): (Vec<_>, Vec<_>) = grade(&solved, &rate, &mut task)?.into_iter().unzip();
    if graded.is_empty() {
        return Ok(task.give_up("no puzzle has a grade, so no book was written"));
    }
    let sections = match &args.section_column {
        Some(name) => Sections::ByColumn(name),
        None if args.sections => Sections::ByGrade,
        None => Sections::None,
    };
    let (entries, sections) = Order { sections, by_grade: args.sort, by_effort: args.ramp }.arrange(submissions);
    let book = Book {
        title: args.title.clone(),
        subtitle: args.subtitle.clone(),
        author: args.author.clone(),
        edition: Edition { paper: args.paper, is_for_press: args.press, is_large_print: args.large_print },
        per_page: args.per_page.unwrap_or(if args.large_print { PerPage::One } else { PerPage::Four }),
        has_front_matter: !args.no_front_matter,
        front,
        back,
        entries,
        sections,
    };
    let printed = book::print(&book).map_err(Error::new)?;
    warn_of_repeats(&book.entries.iter().map(|entry| graded[entry.place]).collect::<Vec<_>>(), &task)?;
    task.append(printed.pdf, [])?;
    for warning in printed.warnings {
        console.insist(format_args!("warning: {warning}"));
    }
    let (puzzles, pages) = (counted(book.entries.len() as u64, "puzzle"), counted(printed.pages as u64, "page"));
    task.finish(&format!("a book of {puzzles} on {pages}"))
}

fn own_pages(paths: &[PathBuf], args: &Args) -> Result<Vec<Chapter>> {
    let mut chapters = Vec::new();
    for path in paths {
        let name = escape::terminal(&path.to_string_lossy()).to_string();
        if args.batch.run.output.as_deref().is_some_and(|output| is_same_file(output, path)) {
            return Err(Error::new(format_args!("a book cannot replace the input {name}")));
        }
        let mut bytes = Vec::new();
        let read = File::open(path).and_then(|file| file.take(MAX_MARKDOWN_BYTES + 1).read_to_end(&mut bytes));
        if read.map_err(|error| Error::io("read", &name, &error))? as u64 > MAX_MARKDOWN_BYTES {
            return Err(Error::new(format_args!("{name} is over the 1 MiB that a file of pages may have")));
        }
        let text = String::from_utf8(bytes).map_err(|_| Error::new(format_args!("{name} is not text in UTF-8")))?;
        let refusal = |(line, cause)| Error::new(format_args!("{name}:{line}: {cause}"));
        chapters.extend(book::read_markdown(&text).map_err(refusal)?);
    }
    Ok(chapters)
}

/// This is quick, so too many puzzles, or a text that cannot be printed, are refused before any is rated.
fn solve(args: &Args, rate: &Rate, task: &mut Task) -> Result<Vec<Proper>> {
    for name in args.label_column.iter().chain(&args.section_column) {
        task.require_column(name)?;
    }
    if let Some(name) = &args.section_column {
        name.parse::<Wording>().map_err(|why| Error::new(format_args!("cannot print the column's name: {why}")))?;
    }
    let (mut proper, notation) = (Vec::new(), task.inputs.options.notation);
    // Whoever names grades wants the puzzles to be given them.
    let grade_column = (!args.grades.are_given()).then_some("difficulty");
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
            if let Board::Variant(_) = puzzle {
                rate.check_applies_to(puzzle.notation()).map_err(|why| Error::at(record, why))?;
            }
            let fields = record.fields();
            let wording = |column: Option<&str>, what: &str, is_wanted: fn(&str) -> bool| {
                let text =
                    column.and_then(|name| text_at(&fields, name, notation)).filter(|text| is_wanted(text.trim()));
                let wording = text.map(|text| text.parse()).transpose();
                wording.map_err(|why| Error::at(record, format_args!("cannot print its {what}: {why}")))
            };
            proper.push(Proper {
                puzzle: puzzle.into_buf(),
                solution: solution.values().into(),
                stored_grade: wording(grade_column, "difficulty", is_word)?,
                label: wording(args.label_column.as_deref(), "label", |text| !text.is_empty())?,
                section: wording(args.section_column.as_deref(), "section", |text| !text.is_empty())?,
                location: record.location().to_string(),
            });
            Ok(())
        })
    })?;
    Ok(proper)
}

/// `Très dur` is one. `3.5`, `1e-3`, `NaN` and a JSON object are not.
fn is_word(text: &str) -> bool {
    text.contains(char::is_alphabetic) && text.parse::<f64>().is_err() && !text.starts_with(['{', '['])
}

/// Runs an operation on puzzles in memory. The index of each is its place, from 1.
fn run_on<O: Operation<Answer: 'static>>(
    puzzles: &[&Proper],
    operation: &O,
    task: &Task,
    mut each: impl FnMut(&mut Answered<O::Answer>) -> Result<()> + Send,
) -> Result<()> {
    let records = |range: Range<usize>| {
        let boards = puzzles[range.clone()].iter().map(|proper| Ok(proper.puzzle.clone()));
        Records::of_boards(boards.collect(), range.start as u64)
    };
    let source = Source::in_memory(puzzles.len(), &records);
    task.job.in_order(source, operation, |batch, _| each(batch), &mut Discard).map(drop)
}

/// The puzzles that have a grade. The rest are noted.
fn grade<'a>(solved: &'a [Proper], rate: &Rate, task: &mut Task) -> Result<Vec<(&'a Proper, Submission)>> {
    let progress = task.outputs.console.progress(Some(solved.len() as u64));
    let (mut graded, mut left_out) = (Vec::new(), Tally::new(Statuses::PROPER));
    run_on(&solved.iter().collect::<Vec<_>>(), rate, task, |batch: &mut Answered<Rated>| {
        for (record, known) in batch.drain().filter_map(|(record, rated)| Some((record, rated.difficulty?))) {
            let proper = &solved[record.index() as usize - 1];
            progress.set(record.index(), record.index());
            if let Some(submission) = submission(proper, &known) {
                graded.push((proper, submission));
            } else if let Some(rated) = known.ratings {
                let name = if known.grade == Graded::Outside { "ungraded" } else { Shortfall::UNDECIDED };
                let detail = || format!("{}, so it is left out", rate.grades.describe(&rated));
                left_out.reject_with(|| Note { location: proper.location.clone(), name, detail: detail().into() });
            }
        }
        Ok(())
    })?;
    progress.clear();
    task.outputs.write(&Default::default(), &Default::default(), left_out)?;
    Ok(graded)
}

fn submission(proper: &Proper, known: &Difficulty) -> Option<Submission> {
    let band = match (&known.grade, &proper.stored_grade) {
        (Graded::In(band), _) | (Graded::AtLeast(band), Some(_)) => band.clone(),
        _ => return None,
    };
    let minutes = known.playtime.map(|playtime| playtime.minutes);
    Some(Submission {
        puzzle: (&proper.puzzle).into(),
        solution: proper.solution.clone(),
        effort: Effort { minutes, rank: band.rank, technique: known.technique, steps: known.steps },
        band,
        stored_grade: proper.stored_grade.clone(),
        label: proper.label.clone(),
        section: proper.section.clone(),
    })
}

/// Repeats are printed all the same: small boards have so few classes that a book of them could hardly do without.
fn warn_of_repeats(puzzles: &[&Proper], task: &Task) -> Result<()> {
    let (mut seen, mut repeats) = (Seen::default(), Vec::new());
    run_on(puzzles, &Classify, task, |batch| {
        seen.sift(batch, &mut Tally::new(Statuses::PROPER), |record, sifted, _| {
            if let Sifted::Duplicate(_, first) = sifted {
                repeats.push([record.index(), first]);
            }
            Ok(())
        })
    })?;
    let console = task.outputs.console;
    for &[number, first] in repeats.iter().take(MAX_NOTES) {
        let [repeat, original] = [number, first].map(|number| puzzles[number as usize - 1]);
        let how = if repeat.puzzle == original.puzzle { "the same as" } else { "equivalent to" };
        let (here, there) = (&repeat.location, &original.location);
        console.say(format_args!("{here}: duplicate: puzzle {number} is {how} puzzle {first}, from {there}"));
    }
    if !repeats.is_empty() {
        let repeats = counted(repeats.len() as u64, "duplicate");
        console.insist(format_args!("warning: the book has {repeats}; `ninefold dedupe` drops them"));
    }
    Ok(())
}
