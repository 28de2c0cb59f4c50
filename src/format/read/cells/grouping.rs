//! Which rows belong to one grid.
//!
//! A grid ends with its last row, if its gaps are regular: nowhere, between the bands, or everywhere. Otherwise it is cut
//! at its largest gap, so that the next grid is read from its first row.
//!
//! ```text
//! ■■■ ■■■ ■■■       a grid
//! ■■■ ■■ ■■■  ■     a grid that lacks a row, and the start of the next
//! □■■■■■■■■■        a date or a ruler, and a grid
//! ```

use super::grid::{board_of_rows, side_of};
use super::pairing::{Entry, Pairing, Title};
use super::row::Row;
use super::signs::{EMPTY_FIELD, Mark};
use crate::record::RecordError;
use crate::variant::Notation;

/// So many rows are given up on, whatever they are.
const MAX_ROWS: usize = 52;
/// What each adds to a gap. Gaps between grids are larger than those inside them.
pub const RULE: usize = 1;
pub const EMPTY_LINE: usize = 2;

pub struct Grouping {
    notation: Notation,
    rows: Vec<Placed>,
    /// What has come since the last row.
    pub gap: usize,
}

struct Placed {
    row: Row,
    line: u64,
    gap_above: usize,
    /// Whether it is a row only if the grid is short without it.
    is_optional: bool,
}

impl Grouping {
    pub fn new(notation: Notation) -> Self {
        Self { notation, rows: Vec::new(), gap: 0 }
    }

    pub fn is_idle(&self) -> bool {
        self.rows.is_empty()
    }

    pub fn take_row(&mut self, row: Row, line: u64, pairing: &mut Pairing) {
        let (height, optional) = (self.height(), self.optional_rows());
        let has_sure_row = optional < self.rows.len();
        if row.as_rule().is_some_and(|sign| has_sure_row && self.is_rule(sign)) {
            self.gap += RULE;
            return;
        }
        let gap_above = std::mem::take(&mut self.gap);
        let is_parted = gap_above > 0 || row.as_rule().is_some();
        let is_new_label = row.label.is_some() && self.rows.last().is_some_and(|last| last.row.label.is_none());
        let were_numbers = !has_sure_row && self.rows.iter().any(|placed| !placed.row.is_whole(self.notation));
        if is_new_label || (were_numbers && gap_above >= EMPTY_LINE) {
            self.close(pairing);
        } else if (self.rows.len() >= height + optional && is_parted)
            || (self.rows.len() >= height && gap_above > largest_gap(&self.rows))
        {
            self.settle(gap_above, pairing);
        }
        if let Some(&sign) = row.marks.iter().find(|it| it.is_empty() && !row.is_doubtful && row.as_rule().is_none()) {
            // Now that the sign for an empty cell is known, the rules above can be told from empty rows.
            self.rows.retain(|placed| placed.row.as_rule().is_none_or(|other| other == sign));
        }
        let is_optional = row.is_doubtful || row.as_rule().is_some() || row.is_ruler();
        self.rows.push(Placed { row, line, gap_above, is_optional });
        if let Some(start) =
            self.rows.len().checked_sub(self.notation.side()).filter(|&start| self.is_surely_grid(start))
        {
            self.give_grid_at(start, pairing);
        } else if self.rows.len() > (self.height() + self.optional_rows() + 1).min(MAX_ROWS) {
            self.cut(0, pairing);
        }
    }

    /// Ends the grid, whole or not.
    pub fn close(&mut self, pairing: &mut Pairing) {
        while !self.rows.is_empty() {
            self.settle(usize::MAX, pairing);
        }
    }

    /// How many rows make the grid at hand, which may be of another size.
    fn height(&self) -> usize {
        side_of(&self.rows.iter().map(|placed| &placed.row).collect::<Vec<_>>(), self.notation)
    }

    /// How many of the first rows may be none.
    fn optional_rows(&self) -> usize {
        self.rows.iter().take_while(|placed| placed.is_optional).count()
    }

    /// Whether a line of nothing but this sign is a rule, and no row of empty cells.
    fn is_rule(&self, sign: Mark) -> bool {
        let sure = self.rows.iter().filter(|placed| !placed.is_optional);
        let ends_band = (self.rows.len() - self.optional_rows()).is_multiple_of(self.notation.rules.size.box_shape().0);
        match sure.flat_map(|placed| &placed.row.marks).find(|mark| mark.is_empty()) {
            Some(&used) => used != sign,
            None => ends_band && !matches!(sign, Mark::Empty(b'_' | b'*')),
        }
    }

