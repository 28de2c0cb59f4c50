//! The empty rectangle: a box holds a digit only in one row and one column, and a line with two places links them.
//!
//! ```text
//!   . o . | . . .
//!   o . o | . n .      The box has the digit at an o. In the row, it turns n off and f on.
//!   ------+------      In the column, it sees x itself.
//!   . x . | . f .
//! ```

use crate::board::{Cell, Digit, DigitSet, Unit};
use crate::logic::evidence::Evidence;
use crate::logic::finding::{Effect, Finding};
use crate::logic::position::{Changes, Position};
use crate::logic::sets::CellSet;
use crate::logic::technique::Technique;
use crate::logic::units::Kind;

pub struct EmptyRectangle {
    digit: Digit,
    boxed: Unit,
    /// The line through the box that holds `near`, and the one that holds the victim.
    arms: [Unit; 2],
    /// It has the digit only in `near` and `far`.
    string: Unit,
    near: Cell,
    far: Cell,
}

pub fn find(position: &Position, changes: Changes) -> Option<Finding<EmptyRectangle>> {
    scan(position, changes.digits, Some)
}

/// Offers `accept` each step, until it gives something.
pub fn scan<T>(
    position: &Position,
    digits: DigitSet,
    mut accept: impl FnMut(Finding<EmptyRectangle>) -> Option<T>,
) -> Option<T> {
    for digit in digits.iter() {
        for (kind, nth) in [Kind::Column, Kind::Row].into_iter().flat_map(|kind| (0..9).map(move |nth| (kind, nth))) {
            let string = kind.unit(nth);
            let ends = position.two_places(string, digit).filter(|[one, other]| one.box_index() != other.box_index());
            let Some([one, other]) = ends else { continue };
            for (near, far) in [(one, other), (other, one)] {
                for victim in
                    position.cells_for(kind.crossing().around(far), digit) - CellSet::of(Kind::Box.around(far))
                {
                    let arms = [kind.crossing().around(near), kind.around(victim)];
                    let [along, across] = arms.map(CellSet::of);
                    let boxed = Kind::Box.around((along & across).first()?);
                    let places = position.cells_for(boxed, digit);
                    // With all its places in one line, the box would be pointing.
                    if !(places - along - across).is_empty()
                        || (places - along).is_empty()
                        || (places - across).is_empty()
                    {
                        continue;
                    }
                    let effect = Effect::Remove(position.among(victim.into(), digit.into()));
                    let pattern = EmptyRectangle { digit, boxed, arms, string, near, far };
                    if let Some(taken) = accept(Finding::new(Technique::EmptyRectangle, effect, pattern)) {
                        return Some(taken);
                    }
                }
            }
        }
    }
    None
}

impl EmptyRectangle {
    pub fn evidence(&self, position: &Position) -> Evidence {
        let Self { digit, boxed, arms: [along, across], string, near, far } = *self;
        let reason = format!(
            "{boxed} has its {digit} in {along} or {across}. If in {along}, {near} is not {digit}, and {string} has it in \
             {far}. Hence {far} is {digit}, or {across} has it in {boxed}"
        );
        Evidence::new(reason, [boxed, string], position.among(CellSet::of(boxed) | CellSet::of(string), digit.into()))
    }
}
