//! Which rows belong to one grid, and the board that they make.
//!
//! A grid ends with its last row, if its gaps are regular: nowhere, between the bands, or everywhere. Otherwise it is cut
//! at its largest gap, so that the next grid is read from its first row.
//!
//! ```text
//! ■■■ ■■■ ■■■       a grid
//! ■■■ ■■ ■■■  ■     a grid that lacks a row, and the start of the next
//! □■■■■■■■■■        a date or a ruler, and a grid
//! ```

use super::board::{Cells, Extras, Found, Read};
use super::errors::SIDES;
use super::row::{Row, is_numbering};
use super::scan::{Scan, Title};
use super::signs::{EMPTY_FIELD, Mark, look_full};
use crate::record::RecordError;
use crate::variant::Notation;

/// So many rows are given up on, whatever they are.
const MAX_ROWS: usize = 52;
/// What each adds to a gap. Gaps between grids are larger than those inside them.
pub const RULE: usize = 1;
pub const EMPTY_LINE: usize = 2;

pub struct Grouping {
    pub notation: Notation,
    rows: Vec<Row>,
    /// What has come since the last row.
    pub gap: usize,
}

impl Grouping {
    pub fn new(notation: Notation) -> Self {
        Self { notation, rows: Vec::new(), gap: 0 }
    }

    pub fn is_idle(&self) -> bool {
        self.rows.is_empty()
    }

    pub fn take_row(&mut self, row: Row, scan: &mut Scan) {
        if row.as_rule().is_some_and(|sign| self.is_rule(sign)) {
            self.gap += RULE;
            return;
        }
        let row = Row { line: scan.lines, gap_above: std::mem::take(&mut self.gap), ..row };
        if self.is_unrelated(&row) {
            self.close(scan);
        } else if self.is_complete_above(&row) {
            self.settle(row.gap_above, scan);
        }
        if let Some(&sign) = row.marks.iter().find(|mark| mark.is_empty()).filter(|_| !row.is_optional()) {
            // Now that the sign for an empty cell is known, the rules above can be told from empty rows.
            self.rows.retain(|above| above.as_rule().is_none_or(|other| other == sign));
        }
        self.rows.push(row);
        match self.rows.len().checked_sub(self.notation.side()) {
            Some(start) if self.is_surely_grid(start) => self.give_grid_at(start, scan),
            _ if self.rows.len() > (self.height() + self.optional_rows() + 1).min(MAX_ROWS) => self.cut(0, scan),
            _ => {}
        }
    }

    /// A line of this sign is a rule in a grid that has another for an empty cell, or none by the end of a band.
    fn is_rule(&self, sign: Mark) -> bool {
        let sure = &self.rows[self.optional_rows()..];
        let ends_band = !sure.is_empty() && sure.len().is_multiple_of(self.notation.rules.size.box_shape().0);
        match sure.iter().flat_map(|row| &row.marks).find(|mark| mark.is_empty()) {
            Some(&used) => used != sign,
            None => ends_band && !b"_*".contains(&sign.sign),
        }
    }

    /// Whether a label sets the row apart, or an empty line from what were only some numbers.
    fn is_unrelated(&self, row: &Row) -> bool {
        let were_numbers =
            || self.rows.iter().all(Row::is_optional) && !self.rows.iter().all(|it| it.is_whole(self.notation));
        (row.label.is_some() && self.rows.last().is_some_and(|last| last.label.is_none()))
            || (row.gap_above >= EMPTY_LINE && were_numbers())
    }

    /// Whether there are enough rows, and a gap parts them from this one.
    fn is_complete_above(&self, row: &Row) -> bool {
        let Some(spare) = self.rows.len().checked_sub(self.height()) else { return false };
        let is_parted = row.gap_above > 0 || row.as_rule().is_some();
        (spare >= self.optional_rows() && is_parted) || row.gap_above > largest_gap(&self.rows)
    }

    /// Ends the grid, whole or not.
    pub fn close(&mut self, scan: &mut Scan) {
        while !self.rows.is_empty() {
            self.settle(usize::MAX, scan);
        }
    }

    /// How many rows make the grid at hand, which may be of another size.
    fn height(&self) -> usize {
        side_of(&self.rows, self.notation)
    }

    /// How many of the first rows may be none.
    fn optional_rows(&self) -> usize {
        self.rows.iter().take_while(|row| row.is_optional()).count()
    }

    /// Whether no later line could change that the rows from `start` on are a grid.
    fn is_surely_grid(&self, start: usize) -> bool {
        let (above, grid) = self.rows.split_at(start);
        let is_apart =
            above.iter().all(|it| it.is_optional() && !it.is_ruler()) || grid[0].gap_above > largest_gap(grid);
        let is_sure = !grid[0].is_optional() || grid.iter().all(|row| row.label.is_some());
        // A row that looks like a slip may mean that one more follows: the same twice over, or a sheet's empty row.
        let is_doubled = |pair: &[Row]| pair[0].marks == pair[1].marks && !pair[0].marks.iter().all(Mark::is_empty);
        let has_spare = grid.windows(2).any(|pair| is_doubled(pair) || pair[0].as_rule() == Some(EMPTY_FIELD));
        is_apart && is_sure && !has_spare && self.is_regular(grid, None)
    }

    /// Decides on the rows so far, after which there is a gap of this size.
    fn settle(&mut self, gap_below: usize, scan: &mut Scan) {
        let start = self.rows.len().checked_sub(self.notation.side()).filter(|&start| start <= self.optional_rows());
        match start.filter(|&start| self.is_nearly_regular(&self.rows[start..])) {
            Some(start) => self.give_grid_at(start, scan),
            None => self.cut(gap_below, scan),
        }
    }

