//! A link a line.

use super::refusal::Unwritable;
use crate::format::constraints::link_of;
use crate::record::{Board, BoardBuf, Record};
use crate::variant::{self, Rules};

/// The fields that a link takes from its record.
const CREDITS: [&str; 2] = ["title", "author"];

pub(super) fn write(
    out: &mut Vec<u8>,
    board: Board,
    solution: Option<BoardBuf>,
    record: Option<Record>,
) -> Result<(), Unwritable> {
    let board = match board {
        Board::Givens(grid) => {
            &variant::Board::new(Rules::CLASSIC, grid.values(), None).expect("a grid is a classic board")
        }
        Board::Pencilmarks(_) => return Err(Unwritable::Candidates("link")),
        Board::Variant(board) => board,
    };
    let mut credits = Vec::new();
    for field in record.map(|record| record.fields()).unwrap_or_default() {
        let name = CREDITS.into_iter().find(|name| name.eq_ignore_ascii_case(&field.name));
        credits.extend(name.zip(field.value.into_text().map(String::from).filter(|text| !text.is_empty())));
    }
    let solution = solution.as_ref().map(BoardBuf::view).filter(|solution| solution.is_full()).map(Board::values);
    let link = link_of(board, solution.as_deref(), &credits).map_err(Unwritable::NotInLink)?;
    out.extend_from_slice(link.as_bytes());
    out.push(b'\n');
    Ok(())
}
