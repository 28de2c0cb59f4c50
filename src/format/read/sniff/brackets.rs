//! Tells XML, JSON and source code from prose that has brackets in it, and JSON's rows from its documents.

use super::start::{Format, MAX_ROWS, Start};
use crate::format::read::cells::{Judged, Shape, field, judge};
use crate::format::read::json::{self, Layout, Members};
use crate::format::read::node::{Form, Node};
use crate::format::read::options::InputFormat;
use crate::format::read::roles::{Roles, Unclear, is_chat};
use crate::format::read::rows::RowFormat;
use crate::format::read::whole::WholeFormat;
use crate::record::{RecordError, Role};
use crate::variant::Notation;

const OPENING: [char; 3] = ['[', '{', '('];
const DOCUMENT: Format = Format::Whole(WholeFormat::Json);

/// The format that the user named, or that the line at `at` opens. `head` is its start, tidied and trimmed.
pub fn opened_by(start: &Start, at: usize, head: &str) -> Result<Option<Format>, RecordError> {
    let is_xml = ["<?xml", "<!DOCTYPE", "<opensudoku", "<game"].iter().any(|tag| head.starts_with(tag));
    let notation = start.options.notation;
    Ok(match start.options.from.unwrap_or(InputFormat::Auto) {
        InputFormat::Line | InputFormat::Csv => None,
        InputFormat::Json => json_format(start, at)?,
        InputFormat::Auto if opens_json(head, notation) => json_format(start, at)?,
        _ if start.options.are_answers => None,
        InputFormat::Grid | InputFormat::Qqwing => Some(Format::Grids),
        InputFormat::Opensudoku => Some(Format::Whole(WholeFormat::Xml)),
        InputFormat::Auto if is_xml => Some(Format::Whole(WholeFormat::Xml)),
        InputFormat::Code => Some(Format::Whole(WholeFormat::Code)),
        InputFormat::Auto => opens_code(head, notation).then_some(Format::Whole(WholeFormat::Code)),
    })
}

/// `[code]` and `[1] Title` are prose, and one row of cells in brackets is a grid's.
fn opens_json(line: &str, notation: Notation) -> bool {
    let is_row = || match judge(line, notation) {
        Judged::Other(Shape::Row(row)) => row.is_whole(notation) || (row.width <= 26 && !line.contains('"')),
        _ => false,
    };
    let has_key_or_string = line.trim_start_matches(['[', '{', ' ']).starts_with('"');
    line.starts_with(['[', '{'])
        && match serde_json::from_str::<serde::de::IgnoredAny>(line) {
            Ok(_) => line.starts_with('{') || !is_row(),
            Err(error) => error.is_eof() || (has_key_or_string && !is_row()),
        }
}

/// Whether it leaves an array open, or gives a name to a board or to a list of them.
fn opens_code(line: &str, notation: Notation) -> bool {
    let Some(opening) = line.find(['[', '{', '(', '"', '\'']) else { return false };
    let (before, value) = line.split_at(opening);
    let stays_open = value.matches(OPENING).count() > value.matches([']', '}', ')']).count();
    let is_named = before.starts_with(|found: char| found.is_alphabetic() || found == '$')
        && line.contains('=')
        && !before.contains([',', ';', '\t']);
    if value.starts_with(OPENING) && stays_open {
        let is_nested = ["[[", "{{", "([", "(("].iter().any(|opening| value.contains(opening));
        let is_list = (is_named || before.is_empty()) && value.contains(',') && !value.contains('|');
        return value.ends_with(OPENING) || is_nested || is_list;
    }
    let is_long_list = line.starts_with(['[', '{']) && line.len() > 3 * notation.cells();
    (is_named && (value.ends_with("] =") || matches!(judge(line, notation), Judged::Board(_))))
        || (is_long_list && value[1..].starts_with(['[', '{', '(', '\'']))
}

/// `None` for lines of answers, each of which is one array of cells.
fn json_format(start: &Start, at: usize) -> Result<Option<Format>, RecordError> {
    let (mut lines, are_answers) = (start.lines(at), start.options.are_answers);
    let first = lines.next().map(json::parse);
    let is_value = |line: &[u8]| matches!(line, [b'{' | b'[', ..]) && json::parse(line).is_ok();
    let is_lines = match first {
        None => false,
        Some(Ok(row)) => row.form() != Form::List || is_one_row(row, start) || lines.next().is_some(),
        // No valid JSON goes on with whole values and no commas, so its first line is damaged.
        Some(Err(_)) => lines.next().is_some_and(is_value) && lines.next().is_none_or(is_value),
    };
    match (is_lines, start.text[at..].trim_ascii_start().strip_prefix(b"[")) {
        (true, Some(_)) if are_answers && !first.is_some_and(|row| row.is_ok_and(is_chat)) => Ok(None),
        (true, _) => json_rows(start, start.lines(at), false),
        (false, Some(inside)) if start.text[..at].trim_ascii().is_empty() => {
            let mut members = Members::new(inside, start.ended);
            json_rows(start, std::iter::from_fn(move || start.expect(members.next())).take(MAX_ROWS), true)
        }
        (false, _) => Ok((!are_answers).then_some(DOCUMENT)),
    }
}

/// Whether a list is one record, and no list of them: a board, a chat, or a puzzle with its solution.
fn is_one_row(list: Node, start: &Start) -> bool {
    let is_pair = |roles: Roles| roles.has_solutions() && roles.puzzle(list).is_ok_and(|it| !it.view().is_full());
    field::find(list, start.options.notation).is_some()
        || is_chat(list)
        || (list.members().nth(8).is_none() && Roles::choose([list], start.options).is_ok_and(is_pair))
}

fn json_rows<'a>(
    start: &Start,
    rows: impl Iterator<Item = &'a [u8]> + Clone,
    is_array: bool,
) -> Result<Option<Format>, RecordError> {
    let (mut valid, are_answers) = (rows.clone().filter_map(|row| json::parse(row).ok()), start.options.are_answers);
    // One object may be a map of puzzles. Several are rows, each of which is one record.
    let are_several = || is_array || rows.clone().nth(1).is_some();
    let roles = match Roles::choose(valid.clone(), start.options) {
        // The rows of one board may look like damaged puzzles, so it takes a whole one to be sure of a table.
        Ok(roles) if is_array && roles.is_bare() && !valid.clone().any(|row| roles.puzzle(row).is_ok()) => None,
        Ok(roles) if are_answers || roles.is_alone || are_several() => Some(roles),
        Err(Unclear::Several(cause)) if are_several() => return Err(cause),
        Err(Unclear::Absent(cause)) if are_answers || (!is_array && rows.clone().count() == MAX_ROWS) => {
            return Err(cause);
        }
        Err(Unclear::Refused(cause)) => return Err(cause),
        Ok(_) | Err(_) => None,
    };
    let Some((roles, model)) = roles.zip(valid.next()) else { return Ok((!are_answers).then_some(DOCUMENT)) };
    let members = model.members().enumerate().map(|(place, (key, value))| (value, roles.role_of(place, &key)));
    let values = if roles.is_bare() { vec![(model, Role::Puzzle)] } else { members.collect() };
    let layout = Layout::new(model, if roles.is_plain { &values } else { &[] }, is_array);
    Ok(Some(RowFormat::Json(layout, roles).into()))
}
