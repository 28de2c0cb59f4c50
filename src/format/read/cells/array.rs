//! A board as a program's array: a value for each cell, or rows of them.

use super::board::{Cells, Read};
use super::errors::SIDES;
use super::grid::{board_of_rows, side_of};
use super::row::{Row, Shape, classify};
use super::signs::{Mark, marks_of};
use crate::format::read::node::{Form, Node};
use crate::record::RecordError;
use crate::variant::Notation;

/// No board has more members, whatever its size.
const MAX_MEMBERS: usize = 25 * 25;

/// The board that a list is, whole or damaged, if it is plainly meant as one.
pub fn find(list: Node, notation: Notation) -> Option<Read> {
    let (side, cells) = (notation.side(), notation.cells());
    let (_, first) = list.members().next()?;
    // Nothing is opened further in a list of objects or of boards.
    if first.form() == Form::Map || (first.form() == Form::List && first.members().nth(cells * 3 / 4).is_some()) {
        return None;
    }
    let members: Vec<Node> = list.members().map(|(_, member)| member).take(MAX_MEMBERS + 1).collect();
    let is_cell = |member: &&Node| !matches!(member.form(), Form::List | Form::Map) && member.text().len() <= 3;
    if members.iter().filter(is_cell).count() * 4 >= members.len() * 3 {
        let highest = members.len().isqrt().max(side);
        let is_digit = |member: &&Node| {
            mark(**member, notation).is_ok() || member.text().parse().is_ok_and(|it: usize| it <= highest)
        };
        let is_square = SIDES.iter().any(|side| side * side == members.len()) && members.len() != side;
        let is_meant = (is_square || (cells * 3 / 4..=cells * 5 / 4).contains(&members.len()))
            && members.iter().filter(is_digit).count() * 8 >= members.len() * 7
            && (members.len() == cells || members.iter().any(|&member| !member.text().is_empty()));
        return is_meant.then(|| of_cells(members.into_iter(), notation));
    }
    if members.len() > 26 {
        return None;
    }
    let rows: Vec<Option<Row>> = members.iter().map(|&member| row(member, notation)).collect();
    let sound: Vec<&Row> = rows.iter().flatten().collect();
    let band = side * notation.rules.size.box_shape().0;
    if rows.len() * band == cells && sound.iter().filter(|row| row.marks.len() == band).count() == rows.len() {
        return Some(Cells::of_marks(&sound.iter().flat_map(|row| &row.marks).copied().collect::<Vec<_>>(), notation));
    }
    let whole = sound.iter().filter(|row| row.width == side).count();
    if whole * 2 < side.max(rows.len()) && (side_of(&sound, notation) != rows.len() || rows.len() == side) {
        return None;
    }
    Some(match rows.iter().position(Option::is_none) {
        Some(place) => Err(RecordError::new("no row of cells").in_row(place)),
        None => board_of_rows(&sound, notation).puzzle,
    })
}

/// The board that has one of these in each cell.
pub fn of_cells<'a>(cells: impl Iterator<Item = Node<'a>> + Clone, notation: Notation) -> Read {
    match cells.clone().count() {
        count if count != notation.cells() => Err(RecordError::cells(count, notation)),
        _ => Cells::of_marks(&cells.map(|cell| mark(cell, notation)).collect::<Result<Vec<_>, _>>()?, notation),
    }
}

pub fn mark(cell: Node, notation: Notation) -> Result<Mark, RecordError> {
    let text = cell.text();
    let mark = match cell.form() {
        Form::Null => Mark::of_word("null", notation),
        Form::Literal => {
            Mark::of_number(&text, notation).or_else(|| Mark::of_word(&text, notation).filter(|it| it.value() == 0))
        }
        Form::Text => Mark::of_word(text.trim(), notation),
        Form::List | Form::Map => None,
    };
    mark.ok_or_else(|| RecordError::not_a_cell(&text, notation))
}

/// A list of cells, or a string of them.
fn row(member: Node, notation: Notation) -> Option<Row> {
    match member.form() {
        Form::List => {
            let cells = member.members().map(|(_, cell)| cell).take(notation.cells());
            let is_plain =
                cells.clone().all(|cell| !matches!(cell.form(), Form::List | Form::Map) && cell.text().len() < 25);
            is_plain.then(|| Row::new(cells.clone().count(), cells.map(|cell| mark(cell, notation)).collect()))
        }
        Form::Text if member.text().len() * 4 >= notation.cells() * 3 && !member.text().contains([' ', ',']) => None,
        Form::Text => match (marks_of(member.text().as_bytes(), notation), classify(&member.text(), notation)) {
            (Some(marks), _) => Some(Row::new(marks.len(), Ok(marks))),
            (_, Shape::Row(row)) if row.width * 4 < notation.cells() * 3 => Some(row),
            _ => None,
        },
        _ => None,
    }
}
