//! The board that some rows make.

use super::board::{Cells, Found, Read};
use super::errors::SIDES;
use super::row::{Row, is_numbering};
use super::signs::{EMPTY_FIELD, Mark, max_slips};
use crate::record::RecordError;
use crate::variant::Notation;

pub fn board_of_rows(rows: &[&Row], notation: Notation) -> Found {
    let (mut found, marks) = (Found::from(cells(rows, notation)), rows.iter().flat_map(|row| &row.marks));
    found.extras.regions = rows.iter().map(|row| row.regions.as_deref()).collect();
    found.is_full = marks.clone().count() * 4 >= notation.cells()
        && marks.filter(|mark| mark.value() == 0).count() <= max_slips(notation.cells());
    found
}

/// The side that most of the rows have, if that is another size's, and else the one that is read.
pub fn side_of(rows: &[&Row], notation: Notation) -> usize {
    let has_width = |row: &Row, side| row.width == side && !row.marks.contains(&EMPTY_FIELD);
    let is_usual = |&side: &usize| rows.iter().filter(|row| has_width(row, side)).count() * 2 > rows.len();
    SIDES.into_iter().find(is_usual).filter(|_| rows.len() >= 3).unwrap_or(notation.side())
}

fn cells(rows: &[&Row], notation: Notation) -> Read {
    let side = notation.side();
    if rows.len() != side {
        let other = Some(side_of(rows, notation)).filter(|&other| other != side);
        return Err(other.map_or_else(|| RecordError::count(rows.len(), "row", side), RecordError::other_size));
    }
    let (margin, mut marks) = (margin(rows, side), Vec::with_capacity(side * side));
    for (place, row) in rows.iter().enumerate() {
        let mut cells = &row.marks[margin..];
        while cells.len() > side && cells.ends_with(&[EMPTY_FIELD]) {
            cells = &cells[..cells.len() - 1];
        }
        if cells.len() != side {
            return Err(row
                .fault
                .clone()
                .unwrap_or_else(|| RecordError::count(cells.len(), "cell", side))
                .in_row(place));
        }
        marks.extend_from_slice(cells);
    }
    Cells::of_marks(&marks, notation)
}

/// How many columns at the left are empty, or number the rows, in a grid that is too wide.
fn margin(rows: &[&Row], side: usize) -> usize {
    let column = |place: usize| rows.iter().map(|row| row.marks.get(place).copied()).collect::<Option<Vec<Mark>>>();
    let is_blank = |marks: &Vec<Mark>| marks.iter().all(|&mark| mark == EMPTY_FIELD);
    let is_margin = |&place: &usize| {
        let is_wide = (place + side..).map_while(column).any(|marks| !is_blank(&marks));
        is_wide && column(place).is_some_and(|marks| is_blank(&marks) || is_numbering(&marks))
    };
    (0..).take_while(is_margin).count()
}
