//! The rows of one grid, and the puzzle that they make.

use super::row::{EMPTY_FIELD, Mark, Row, is_numbering};
use crate::board::{Candidates, Cell, Grid, Puzzle};
use crate::format::read::damage::{Damage, OTHER_SIDES};
use crate::format::read::line;

/// What stands between two rows.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Gap {
    pub(super) rules: u8,
    pub(super) empty_lines: u8,
}

impl Gap {
    /// Gaps between grids are larger than those inside them, and an empty line parts more than a rule does.
    pub(super) fn size(self) -> u16 {
        u16::from(self.rules) + 2 * u16::from(self.empty_lines)
    }
}

/// A row, where it stands.
pub(super) struct Placed {
    pub(super) row: Row,
    pub(super) line: u64,
    pub(super) gap_above: Option<Gap>,
}

/// The places of the rows that have a gap between them and the row before.
pub(super) fn gaps(rows: &[Placed]) -> Vec<usize> {
    (1..rows.len()).filter(|&place| rows[place].gap_above.is_some()).collect()
}

/// Whether there are nine rows, with gaps nowhere, between the bands or everywhere.
pub(super) fn is_regular(rows: &[Placed]) -> bool {
    rows.len() == 9 && matches!(gaps(rows)[..], [] | [3, 6] | [1, 2, 3, 4, 5, 6, 7, 8])
}

/// Whether one of nine rows looks like a slip: a row twice over, or a spreadsheet's empty row. Then a tenth may follow.
pub(super) fn may_have_spare_row(rows: &[Placed]) -> bool {
    let is_doubled = |pair: &[Placed]| pair[0].row.marks() == pair[1].row.marks() && !pair[0].row.is_blank();
    let is_empty = |placed: &Placed| placed.row.rule_mark() == Some(Mark::Blank(EMPTY_FIELD));
    rows.len() == 9
        && (rows.windows(2).any(is_doubled) || rows[1..8].iter().any(is_empty))
        && matches!(gaps(rows)[..], [] | [3, 6])
        && !rows[0].row.is_ruler()
        && puzzle(rows).is_ok()
}

pub(super) fn puzzle(rows: &[Placed]) -> Result<Puzzle, Damage> {
    let has_width =
        |side: &usize| rows.iter().filter(|placed| placed.row.marks().len() == *side).count() * 2 > rows.len();
    if let Some(side) = OTHER_SIDES.into_iter().find(has_width).filter(|_| rows.len() >= 3) {
        return Err(Damage::other_size(side));
    }
    if rows.len() != 9 {
        return Err(Damage::count(rows.len(), "row", 9));
    }
    if !is_regular(rows) {
        return Err(Damage::new("the borders do not split the rows into threes"));
    }
    let margin = margin(rows);
    let mut marks = Vec::with_capacity(81);
    for (place, Placed { row, .. }) in rows.iter().enumerate() {
        let mut cells = &row.marks.as_ref().map_err(|damage| damage.clone().in_row(place))?[margin..];
        while let [rest @ .., Mark::Blank(EMPTY_FIELD)] = cells
            && rest.len() >= 9
        {
            cells = rest;
        }
        if cells.len() != 9 {
            return Err(Damage::count(cells.len(), "cell", 9).in_row(place));
        }
        marks.extend_from_slice(cells);
    }
    from_marks(&marks)
}

/// How many columns at the left are empty, or number the rows, in a grid that is too wide.
fn margin(rows: &[Placed]) -> usize {
    let is_margin = |&column: &usize| {
        let beyond = || rows.iter().map(|placed| placed.row.marks().get(column + 9..).unwrap_or_default());
        let is_wide =
            beyond().all(|marks| !marks.is_empty()) && beyond().flatten().any(|&mark| mark != Mark::Blank(EMPTY_FIELD));
        let marks = rows.iter().map(|placed| placed.row.marks()[column]);
        is_wide && (marks.clone().all(|mark| mark == Mark::Blank(EMPTY_FIELD)) || is_numbering(marks))
    };
    (0..).take_while(is_margin).count()
}

fn from_marks(marks: &[Mark]) -> Result<Puzzle, Damage> {
    let is_written_blank = |mark: &Mark| matches!(mark, Mark::Blank(blank) if *blank != ' ');
    if let Some(space) = marks.iter().position(|&mark| mark == Mark::Blank(' '))
        && marks.iter().any(is_written_blank)
    {
        return Err(Damage::new("a cell is missing").in_row(space / 9));
    }
    let Some(pencilled) = marks.iter().position(|mark| matches!(mark, Mark::Digits(digits) if digits.len() != 1))
    else {
        return Ok(Grid::from_values(std::array::from_fn(|place| marks[place].value())).into());
    };
    let mut candidates = Candidates::from(Grid::EMPTY);
    for (cell, mark) in Cell::all().zip(marks) {
        let &Mark::Digits(digits) = mark else {
            let pencilled = Cell::from_index(pencilled);
            return Err(Damage::new(format_args!("{pencilled} has several digits, yet {cell} is empty")));
        };
        candidates[cell] = digits;
    }
    Ok(line::from_candidates(candidates))
}
