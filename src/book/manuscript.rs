//! What a book holds, before it is cut into pages.

use super::layout::PerPage;
use super::paper::Edition;
use super::prose::Chapter;
use super::style::PrintedGrade;
use super::wording::Wording;
use crate::logic::Grade;
use crate::picture::Diagram;
use std::ops::Range;

/// It has at least one puzzle.
pub(crate) struct Book {
    pub(crate) title: Wording,
    /// Without one, the title page gives the number of puzzles and their grades or kinds.
    pub(crate) subtitle: Option<Wording>,
    pub(crate) author: Option<Wording>,
    pub(crate) edition: Edition,
    pub(crate) per_page: PerPage,
    pub(crate) has_front_matter: bool,
    /// The user's own pages.
    pub(crate) front: Vec<Chapter>,
    pub(crate) back: Vec<Chapter>,
    pub(crate) entries: Vec<Entry>,
    /// None, or between them all of the entries.
    pub(crate) sections: Vec<Section>,
}

impl Book {
    /// Whether it has several kinds of puzzle.
    pub(super) fn is_mixed(&self) -> bool {
        self.entries.iter().any(|entry| entry.kind != self.entries[0].kind)
    }
}

pub(crate) struct Entry {
    /// Its place among the puzzles as they came in.
    pub(crate) place: usize,
    pub(super) puzzle: Diagram,
    pub(super) solution: Diagram,
    /// Its size and rules in words: `classic`, `6×6`, `killer + thermo`.
    pub(super) kind: String,
    pub(super) grade: PrintedGrade,
    /// The built-in grade whose techniques solve it, whatever it is printed as.
    pub(super) needs: Grade,
    /// It stands in place of the grade.
    pub(super) label: Option<Wording>,
}

/// Entries behind a divider.
pub(crate) struct Section {
    pub(super) name: String,
    /// The grade that it is named after, if it is.
    pub(super) grade: Option<PrintedGrade>,
    pub(super) entries: Range<usize>,
}

/// Each item once, in the order of first appearance. It is for items of few kinds.
pub(super) fn distinct<T: PartialEq>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut seen = Vec::new();
    for item in items {
        if !seen.contains(&item) {
            seen.push(item);
        }
    }
    seen
}

/// `killer` becomes `Killer`.
pub(super) fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
