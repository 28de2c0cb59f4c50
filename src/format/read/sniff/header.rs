//! Whether a line is a table's header, its first row, or a title.

use super::start::{MAX_ROWS, Start};
use crate::format::read::cells::{array, field, row::Shape, scanner::Judged, scanner::judge};
use crate::format::read::csv::{Table, delimiter_of, names_in};
use crate::format::read::node::Node;
use crate::format::read::options::{InputFormat, ReadOptions};
use crate::format::read::roles::{ANSWERS, Doubt, Roles, Unclear, is_among, role_by_name};
use crate::format::read::rows::RowFormat;
use crate::format::read::text::{Line, LineKind, place_in, tidy};
use crate::record::{Advice, RecordError, Role};
use crate::variant::Notation;
use std::collections::HashSet;

type Sniffed = Result<Option<RowFormat>, RecordError>;

/// The table that begins with this line, if any. `is_data` says that it has the look of a board or of a grid's row.
pub fn table_from(start: &Start, line: Line, is_data: bool) -> Sniffed {
    let (options, notation, delimiter) = (start.options, start.options.notation, delimiter_of(line.text));
    let names = names_in(line.text, delimiter);
    let has_board = names.iter().any(|name| is_board(name, options));
    let is_cell = |name: &&String| array::mark(Node::Plain(&name.as_str().into()), notation).is_ok();
    let cells = names.iter().filter(is_cell).count();
    let has_cells = cells * 2 > notation.cells() && named(&names) > 3 && !line.text.contains(&b'[');
    if has_cells || (has_board && options.columns().any(|column| column.parse::<usize>().is_ok())) {
        let width = names.len().max(if has_cells { notation.cells() } else { 0 });
        let table = Table::new(&[], vec![String::new(); width], delimiter, notation);
        return match with_roles(start, place_in(start.text, line.raw).start, table)? {
            None if !is_data && cells >= notation.cells() => Err(too_many_cells(width, notation)),
            table => Ok(table),
        };
    }
    // A spreadsheet pads a title with empty fields, but pandas leaves its index without a name.
    let has_names = named(&names) > 1 || names.len() == 1 || (names.len() == 2 && names[0].is_empty());
    // Where letters are digits, `c0,c1,c2` has the look of a damaged board. But its words all differ.
    let names_cells = names.iter().collect::<HashSet<_>>().len() >= notation.cells() && !has_board;
    if has_names && (!is_data || names_cells) { table_below(start, line, names, delimiter) } else { Ok(None) }
}

/// Beside other numbers, nothing shows which columns have the board.
fn too_many_cells(cells: usize, notation: Notation) -> RecordError {
    let cause = RecordError::cells(cells, notation).reworded(|cause| format!("a row with no header has {cause}"));
    if cause.advice().is_some() { cause } else { cause.hint("any could be the first").advising(Advice::Column) }
}

fn named(names: &[String]) -> usize {
    names.iter().filter(|name| !name.is_empty()).count()
}

fn is_board(text: &str, options: &ReadOptions) -> bool {
    field::find(Node::Plain(&text.into()), options.notation).is_some()
}

