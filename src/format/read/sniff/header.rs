//! Whether a line is a table's header or a title.

use super::start::{MAX_ROWS, Sniff, Start};
use crate::format::read::cells::{Judged, Shape, field, judge};
use crate::format::read::csv::{Table, delimiter_of, names_in};
use crate::format::read::lines::LineKind;
use crate::format::read::node::Node;
use crate::format::read::options::InputFormat;
use crate::format::read::roles::{Chooser, Roles, Unclear, is_answer, role_by_name};
use crate::format::read::rows::{RowFormat, kind_of_row};
use crate::format::read::text::{DELIMITERS, Line, first_line, tidy};
use crate::record::{Field, Role};
use crate::variant::Notation;

/// The table that the line at `at` is the header of. If its rows hold no puzzle, `surveyed` moves past them.
pub fn table_below(start: &Start, at: usize, line: Line, surveyed: &mut usize) -> Sniff<Option<RowFormat>> {
    let (options, below) = (start.options, at + line.raw.len());
    let names_puzzle = |names: &[String]| {
        let is_chosen = |name: &String| options.column.as_ref().is_some_and(|it| it.eq_ignore_ascii_case(name));
        names.iter().any(|name| role_by_name(name) == Role::Puzzle || is_chosen(name))
    };
    let merit = |&delimiter: &u8| {
        let names = names_in(line.text, delimiter);
        (names_puzzle(&names), names.len())
    };
    let delimiter = DELIMITERS.into_iter().max_by_key(merit).unwrap_or(b',');
    let mut names = names_in(line.text, delimiter);
    let named = |names: &[String]| names.iter().filter(|name| !name.is_empty()).count();
    let (is_certain, width) = (names_puzzle(&names), names.len());
    // A spreadsheet pads a title with empty fields, but pandas leaves its index without a name.
    let is_one_word = width == 1 && !names[0].contains(' ');
    let has_names = named(&names) > 1 || (width == 2 && names[0].is_empty());
    if !(has_names || (is_one_word && (is_certain || options.column.is_none()))) {
        return Ok(None);
    }

    let table = Table::new(line.raw, names.clone(), delimiter, options.notation);
    let Some(first) = rows_of(start, below, &table).next().transpose()? else {
        let is_header = has_names && is_certain && names.iter().all(|name| name.split(' ').count() < 5);
        return Ok(if is_header || (is_one_word && names[0] == "puzzle") {
            choose(start, below, table, surveyed)?
        } else {
            None
        });
    };
    let fields = names_in(first.text, delimiter);
    let is_board = |text: &String| field::find(Node::Plain(&text.as_str().into()), options.notation).is_some();
    let is_padded =
        |line: Line| line.text.windows(2).take(64).any(|pair| pair == [delimiter, b' ']) && !line.text.contains(&b'"');
    let is_title = match judge(&tidy(first.text), options.notation) {
        Judged::Other(Shape::Row(row))
            if !row.is_doubtful
                && row.marks.is_ok()
                && first.text.len() < 4 * options.notation.cells()
                && !fields.iter().any(is_board) =>
        {
            true
        }
        // Only a board that is alone in its row, under a word that may name it, makes a table of one column.
        _ if width == 1 => {
            let is_alone = names_in(first.text, delimiter_of(first.text)).len() == 1
                && (first.text.starts_with(b"\"") || !fields[0].contains(' '));
            !(is_alone && is_board(&fields[0]) && (is_certain || first.text.starts_with(b"\"")))
        }
        _ if fields.len() == 1 || (fields.len() >= options.notation.cells() && width < options.notation.cells()) => {
            true
        }
        _ if is_padded(line) && !is_padded(first) && !is_certain => true,
        // The line below has the better names.
        _ if !fields.iter().any(is_board) && (names_puzzle(&fields) || named(&fields) > named(&names) + 1) => true,
        _ => !is_certain && fields.len().abs_diff(width) > 1,
    };
    if is_title {
        return Ok(None);
    }
    // R's `write.table` has no name for the rows' names.
    let is_shifted = |column: usize| role_by_name(&names[column]) == Role::Puzzle && is_board(&fields[column + 1]);
    let are_quoted = line.text.starts_with(b"\"") && first.text.starts_with(b"\"");
    if fields.len() == width + 1
        && !fields[width].is_empty()
        && !names[0].is_empty()
        && !is_board(&fields[0])
        && (are_quoted || (0..width).any(is_shifted))
    {
        names.insert(0, String::new());
    }
    choose(start, below, Table::new(line.raw, names, delimiter, options.notation), surveyed)
}

