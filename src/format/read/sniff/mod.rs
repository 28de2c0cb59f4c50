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

use super::cells::{line, row::Shape, scan::Title, scanner::Judged, scanner::judge};
use super::lines::Lines;
use super::options::{InputFormat, ReadOptions};
use super::roles::role_by_name;
use super::rows::RowFormat;
use super::text::{DELIMITERS, first_line, is_void, tidy};
use crate::record::{RecordError, Role};
pub use start::Format;
use start::Start;

/// How much of a line shows whether it opens XML or JSON, whose lines may be of any length.
const HEAD: usize = 4096;
const GRIDS: Format = Format::Document(InputFormat::Grid);

/// The titles and comments before the first row or value.
#[derive(Clone, Copy, Default)]
pub struct Titles {
    pub bytes: usize,
    /// How many of their lines are prose.
    pub prose: u64,
}

/// The result depends only on the text, and not on how much of it has arrived. It is `None` if that is too little.
pub fn sniff(text: &[u8], ended: bool, options: &ReadOptions) -> Option<Result<(Format, Titles), RecordError>> {
    let start = Start::new(text, ended, options);
    Some(first_fit(&start)).filter(|_| !start.has_run_out.get())
}

fn first_fit(start: &Start) -> Result<(Format, Titles), RecordError> {
    let (options, mut titles) = (start.options, Titles::default());
    // What stands above the first line that may be a row of a grid.
    let (mut above_row, mut has_text) = (None, false);
    loop {
        let (at, rest) = (titles.bytes, &start.text[titles.bytes..]);
        let head = first_line(&rest[..rest.len().min(HEAD)], start.ended || rest.len() >= HEAD);
        let Some(head) = start.expect(head).map(|head| text_of(head.text)).transpose()? else { break };
        let is_blank = is_void(&head);
        if !is_blank
            && above_row.is_none()
            && let Some(format) = brackets::format_at(start, at, head.trim())?
        {
            return Ok((format, titles));
        }
        let Some(line) = start.expect(first_line(rest, start.ended)) else { break };
        if options.are_answers {
            let are_grids = options.column.is_none() && begins_with_grid(start, at);
            return Ok((if are_grids { GRIDS } else { Format::Rows(header::of_answers(start, line)?.into()) }, titles));
        }
        let is_count = !has_text && head.trim().len() < 9 && head.trim().parse::<u32>().is_ok();
        let look = if is_count { Look::Prose } else { look_of(&tidy(line.text), is_blank, options) };
        // A first column may be called `#`.
        let is_text = !is_blank || matches!(line.text, [b'#', b',' | b';' | b'\t', ..]);
        if is_text
            && (look == Look::Board || at >= start.surveyed.get())
            && let Some(table) = header::table_from(start, line, look >= Look::Row)?
        {
            return Ok((Format::Rows(table.into()), titles));
        }
        match (look, above_row) {
            (Look::Board, _) => return without_columns(options, lines_from(start, at), above_row.unwrap_or(titles)),
            (Look::Row | Look::DamagedRow, Some(above)) => return without_columns(options, GRIDS, above),
            (Look::Row | Look::DamagedRow, None) => above_row = Some(titles),
            (Look::Prose, _) => {}
        }
        titles = Titles { bytes: at + line.raw.len(), prose: titles.prose + u64::from(!is_blank && !is_count) };
        has_text |= !is_blank;
    }
    Ok((if options.are_answers { Format::Rows(Box::default()) } else { GRIDS }, Titles::default()))
}

/// What a line seems to be by itself. The first two may yet be a header.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Look {
    Prose,
    DamagedRow,
    Row,
    Board,
}

fn look_of(line: &str, is_blank: bool, options: &ReadOptions) -> Look {
    match judge(line, options.notation) {
        Judged::Board(_) => Look::Board,
        _ if options.from == Some(InputFormat::Line) && !is_blank => Look::Board,
        Judged::Other(Shape::Row(row)) if !row.is_optional() && row.fault.is_none() => Look::Row,
        Judged::Other(Shape::Row(row)) if !row.is_optional() => Look::DamagedRow,
        Judged::Other(_) => Look::Prose,
    }
}

