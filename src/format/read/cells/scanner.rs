//! Boards among titles and prose, a line at a time: grids, and puzzles on one line.

use super::grouping::{EMPTY_LINE, Grouping, RULE};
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
    match classify(line, notation) {
        // Of all rows, only one of pencilmarks may begin with a `#`.
        Shape::Row(row) if row.is_whole(notation) && row.marks.iter().any(|it| matches!(it, Mark::Candidates(_))) => {
            Judged::Other(Shape::Row(row))
        }
        _ if is_comment(line) && !line::is_numbered(line, notation) => Judged::Other(Shape::Empty),
        Shape::Row(row) if row.is_whole(notation) && !row.is_doubtful => Judged::Other(Shape::Row(row)),
        shape @ (Shape::Empty | Shape::Rule) if !line.contains([',', '.']) => Judged::Other(shape),
        shape => line::find(line, notation, false).map_or(Judged::Other(shape), Judged::Board),
    }
}

pub struct Scanner {
    notation: Notation,
    pub grouping: Grouping,
    pub pairing: Pairing,
}

impl Scanner {
    pub fn new(notation: Notation, pairing: Pairing) -> Self {
        Self { notation, grouping: Grouping::new(notation), pairing }
    }

    /// Takes a tidied line. Returns whether it was a rule.
    pub fn take_line(&mut self, line: &str, number: u64) -> bool {
        match judge(line, self.notation) {
            Judged::Board(on_line) => {
                self.close();
                if let Some(label) = on_line.label(line) {
                    self.pairing.see(Title::of(label));
                }
                self.pairing.take(Entry::new(number, on_line.found), 1);
            }
            // A Markdown heading, or a program's comment.
            Judged::Other(Shape::Empty) if Title::of(line).is_solution() => {
                self.close();
                self.pairing.see(Title::of(line));
            }
            Judged::Other(Shape::Empty) => self.grouping.gap += EMPTY_LINE,
            Judged::Other(Shape::Rule) => {
                self.grouping.gap += RULE;
                return true;
            }
            Judged::Other(Shape::Row(row)) => self.grouping.take_row(row, number, &mut self.pairing),
            // This is what `solve` writes in place of a grid.
            Judged::Other(Shape::Prose) if self.pairing.are_answers && Status::named(line.trim()).is_some() => {
                self.close();
                self.pairing.take(Entry::new(number, Err(RecordError::new("no answer")).into()), 1);
            }
            Judged::Other(Shape::Prose) => self.take_prose(line),
        }
        false
    }

    pub fn take_prose(&mut self, line: &str) {
        self.close();
        self.pairing.see(Title::of(line));
        self.pairing.skipped += 1;
    }

    /// Ends any grid, whole or not.
    pub fn close(&mut self) {
        self.grouping.close(&mut self.pairing);
    }
}
