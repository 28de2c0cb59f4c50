//! The hidden rectangle: a unique rectangle that is found by where one of its digits can go, whatever else its corners
//! hold. One corner has just the two digits, and both lines of the opposite corner have one of them in no other cell.

use crate::board::{Cell, Digit, DigitSet, Unit};
use crate::logic::evidence::Evidence;
use crate::logic::finding::{Effect, Finding};
use crate::logic::position::Position;
use crate::logic::sets::CellSet;
use crate::logic::technique::Technique;
use crate::logic::words::list;

pub struct HiddenRectangle {
    /// The corner with just the two digits.
    floor: Cell,
    opposite: Cell,
    locked: Digit,
}

pub fn find(position: &Position) -> Option<Finding<HiddenRectangle>> {
    scan(position, Some)
}

/// Offers `accept` each step, until it gives something.
pub fn scan<T>(position: &Position, mut accept: impl FnMut(Finding<HiddenRectangle>) -> Option<T>) -> Option<T> {
    for floor in position.bivalue {
        let pair = position.digits(floor);
        let holders = pair.iter().fold(CellSet::ALL, |cells, digit| cells & position.candidates[digit]);
        for opposite in holders - CellSet::peers(floor) - floor.into() {
            let [in_row, in_column] = beside(floor, opposite);
            let has_two_boxes = [in_row, in_column].iter().any(|corner| corner.box_index() == floor.box_index());
            if !has_two_boxes || !holders.contains(in_row) || !holders.contains(in_column) {
                continue;
            }
            for locked in pair.iter() {
                if lines(opposite).iter().all(|&line| position.two_places(line, locked).is_some()) {
                    let effect = Effect::Remove(position.among(opposite.into(), pair - locked.into()));
                    let pattern = HiddenRectangle { floor, opposite, locked };
                    if let Some(taken) = accept(Finding::new(Technique::HiddenRectangle, effect, pattern)) {
                        return Some(taken);
                    }
                }
            }
        }
    }
    None
}

/// The corners in the row, and in the column, of `opposite`.
fn beside(floor: Cell, opposite: Cell) -> [Cell; 2] {
    [Cell::at(opposite.row(), floor.column()), Cell::at(floor.row(), opposite.column())]
}

fn lines(cell: Cell) -> [Unit; 2] {
    [Unit::row(cell.row()), Unit::column(cell.column())]
}

impl HiddenRectangle {
    pub fn evidence(&self, position: &Position) -> Evidence {
        let Self { floor, opposite, locked } = *self;
        let (sides, other) = (beside(floor, opposite), position.digits(floor) - locked.into());
        let reason = format!(
            "if {opposite} were {other}, {} would have their {locked}s in {}, and {floor} would be {other}. \
             The two digits could then swap for a second solution",
            list(lines(opposite)),
            list(sides),
        );
        let corners = [floor, opposite].into_iter().chain(sides).collect();
        Evidence::new(reason, lines(opposite), position.among(corners, DigitSet::ALL))
    }
}