fn without_columns(options: &ReadOptions, format: Format, titles: Titles) -> Result<(Format, Titles), RecordError> {
    let Some(name) = options.columns().next() else { return Ok((format, titles)) };
    Err(RecordError::new(format_args!("no column is called '{name}': this is no table with a header")))
}

/// Whether a file of answers has a whole grid before any board on one line, any quoted field and any tag.
fn begins_with_grid(start: &Start, at: usize) -> bool {
    let notation = start.options.notation;
    let judged =
        start.lines(at).map(tidy).take_while(|line| !line.contains(['"', '<'])).map(|line| judge(&line, notation));
    let above_boards = judged.take_while(|it| !matches!(it, Judged::Board(on_line) if on_line.found.puzzle.is_ok()));
    above_boards
        .filter(|it| matches!(it, Judged::Other(Shape::Row(row)) if row.is_whole(notation)))
        .nth(notation.side() - 1)
        .is_some()
}

/// The line, tidied, if it is text.
fn text_of(line: &[u8]) -> Result<std::borrow::Cow<'_, str>, RecordError> {
    let controls = line.iter().filter(|byte| matches!(byte, 0..=6 | 14..=25 | 28..=31)).count();
    match line {
        _ if controls < 2 || controls * 50 < line.len() => Ok(tidy(line)),
        [1..=127, 0, 1..=127, 0, ..] | [0, 1..=127, 0, 1..=127, ..] => {
            Err(RecordError::new("not plain text: it looks like UTF-16 with no byte-order mark; save it as UTF-8"))
        }
        _ => Err(RecordError::new("a binary file, not plain text")),
    }
}

/// The format of an input whose first puzzle stands on the line at `at`, under no header.
fn lines_from(start: &Start, at: usize) -> Format {
    let notation = start.options.notation;
    let (mut format, mut may_have_lost) = (Lines { notation, paired: false, delimiter: None }, false);
    for (count, text) in start.lines(at).map(tidy).enumerate() {
        let line::OnLine { found, places, .. } = line::parse(&text, notation, false);
        let (before, after) = places.first().map_or(("", ""), |(at, _)| (&text[..at.start], &text[at.end..]));
        let is_lone_solution = found.is_full && found.solution.is_none();
        if count > 0 && is_lone_solution && (Title::of(before).is_solution() || before.contains("utput")) {
            return GRIDS;
        }
        if count == 0 || found.solution.is_some() {
            let beside = [
                before.trim_end_matches([' ', '"']).bytes().last(),
                after.trim_start_matches([' ', '"']).bytes().next(),
            ];
            format.paired =
                found.solution.is_some() && places.iter().all(|it| it.1 != Role::Solution || it.0.start > before.len());
            format.delimiter = DELIMITERS.into_iter().find(|&delimiter| beside.contains(&Some(delimiter)));
        }
        // `Puzzle 1: …` may have its solution on a line below. A full board after other text may have lost its puzzle,
        // and then one of the next lines has both.
        let is_labelled =
            before.split(|it: char| !it.is_alphabetic()).any(|it| role_by_name(it) == Role::Puzzle || it == "Input");
        may_have_lost |= is_lone_solution && before.contains(|sign| sign != '"');
        // So many digits after a puzzle may be the pieces of its solution.
        let rest = places.last().map_or("", |(at, _)| &text[at.end..]);
        may_have_lost |= rest.matches(char::is_numeric).count() >= notation.cells() - 1;
        let looks_on = (may_have_lost && count < 4) || (is_labelled && start.options.from != Some(InputFormat::Line));
        if found.solution.is_some() || !looks_on {
            break;
        }
    }
    Format::Rows(RowFormat::Lines(format).into())
}
