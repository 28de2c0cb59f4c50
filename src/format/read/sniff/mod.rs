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
    let (options, notation, mut titles) = (start.options, start.options.notation, Titles::default());
    let from = options.from.filter(|&from| from != InputFormat::Auto);
    // What stands above the first line that may be a row of a grid.
    let (mut above_row, mut has_text) = (None, false);
    loop {
        let (at, rest) = (titles.bytes, &start.text[titles.bytes..]);
        let head = first_line(&rest[..rest.len().min(HEAD)], start.ended || rest.len() >= HEAD);
        let Some(head) = start.expect(head).map(|head| text_of(head.text)).transpose()? else { break };
        let is_blank = is_void(&head);
        match from.or_else(|| brackets::opened_by(head.trim(), notation)).filter(|_| !is_blank && above_row.is_none()) {
            Some(InputFormat::Json) => {
                if let Some(format) = brackets::json_format(start, at)? {
                    return Ok((format, titles));
                }
            }
            Some(InputFormat::Line | InputFormat::Csv) | None => {}
            _ if options.are_answers => {}
            Some(InputFormat::Qqwing) => return Ok((GRIDS, titles)),
            Some(format) => return Ok((Format::Document(format), titles)),
        }
        let Some(line) = start.expect(first_line(rest, start.ended)) else { break };
        let text = tidy(line.text);
        let is_count = !has_text && text.trim().len() < 9 && text.trim().parse::<u32>().is_ok();
        let shape = if let Judged::Other(shape) = judge(&text, notation) { Some(shape) } else { None };
        let shape = shape.filter(|_| from != Some(InputFormat::Line) || is_blank || is_count);
        let row = if let Some(Shape::Row(row)) = &shape { Some(row).filter(|it| it.as_rule().is_none()) } else { None };
        let table = match options.are_answers {
            true if options.column.is_none() && begins_with_grid(start, at) => return Ok((GRIDS, titles)),
            true => header::of_answers(start, line)?,
            // A first column may be called `#`.
            _ if is_blank && !matches!(text.as_bytes(), [b'#', b',' | b';' | b'\t', ..]) => None,
            _ if shape.is_some() && at < start.surveyed.get() => None,
            _ => header::table_from(start, line, shape.is_none() || row.is_some_and(|it| it.fault.is_none()))?,
        };
        if let Some(table) = table {
            return Ok((Format::Rows(table.into()), titles));
        }
        let is_row = !is_count && row.is_some_and(|row| !row.is_optional());
        if shape.is_none() || (is_row && above_row.replace(titles).is_some()) {
            let Some(name) = options.columns().next() else {
                return Ok((if is_row { GRIDS } else { lines_from(start, at) }, above_row.unwrap_or(titles)));
            };
            return Err(RecordError::new(format_args!("no column is called '{name}': this is no table with a header")));
        }
        titles = Titles { bytes: at + line.raw.len(), prose: titles.prose + u64::from(!is_blank && !is_count) };
        has_text |= !is_blank;
    }
    Ok((if options.are_answers { Format::Rows(Box::default()) } else { GRIDS }, Titles::default()))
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
        let looks_on = (may_have_lost && count < 4) || (is_labelled && start.options.from != Some(InputFormat::Line));
        if found.solution.is_some() || !looks_on {
            break;
        }
    }
    Format::Rows(RowFormat::Lines(format).into())
}
