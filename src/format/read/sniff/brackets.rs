//! Tells XML, JSON and source code from prose that has brackets in it, and JSON's rows from its documents.

use super::start::{Format, MAX_ROWS, Start};
use crate::format::read::cells::{field, quick::is_cell, row::Shape, scanner::Judged, scanner::judge};
use crate::format::read::json::{self, Members};
use crate::format::read::json_layout::Layout;
use crate::format::read::node::{Form, Node};
use crate::format::read::options::InputFormat;
use crate::format::read::roles::{Doubt, Roles, Unclear, is_chat};
use crate::format::read::rows::RowFormat;
use crate::record::RecordError;
use crate::variant::Notation;

const OPENING: [char; 3] = ['[', '{', '('];

/// The format that the user named, or that the line at `at` opens. `head` is its start, tidied and trimmed.
pub fn format_at(start: &Start, at: usize, head: &str) -> Result<Option<Format>, RecordError> {
    let from = start.options.from.filter(|&from| from != InputFormat::Auto);
    Ok(match from.or_else(|| opened_by(head, start.options.notation)) {
        Some(InputFormat::Json) => json_format(start, at)?,
        // The first of JSON Lines may have lost its start.
        None if head.contains("\":") => json_format(start, at)?.filter(|format| matches!(format, Format::Rows(_))),
        Some(InputFormat::Line | InputFormat::Csv) => None,
        Some(InputFormat::Qqwing) if !start.options.are_answers => Some(Format::Document(InputFormat::Grid)),
        format => format.filter(|_| !start.options.are_answers).map(Format::Document),
    })
}

fn opened_by(line: &str, notation: Notation) -> Option<InputFormat> {
    let is_xml = ["<?xml", "<!DOCTYPE", "<opensudoku", "<game"].iter().any(|tag| line.starts_with(tag));
    // `[code]` and `[1] Title` are prose, and one row of cells in brackets is a grid's.
    let is_row = || match judge(line, notation) {
        Judged::Other(Shape::Row(row)) => row.is_whole(notation) || !line.contains('"'),
        _ => false,
    };
    let is_json = || match serde_json::from_str::<serde::de::IgnoredAny>(line) {
        Ok(_) => line.starts_with('{') || !is_row(),
        Err(error) => error.is_eof() || (line.trim_start_matches(['[', '{', ' ']).starts_with('"') && !is_row()),
    };
    match line.starts_with(['[', '{']) && is_json() {
        true => Some(InputFormat::Json),
        false if is_xml => Some(InputFormat::Opensudoku),
        false => opens_code(line, notation).then_some(InputFormat::Code),
    }
}

/// Whether it leaves an array open, or gives a name to a board or to a list of them.
fn opens_code(line: &str, notation: Notation) -> bool {
    let (before, value) = line.split_at(line.find(['[', '{', '(', '"', '\'']).unwrap_or(line.len()));
    let is_named = before.starts_with(|it: char| it.is_alphabetic() || it == '$')
        && (line.contains('=') || before.contains("<-"))
        && !before.contains([',', ';', '\t']);
    if value.starts_with(OPENING) && value.matches(OPENING).count() > value.matches([']', '}', ')']).count() {
        let is_list = (is_named || before.is_empty()) && value.contains(',') && !value.contains('|');
        return value.ends_with(OPENING) || is_list || ["[[", "{{", "([", "(("].iter().any(|it| value.contains(it));
    }
    let is_long_list = line.starts_with(['[', '{']) && line.len() > 3 * notation.cells();
    let cells = value.bytes().skip(1).take_while(|&byte| is_cell(byte)).count();
    let begins_rows = value.starts_with(['"', '\'']) && cells >= notation.side();
    // The names in `solve(listOf(listOf(5, 3, …` look like damage.
    let is_call =
        value.starts_with('(') && before.ends_with(char::is_alphabetic) && !before.contains([' ', ',', ';', '\t']);
    (is_call && matches!(judge(line, notation), Judged::Board(on_line) if on_line.found.puzzle.is_err()))
        || (is_named
            && !value.is_empty()
            && (begins_rows || value.ends_with("] =") || matches!(judge(line, notation), Judged::Board(_))))
        || (is_long_list && value[1..].starts_with(['[', '{', '(', '\'']))
}