    /// Gives the rows above the largest gap, and the last such.
    fn cut(&mut self, gap_below: usize, scan: &mut Scan) {
        let largest = largest_gap(&self.rows);
        let end = match self.rows.iter().rposition(|row| row.gap_above == largest) {
            _ if gap_below > largest => self.rows.len(),
            Some(end) if largest > 0 => end,
            _ => self.height().min(self.rows.len()),
        };
        let is_uneven = end == self.notation.side() && !self.is_nearly_regular(&self.rows[..end]);
        self.give(end, is_uneven.then_some("the borders do not split the rows into bands"), scan);
    }

    /// `stray` is a row above which one empty line does not count, nor the rule below a Markdown table's first row.
    fn is_regular(&self, grid: &[Row], stray: Option<usize>) -> bool {
        let band = self.notation.rules.size.box_shape().0;
        let gap = |row: usize| match grid[row].gap_above {
            gap @ EMPTY_LINE.. if stray == Some(row) => gap - EMPTY_LINE,
            RULE if stray == Some(1) && row == 1 => 0,
            gap => gap,
        };
        // A jigsaw has a rule wherever a region ends.
        let are_walls = self.notation.has_regions() && (1..grid.len()).all(|row| gap(row) <= RULE);
        let are_alike = (1..grid.len()).all(|row| gap(row) == gap(if row % band == 0 { band } else { 1 }));
        self.height() == grid.len() && (are_walls || (are_alike && gap(1) <= gap(band)))
    }

    fn is_nearly_regular(&self, grid: &[Row]) -> bool {
        (0..grid.len()).any(|stray| self.is_regular(grid, Some(stray)))
    }

    fn give_grid_at(&mut self, start: usize, scan: &mut Scan) {
        let [above, last] = [start.wrapping_sub(1), self.rows.len() - 1].map(|row| self.rows.get(row)?.as_rule());
        let could_shift = above.is_some() && above == last && self.rows[start].gap_above == 0;
        self.give(start, None, scan);
        let fault = could_shift.then_some("an empty row above and below: either could belong to the grid");
        self.give(self.rows.len(), fault, scan);
    }

    /// Makes a record of the first rows, unless they are only some numbers in prose.
    fn give(&mut self, count: usize, fault: Option<&str>, scan: &mut Scan) {
        let (rows, side): (Vec<Row>, _) = (self.rows.drain(..count).collect(), self.notation.side());
        let no_rules = rows.iter().filter(|row| row.as_rule().is_none());
        let is_whole = |row: &Row| row.is_whole(self.notation) && row.as_rule() != Some(EMPTY_FIELD);
        let wide = no_rules.clone().filter(|row| row.width * 2 > side || row.width == count).count();
        if rows.iter().all(Row::is_optional) && wide < 3 && !(count == side && rows.iter().all(is_whole)) {
            scan.skipped += no_rules.count() as u64;
            return;
        }
        let cells = cells_of_rows(&rows, self.notation)
            .and_then(|cells| fault.map_or(Ok(cells), |it| Err(RecordError::new(it))));
        let marks: Vec<Mark> = rows.iter().flat_map(|row| &row.marks).copied().collect();
        let found = Found { puzzle: cells, is_full: look_full(&marks, self.notation), solution: None };
        let regions = rows.iter().map(|row| row.regions.as_deref()).collect();
        scan.see(rows[0].label.as_deref().map(Title::of).filter(|label| label.is_solution()));
        scan.push(rows[0].line, count, found.with(Extras { regions, constraints: Vec::new() }));
    }
}

fn largest_gap(rows: &[Row]) -> usize {
    rows.iter().skip(1).map(|row| row.gap_above).max().unwrap_or(0)
}

/// The side that most of the rows have, if that is another size's, and else the one that is read.
pub fn side_of(rows: &[Row], notation: Notation) -> usize {
    let has_width = |row: &Row, side| row.width == side && !row.marks.contains(&EMPTY_FIELD);
    let is_usual = |&side: &usize| rows.iter().filter(|row| has_width(row, side)).count() * 2 > rows.len().max(4);
    let are_others = rows.iter().any(|row| row.width != notation.side());
    SIDES.into_iter().find(|side| are_others && is_usual(side)).unwrap_or(notation.side())
}

pub fn cells_of_rows(rows: &[Row], notation: Notation) -> Read {
    let (side, own_side) = (notation.side(), side_of(rows, notation));
    if rows.len() != side {
        return Err(if own_side == side {
            RecordError::count(rows.len(), "row", side)
        } else {
            RecordError::other_size(own_side)
        });
    }
    // In a grid that is too wide, the first columns may be empty or number the rows.
    let column = |place: usize| rows.iter().map(|row| row.marks.get(place).copied()).collect::<Option<Vec<Mark>>>();
    let is_blank = |marks: &[Mark]| marks.iter().all(|&mark| mark == EMPTY_FIELD);
    let is_margin = |&place: &usize| {
        let is_wide = (place + side..).map_while(column).any(|marks| !is_blank(&marks));
        is_wide && column(place).is_some_and(|marks| is_blank(&marks) || is_numbering(&marks))
    };
    let (margin, mut marks) = ((0..).take_while(is_margin).count(), Vec::new());
    for (place, row) in rows.iter().enumerate() {
        let fault = || row.fault.clone().unwrap_or_else(|| RecordError::count(row.width - margin, "cell", side));
        let cells = row.marks[margin..].split_at_checked(side).filter(|(_, beyond)| is_blank(beyond));
        marks.extend(cells.ok_or_else(|| fault().in_row(place))?.0);
    }
    Cells::of_marks(&marks, notation)
}
