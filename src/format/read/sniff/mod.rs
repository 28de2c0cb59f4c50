//! Tells an input's format from its start. Titles and comments are passed over, and the first line that fits decides:
//!
//! | line | format |
//! |---|---|
//! | opens a tag, an object or an array | XML, JSON or source code |
//! | names the columns of rows in which there is a puzzle | a table |
//! | holds a puzzle | a puzzle a line |
//! | is the second row of a grid | grids |

mod brackets;
mod header;
mod start;

use super::cells::{Judged, Shape, Title, judge, line};
use super::lines::Lines;
use super::options::{InputFormat, ReadOptions};
use super::roles::role_by_name;
use super::rows::RowFormat;
use super::text::{DELIMITERS, first_line, is_void, tidy};
use super::whole::WholeFormat;
use crate::record::{RecordError, Role};
pub use start::Format;
use start::Start;

/// How much of a line shows whether it opens XML or JSON, whose lines may be of any length.
const HEAD: usize = 4096;

/// The titles and comments before the first row or value, unless the format takes them itself.
#[derive(Clone, Copy, Default)]
pub struct Titles {
    pub bytes: usize,
    /// How many of their lines are prose.
    pub prose: u64,
}

type Sniffed = Result<(Format, Titles), RecordError>;

/// The result depends only on the text, and not on how much of it has arrived. It is `None` if that is too little.
pub fn sniff(text: &[u8], ended: bool, options: &ReadOptions) -> Option<Sniffed> {
    let start = Start::new(text, ended, options);
    Some(first_fit(&start)).filter(|_| !start.has_run_out.get())
}

fn first_fit(start: &Start) -> Sniffed {
    let (options, from, mut titles) = (start.options, start.options.from, Titles::default());
    // What stands above the first line that may be a row of a grid, and how far rows were seen to hold no puzzle.
    let (mut above_row, mut surveyed, mut has_text) = (None, 0, false);
    loop {
        let (at, rest) = (titles.bytes, &start.text[titles.bytes..]);
        let Some(head) = start.expect(first_line(&rest[..rest.len().min(HEAD)], start.ended || rest.len() >= HEAD))
        else {
            break;
        };
        check_is_text(head.text)?;
        let is_blank = is_void(&tidy(head.text));
        if !is_blank && above_row.is_none() {
            match brackets::opened_by(start, at, tidy(head.text).trim())? {
                Some(format @ Format::Whole(WholeFormat::Code)) => return Ok((format, Titles::default())),
                Some(format) => return Ok((format, titles)),
                None => {}
            }
        }
        let Some(line) = start.expect(first_line(rest, start.ended)) else { break };
        if options.are_answers {
            let are_grids = options.column.is_none() && begins_with_grid(start, at);
            return Ok((if are_grids { Format::Grids } else { header::of_answers(start, line)?.into() }, titles));
        }
        let text = tidy(line.text);
        let is_count = !has_text && (1..9).contains(&text.trim().len()) && text.trim().parse::<u32>().is_ok();
        let row = match judge(&text, options.notation) {
            Judged::Other(Shape::Row(row)) if from != Some(InputFormat::Line) => {
                Some(row).filter(|it| it.as_rule().is_none())
            }
            Judged::Other(_) if from != Some(InputFormat::Line) || is_blank || is_count => None,
            _ if from != Some(InputFormat::Line) && header::names_cells(line.text, options.notation) => None,
            _ => return Ok((lines_from(start, at)?, above_row.unwrap_or(titles))),
        };
        // A first column may be called `#`.
        let is_text = !is_blank || matches!(text.as_bytes(), [b'#', b',' | b';' | b'\t', ..]);
        if is_text
            && at >= surveyed
            && row.as_ref().is_none_or(|row| row.fault.is_some())
            && let Some(format) = header::table_below(start, at, line, &mut surveyed)?
        {
            return Ok((format.into(), titles));
        }
        if !is_count
            && row.is_some_and(|row| !row.is_doubtful && !row.is_ruler())
            && above_row.replace(titles).is_some()
        {
            break;
        }
        titles = Titles { bytes: at + line.raw.len(), prose: titles.prose + u64::from(!is_blank && !is_count) };
        has_text |= !is_blank;
    }
    if above_row.is_some() {
        refuse_columns(options)?;
    }
    Ok((if options.are_answers { RowFormat::Answers.into() } else { Format::Grids }, Titles::default()))
}

