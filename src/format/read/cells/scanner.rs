//! Boards among titles and prose, a line at a time: grids, and puzzles on one line.

use super::board::{Cells, Found};
use super::grouping::{Grouped, Grouping};
use super::line::{self, OnLine};
use super::pairing::{Entry, Pairing, Title};
use super::row::{Shape, classify};
use super::signs::Mark;
use crate::format::read::text::is_comment;
use crate::record::{RecordError, Status};
use crate::text::Named;
use crate::variant::Notation;

/// A line, as far as it can be judged by itself.
pub enum Judged {
    Board(OnLine),
    Other(Shape),
}

/// Judges a tidied line. A comment is an empty one.
pub fn judge(line: &str, notation: Notation) -> Judged {
    let shape = classify(line, notation);
    let is_settled = match &shape {
        // Of all rows, only one of pencilmarks may begin with a `#`.
        Shape::Row(row) if is_comment(line) => row.marks().iter().any(|mark| matches!(mark, Mark::Candidates(_))),
        Shape::Row(row) => row.is_whole(notation) && !row.is_doubtful,
        Shape::Rule => !is_comment(line) && !line.contains([',', '.']),
        Shape::Empty => true,
        Shape::Prose => false,
    };
    if is_settled {
        Judged::Other(shape)
    } else if is_comment(line) && !line::is_numbered(line, notation) {
        Judged::Other(Shape::Empty)
    } else {
        line::find(line, notation, false).map_or(Judged::Other(shape), Judged::Board)
    }
}

pub struct Scanner {
    notation: Notation,
    grouping: Grouping,
    pub pairing: Pairing,
    prose: u64,
    /// The first line of the last grid, and its cells if they could be read.
    pub last_grid: Option<(u64, Option<Cells>)>,
    /// In a field, the first lines of the grids whose rows were too few to be what is left of a board.
    pub scraps: Vec<u64>,
}

impl Scanner {
    pub fn new(notation: Notation) -> Self {
        let grouping = Grouping::new(notation);
        Self { notation, grouping, pairing: Pairing::default(), prose: 0, last_grid: None, scraps: Vec::new() }
    }

    /// Takes a tidied line. Returns whether it was a rule.
    pub fn take_line(&mut self, line: &str, number: u64) -> bool {
        match judge(line, self.notation) {
            Judged::Board(on_line) => {
                self.close();
                if let Some(label) = on_line.label(line) {
                    self.pairing.see(Title::of(label));
                }
                self.take_board(on_line.found, number, on_line.is_full, 1);
            }
            // A Markdown heading, or a program's comment.
            Judged::Other(Shape::Empty) if Title::of(line).is_solution() => self.take_title(Title::of(line)),
            Judged::Other(Shape::Empty) => self.take_empty_line(),
            Judged::Other(Shape::Rule) => {
                self.take_rule();
                return true;
            }
            Judged::Other(Shape::Row(row)) => {
                self.grouping.take_row(row, number);
                self.pass_grids();
            }
            // This is what `solve` writes in place of a grid.
            Judged::Other(Shape::Prose) if self.pairing.are_answers && Status::named(line.trim()).is_some() => {
                self.close();
                self.take_board(Err(RecordError::new("no answer")).into(), number, false, 1);
            }
            Judged::Other(Shape::Prose) => self.take_prose(line),
        }
        false
    }

    pub fn take_empty_line(&mut self) {
        self.grouping.take_empty_line();
    }

    pub fn take_rule(&mut self) {
        self.grouping.take_rule();
    }

    pub fn take_prose(&mut self, line: &str) {
        self.take_title(Title::of(line));
        self.prose += 1;
    }

    pub fn take_title(&mut self, title: Title) {
        self.close();
        self.pairing.see(title);
    }

    /// Takes a board that was found in another way, while no grid [is open](Self::is_idle).
    pub fn take_board(&mut self, found: Found, line: u64, is_full: bool, height: usize) {
        self.pairing.take(Entry { line, found, fields: Vec::new() }, is_full, height);
    }

    /// The same for a grid that is laid out as the last one was.
    pub fn take_grid(&mut self, cells: Cells, lines: std::ops::Range<u64>) {
        self.grouping.pass_grid(lines.end);
        let is_full = cells.is_nearly_full(self.notation);
        self.take_board(Ok(cells).into(), lines.start, is_full, self.notation.side());
    }

    pub fn is_idle(&self) -> bool {
        self.grouping.is_idle()
    }

    /// Ends any grid, whole or not.
    pub fn close(&mut self) {
        self.grouping.close();
        self.pass_grids();
    }

    /// The lines that were no part of a record.
    pub fn skipped(&self) -> u64 {
        self.prose + self.grouping.skipped + self.pairing.skipped
    }

    fn pass_grids(&mut self) {
        for Grouped { found, line, height, is_full, label } in std::mem::take(&mut self.grouping.boards) {
            if let Some(label) = label.map(|label| Title::of(&label)).filter(|label| label.is_solution()) {
                self.pairing.see(label);
            }
            if self.pairing.keeps_orphans && height * 2 <= self.notation.side() {
                self.scraps.push(line);
            }
            self.last_grid = Some((line, found.puzzle.as_ref().ok().cloned()));
            self.take_board(found, line, is_full, height);
        }
    }
}