fn table_below(start: &Start, line: Line, mut names: Vec<String>, delimiter: u8) -> Sniffed {
    let (options, notation, below) = (start.options, start.options.notation, place_in(start.text, line.raw).end);
    let is_chosen = |name: &String| options.column.as_ref().is_some_and(|it| it.eq_ignore_ascii_case(name));
    let names_puzzle = |names: &[String]| names.iter().any(|it| role_by_name(it) == Role::Puzzle || is_chosen(it));
    let (is_certain, width) = (names_puzzle(&names), names.len());
    let first = rows_of(start, below, &Table::new(line.raw, names.clone(), delimiter, notation)).next();
    // Only comments and this line again stand above that row.
    start.surveyed.set(first.map_or(start.text.len(), |row| place_in(start.text, row).start));
    let (first, is_quoted) = (first.unwrap_or_default(), first.is_some_and(|row| row.starts_with(b"\"")));
    let fields = names_in(first, if width == 1 { delimiter_of(first) } else { delimiter });
    let has_board = fields.iter().any(|field| is_board(field, options));
    let is_title = match judge(&tidy(first), notation) {
        _ if first.is_empty() => !is_certain || (width == 1 && names[0] != "puzzle") || names.concat().contains(' '),
        Judged::Other(Shape::Row(row)) if !row.is_doubtful && row.fault.is_none() && !has_board => true,
        // Only a board that is alone in its row, under a word that may name it, makes a table of one column.
        _ if width == 1 => fields.len() > 1 || !has_board || !(is_quoted || (is_certain && !first.contains(&b' '))),
        _ if fields.len() == 1 || (fields.len() >= notation.cells() && width < notation.cells()) => true,
        // The line below has the better names.
        _ if !has_board && (names_puzzle(&fields) || named(&fields) > named(&names) + 1) => true,
        _ => !is_certain && fields.len().abs_diff(width) > 1,
    };
    // R's `write.table` has no name for the rows' names.
    let is_shifted = |at: usize| role_by_name(&names[at]) == Role::Puzzle && is_board(&fields[at + 1], options);
    if fields.len() == width + 1
        && !fields[width].is_empty()
        && !is_board(&fields[0], options)
        && ((is_quoted && line.text.starts_with(b"\"")) || (0..width).any(is_shifted))
    {
        names.insert(0, String::new());
    }
    if is_title { Ok(None) } else { with_roles(start, below, Table::new(line.raw, names, delimiter, notation)) }
}

/// The format of a file of answers that begins with this line.
pub fn of_answers(start: &Start, line: Line) -> Sniffed {
    let (options, delimiter) = (start.options, delimiter_of(line.text));
    let names = names_in(line.text, delimiter);
    let is_name = |name: &String| name.len() < 60 && !name.starts_with(|it: char| it.is_ascii_digit() || it == '.');
    let is_plain = |name: &String| name.chars().all(|found| found.is_alphanumeric() || found == '_');
    let has_names = names.iter().any(|it| is_among(it, ANSWERS)) || (named(&names) > 1 && names.iter().all(is_plain));
    if options.column.is_none() && !(has_names && names.iter().all(is_name) && options.from != Some(InputFormat::Line))
    {
        return Ok(Some(RowFormat::Answers));
    }
    with_roles(start, place_in(start.text, line.raw).end, Table::new(line.raw, names, delimiter, options.notation))
}

/// Chooses from the first rows of a table, for as long as they fit it. `None` if they have no board.
fn with_roles(start: &Start, below: usize, table: Table) -> Sniffed {
    let (options, empty) = (start.options, table.empty_row());
    let fields_of = |row| {
        start.surveyed.set(place_in(start.text, row).start);
        table.fields(row)
    };
    let rows = rows_of(start, below, &table).map(fields_of).zip(0..MAX_ROWS);
    let rows = rows.take_while(|(fields, count)| *count < 2 || fields.len().abs_diff(empty.len()) <= 1);
    // A row that is cut short still has the header's columns.
    let padded = rows.map(|(fields, _)| [&fields, empty.get(fields.len()..).unwrap_or_default()].concat());
    let roles_of = |row: Vec<_>| Roles::of(Node::Fields(&row), options);
    match Roles::choose(padded.map(roles_of), 0).unwrap_or_else(|| roles_of(table.empty_row())) {
        Ok(roles) => Ok(Some(RowFormat::Csv(table, roles))),
        Err(Unclear(Doubt::Absent, _)) if options.columns().next().is_none() => Ok(None),
        Err(Unclear(_, cause)) => Err(cause),
    }
}

fn rows_of<'a>(start: &Start<'a>, at: usize, table: &Table) -> impl Iterator<Item = &'a [u8]> {
    let rows = start.rows(at, |text, ended| table.first_row(text, ended).map(|(row, _)| row));
    rows.filter(|row| table.kind_of(&tidy(row), false) == LineKind::Record)
}
