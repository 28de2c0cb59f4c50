//! Where the boards of a page stand.

use super::paper::Frame;
use crate::picture::Area;
use crate::text::{Choice, Named};

/// In points. The grade beside a number is a fifth smaller.
const LEAST_LABEL: f32 = 8.75;

/// How many puzzles stand on a page.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum PerPage {
    One = 1,
    Two = 2,
    Four = 4,
    Six = 6,
}

impl Named for PerPage {
    fn choices() -> Vec<Choice<Self>> {
        let names = [(Self::One, "1"), (Self::Two, "2"), (Self::Four, "4"), (Self::Six, "6")];
        names.map(|(value, name)| Choice::new(value, name, "")).into()
    }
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

impl Layout {
    /// The layouts with at most so many boards, from the most to the fewest.
    pub(super) fn up_to(boards: usize) -> impl Iterator<Item = Self> + Clone {
        LAYOUTS.into_iter().filter(move |layout| layout.boards() <= boards)
    }

    pub(super) fn boards(self) -> usize {
        self.columns * self.rows
    }

    pub(super) fn label_size(self, frame: Frame) -> f32 {
        frame.type_size(self.label).max(LEAST_LABEL)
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
