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

use super::board::Found;
use super::row::Row;
use super::rows::{board_of_rows, other_side};
use super::signs::{EMPTY_FIELD, max_slips};
use crate::record::RecordError;
use crate::variant::Notation;

/// So many rows are given up on, whatever they are.
const MAX_ROWS: usize = 52;

/// A board, whole or damaged.
pub struct Grouped {
    pub found: Found,
    pub line: u64,
    pub height: usize,
    pub is_full: bool,
    /// The words before its first row.
    pub label: Option<String>,
}

pub struct Grouping {
    notation: Notation,
    rows: Vec<Placed>,
    /// What has come since the last row.
    gap: Gap,
    /// The line after the last grid, and whether that had gaps.
    last: Option<(u64, bool)>,
    /// The boards so far, and the lines that were part of none.
    pub boards: Vec<Grouped>,
    pub skipped: u64,
}

/// What stands between two rows.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Gap {
    rules: u8,
    empty_lines: u8,
}

impl Gap {
    /// Gaps between grids are larger than those inside them, and an empty line parts more than a rule does.
    fn size(self) -> u16 {
        u16::from(self.rules) + 2 * u16::from(self.empty_lines)
    }
}

struct Placed {
    row: Row,
    line: u64,
    gap_above: Gap,
}

impl Placed {
    /// Whether it is a row only if the grid is short without it.
    fn is_optional(&self) -> bool {
        self.row.is_doubtful || self.row.rule_sign().is_some() || self.row.is_ruler()
    }
}

impl Grouping {
    pub fn new(notation: Notation) -> Self {
        Self { notation, rows: Vec::new(), gap: Gap::default(), last: None, boards: Vec::new(), skipped: 0 }
    }

    pub fn is_idle(&self) -> bool {
        self.rows.is_empty()
    }

    pub fn take_empty_line(&mut self) {
        self.gap.empty_lines = self.gap.empty_lines.saturating_add(1);
    }

    pub fn take_rule(&mut self) {
        self.gap.rules = self.gap.rules.saturating_add(1);
    }

    pub fn take_row(&mut self, row: Row, line: u64) {
        let (height, optional) = (self.height(), self.optional_rows());
        let has_sure_row = optional < self.rows.len();
        if row.rule_sign().is_some_and(|sign| has_sure_row && self.is_rule(sign)) {
            return self.take_rule();
        }
        let gap_above = std::mem::take(&mut self.gap);
        let is_parted = gap_above.size() > 0 || row.rule_sign().is_some();
        let is_new_label = row.label.is_some() && self.rows.last().is_some_and(|last| last.row.label.is_none());
        let were_numbers = !has_sure_row && self.rows.iter().any(|placed| !placed.row.is_whole(self.notation));
        if is_new_label || (were_numbers && gap_above.empty_lines > 0) {
            self.close();
        } else if (self.rows.len() >= height + optional && is_parted)
            || (self.rows.len() >= height && gap_above.size() > largest_gap(&self.rows))
        {
            self.settle(gap_above.size());
        }
        if let Some(sign) = row.empty_sign().filter(|_| !row.is_doubtful && row.rule_sign().is_none()) {
            // Now that the sign for an empty cell is known, the rules above can be told from empty rows.
            self.rows.retain(|placed| placed.row.rule_sign().is_none_or(|other| other == sign));
        }
        self.rows.push(Placed { row, line, gap_above });
        self.take_whole_grid();
        if self.rows.len() > (self.height() + self.optional_rows() + 1).min(MAX_ROWS) {
            self.cut(0);
        }
    }

    /// Notes that a grid like the last one has been read in another way.
    pub fn pass_grid(&mut self, next_line: u64) {
        (self.gap, self.last) = (Gap::default(), self.last.map(|(_, had_gaps)| (next_line, had_gaps)));
    }

    /// Ends the grid, whole or not.
    pub fn close(&mut self) {
        while !self.rows.is_empty() {
            self.settle(u16::MAX);
        }
    }

    /// How many rows make the grid at hand, which may be of another size.
    fn height(&self) -> usize {
        let side = self.notation.side();
        match self.rows.last() {
            Some(last) if last.row.width != side && self.rows.len() > 2 => {
                other_side(&self.rows.iter().map(|placed| &placed.row).collect::<Vec<_>>(), self.notation)
                    .unwrap_or(side)
            }
            _ => side,
        }
    }

    /// How many of the first rows may be none.
    fn optional_rows(&self) -> usize {
        self.rows.iter().take_while(|placed| placed.is_optional()).count()
    }

    /// Whether a line of nothing but this sign is a rule, and no row of empty cells.
    fn is_rule(&self, sign: u8) -> bool {
        let mut sure = self.rows.iter().filter(|placed| !placed.is_optional());
        let ends_band = (self.rows.len() - self.optional_rows()).is_multiple_of(self.notation.rules.size.box_shape().0);
        sure.find_map(|placed| placed.row.empty_sign()).map_or(ends_band && !b"_*".contains(&sign), |used| used != sign)
    }

    /// Gives the last rows at once, if no later line could change that they are a grid.
    fn take_whole_grid(&mut self) {
        let Some(start) = self.rows.len().checked_sub(self.notation.side()) else { return };
        let (above, grid) = self.rows.split_at(start);
        let is_apart = above.iter().all(|placed| placed.is_optional() && !placed.row.is_ruler())
            || grid[0].gap_above.size() > largest_gap(grid);
        let is_sure = !grid[0].is_optional() || grid.iter().all(|placed| placed.row.label.is_some());
        // The gap may be the end of a grid that was cut short, if the last one had none.
        let has_new_gaps = largest_gap(grid) > 0 && self.last.is_some_and(|(_, had_gaps)| !had_gaps);
        let is_usual = self.height() == grid.len() && self.is_regular(&gaps(grid)) && !has_new_gaps;
        if is_apart && is_sure && is_usual && !may_have_spare_row(grid) {
            self.give_grid_at(start);
        }
    }