/// `None` for lines of answers, each of which is one array of cells.
fn json_format(start: &Start, at: usize) -> Result<Option<Format>, RecordError> {
    let (mut lines, are_answers) = (start.lines(at), start.options.are_answers);
    let first = lines.next().map(json::parse);
    let is_value = |line: &[u8]| matches!(line, [b'{' | b'[', ..]) && json::parse(line).is_ok();
    let is_lines = first.as_ref().is_some_and(|first| match first {
        &Ok(row) => row.form() != Form::List || is_one_row(row, start) || lines.next().is_some(),
        // No valid JSON goes on with whole values and no commas, so its first line is damaged.
        Err(_) => lines.next().is_some_and(is_value) && lines.next().is_none_or(is_value),
    });
    let rows = match (is_lines, start.text.trim_ascii_start().strip_prefix(b"[")) {
        (true, Some(_)) if are_answers && !first.is_some_and(|row| row.is_ok_and(is_chat)) => None,
        (true, _) => json_rows(start, start.lines(at), false)?,
        (false, Some(inside)) if start.text[..at].trim_ascii().is_empty() => {
            let mut members = Members::new(inside, start.ended, json::opening(inside.trim_ascii_start()), false);
            json_rows(start, std::iter::from_fn(move || start.expect(members.next())).take(MAX_ROWS), true)?
        }
        (false, _) => None,
    };
    Ok(rows.map(|rows| Format::Rows(rows.into())).or((!are_answers).then_some(Format::Document(InputFormat::Json))))
}

/// Whether a list is one record, and no list of them: a board, a chat, or a puzzle with its solution.
fn is_one_row(list: Node, start: &Start) -> bool {
    let is_pair = |roles: Roles| roles.has_solutions() && roles.puzzle(list).is_open();
    field::find(list, start.options.notation).is_some()
        || is_chat(list)
        || (list.members().nth(8).is_none() && Roles::of(list, start.options).is_ok_and(is_pair))
}

fn json_rows<'a>(
    start: &Start,
    rows: impl Iterator<Item = &'a [u8]> + Clone,
    is_array: bool,
) -> Result<Option<RowFormat>, RecordError> {
    let (mut valid, are_answers) = (rows.clone().filter_map(|row| json::parse(row).ok()), start.options.are_answers);
    // One object may be a map of puzzles. Several are rows, each of which is one record.
    let are_several = || is_array || rows.clone().nth(1).is_some();
    let roles = match Roles::of_rows(valid.clone(), start.options) {
        // The rows of one board may look like damaged puzzles, so it takes a whole one to be sure of a table.
        Ok(roles) if is_array && roles.is_bare() && !valid.clone().any(|row| roles.puzzle(row).puzzle.is_ok()) => {
            return Ok(None);
        }
        Ok(roles) if is_array && valid.clone().any(|row| roles.has_more_puzzles(row)) => {
            return Ok(None);
        }
        Ok(roles) if are_answers || roles.is_alone || are_several() => roles,
        Err(Unclear(Doubt::Several, cause)) if are_several() => return Err(cause),
        Err(Unclear(Doubt::Absent, cause)) if are_answers || (!is_array && rows.clone().count() == MAX_ROWS) => {
            return Err(cause);
        }
        Err(Unclear(Doubt::Refused, cause)) => return Err(cause),
        Ok(_) | Err(_) => return Ok(None),
    };
    let Some(model) = valid.next() else { return Ok(None) };
    let opening = is_array.then(|| json::opening(model.json()).into());
    Ok(Some(RowFormat::Json(Layout::new(model, &roles), roles.into(), opening)))
}
