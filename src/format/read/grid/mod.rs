//! Grids of nine rows, with borders or without, among titles and prose.
//!
//! A grid ends with its ninth row. One that falls short ends at prose, or at a gap where its own pattern of gaps has
//! none, so that the next grid is read from its first row.

mod board;
mod row;

use super::Damage;
use super::line::{self, Found};
use super::repeats::{self, Repeats, Sifted};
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
    /// The last rows, if they were too few for a grid.
    fragment: Vec<Placed>,
    /// What has come since the last row.
    gap: Option<Gap>,
    /// The line after the last grid.
    next_line: u64,
    pub(super) repeats: Repeats,
    /// Whether a whole grid has been seen.
    pub(super) has_grid: bool,
}

/// A line, as far as it can be judged by itself.
pub(super) enum Judged {
    Puzzle(Found),
    Other(Piece),
}

/// A part of a grid, or what stands between grids.
pub(super) struct Piece(Shape);

impl Piece {
    pub(super) fn is_empty(&self) -> bool {
        matches!(&self.0, Shape::Empty) || matches!(&self.0, Shape::Row(row) if row.rule_mark().is_some())
    }

    pub(super) fn is_whole_row(&self) -> bool {
        matches!(&self.0, Shape::Row(row) if row.is_whole())
    }

    pub(super) fn is_prose(&self) -> bool {
        matches!(self.0, Shape::Prose)
    }
}

/// Judges a tidied line.
pub(super) fn judge(text: &str) -> Judged {
    let shape = row::classify(text);
    let is_settled = match &shape {
        // Of all rows, only one of pencilmarks may begin with a `#`.
        Shape::Row(row) => row.is_whole() && (row.is_pencilled() || !is_comment(text)),
        Shape::Rule => text.len() < 81,
        Shape::Empty => true,
        Shape::Prose => false,
    };
    if is_settled {
        Judged::Other(Piece(shape))
    } else if is_comment(text) && !line::is_numbered(text) {
        Judged::Other(Piece(Shape::Empty))
    } else {
        line::find(text, false).map_or(Judged::Other(Piece(shape)), Judged::Puzzle)
    }
}

impl Grids {
    /// For QQWing's output, in any of its layouts.
    pub(super) fn of_qqwing() -> Self {
        let mut grids = Self::default();
        grids.repeats.is_qqwing = true;
        grids
    }

