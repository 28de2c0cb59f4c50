//! What a JSON value amounts to, once it is closed.

use super::Dialect;
use crate::board::{Grid, Puzzle};
use crate::format::read::damage::{Damage, OTHER_SIDES};
use crate::format::read::line;
use crate::format::read::text::{cell, decode, field_cell, tidy};

/// An array of this many cells was meant as a board.
const MANY_CELLS: usize = 40;
/// A long string in source code is often broken into three of this length.
const BAND: usize = 27;

pub(super) enum Value {
    Cell(u8),
    /// An array of scalars or a short string, with its length and its cells.
    Row(usize, Result<Vec<u8>, Damage>),
    /// A board, or what was plainly meant as one.
    Board(Box<Result<Puzzle, Damage>>),
    /// The start of any other string.
    String(Box<[u8]>),
    /// The start of any other word.
    Word(Box<[u8]>),
    /// An array or an object with no puzzle in it.
    Barren,
    /// An array or an object whose puzzles are already records.
    Spent,
}

impl Value {
    pub(super) fn of_word(word: &[u8]) -> Self {
        match word {
            b"null" | b"None" | b"nil" => Self::Cell(0),
            _ => Self::of_text(word).unwrap_or_else(|| Self::Word(start(word))),
        }
    }

    pub(super) fn of_string(text: &[u8]) -> Self {
        if text.contains(&b'\\') {
            let unescaped = serde_json::from_slice::<String>(&[b"\"", text, b"\""].concat());
            return unescaped
                .ok()
                .and_then(|text| Self::of_text(text.as_bytes()))
                .unwrap_or_else(|| Self::String(start(text)));
        }
        let row = || text.iter().map(|&byte| cell(byte.into())).collect::<Option<Vec<u8>>>();
        match matches!(text.len(), 8..=10 | BAND).then(row).flatten() {
            Some(cells) if cells.len() == 9 || !text.contains(&b'-') => Self::Row(cells.len(), Ok(cells)),
            _ => Self::of_text(text).unwrap_or_else(|| Self::String(start(text))),
        }
    }

    fn of_text(text: &[u8]) -> Option<Self> {
        match *text {
            [digit @ b'0'..=b'9'] => Some(Self::Cell(digit - b'0')),
            _ if text.len() <= 3 => field_cell(&tidy(text)).map(Self::Cell),
            _ if text.len() < 16 && !text.contains(&b'+') => None,
            _ => match text.try_into().ok().and_then(Grid::from_ascii) {
                Some(grid) => Some(Self::board(Ok(grid.into()))),
                None => line::find(&tidy(text), false).map(|found| Self::board(found.puzzle)),
            },
        }
    }

    fn board(puzzle: Result<Puzzle, Damage>) -> Self {
        Self::Board(Box::new(puzzle))
    }

    /// An array that has given no record: cells, rows, or neither.
    pub(super) fn of_array(mut items: Vec<Self>, dialect: Dialect) -> Self {
        if dialect == Dialect::Code && items.iter().any(|item| item.width() >= 4) {
            // Between the rows stand words such as `new int[]` and `vec!`.
            items.retain(|item| item.width() >= 4);
            if items.len() == 1 {
                return items.remove(0);
            }
        }
        let side = items.len();
        if OTHER_SIDES.contains(&side) && items.iter().all(|item| item.width() == side) {
            return Self::board(Err(Damage::other_size(side)));
        }
        let has_board_shape = side == 9 && items.iter().filter(|item| item.width() == 9).count() >= 6;
        if has_board_shape || items.iter().filter(|item| matches!(item, Self::Row(8.., Ok(_)))).count() >= 3 {
            return Self::board(from_rows(items));
        }
        let cells = items.iter().filter(|item| matches!(item, Self::Cell(_))).count();
        let row = items.into_iter().map(Self::into_cell).collect::<Result<Vec<u8>, _>>();
        match row {
            _ if side == 256 && cells >= MANY_CELLS => Self::board(Err(Damage::cells(side))),
            _ if cells >= MANY_CELLS => Self::board(row.and_then(|cells| from_cells(&cells))),
            _ if cells == 0 && side > 0 => Self::Barren,
            _ => Self::Row(side, row),
        }
    }

    /// The board, whole or not, that rows amount to when source code has no brackets of their own around them.
    pub(super) fn of_loose_rows(items: Vec<Self>) -> Option<Result<Puzzle, Damage>> {
        let rows: Vec<Self> = items.into_iter().filter(|item| matches!(item, Self::Row(8.., Ok(_)))).collect();
        (rows.len() >= 6 || are_bands(&rows)).then(|| from_rows(rows))
    }

    fn width(&self) -> usize {
        if let Self::Row(width, _) = self { *width } else { 0 }
    }

    fn into_cell(self) -> Result<u8, Damage> {
        match self {
            Self::Cell(value) => Ok(value),
            Self::String(text) | Self::Word(text) => Err(Damage::not_a_cell(&decode(&text))),
            _ => Err(Damage::new("an array or an object where a cell should be")),
        }
    }

    /// The value in a place where a puzzle has to be.
    pub(super) fn into_puzzle(self) -> Result<Puzzle, Damage> {
        match self {
            Self::Board(puzzle) => *puzzle,
            Self::Row(width, _) => Err(Damage::cells(width)),
            Self::String(text) | Self::Word(text) => Err(line::diagnose(&tidy(&text))),
            Self::Cell(_) | Self::Barren | Self::Spent => Err(Damage::new("no puzzle in this value")),
        }
    }
}

/// Enough of a text to say why it is no puzzle.
fn start(text: &[u8]) -> Box<[u8]> {
    text[..text.len().min(100)].into()
}

fn are_bands(rows: &[Value]) -> bool {
    rows.len() == 3 && rows.iter().all(|row| row.width() == BAND)
}

fn from_rows(rows: Vec<Value>) -> Result<Puzzle, Damage> {
    let length = if are_bands(&rows) { BAND } else { 9 };
    if rows.len() * length != 81 {
        return Err(Damage::count(rows.len(), "row", 9));
    }
    let mut cells = Vec::with_capacity(81);
    for (place, row) in rows.into_iter().enumerate() {
        let row = match row {
            Value::Row(width, row) if width == length => row,
            Value::Row(width, _) => Err(Damage::count(width, "cell", 9)),
            _ => Err(Damage::new("not nine cells")),
        };
        cells.extend(row.map_err(|damage| damage.in_row(place))?);
    }
    from_cells(&cells)
}

fn from_cells(cells: &[u8]) -> Result<Puzzle, Damage> {
    Ok(Grid::from_values(cells.try_into().map_err(|_| Damage::cells(cells.len()))?).into())
}
