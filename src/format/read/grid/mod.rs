//! Grids of nine rows, with borders or without, among titles and prose.
//!
//! A grid ends with its ninth row. One that falls short ends at prose, or at a gap where its own pattern of gaps has
//! none, so that the next grid is read from its first row.

mod board;
mod row;

use super::Damage;
use super::line::{self, Found};
use super::scan::{Parsed, Scan};
use super::text::{is_comment, tidy};
use board::{Gap, Placed};
use row::{Mark, Row, Shape};
use std::io;

/// The most rows of any board.
const MAX_ROWS: usize = 25;

#[derive(Default)]
pub(super) struct Grids {
    rows: Vec<Placed>,
    /// The lines just above `rows` that may be rows or not. They are, if the grid is short without them.
    above: Vec<Placed>,
    /// What has come since the last row.
    gap: Option<Gap>,
    /// The line after the last grid.
    next_line: u64,
    /// In a SadMan file's `[State]`, which repeats the puzzle with the player's digits.
    in_state: bool,
    /// Whether a whole grid has been seen.
    pub(super) has_grid: bool,
}

/// A line, as far as it can be judged by itself.
pub(super) enum Judged {
    Puzzle(Found),
    Other(Piece),
}

pub(super) struct Piece(Shape);

impl Piece {
    pub(super) fn is_empty(&self) -> bool {
        matches!(&self.0, Shape::Empty) || matches!(&self.0, Shape::Row(row) if row.rule_mark().is_some())
    }

    pub(super) fn is_prose(&self) -> bool {
        matches!(self.0, Shape::Prose)
    }
}

/// Judges a tidied line.
pub(super) fn judge(text: &str) -> Judged {
    let shape = row::classify(text);
    match shape {
        Shape::Row(ref row) if row.marks().len() == 9 && !row.is_doubtful && text.len() < 81 => {
            Judged::Other(Piece(shape))
        }
        // A row of pencilmarks may begin with a `#`.
        Shape::Row(ref row) if row.marks().len() == 9 && text.split_whitespace().count() >= 9 => {
            Judged::Other(Piece(shape))
        }
        _ if is_comment(text) => Judged::Other(Piece(Shape::Empty)),
        _ => line::find(text, false).map_or(Judged::Other(Piece(shape)), Judged::Puzzle),
    }
}

impl Grids {
    pub(super) fn frame(&mut self, scan: &mut Scan) -> io::Result<()> {
        while !scan.is_full() {
            let Some(line) = scan.line_at(0)? else { break };
            let text = tidy(line.text);
            match judge(&text) {
                Judged::Puzzle(Found { puzzle, solution }) => {
                    self.close(scan);
                    scan.parsed.push(Parsed { line: scan.line, puzzle, solution });
                }
                Judged::Other(piece) => self.take(&text, piece, scan),
            }
            scan.consume_line(line);
        }
        if scan.is_over() {
            self.close(scan);
        }
        Ok(())
    }

    /// Takes the current line of `scan`, which is no whole puzzle.
    pub(super) fn take(&mut self, text: &str, Piece(shape): Piece, scan: &mut Scan) {
        match shape {
            Shape::Prose => {
                self.close(scan);
                self.in_state = text.trim().eq_ignore_ascii_case("[state]");
                scan.skipped += 1;
            }
            Shape::Empty => {
                let gap = self.gap.get_or_insert_default();
                gap.empty_lines = gap.empty_lines.saturating_add(1);
                if self.rows.is_empty() {
                    self.close(scan);
                }
            }
            Shape::Rule => self.take_rule(),
            Shape::Row(row) if !self.rows.is_empty() && row.rule_mark().is_some_and(|mark| !self.uses(mark)) => {
                self.take_rule();
            }
            Shape::Row(row) => self.take_row(row, scan),
        }
    }

    fn take_rule(&mut self) {
        let gap = self.gap.get_or_insert_default();
        gap.rules = gap.rules.saturating_add(1);
        if self.rows.is_empty() {
            self.above.retain(|placed| placed.row.is_doubtful);
        }
    }

    fn take_row(&mut self, row: Row, scan: &mut Scan) {
        if let Some(gap) = self.gap.filter(|_| !self.rows.is_empty()) {
            if self.rows.iter().all(|placed| placed.gap_above.is_none()) {
                self.extend_upwards(3);
            }
            if self.ends_at(gap) {
                self.close(scan);
            }
        }
        let placed = Placed { row, line: scan.line, gap_above: self.gap.take() };
        if self.rows.is_empty() && (placed.row.is_doubtful || placed.row.rule_mark().is_some()) {
            self.above.push(placed);
            if self.above.iter().filter(|placed| placed.row.is_doubtful).count() >= 3 {
                self.rows = self.above.extract_if(.., |placed| placed.row.is_doubtful).collect();
            } else if self.above.len() > 9 {
                scan.skipped += u64::from(self.above.remove(0).row.is_doubtful);
            }
            return;
        }
        self.rows.push(placed);
        if let Some(start) = self.restart() {
            let fresh = self.rows.split_off(start);
            self.close(scan);
            self.rows = fresh;
        }
        if self.is_complete() {
            self.close(scan);
        }
    }