/// Whether a file of answers has a whole grid before any board on one line, any quoted field and any tag.
fn begins_with_grid(start: &Start, at: usize) -> bool {
    let notation = start.options.notation;
    let lines = start.lines(at).map(tidy).take_while(|line| !line.contains(['"', '<']));
    let judged = lines.map(|line| judge(&line, notation));
    let above_boards = judged.take_while(|it| !matches!(it, Judged::Board(on_line) if on_line.found.puzzle.is_ok()));
    let mut rows = above_boards.filter(|it| matches!(it, Judged::Other(Shape::Row(row)) if row.is_whole(notation)));
    rows.nth(notation.side() - 1).is_some()
}

fn check_is_text(line: &[u8]) -> Result<(), RecordError> {
    let controls = line.iter().filter(|byte| matches!(byte, 0..=6 | 14..=25 | 28..=31)).count();
    match line {
        _ if controls < 2 || controls * 50 < line.len() => Ok(()),
        [1..=127, 0, 1..=127, 0, ..] | [0, 1..=127, 0, 1..=127, ..] => {
            Err(RecordError::new("not plain text: it looks like UTF-16 with no byte-order mark; save it as UTF-8"))
        }
        _ => Err(RecordError::new("a binary file, not plain text")),
    }
}

fn refuse_columns(options: &ReadOptions) -> Result<(), RecordError> {
    let Some(name) = options.column.as_ref().or(options.solution_column.as_ref()) else { return Ok(()) };
    Err(RecordError::new(format_args!("no column is called '{name}': this is no table with a header")))
}

/// The format of an input whose first puzzle stands on the line at `at`, under no header.
fn lines_from(start: &Start, at: usize) -> Result<Format, RecordError> {
    let (options, notation) = (start.options, start.options.notation);
    if options.column.iter().chain(&options.solution_column).any(|column| column.parse::<usize>().is_ok()) {
        return Ok(header::numbered_table(start, at)?.into());
    }
    refuse_columns(options)?;
    let (mut format, mut may_have_lost) = (Lines { notation, paired: false, delimiter: None }, false);
    for (count, text) in start.lines(at).map(tidy).enumerate() {
        let line::OnLine { found, places, .. } = line::parse(&text, notation, false);
        let (before, after) = (&text[..places[0].0.start], &text[places[0].0.end..]);
        let is_lone_solution = found.is_full && found.solution.is_none();
        if count > 0 && is_lone_solution && (Title::of(before).is_solution() || before.contains("utput")) {
            return Ok(Format::Grids);
        }
        if count == 0 || found.solution.is_some() {
            let is_beside = |&delimiter: &u8| {
                before.trim_end_matches([' ', '"']).ends_with(char::from(delimiter))
                    || after.trim_start_matches([' ', '"']).starts_with(char::from(delimiter))
                    || text.split(char::from(delimiter)).count() == notation.cells()
            };
            let first_role = places.iter().map(|it| it.1).find(|&role| role != Role::Rules);
            format.paired = found.solution.is_some() && first_role == Some(Role::Puzzle);
            format.delimiter = DELIMITERS.into_iter().find(is_beside);
        }
        // `Puzzle 1: …` may have its solution on a line below. A full board after other text may have lost its puzzle,
        // and then one of the next lines has both.
        let is_name = |word| role_by_name(word) == Role::Puzzle || word == "Input";
        let is_labelled = before.split(|it: char| !it.is_alphabetic()).any(is_name);
        may_have_lost |= is_lone_solution && before.contains(|sign| sign != '"');
        let looks_on = (may_have_lost && count < 4) || (is_labelled && options.from != Some(InputFormat::Line));
        if found.solution.is_some() || !looks_on {
            break;
        }
    }
    Ok(RowFormat::Lines(format).into())
}
