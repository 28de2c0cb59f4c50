//! Whether a line is a table's header, its first row, or a title.

use super::start::{MAX_ROWS, Start};
use crate::format::read::cells::{array, field, row::Row, row::Shape, scanner::Judged, scanner::judge};
use crate::format::read::csv::{Table, delimiter_of, names_in};
use crate::format::read::node::Node;
use crate::format::read::options::{InputFormat, ReadOptions};
use crate::format::read::roles::{ANSWERS, Doubt, Roles, Unclear, is_among, role_by_name};
use crate::format::read::rows::RowFormat;
use crate::format::read::text::{DELIMITERS, Line, LineKind, place_in, tidy};
use crate::record::{Advice, RecordError, Role};
use crate::variant::Notation;
use std::collections::HashSet;

type Sniffed = Result<Option<RowFormat>, RecordError>;

/// The table that begins with this line, if any. `is_data` says that it has the look of a board or of a grid's row.
pub fn table_from(start: &Start, line: Line, is_data: bool) -> Sniffed {
    let (options, notation) = (start.options, start.options.notation);
    let readings = DELIMITERS.map(|delimiter| (delimiter, names_in(line.text, delimiter)));
    let best = readings.into_iter().max_by_key(|(_, names)| (!is_data && names_puzzle(names, options), names.len()));
    let (delimiter, names) = best.unwrap_or_default();
    let has_board = names.iter().any(|name| is_board(name, options));
    let cells = names.iter().filter(|name| array::mark(Node::Plain(&name.as_str().into()), notation).is_ok()).count();
    // A row of cells may be cut short, but in `5,3,…,9;534…` the last only shares its field.
    let is_wide = cells >= notation.cells() || (cells * 2 > notation.cells() && !has_board);
    let has_cells = is_wide && named(&names) > 3 && !line.text.contains(&b'[');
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

fn names_puzzle(names: &[String], options: &ReadOptions) -> bool {
    let is_chosen = |name: &String| options.column.as_ref().is_some_and(|it| it.eq_ignore_ascii_case(name));
    names.iter().any(|name| role_by_name(name) == Role::Puzzle || is_chosen(name))
}

fn table_below(start: &Start, line: Line, mut names: Vec<String>, delimiter: u8) -> Sniffed {
    let (options, notation, below) = (start.options, start.options.notation, place_in(start.text, line.raw).end);
    let first = rows_of(start, below, &Table::new(line.raw, names.clone(), delimiter, notation)).next();
    // Only comments and this line again stand above that row.
    start.surveyed.set(first.map_or(start.text.len(), |row| place_in(start.text, row).start));
    let (first, width) = (first.unwrap_or_default(), names.len());
    let fields = names_in(first, if width == 1 { delimiter_of(first) } else { delimiter });
    if !is_header(&names, first, &fields, options) {
        return Ok(None);
    }
    // R's `write.table` has no name for the rows' names.
    let has_one_more = fields.len() == width + 1 && !fields[width].is_empty() && !is_board(&fields[0], options);
    let is_shifted = |at: usize| role_by_name(&names[at]) == Role::Puzzle && is_board(&fields[at + 1], options);
    if has_one_more && ((first.starts_with(b"\"") && line.text.starts_with(b"\"")) || (0..width).any(is_shifted)) {
        names.insert(0, String::new());
    }
    with_roles(start, below, Table::new(line.raw, names, delimiter, notation))
}

/// Whether the names are those of the `fields` of the `row` below them, which is empty if there is none.
fn is_header(names: &[String], row: &[u8], fields: &[String], options: &ReadOptions) -> bool {
    let (is_certain, cells) = (names_puzzle(names, options), options.notation.cells());
    let has_board = fields.iter().any(|field| is_board(field, options));
    if row.is_empty() {
        return is_certain && (names.len() > 1 || names[0] == "puzzle") && !names.concat().contains(' ');
    }
    if names.len() == 1 {
        // Only a board that is alone in its row, under a word that may name it, makes a table of one column.
        return fields.len() == 1 && has_board && (row.starts_with(b"\"") || (is_certain && !row.contains(&b' ')));
    }
    let is_sure = |row: &Row| !row.is_doubtful && row.fault.is_none();
    let is_grid = matches!(judge(&tidy(row), options.notation), Judged::Other(Shape::Row(row)) if is_sure(&row));
    let has_better_names = names_puzzle(fields, options) || named(fields) > named(names) + 1;
    let could_fit = fields.len() > 1 && (fields.len() < cells || names.len() >= cells);
    let fits = could_fit && (is_certain || fields.len().abs_diff(names.len()) <= 1);
    fits && (has_board || !(is_grid || has_better_names))
}

/// The format of a file of answers that begins with this line.
pub fn of_answers(start: &Start, line: Line) -> Result<RowFormat, RecordError> {
    let (options, delimiter) = (start.options, delimiter_of(line.text));
    let names = names_in(line.text, delimiter);
    let is_name = |name: &String| name.len() < 60 && !name.starts_with(|it: char| it.is_ascii_digit() || it == '.');
    let is_plain = |name: &String| name.chars().all(|found| found.is_alphanumeric() || found == '_');
    let has_names = names.iter().any(|it| is_among(it, ANSWERS)) || (named(&names) > 1 && names.iter().all(is_plain));
    if options.column.is_none() && !(has_names && names.iter().all(is_name) && options.from != Some(InputFormat::Line))
    {
        return Ok(RowFormat::Answers);
    }
    let table = Table::new(line.raw, names, delimiter, options.notation);
    Ok(with_roles(start, place_in(start.text, line.raw).end, table)?.unwrap_or_default())
}

/// Chooses from the first rows of a table, for as long as they fit it. `None` if they have no board.
fn with_roles(start: &Start, below: usize, table: Table) -> Sniffed {
    let (options, empty) = (start.options, table.empty_row());
    let fields_of = |row| {
        start.surveyed.set(place_in(start.text, row).start);
        table.fields(row)
    };
    let rows = rows_of(start, below, &table).map(fields_of).zip(0..MAX_ROWS);
    // Two lines of prose may each have a comma. Unless a name says that they are a table, a line without one ends it.
    let least = if names_puzzle(&table.names, options) { 0 } else { empty.len().min(2) };
    let rows = rows
        .take_while(|(fields, count)| fields.len() >= least && (*count < 2 || fields.len().abs_diff(empty.len()) <= 1));
    // A row that is cut short still has the header's columns.
    let padded = rows.map(|(fields, _)| [&fields, empty.get(fields.len()..).unwrap_or_default()].concat());
    let roles_of = |row: Vec<_>| Roles::of(Node::Fields(&row), options);
    match Roles::choose(padded.map(roles_of)).unwrap_or_else(|| roles_of(table.empty_row())) {
        Ok(roles) => Ok(Some(RowFormat::Csv(table, roles.into()))),
        Err(Unclear(Doubt::Absent, _)) if options.columns().next().is_none() => Ok(None),
        Err(Unclear(_, cause)) => Err(cause),
    }
}

fn rows_of<'a>(start: &Start<'a>, at: usize, table: &Table) -> impl Iterator<Item = &'a [u8]> {
    let rows = start.rows(at, |text, ended| table.first_row(text, ended).map(|(row, _)| row));
    rows.filter(|row| table.kind_of(&tidy(row), false) == LineKind::Record)
}