    /// Decides on the rows so far, after which there is a gap of this size.
    fn settle(&mut self, gap_below: u16) {
        match self.rows.len().checked_sub(self.notation.side()).filter(|_| self.height() == self.notation.side()) {
            Some(start) if start <= self.optional_rows() && self.is_nearly_regular(&self.rows[start..]) => {
                self.give_grid_at(start)
            }
            _ => self.cut(gap_below),
        }
    }

    /// Gives the rows above the largest gap, and the last such.
    fn cut(&mut self, gap_below: u16) {
        let largest = largest_gap(&self.rows);
        let end = match self.rows.iter().rposition(|placed| placed.gap_above.size() == largest) {
            _ if gap_below > largest => self.rows.len(),
            Some(end) if largest > 0 => end,
            _ => self.height().min(self.rows.len()),
        };
        self.give(end, None);
    }

    fn is_regular(&self, gaps: &[Gap]) -> bool {
        let band = self.notation.rules.size.box_shape().0;
        let (inside, between) = (gaps[0], gaps[band - 1]);
        let is_alike = |(above, gap): (usize, &Gap)| *gap == if (above + 1) % band == 0 { between } else { inside };
        // A jigsaw has a rule wherever a region ends.
        let are_walls = self.notation.has_regions() && gaps.iter().all(|gap| gap.size() <= 1);
        are_walls || (gaps.iter().enumerate().all(is_alike) && inside.size() <= between.size())
    }

    /// The same but for one stray empty line, or the rule below a Markdown table's first row.
    fn is_nearly_regular(&self, grid: &[Placed]) -> bool {
        let gaps = gaps(grid);
        let is_regular_without = |place: usize| {
            let mut gaps = gaps.clone();
            gaps[place] = match gaps[place] {
                Gap { rules, empty_lines: 1 } => Gap { rules, empty_lines: 0 },
                Gap { rules: 1, .. } if place == 0 => Gap::default(),
                other => other,
            };
            self.is_regular(&gaps)
        };
        self.is_regular(&gaps) || (0..gaps.len()).any(is_regular_without)
    }

    fn give_grid_at(&mut self, start: usize) {
        // An empty row above could be the grid's first as well as an empty row below could be its last.
        let (above, grid) = self.rows.split_at(start);
        let could_shift = above.last().is_some_and(|above| {
            let sign = above.row.rule_sign();
            let is_separator = self.last.is_some_and(|(next_line, _)| above.line == next_line);
            sign.is_some()
                && sign == grid[grid.len() - 1].row.rule_sign()
                && grid[0].gap_above.size() == 0
                && !is_separator
        });
        self.give(start, None);
        self.give(
            self.rows.len(),
            could_shift.then_some("an empty row above and below: either could belong to the grid"),
        );
    }

    /// Makes a record of the first rows, unless they are only some numbers in prose.
    fn give(&mut self, count: usize, fault: Option<&str>) {
        let mut placed: Vec<Placed> = self.rows.drain(..count).collect();
        let (rows, side): (Vec<&Row>, _) = (placed.iter().map(|placed| &placed.row).collect(), self.notation.side());
        let is_board = count == side
            && rows.iter().all(|row| row.is_whole(self.notation))
            && rows.iter().any(|row| row.rule_sign() != Some(EMPTY_FIELD));
        let is_wide = |row: &&&Row| row.rule_sign().is_none() && (row.width * 2 > side || row.width == count);
        if placed.iter().all(Placed::is_optional) && !is_board && rows.iter().filter(is_wide).count() < 3 {
            self.skipped += rows.iter().filter(|row| row.rule_sign().is_none()).count() as u64;
            return;
        }
        let mut found = board_of_rows(&rows, self.notation);
        let is_uneven = count == side && !self.is_nearly_regular(&placed);
        if let Some(fault) = fault.or(is_uneven.then_some("the borders do not split the rows into bands")) {
            found.puzzle = found.puzzle.and(Err(RecordError::new(fault)));
        }
        let marks = || rows.iter().flat_map(|row| row.marks());
        let is_full = marks().count() * 4 >= side * side
            && marks().filter(|it| it.value() == 0).count() <= max_slips(self.notation);
        self.last = Some((placed[count - 1].line + 1, largest_gap(&placed) > 0));
        self.boards.push(Grouped {
            found,
            line: placed[0].line,
            height: count,
            is_full,
            label: placed[0].row.label.take(),
        });
    }
}

/// The gaps between these rows.
fn gaps(rows: &[Placed]) -> Vec<Gap> {
    rows.iter().skip(1).map(|placed| placed.gap_above).collect()
}

fn largest_gap(rows: &[Placed]) -> u16 {
    rows.iter().skip(1).map(|placed| placed.gap_above.size()).max().unwrap_or(0)
}

/// Whether a row looks like a slip: the same twice over, or a spreadsheet's empty row. Then one more may follow.
fn may_have_spare_row(grid: &[Placed]) -> bool {
    let is_doubled = |pair: &[Placed]| {
        pair[0].row.marks() == pair[1].row.marks() && pair[0].row.marks().iter().any(|it| it.value() > 0)
    };
    grid.windows(2).any(is_doubled)
        || grid[..grid.len() - 1].iter().any(|placed| placed.row.rule_sign() == Some(EMPTY_FIELD))
}