/// Whether a line has a name for each cell. Where letters are digits, `c0,c1,c2` has the look of a damaged board.
pub fn names_cells(line: Line, notation: Notation) -> bool {
    let is_name = |name: &&String| name.starts_with(char::is_alphabetic) && name.ends_with(char::is_numeric);
    line.text.len() > 2 * notation.cells()
        && names_in(line.text, delimiter_of(line.text)).iter().filter(is_name).count() >= notation.cells()
}

/// The table with no header that begins at `at`, whose column the user gave by its number.
pub fn numbered_table(start: &Start, at: usize) -> Sniff<RowFormat> {
    let first = first_line(&start.text[at..], true).map_or(&[][..], |line| line.text);
    let delimiter = delimiter_of(first);
    let table =
        Table::new(&[], vec![String::new(); names_in(first, delimiter).len()], delimiter, start.options.notation);
    let roles = survey(start, at, &table, &mut 0)?.map_err(Unclear::cause)?;
    Ok(RowFormat::Csv(table, roles))
}

/// The format of a file of answers that begins with this line.
pub fn of_answers(start: &Start, line: Line) -> Sniff<RowFormat> {
    let (options, delimiter) = (start.options, delimiter_of(line.text));
    let names = names_in(line.text, delimiter);
    let is_name =
        |name: &String| name.len() < 60 && !name.starts_with(|found: char| found.is_ascii_digit() || found == '.');
    let is_plain = |name: &String| name.chars().all(|found| found.is_alphanumeric() || found == '_');
    let is_header = names.iter().all(is_name)
        && names.iter().any(|name| !name.is_empty())
        && (names.iter().any(|name| is_answer(name)) || (names.len() > 1 && names.iter().all(is_plain)));
    if options.column.is_none() && (!is_header || options.from == Some(InputFormat::Line)) {
        return Ok(RowFormat::Answers);
    }
    let table = Table::new(line.raw, names, delimiter, options.notation);
    let roles = Roles::choose(&[Node::of_fields(&empty_row(&table))], options).map_err(Unclear::cause)?;
    Ok(RowFormat::Csv(table, roles))
}

fn choose(start: &Start, below: usize, table: Table, surveyed: &mut usize) -> Sniff<Option<RowFormat>> {
    let has_choice = start.options.column.is_some() || start.options.solution_column.is_some();
    match survey(start, below, &table, surveyed)? {
        Ok(roles) => Ok(Some(RowFormat::Csv(table, roles))),
        Err(Unclear::Absent(_)) if !has_choice => Ok(None),
        Err(unclear) => Err(unclear.cause().into()),
    }
}

/// Chooses from the first rows of a table, for as long as they fit it.
fn survey(start: &Start, below: usize, table: &Table, surveyed: &mut usize) -> Sniff<Result<Roles, Unclear>> {
    let (mut chooser, mut count) = (Chooser::new(start.options), 0);
    for row in rows_of(start, below, table).take(MAX_ROWS) {
        let (row, mut fields) = (row?, Vec::new());
        fields.extend(table.fields(row.text));
        if count > 0 && fields.len().abs_diff(table.names.len()) > 1 && Roles::chosen_by(&chooser).is_err() {
            break;
        }
        // A row that is cut short still has the header's columns.
        fields.extend(empty_row(table).into_iter().skip(fields.len()));
        chooser.add(Node::of_fields(&fields));
        (count, *surveyed) = (count + 1, row.raw.as_ptr().addr() - start.text.as_ptr().addr());
        if chooser.is_settled() {
            break;
        }
    }
    if count == 0 {
        chooser.add(Node::of_fields(&empty_row(table)));
    }
    Ok(Roles::chosen_by(&chooser))
}

fn rows_of<'a>(start: &Start<'a>, at: usize, table: &Table) -> impl Iterator<Item = Sniff<Line<'a>>> {
    let rows = start.rows(at, |text, ended| table.first_row(text, ended).map(|(row, _)| row));
    rows.filter(|row| row.as_ref().map_or(true, |row| kind_of_row(table, &tidy(row.text), false) == LineKind::Record))
}

fn empty_row(table: &Table) -> Vec<Field<'_>> {
    table.names.iter().map(|name| Field::new(name, "".into(), Role::Other)).collect()
}
