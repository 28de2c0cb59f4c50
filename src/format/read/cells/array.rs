//! A board as a program's array: a value for each cell, or rows of them.

use super::board::{Cells, Read};
use super::errors::SIDES;
use super::grouping::{cells_of_rows, side_of};
use super::quick;
use super::row::{Row, Shape, classify};
use super::signs::{EMPTY_WORD, Mark, marks_in};
use crate::format::read::node::{Form, Node};
use crate::record::RecordError;
use crate::variant::Notation;

/// No board has more members, whatever its size.
const MAX_MEMBERS: usize = 25 * 25;

/// The board that a list is, whole or damaged, if it is plainly meant as one.
pub fn find(list: Node, notation: Notation) -> Option<Read> {
    let (side, cells) = (notation.side(), notation.cells());
    if let Some(marks) = quick::in_array(list.json(), notation) {
        return Some(Cells::of_marks(&marks, notation));
    }
    let members: Vec<Node> = list.members().map(|(_, member)| member).take(MAX_MEMBERS + 1).collect();
    let is_square = SIDES.iter().any(|side| side * side == members.len()) && members.len() != side;
    let is_cell =
        |member: &&Node| mark(**member, notation).is_ok() || member.text().parse().is_ok_and(|it: u8| it <= 25);
    if (is_square || (cells * 3 / 4..=cells * 5 / 4).contains(&members.len()))
        && members.iter().filter(is_cell).count() * 8 >= members.len() * 7
        && (members.len() == cells || members.iter().any(|&member| !member.text().is_empty()))
    {
        return Some(of_cells(&members, notation));
    }
    let rows: Vec<Row> = members.iter().filter(|_| members.len() <= 26).map(|&it| row(it, notation)).collect();
    if rows.len() == side / notation.rules.size.box_shape().0
        && rows.iter().all(|row| row.marks.len() * rows.len() == cells)
    {
        return Some(Cells::of_marks(&rows.iter().flat_map(|band| &band.marks).copied().collect::<Vec<_>>(), notation));
    }
    let whole = rows.iter().filter(|row| row.width == side).count();
    let is_other_size = side_of(&rows, notation) == rows.len() && rows.len() != side;
    (whole * 2 >= side.max(rows.len()) || is_other_size).then(|| cells_of_rows(&rows, notation))
}

/// The board that has one of these in each cell.
pub fn of_cells(cells: &[Node], notation: Notation) -> Read {
    if cells.len() != notation.cells() {
        return Err(RecordError::cells(cells.len(), notation));
    }
    Cells::of_marks(&cells.iter().map(|&cell| mark(cell, notation)).collect::<Result<Vec<_>, _>>()?, notation)
}

pub fn mark(cell: Node, notation: Notation) -> Result<Mark, RecordError> {
    let text = cell.text();
    let mark = match cell.form() {
        Form::Null => Some(EMPTY_WORD),
        Form::Literal => Mark::of_number(&text, notation).or(Mark::of_word(&text, notation).filter(Mark::is_empty)),
        Form::Text => Mark::of_word(text.trim(), notation),
        Form::List | Form::Map => None,
    };
    mark.ok_or_else(|| RecordError::not_a_cell(&text, notation))
}

/// A list of cells, or a string of them. Anything else has no width.
fn row(member: Node, notation: Notation) -> Row {
    let cells: Vec<Node> = member.members().map(|(_, cell)| cell).take(notation.cells()).collect();
    let is_plain = |cell: &Node| !matches!(cell.form(), Form::List | Form::Map) && cell.text().len() < 25;
    // A list with a string for each row is a board.
    let is_row = |cell: &&Node| cell.text().len() == notation.side() && mark(**cell, notation).is_err();
    let has_rows = || cells.iter().filter(is_row).count() * 2 > cells.len();
    // Numbers so large are the places of cells.
    let has_places =
        || cells.iter().filter(|it| it.text().parse().is_ok_and(|it: u8| it > 25)).count() * 2 > cells.len();
    let row = match (member.form() == Form::Text).then(|| classify(&member.text(), notation)) {
        Some(Shape::Row(row)) => Some(row),
        Some(_) => Some(marks_in(&member.text(), notation))
            .filter(|it| it.len() == member.text().len())
            .map(|it| Row::new(it.len(), Ok(it))),
        _ if cells.is_empty() || member.form() != Form::List || !cells.iter().all(is_plain) => None,
        _ if has_rows() || has_places() => None,
        _ => Some(Row::new(cells.len(), cells.iter().map(|&cell| mark(cell, notation)).collect())),
    };
    let is_no_board = |row: &Row| row.width * 4 < notation.cells() * 3;
    row.filter(is_no_board).unwrap_or_else(|| Row::new(0, Err(RecordError::new("no row of cells"))))
}
