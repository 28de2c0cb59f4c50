//! What goes on each page.

use super::paper::{Frame, PRESS_TYPE};
use super::{Book, PerPage};
use crate::picture::{Area, DIGIT_HEIGHT};
use crate::text::{Message, Setting};
use std::ops::Range;

pub(super) enum Page {
    Title,
    Introduction,
    Contents,
    /// It announces these entries.
    Divider(Range<usize>),
    Sheet(Sheet),
    Blank,
}

/// A page of boards.
pub(super) struct Sheet {
    pub(super) shows_solutions: bool,
    pub(super) entries: Range<usize>,
    pub(super) layout: Layout,
}

/// The columns and rows of boards on a page.
#[derive(Clone, Copy)]
pub(super) struct Layout {
    columns: usize,
    rows: usize,
    /// The type size of a board's label on A4, which also sets the space around it.
    label: f32,
}

/// From the most boards to the fewest.
const LAYOUTS: [Layout; 5] = [
    Layout { columns: 3, rows: 4, label: 10.5 },
    Layout { columns: 2, rows: 3, label: 12.5 },
    Layout { columns: 2, rows: 2, label: 14.0 },
    Layout { columns: 1, rows: 2, label: 16.0 },
    Layout { columns: 1, rows: 1, label: 22.0 },
];

pub(super) struct Plan {
    pub(super) frame: Frame,
    pub(super) pages: Vec<Page>,
}

impl Plan {
    /// The gutter depends on the number of pages, and that on what fits beside the gutter.
    pub(super) fn new(book: &Book) -> Result<Self, Message> {
        let mut plan = Self::within(book, Frame::new(book.paper, book.is_for_press, 0))?;
        loop {
            let wider = Self::within(book, Frame::new(book.paper, book.is_for_press, plan.pages.len()))?;
            if wider.pages.len() == plan.pages.len() {
                return Ok(wider);
            }
            plan = wider;
        }
    }

    fn within(book: &Book, frame: Frame) -> Result<Self, Message> {
        let entries = &book.entries;
        let smallest = entries.iter().map(|entry| entry.puzzle.smallest_symbol()).fold(1.0, f32::min);
        let is_legible =
            |layout: &Layout, share: f32| layout.board(frame, 0).width * share / DIGIT_HEIGHT >= PRESS_TYPE;
        let puzzles = LAYOUTS[match book.per_page {
            PerPage::Six => 1,
            PerPage::Four => 2,
            PerPage::Two => 3,
            PerPage::One => 4,
        }];
        if book.is_for_press && !is_legible(&puzzles, smallest) {
            let cause = Message::from(format_args!("the digits would be under the {PRESS_TYPE} points that "));
            let advice = Message::from("take a larger ").then(Setting::Paper).then(" or fewer ").then(Setting::PerPage);
            return Err(cause.then(Setting::Press).then(" needs").advising(advice));
        }
        // One puzzle to a page is large print.
        let mut for_solutions = LAYOUTS.into_iter().skip(usize::from(book.per_page == PerPage::One));
        let solved = entries[0].puzzle.solved(&entries[0].solution).smallest_symbol();
        let solutions = for_solutions.find(|layout| is_legible(layout, solved)).unwrap_or(LAYOUTS[4]);

        let mut pages = Vec::new();
        if book.has_front_matter {
            pages.extend(
                [Page::Title, Page::Introduction].into_iter().chain(book.has_sections.then_some(Page::Contents)),
            );
        }
        let add_sheets = |pages: &mut Vec<Page>, all: Range<usize>, layout: Layout, shows_solutions| {
            let each = layout.columns * layout.rows;
            let sheet = |first: usize| Sheet { shows_solutions, entries: first..all.end.min(first + each), layout };
            pages.extend(all.clone().step_by(each).map(sheet).map(Page::Sheet));
        };
        let mut first = 0;
        for run in entries.chunk_by(|one, next| !book.has_sections || one.grade.rank == next.grade.rank) {
            let all = first..first + run.len();
            if book.has_sections {
                // A divider stands on the right.
                pages.extend((pages.len() % 2 == 1).then_some(Page::Blank));
                pages.push(Page::Divider(all.clone()));
            }
            first = all.end;
            add_sheets(&mut pages, all, puzzles, false);
        }
        add_sheets(&mut pages, 0..entries.len(), solutions, true);
        pages.extend((book.is_for_press && pages.len() % 2 == 1).then_some(Page::Blank));
        Ok(Self { frame, pages })
    }

    /// The number of the page that has an entry's puzzle, or its solution.
    pub(super) fn page_of(&self, entry: usize, solution: bool) -> usize {
        let is_it = |page: &Page| matches!(page, Page::Sheet(sheet) if sheet.shows_solutions == solution && sheet.entries.contains(&entry));
        1 + self.pages.iter().position(is_it).unwrap_or(0)
    }

    /// What a PDF's reader calls the part that begins on this page, if one does.
    pub(super) fn bookmark(&self, book: &Book, number: usize) -> Option<String> {
        Some(match &self.pages[number - 1] {
            Page::Introduction => "How to play".into(),
            Page::Contents => "Contents".into(),
            Page::Divider(entries) => book.entries[entries.start].grade.to_string(),
            Page::Sheet(sheet) if sheet.entries.start == 0 && sheet.shows_solutions => "Solutions".into(),
            Page::Sheet(sheet) if sheet.entries.start == 0 && !book.has_sections => "Puzzles".into(),
            _ => return None,
        })
    }
}

impl Layout {
    pub(super) fn label_size(self, frame: Frame) -> f32 {
        frame.type_size(self.label).max(PRESS_TYPE / 0.8)
    }

    /// Boards are as large as will fit, and the space that is left is shared out around them.
    pub(super) fn board(self, frame: Frame, place: usize) -> Area {
        // The outer lines of a board lie half outside it.
        let (body, size) = (frame.body().inset(2.0), self.label_size(frame));
        let (columns, rows) = (self.columns as f32, self.rows as f32);
        let (label, across, down) = (size * 1.3, size * 2.0, size * 1.3);
        let widest = (body.width - across * (columns - 1.0)) / columns;
        let tallest = (body.height - down * (rows - 1.0)) / rows - label;
        let side = widest.min(tallest);
        let (spare_across, spare_down) = (widest - side, tallest - side);
        let (column, row) = ((place % self.columns) as f32, (place / self.columns) as f32);
        let share = |spare: f32, nth: f32, of: f32| spare * of / (of + 1.0) * (nth + 1.0);
        let left = body.left + column * (side + across) + share(spare_across, column, columns);
        let top = body.top + row * (side + label + down) + share(spare_down, row, rows) + label;
        Area::square(left, top, side)
    }
}
