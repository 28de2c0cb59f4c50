//! HoDoKu's library lines: `:technique:digits:grid:deleted candidates:` and more.

use super::board::{Cells, Read};
use super::words::board_of_word;
use crate::board::{Candidates, Cell, Digit, Grid};
use crate::record::RecordError;
use crate::variant::Notation;

/// `None` if the line is of another kind.
pub fn parse(line: &str) -> Option<Read> {
    let mut fields = line.trim_start().strip_prefix(':')?.split(':');
    let grid = fields.nth(2).filter(|grid| grid.len() > 40)?;
    Some(match fields.next() {
        Some(deleted) => position(grid, deleted),
        None => Err(RecordError::new("a HoDoKu line that ends before its deleted candidates")),
    })
}

fn position(grid: &str, deleted: &str) -> Read {
    // A plus marks a digit that the player placed.
    let grid = grid.trim().replace('+', "");
    let values = board_of_word(&grid, 0..grid.len(), Notation::CLASSIC)?.values;
    let grid = Grid::from_values(std::array::from_fn(|cell| values[cell]));
    let mut candidates = Candidates::from(grid);
    let mut remove = |cell: Cell, digit: Digit| {
        if grid.get(cell).is_none() {
            candidates[cell] = candidates[cell] - digit.into();
        }
    };
    for (cell, digit) in grid.filled() {
        cell.peers().iter().for_each(|&peer| remove(peer, digit));
    }
    for entry in deleted.split_whitespace() {
        let &[digit @ b'1'..=b'9', row @ b'1'..=b'9', column @ b'1'..=b'9'] = entry.as_bytes() else {
            return Err(RecordError::new(
                "a deleted candidate is not three digits: the candidate, its row and its column",
            ));
        };
        let [digit, row, column] = [digit, row, column].map(|byte| usize::from(byte - b'1'));
        remove(Cell::at(row, column), Digit::from_index(digit));
    }
    Ok(Cells::of_candidates(candidates))
}