    /// Whether some row so far has this mark.
    fn uses(&self, mark: Mark) -> bool {
        self.rows.iter().any(|placed| placed.row.marks().contains(&mark))
    }

    fn may_be_row(&self, placed: &Placed) -> bool {
        placed.row.rule_mark().is_none_or(|mark| self.uses(mark))
    }

    /// Takes in lines from above, if enough of them may be rows to make `height` rows.
    fn extend_upwards(&mut self, height: usize) {
        let spare = self.above.iter().rev().take_while(|placed| self.may_be_row(placed)).count();
        if let Some(missing) = height.checked_sub(self.rows.len()).filter(|&missing| missing <= spare) {
            let from = self.above.len() - missing;
            self.rows.splice(..0, self.above.drain(from..));
        }
    }

    /// Whether a gap after the rows so far lies outside their grid.
    fn ends_at(&self, gap: Gap) -> bool {
        let height = self.rows.len();
        match board::gaps(&self.rows)[..] {
            [] => height >= 5,
            ref gaps if gaps.len() == height - 1 => !height.is_multiple_of(3) && self.rows[1].gap_above != Some(gap),
            [first] => self.rows[first].gap_above.is_some_and(|first| first.rules != gap.rules),
            _ => true,
        }
    }

    /// Where a new grid turns out to have begun: after a stray row, or with rows too many for a band.
    fn restart(&self) -> Option<usize> {
        let start = *board::gaps(&self.rows).last()?;
        (self.rows.len() - start >= if start == 1 { 2 } else { 5 }).then_some(start)
    }

    fn is_complete(&self) -> bool {
        let is_larger = self.rows.iter().all(|placed| {
            placed.row.marks().len() >= 12 && !placed.row.marks().contains(&Mark::Blank(row::EMPTY_FIELD))
        });
        match self.rows.len() {
            MAX_ROWS.. => true,
            _ if is_larger => false,
            // A first row of 1 to 9 numbers the columns if the grid makes no sense with it. A tenth row will tell.
            9 if self.rows[0].row.is_ruler() => {
                board::puzzle(&self.rows).is_ok_and(|puzzle| puzzle.givens().conflict().is_none())
            }
            10 => self.rows[0].row.is_ruler(),
            _ => board::is_regular(&self.rows),
        }
    }

    /// Whether an empty row above the grid could be its first as well as the empty row below could be its last.
    fn could_shift(&self) -> bool {
        let is_separator = |placed: &Placed| placed.line == self.next_line;
        let is_empty_row = |placed: &Placed| placed.row.rule_mark().is_some() && self.may_be_row(placed);
        self.rows.len() == 9
            && self.above.last().is_some_and(|placed| is_empty_row(placed) && !is_separator(placed))
            && is_empty_row(&self.rows[8])
    }

    /// Ends the grid, whole or not.
    pub(super) fn close(&mut self, scan: &mut Scan) {
        let could_shift = self.could_shift();
        if !self.rows.is_empty() {
            self.extend_upwards(9);
        }
        for placed in self.above.drain(..).filter(|placed| placed.row.is_doubtful) {
            // So many cells in one run are no date or number, but what is left of a puzzle on one line.
            match placed.row.marks() {
                marks
                    if marks.len() > 12
                        && marks.iter().any(|mark| matches!(mark, Mark::Blank('.' | '0')))
                        && !marks.contains(&Mark::Blank('-')) =>
                {
                    scan.push(placed.line, Err(Damage::count(marks.len(), "cell", 81)));
                }
                _ => scan.skipped += 1,
            }
        }
        self.gap = None;
        let all = std::mem::take(&mut self.rows);
        let is_heading = |row: &Row| {
            row.is_ruler()
                || (all.len() == 1
                    && row.marks.is_ok()
                    && row.marks().iter().all(|mark| matches!(mark, Mark::Blank(_))))
        };
        let rows = &all[usize::from(matches!(all.len(), 1 | 10) && is_heading(&all[0].row))..];
        scan.skipped += (all.len() - rows.len()) as u64;
        let (Some(first), Some(last)) = (rows.first(), rows.last()) else { return };
        self.next_line = last.line + 1;
        self.has_grid |= rows.len() == 9;
        if std::mem::take(&mut self.in_state) {
            scan.skipped += rows.len() as u64;
        } else if could_shift {
            scan.push(first.line, Err(Damage::new("an empty row above and below: either could belong to the grid")));
        } else {
            scan.push(first.line, board::puzzle(rows));
        }
    }
}