    /// Whether no later line could change that the rows from `start` on are a grid.
    fn is_surely_grid(&self, start: usize) -> bool {
        let (above, grid) = self.rows.split_at(start);
        let is_apart =
            above.iter().all(|it| it.is_optional && !it.row.is_ruler()) || grid[0].gap_above > largest_gap(grid);
        let is_sure = !grid[0].is_optional || grid.iter().all(|placed| placed.row.label.is_some());
        // A row that looks like a slip may mean that one more follows: the same twice over, or a sheet's empty row.
        let is_spare = |pair: &[Placed]| {
            let [one, next] = [&pair[0].row, &pair[1].row];
            one.as_rule() == Some(EMPTY_FIELD) || (one.marks == next.marks && one.marks.iter().any(|it| it.value() > 0))
        };
        is_apart
            && is_sure
            && self.height() == grid.len()
            && self.is_regular(grid, None)
            && !grid.windows(2).any(is_spare)
    }

    /// Decides on the rows so far, after which there is a gap of this size.
    fn settle(&mut self, gap_below: usize, pairing: &mut Pairing) {
        let start = self.rows.len().checked_sub(self.notation.side()).filter(|_| self.height() == self.notation.side());
        match start.filter(|&start| start <= self.optional_rows() && self.is_nearly_regular(&self.rows[start..])) {
            Some(start) => self.give_grid_at(start, pairing),
            None => self.cut(gap_below, pairing),
        }
    }

    /// Gives the rows above the largest gap, and the last such.
    fn cut(&mut self, gap_below: usize, pairing: &mut Pairing) {
        let largest = largest_gap(&self.rows);
        let end = match self.rows.iter().rposition(|placed| placed.gap_above == largest) {
            _ if gap_below > largest => self.rows.len(),
            Some(end) if largest > 0 => end,
            _ => self.height().min(self.rows.len()),
        };
        let is_uneven = end == self.notation.side() && !self.is_nearly_regular(&self.rows[..end]);
        self.give(end, is_uneven.then_some("the borders do not split the rows into bands"), pairing);
    }

    /// `stray` is a row above which one empty line does not count, nor the rule below a Markdown table's first row.
    fn is_regular(&self, grid: &[Placed], stray: Option<usize>) -> bool {
        let band = self.notation.rules.size.box_shape().0;
        let gap = |row: usize| match grid[row].gap_above {
            gap @ EMPTY_LINE.. if stray == Some(row) => gap - EMPTY_LINE,
            RULE if stray == Some(1) && row == 1 => 0,
            gap => gap,
        };
        // A jigsaw has a rule wherever a region ends.
        let are_walls = self.notation.has_regions() && (1..grid.len()).all(|row| gap(row) <= RULE);
        let are_alike = (1..grid.len()).all(|row| gap(row) == gap(if row % band == 0 { band } else { 1 }));
        are_walls || (are_alike && gap(1) <= gap(band))
    }

    fn is_nearly_regular(&self, grid: &[Placed]) -> bool {
        (0..grid.len()).any(|stray| self.is_regular(grid, Some(stray)))
    }

    fn give_grid_at(&mut self, start: usize, pairing: &mut Pairing) {
        // Unless it parts this grid from an earlier one, an empty row above could be its first, and the last none.
        let [above, last] = [start.wrapping_sub(1), self.rows.len() - 1].map(|row| self.rows.get(row)?.row.as_rule());
        let could_shift = above.is_some() && above == last && self.rows[start].gap_above == 0 && pairing.is_first;
        self.give(start, None, pairing);
        self.give(
            self.rows.len(),
            could_shift.then_some("an empty row above and below: either could belong to the grid"),
            pairing,
        );
    }

    /// Makes a record of the first rows, unless they are only some numbers in prose.
    fn give(&mut self, count: usize, fault: Option<&str>, pairing: &mut Pairing) {
        let placed: Vec<Placed> = self.rows.drain(..count).collect();
        let (rows, side): (Vec<&Row>, _) = (placed.iter().map(|placed| &placed.row).collect(), self.notation.side());
        let is_board = count == side
            && rows.iter().all(|row| row.is_whole(self.notation))
            && rows.iter().any(|row| row.as_rule() != Some(EMPTY_FIELD));
        let no_rules = rows.iter().filter(|row| row.as_rule().is_none());
        let wide = no_rules.clone().filter(|row| row.width * 2 > side || row.width == count).count();
        if (placed.iter().all(|it| it.is_optional) && !is_board && wide < 3) || (pairing.is_field && count * 2 <= side)
        {
            pairing.skipped += no_rules.count() as u64;
            return;
        }
        let mut found = board_of_rows(&rows, self.notation);
        if let Some(fault) = fault {
            found.puzzle = found.puzzle.and(Err(RecordError::new(fault)));
        }
        if let Some(title) = rows[0].label.as_deref().map(Title::of).filter(|label| label.is_solution()) {
            pairing.see(title);
        }
        pairing.take(Entry::new(placed[0].line, found), count);
    }
}

fn largest_gap(rows: &[Placed]) -> usize {
    rows.iter().skip(1).map(|placed| placed.gap_above).max().unwrap_or(0)
}
