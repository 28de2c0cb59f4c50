//! Whether a line is a table's header or a title.

use super::start::{MAX_ROWS, Start};
use crate::format::read::cells::{Judged, Shape, field, judge};
use crate::format::read::csv::{Table, delimiter_of, names_in};
use crate::format::read::node::Node;
use crate::format::read::options::InputFormat;
use crate::format::read::roles::{Roles, Survey, Unclear, is_answer, role_by_name};
use crate::format::read::rows::RowFormat;
use crate::format::read::text::{DELIMITERS, Line, LineKind, place_in, tidy};
use crate::record::{RecordError, Role};
use crate::variant::Notation;

/// The table that the line at `at` is the header of. If its rows hold no puzzle, `surveyed` moves past them.
pub fn table_below(
    start: &Start,
    at: usize,
    line: Line,
    surveyed: &mut usize,
) -> Result<Option<RowFormat>, RecordError> {
    let (options, notation, below) = (start.options, start.options.notation, at + line.raw.len());
    let is_chosen = |name: &String| options.column.as_ref().is_some_and(|it| it.eq_ignore_ascii_case(name));
    let names_puzzle =
        |names: &[String]| names.iter().any(|name| role_by_name(name) == Role::Puzzle || is_chosen(name));
    let readings = DELIMITERS.map(|delimiter| (delimiter, names_in(line.text, delimiter)));
    let (delimiter, mut names) =
        readings.into_iter().max_by_key(|(_, it)| (names_puzzle(it), it.len())).unwrap_or_default();
    let named = |names: &[String]| names.iter().filter(|name| !name.is_empty()).count();
    let (is_certain, width) = (names_puzzle(&names), names.len());
    // A spreadsheet pads a title with empty fields, but pandas leaves its index without a name.
    let is_one_word = width == 1 && !names[0].contains(' ') && (is_certain || options.column.is_none());
    if !(is_one_word || named(&names) > 1 || (width == 2 && names[0].is_empty())) {
        return Ok(None);
    }

    let table = Table::new(line.raw, names.clone(), delimiter, notation);
    let first = rows_of(start, below, &table).next().map_or(&start.text[start.text.len()..], |row| row.text);
    // Only comments and this line again stand above that row.
    *surveyed = place_in(start.text, first).start;
    let fields = names_in(first, delimiter);
    let is_board = |text: &String| field::find(Node::Plain(&text.as_str().into()), notation).is_some();
    let (has_board, is_quoted) = (fields.iter().any(is_board), first.starts_with(b"\""));
    let is_title = match judge(&tidy(first), notation) {
        _ if first.is_empty() && is_one_word => names[0] != "puzzle",
        _ if first.is_empty() => !is_certain || names.iter().any(|name| name.split(' ').count() >= 5),
        Judged::Other(Shape::Row(row)) if !row.is_doubtful && row.fault.is_none() && !has_board => true,
        // Only a board that is alone in its row, under a word that may name it, makes a table of one column.
        _ if width == 1 => {
            let is_alone = names_in(first, delimiter_of(first)).len() == 1;
            !(is_alone && has_board && (is_quoted || (is_certain && !fields[0].contains(' '))))
        }
        _ if fields.len() == 1 || (fields.len() >= notation.cells() && width < notation.cells()) => true,
        // The line below has the better names.
        _ if !has_board && (names_puzzle(&fields) || named(&fields) > named(&names) + 1) => true,
        _ if is_certain => false,
        // A title may have a comma, with a space after it that the rows lack.
        _ => fields.len().abs_diff(width) > 1 || (tidy(line.text).contains(", ") && !tidy(first).contains(", ")),
    };
    if is_title {
        return Ok(None);
    }
    // R's `write.table` has no name for the rows' names.
    let is_shifted = |column: usize| role_by_name(&names[column]) == Role::Puzzle && is_board(&fields[column + 1]);
    let has_one_more = fields.len() == width + 1 && !fields[width].is_empty() && !names[0].is_empty();
    if has_one_more
        && !is_board(&fields[0])
        && ((is_quoted && line.text.starts_with(b"\"")) || (0..width).any(is_shifted))
    {
        names.insert(0, String::new());
    }
    match with_roles(start, below, Table::new(line.raw, names, delimiter, notation), surveyed) {
        Err(Unclear::Absent(_)) if options.column.is_none() && options.solution_column.is_none() => Ok(None),
        format => Ok(Some(format?)),
    }
}

/// Whether a line has a name for each cell. Where letters are digits, `c0,c1,c2` has the look of a damaged board.
pub fn names_cells(line: &[u8], notation: Notation) -> bool {
    let is_name = |name: &&String| name.starts_with(char::is_alphabetic) && name.ends_with(char::is_numeric);
    names_in(line, delimiter_of(line)).iter().filter(is_name).count() >= notation.cells()
}

/// The table with no header that begins at `at`, whose column the user gave by its number.
pub fn numbered_table(start: &Start, at: usize) -> Result<RowFormat, Unclear> {
    let first = start.lines(at).next().unwrap_or_default();
    let names = vec![String::new(); names_in(first, delimiter_of(first)).len()];
    with_roles(start, at, Table::new(&[], names, delimiter_of(first), start.options.notation), &mut 0)
}

/// The format of a file of answers that begins with this line.
pub fn of_answers(start: &Start, line: Line) -> Result<RowFormat, Unclear> {
    let (options, delimiter) = (start.options, delimiter_of(line.text));
    let names = names_in(line.text, delimiter);
    let is_name = |name: &String| name.len() < 60 && !name.starts_with(|it: char| it.is_ascii_digit() || it == '.');
    let is_plain = |name: &String| name.chars().all(|found| found.is_alphanumeric() || found == '_');
    let is_header = names.iter().all(is_name)
        && names.iter().any(|name| !name.is_empty())
        && (names.iter().any(|name| is_answer(name)) || (names.len() > 1 && names.iter().all(is_plain)));
    if options.column.is_none() && (!is_header || options.from == Some(InputFormat::Line)) {
        return Ok(RowFormat::Answers);
    }
    let table = Table::new(line.raw, names, delimiter, options.notation);
    let roles = Roles::choose([Node::Fields(&table.empty_row())], options)?;
    Ok(RowFormat::Csv(table, roles))
}

/// Chooses from the first rows of a table, for as long as they fit it.
fn with_roles(start: &Start, below: usize, table: Table, surveyed: &mut usize) -> Result<RowFormat, Unclear> {
    let mut survey = Survey::new(start.options);
    for (count, row) in rows_of(start, below, &table).take(MAX_ROWS).enumerate() {
        let mut fields = table.fields(row.text);
        if count > 0 && fields.len().abs_diff(table.names.len()) > 1 && Roles::of(&survey).is_err() {
            break;
        }
        // A row that is cut short still has the header's columns.
        fields.extend(table.empty_row().into_iter().skip(fields.len()));
        survey.add(Node::Fields(&fields));
        *surveyed = place_in(start.text, row.raw).start;
        if survey.is_settled() {
            break;
        }
    }
    if survey.columns.is_empty() {
        survey.add(Node::Fields(&table.empty_row()));
    }
    Ok(RowFormat::Csv(table, Roles::of(&survey)?))
}

fn rows_of<'a>(start: &Start<'a>, at: usize, table: &Table) -> impl Iterator<Item = Line<'a>> {
    let rows = start.rows(at, |text, ended| table.first_row(text, ended).map(|(row, _)| row));
    rows.filter(|row| table.kind_of(&tidy(row.text), false) == LineKind::Record)
}
