//! The board that some rows make.

use super::board::{Cells, Extras, Found, Read};
use super::errors::SIDES;
use super::row::{Row, is_numbering};
use super::signs::{EMPTY_FIELD, Mark};
use crate::record::RecordError;
use crate::variant::Notation;

pub fn board_of_rows(rows: &[&Row], notation: Notation) -> Found {
    let regions = rows.iter().map(|row| row.regions.as_deref()).collect::<Option<String>>();
    Found { extras: Extras { regions: regions.map(Into::into), ..Extras::default() }, ..cells(rows, notation).into() }
}

/// The side of another size, if most of the rows are that wide.
pub fn other_side(rows: &[&Row], notation: Notation) -> Option<usize> {
    let has_width = |row: &Row, side| row.width == side && !row.marks().contains(&Mark::Empty(EMPTY_FIELD));
    let is_usual = |&side: &usize| rows.iter().filter(|row| has_width(row, side)).count() * 2 > rows.len();
    SIDES.into_iter().filter(|&side| side != notation.side()).find(is_usual)
}

fn cells(rows: &[&Row], notation: Notation) -> Read {
    let side = notation.side();
    if let Some(other) = other_side(rows, notation).filter(|_| rows.len() >= 3 && rows.len() != side) {
        return Err(RecordError::other_size(other));
    }
    if rows.len() != side {
        return Err(RecordError::count(rows.len(), "row", side));
    }
    let (margin, mut marks) = (margin(rows, side), Vec::with_capacity(side * side));
    for (place, row) in rows.iter().enumerate() {
        let mut cells = &row.marks.as_ref().map_err(|error| error.clone().in_row(place))?[margin..];
        while let [rest @ .., Mark::Empty(EMPTY_FIELD)] = cells
            && rest.len() >= side
        {
            cells = rest;
        }
        if cells.len() != side {
            return Err(RecordError::count(cells.len(), "cell", side).in_row(place));
        }
        marks.extend_from_slice(cells);
    }
    Cells::of_marks(&marks, notation)
}

/// How many columns at the left are empty, or number the rows, in a grid that is too wide.
fn margin(rows: &[&Row], side: usize) -> usize {
    let is_margin = |&column: &usize| {
        let beyond = || rows.iter().map(|row| row.marks().get(column + side..).unwrap_or_default());
        let is_wide =
            beyond().all(|marks| !marks.is_empty()) && beyond().flatten().any(|&mark| mark != Mark::Empty(EMPTY_FIELD));
        let marks = rows.iter().map(|row| row.marks()[column]);
        is_wide && (marks.clone().all(|mark| mark == Mark::Empty(EMPTY_FIELD)) || is_numbering(marks, side))
    };
    (0..).take_while(is_margin).count()
}
