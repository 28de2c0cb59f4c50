//! Boards of other sizes and rules as rows of text, with walls around their boxes or regions.
//!
//! ```text
//! +---+---+---+---+
//! | 1   .   . | . |  AAAB     a jigsaw, with its letters
//! +   +---+---+   +
//! | . | .   3 | . |  ACCB
//!
//! |(1) .  . | . [4][.]|        a cell on a diagonal, and two in a window
//! ```

use super::blank::Blank;
use super::document::BETWEEN_GRIDS;
use crate::variant::{Board, Variant};

pub(super) fn compact(out: &mut Vec<u8>, board: &Board, blank: Blank) {
    out.extend_from_slice(BETWEEN_GRIDS.as_bytes());
    for (row, values) in board.values().chunks(board.side()).enumerate() {
        out.extend(values.iter().map(|&value| blank.symbol(board, value)));
        end_row(out, board, row);
    }
}

pub(super) fn bordered(out: &mut Vec<u8>, board: &Board, blank: Blank) {
    let (side, variant) = (board.side(), board.rules().variant);
    let is_wall = |one: usize, other: usize| board.region_of(one) != board.region_of(other);
    // Whether there is a wall to the left of a cell, or above it.
    let left = |row: usize, column: usize| {
        column.is_multiple_of(side) || is_wall(row * side + column - 1, row * side + column)
    };
    let above =
        |row: usize, column: usize| row.is_multiple_of(side) || is_wall((row - 1) * side + column, row * side + column);
    // Room is left only where some row or column needs it.
    let has_room = |column: usize| (0..side).any(|row| left(row, column));
    let is_tight = |column: usize| variant == Variant::Classic && !has_room(column);
    out.extend_from_slice(BETWEEN_GRIDS.as_bytes());
    for row in 0..=side {
        if (0..side).any(|column| above(row, column)) {
            for column in 0..side {
                out.extend(has_room(column).then_some(b'+'));
                out.extend(std::iter::repeat_n(
                    if above(row, column) { b'-' } else { b' ' },
                    3 - usize::from(is_tight(column)),
                ));
            }
            out.extend_from_slice(b"+\n");
        }
        for column in (0..side).filter(|_| row < side) {
            let cell = row * side + column;
            let is_on_diagonal = variant == Variant::Diagonal && (row == column || row + column == side - 1);
            let [open, close] = *if is_on_diagonal {
                b"()"
            } else if board.is_in_window(cell) {
                b"[]"
            } else {
                b"  "
            };
            out.extend(has_room(column).then(|| if left(row, column) { b'|' } else { b' ' }));
            out.extend(&[open, blank.symbol(board, board.values()[cell]), close][usize::from(is_tight(column))..]);
            if column == side - 1 {
                out.push(b'|');
                end_row(out, board, row);
            }
        }
    }
}

fn end_row(out: &mut Vec<u8>, board: &Board, row: usize) {
    board.regions().inspect(|letters| out.extend([b"  ", &letters[row * board.side()..][..board.side()]].concat()));
    out.push(b'\n');
}
