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
use super::whole::DocumentFormat;
use crate::record::{RecordError, Role};
pub use start::{Format, Undecided};
use start::{Sniff, Start};

/// How much of a line shows whether it opens XML or JSON, whose lines may be of any length.
const HEAD: usize = 4096;
/// How many lines are looked at below a first one that may have lost its puzzle.
const LINES_AHEAD: usize = 4;

/// An input's format, and what stands before its first row or value.
pub struct Sniffed {
    pub format: Format,
    /// The bytes of the titles and comments, and how many of their lines are prose.
    pub titles: usize,
    pub prose: u64,
}

impl Sniffed {
    /// For a format that takes the titles itself.
    fn whole(format: Format) -> Self {
        Self { format, titles: 0, prose: 0 }
    }
}

/// The result depends only on the text, and not on how much of it has arrived, unless that is too little to tell.
pub fn sniff(text: &[u8], ended: bool, options: &ReadOptions) -> Result<Sniffed, Undecided> {
    let (start, from) = (Start::new(text, ended, options), options.from.unwrap_or(InputFormat::Auto));
    let (mut at, mut prose, mut has_text) = (0, 0, false);
    // The first line that may be a row of a grid; and how far the rows below some header were seen to hold no puzzle.
    let (mut first_row, mut surveyed) = (None, 0);
    loop {
        let rest = &start.text[at..];
        let Some(head) = first_line(&rest[..rest.len().min(HEAD)], start.ended || rest.len() >= HEAD) else { break };
        check_is_text(head.text)?;
        let tidied = tidy(head.text);
        if !is_void(&tidied)
            && first_row.is_none()
            && let Some(format) = brackets::opened_by(&start, at, tidied.trim(), from)?
        {
            let takes_titles = matches!(format, Format::Grids | Format::Document(DocumentFormat::Code));
            return Ok(if takes_titles { Sniffed::whole(format) } else { Sniffed { format, titles: at, prose } });
        }
        let Some(line) = first_line(rest, start.ended) else { break };
        let (tidied, rows) =
            (tidy(line.text), |format| Ok(Sniffed { format: Format::Rows(format), titles: at, prose }));
        if options.are_answers && options.column.is_none() && begins_with_grid(&start, at)? {
            return Ok(Sniffed::whole(Format::Grids));
        } else if options.are_answers {
            return rows(header::of_answers(&start, line)?);
        }
        let is_count =
            !has_text && (1..9).contains(&tidied.trim().len()) && tidied.trim().bytes().all(|it| it.is_ascii_digit());
        let shape = match judge(&tidied, options.notation) {
            Judged::Other(shape) if from != InputFormat::Line || is_void(&tidied) || is_count => shape,
            _ if from != InputFormat::Line && header::names_cells(line, options.notation) => Shape::Prose,
            _ => {
                let (titles, prose) = first_row.unwrap_or((at, prose));
                return Ok(match lines_from(&start, at)? {
                    Format::Grids => Sniffed::whole(Format::Grids),
                    format => Sniffed { format, titles, prose },
                });
            }
        };
        let row = if let Shape::Row(row) = &shape { Some(row).filter(|row| row.rule_sign().is_none()) } else { None };
        // A first column may be called `#`.
        let is_text = !is_void(&tidied) || (tidied.starts_with('#') && tidied[1..].starts_with([',', ';', '\t']));
        if is_text
            && at >= surveyed
            && row.is_none_or(|row| row.marks.is_err())
            && let Some(format) = header::table_below(&start, at, line, &mut surveyed)?
        {
            return rows(format);
        }
        if !is_count
            && row.is_some_and(|row| !row.is_doubtful && !row.is_ruler())
            && first_row.replace((at, prose)).is_some()
        {
            return grids(options);
        }
        (at, prose) = (at + line.raw.len(), prose + u64::from(!is_void(&tidied) && !is_count));
        has_text |= !is_void(&tidied);
    }
    start.wait()?;
    match options.are_answers {
        true => Ok(Sniffed::whole(Format::Rows(RowFormat::Answers))),
        false if first_row.is_some() => grids(options),
        false => Ok(Sniffed::whole(Format::Grids)),
    }
}