    pub(super) fn frame(&mut self, scan: &mut Scan) -> io::Result<()> {
        while !scan.is_full() {
            let Some(line) = scan.line_at(0)? else { break };
            let text = tidy(line.text);
            match judge(&text) {
                Judged::Puzzle(Found { puzzle, solution }) => {
                    self.close(scan);
                    line::label(&text).inspect(|label| self.repeats.see_prose(label));
                    self.emit(Parsed { line: scan.line, puzzle, solution }, 1, scan);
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

    /// Whether some rows of a grid have come, but not all.
    pub(super) fn is_open(&self) -> bool {
        !self.rows.is_empty()
    }

    /// Takes the current line of `scan`, which is no whole puzzle.
    pub(super) fn take(&mut self, text: &str, Piece(shape): Piece, scan: &mut Scan) {
        let may_be_tenth = matches!(&shape, Shape::Row(row) if row.is_whole() && row.rule_mark().is_none());
        if !may_be_tenth && board::may_have_spare_row(&self.rows) {
            self.close(scan);
        }
        match shape {
            Shape::Prose => {
                self.interrupt(text, scan);
                scan.skipped += 1;
            }
            Shape::Empty => {
                let gap = self.gap.get_or_insert_default();
                gap.empty_lines = gap.empty_lines.saturating_add(1);
                if self.rows.is_empty() {
                    self.pass_above(scan);
                }
            }
            Shape::Rule => {
                self.repeats.see_rule(text);
                self.take_rule();
            }
            Shape::Row(row) if !self.rows.is_empty() && row.rule_mark().is_some_and(|mark| !self.uses(mark)) => {
                self.take_rule();
            }
            Shape::Row(row) => self.take_row(row, scan),
        }
    }

    /// Ends the grid at a line of prose.
    pub(super) fn interrupt(&mut self, prose: &str, scan: &mut Scan) {
        self.close(scan);
        self.repeats.see_prose(prose);
    }

    fn take_rule(&mut self) {
        let gap = self.gap.get_or_insert_default();
        gap.rules = gap.rules.saturating_add(1);
        if self.rows.is_empty() {
            self.above.retain(|placed| placed.row.is_doubtful);
        }
    }

    fn take_row(&mut self, row: Row, scan: &mut Scan) {
        let gap_above = self.gap.take();
        if let Some(gap) = gap_above.filter(|_| !self.rows.is_empty()) {
            if self.rows.iter().all(|placed| placed.gap_above.is_none()) {
                self.extend_upwards(3);
            }
            self.split_at(self.end_at(gap), scan);
        }
        let placed = Placed { row, line: scan.line, gap_above };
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
        self.split_at(self.restart(), scan);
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

    /// Where the grid ends, if a gap after the rows so far does not fit the gaps among them.
    fn end_at(&self, gap: Gap) -> Option<usize> {
        let height = self.rows.len();
        let size_at = |place: usize| self.rows[place].gap_above.map_or(0, Gap::size);
        match board::gaps(&self.rows)[..] {
            [] => (height >= 5).then_some(height),
            // A gap follows every row. In a double-spaced grid, those between the bands are larger.
            ref gaps if gaps.len() == height - 1 && gap.size() >= size_at(1) => {
                let may_grow = height.is_multiple_of(3) && self.rows[1].gap_above.is_some_and(|gap| gap.rules == 0);
                (gap.size() > size_at(1) && !may_grow).then_some(height)
            }
            [first] if gap.size() == size_at(first) => None,
            [first] if gap.size() < size_at(first) => Some(first),
            _ => Some(height),
        }
    }

    /// Ends the grid above the row at `place`, which begins the next.
    fn split_at(&mut self, place: Option<usize>, scan: &mut Scan) {
        if let Some(place) = place {
            let next = self.rows.split_off(place);
            self.end_rows(scan);
            self.rows = next;
        }
    }

    /// Where a new grid turns out to have begun: after a stray row, with rows too many for a band, or with a tenth
    /// row that an eleventh follows.
    fn restart(&self) -> Option<usize> {
        if self.rows.len() == 11 && board::may_have_spare_row(&self.rows[..9]) {
            return Some(9);
        }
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
            _ => board::is_regular(&self.rows) && !board::may_have_spare_row(&self.rows),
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

    /// Ends the grid, whole or not, and all that waits with it.
    pub(super) fn close(&mut self, scan: &mut Scan) {
        self.end_rows(scan);
        let fragment = std::mem::take(&mut self.fragment);
        self.give(&fragment, scan);
    }

    /// Ends the rows so far. Too few of them wait, in case only a stray empty line parts them from the rest.
    fn end_rows(&mut self, scan: &mut Scan) {
        let could_shift = self.could_shift();
        if !self.rows.is_empty() {
            self.extend_upwards(9);
        }
        let (mut rows, mut fragment) = (std::mem::take(&mut self.rows), std::mem::take(&mut self.fragment));
        if (1..9).contains(&rows.len())
            && fragment.len() + rows.len() == 9
            && rows[0].gap_above.is_some_and(|gap| gap.size() <= 2)
            && !fragment[0].row.is_ruler()
        {
            rows[0].gap_above = None;
            rows.splice(..0, fragment.drain(..));
        }
        self.give(&fragment, scan);
        self.pass_above(scan);
        if could_shift {
            scan.push(rows[0].line, Err(Damage::new("an empty row above and below: either could belong to the grid")));
        } else if rows.len() < 9 {
            self.fragment = rows;
        } else {
            self.give(&rows, scan);
        }
    }

    /// Passes over the doubtful lines that no grid needed.
    fn pass_above(&mut self, scan: &mut Scan) {
        for placed in self.above.drain(..).filter(|placed| placed.row.is_doubtful) {
            // So many cells in one run are no date or number, but what is left of a puzzle on one line.
            match placed.row.marks() {
                marks if marks.len() > 12 && !marks.contains(&Mark::Blank('-')) => {
                    scan.push(placed.line, Err(Damage::count(marks.len(), "cell", 81)));
                }
                _ => scan.skipped += 1,
            }
        }
    }

    /// Makes a record of the rows, less a heading.
    fn give(&mut self, all: &[Placed], scan: &mut Scan) {
        let has_heading = match all {
            [only] => only.row.is_ruler() || only.row.is_blank(),
            _ => all.len() == 10 && all[0].row.is_ruler(),
        };
        let rows = &all[usize::from(has_heading)..];
        scan.skipped += u64::from(has_heading);
        let (Some(first), Some(last)) = (rows.first(), rows.last()) else { return };
        self.next_line = last.line + 1;
        self.has_grid |= rows.len() == 9;
        self.emit(Parsed { line: first.line, puzzle: board::puzzle(rows), solution: None }, rows.len(), scan);
    }

    /// Gives a record of so many lines, unless it only repeats an earlier one.
    pub(super) fn emit(&mut self, record: Parsed, lines: usize, scan: &mut Scan) {
        let sifted = if record.solution.is_some() { Sifted::Record } else { self.repeats.sift(&record.puzzle) };
        match sifted {
            Sifted::Record => scan.parsed.push(record),
            Sifted::Repeat => scan.skipped += lines as u64,
            Sifted::WrongSolution => scan.push(record.line, Err(repeats::wrong_solution())),
        }
    }
}