/// Whether a file of answers has a whole grid before any board on one line, any quoted field and any tag.
fn begins_with_grid(start: &Start, at: usize) -> Sniff<bool> {
    let (notation, mut rows) = (start.options.notation, 0);
    for line in start.lines(at) {
        let text = tidy(line?.text);
        match judge(&text, notation) {
            _ if text.contains(['"', '<']) => break,
            Judged::Board(on_line) if on_line.found.puzzle.is_ok() => break,
            Judged::Other(Shape::Row(row)) if row.is_whole(notation) => rows += 1,
            _ => {}
        }
        if rows == notation.side() {
            return Ok(true);
        }
    }
    Ok(false)
}

fn check_is_text(line: &[u8]) -> Sniff<()> {
    let controls = line.iter().filter(|byte| matches!(byte, 0..=6 | 14..=25 | 28..=31)).count();
    match line {
        _ if controls < 2 || controls * 50 < line.len() => Ok(()),
        [1..=127, 0, 1..=127, 0, ..] | [0, 1..=127, 0, 1..=127, ..] => {
            Err(RecordError::new("not plain text: it looks like UTF-16 with no byte-order mark; save it as UTF-8")
                .into())
        }
        _ => Err(RecordError::new("a binary file, not plain text").into()),
    }
}

fn grids(options: &ReadOptions) -> Sniff<Sniffed> {
    refuse_columns(options).map(|()| Sniffed::whole(Format::Grids))
}

fn refuse_columns(options: &ReadOptions) -> Sniff<()> {
    match options.column.as_ref().or(options.solution_column.as_ref()) {
        Some(name) => {
            Err(RecordError::new(format_args!("no column is called '{name}': this is no table with a header")).into())
        }
        None => Ok(()),
    }
}

/// The format of an input whose first puzzle stands on the line at `at`, under no header.
fn lines_from(start: &Start, at: usize) -> Sniff<Format> {
    let (options, notation) = (start.options, start.options.notation);
    if [&options.column, &options.solution_column].into_iter().flatten().any(|column| column.parse::<usize>().is_ok()) {
        return header::numbered_table(start, at).map(Format::Rows);
    }
    refuse_columns(options)?;
    let (mut lines, mut first) = (start.lines(at), None);
    for count in 0.. {
        let Some(line) = lines.next().transpose()? else { break };
        let text = tidy(line.text);
        let on_line = line::parse(&text, notation, false);
        let label = on_line.label(&text).unwrap_or_default();
        // Lines such as `Puzzle 1: …` may have their solutions on lines of their own.
        if count > 0
            && on_line.is_full
            && on_line.found.solution.is_none()
            && Title::of(label).is_solution() | label.contains("utput")
        {
            return Ok(Format::Grids);
        }
        let is_labelled = label
            .split(|it: char| !it.is_alphabetic())
            .any(|word| role_by_name(word) == Role::Puzzle || word == "Input");
        let has_solution = on_line.found.solution.is_some();
        let paired = has_solution
            && on_line.places.iter().find(|(_, role)| *role != Role::Rules).is_some_and(|it| it.1 == Role::Puzzle);
        let puzzle = on_line.places.first().map_or(0..0, |(at, _)| at.clone());
        let is_beside = |&delimiter: &u8| {
            let (before, after) =
                (text[..puzzle.start].trim_end_matches([' ', '"']), text[puzzle.end..].trim_start_matches([' ', '"']));
            let is_spread = memchr::memchr_iter(delimiter, text.as_bytes()).count() + 1 == notation.cells();
            before.ends_with(char::from(delimiter)) || after.starts_with(char::from(delimiter)) || is_spread
        };
        let found = Lines { notation, paired, delimiter: DELIMITERS.into_iter().find(is_beside) };
        // A first line with a full board after other text may have lost its puzzle, and then one below has both.
        let may_have_lost = on_line.is_full && !has_solution && text[..puzzle.start].contains(|it| it != '"');
        let goes_on = if count == 0 {
            may_have_lost
        } else {
            !has_solution && count < LINES_AHEAD && first.as_ref().is_some_and(|it: &(_, bool)| it.1)
        };
        if count == 0 || (has_solution && count <= LINES_AHEAD) {
            first = Some((found, may_have_lost));
        }
        let solution_may_follow = is_labelled && !has_solution && options.from != Some(InputFormat::Line);
        if !goes_on && !solution_may_follow {
            break;
        }
    }
    let lines = first.map_or(Lines { notation, paired: false, delimiter: None }, |(lines, _)| lines);
    Ok(Format::Rows(RowFormat::Lines(lines)))
}
