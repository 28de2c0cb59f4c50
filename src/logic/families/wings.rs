//! XY-wing and XYZ-wing: whatever a pivot holds, one digit lands in it or in one of two wings.

use crate::board::{Cell, Digit, DigitSet};
use crate::logic::evidence::Evidence;
use crate::logic::finding::{Effect, Finding};
use crate::logic::position::{Changes, Position};
use crate::logic::sets::CellSet;
use crate::logic::technique::Technique;
use crate::logic::words::either;

/// The wings are {x, `digit`} and {y, `digit`}; the pivot sees both, and is {x, y} or {x, y, `digit`}.
#[derive(Clone, Copy)]
pub struct Wing {
    pivot: Cell,
    wings: [Cell; 2],
    digit: Digit,
}

pub fn find_xy(position: &Position, changes: Changes) -> Option<Finding<Wing>> {
    find(position, changes, position.bivalue, Technique::XyWing)
}

pub fn find_xyz(position: &Position, changes: Changes) -> Option<Finding<Wing>> {
    find(position, changes, position.trivalue, Technique::XyzWing)
}

fn find(position: &Position, changes: Changes, pivots: CellSet, technique: Technique) -> Option<Finding<Wing>> {
    // A new wing has a changed cell for its pivot or for one of its wings.
    let pivots = pivots & (changes.cells | (changes.cells & position.bivalue).seen_by_any());
    let wing = pivots.into_iter().find_map(|pivot| around(position, pivot))?;
    let removals = position.among(wing.victims(position), wing.digit.into());
    Some(Finding::new(technique, Effect::Remove(removals), wing))
}

/// The first wing on this pivot that removes something.
fn around(position: &Position, pivot: Cell) -> Option<Wing> {
    let digits = position.digits(pivot);
    let (mut once, mut twice) = (CellSet::EMPTY, CellSet::EMPTY);
    for digit in digits.iter() {
        twice |= once & position.candidates[digit];
        once |= position.candidates[digit];
    }
    // A wing shares one digit with the pivot of an XY-wing, and both with that of an XYZ-wing.
    let sharing = if position.bivalue.contains(pivot) { once - twice } else { twice };
    let wings = sharing & position.bivalue & CellSet::peers(pivot);
    if !wings.has_several() {
        return None;
    }
    let wing = |first, second| {
        let (one, other) = (position.digits(first), position.digits(second));
        let wing = Wing { pivot, wings: [first, second], digit: (one & other).single()? };
        ((digits - one - other).is_empty() && !wing.victims(position).is_empty()).then_some(wing)
    };
    // Nearly always there is none, which is quicker to learn in any order.
    wings
        .into_iter()
        .find_map(|first| (wings & CellSet::before(first)).into_iter().find_map(|second| wing(first, second)))?;
    wings.in_peer_order(pivot).find_map(|first| wings.in_peer_order(pivot).find_map(|second| wing(first, second)))
}

impl Wing {
    fn cells(&self) -> CellSet {
        [self.pivot, self.wings[0], self.wings[1]].into_iter().collect()
    }

    /// The cells of the pattern that may hold the digit: one of them does.
    fn holders(&self, position: &Position) -> CellSet {
        self.cells() & position.candidates[self.digit]
    }

    fn victims(&self, position: &Position) -> CellSet {
        self.holders(position).seen_by_all() & position.candidates[self.digit]
    }

    pub fn evidence(&self, position: &Position) -> Evidence {
        let Self { pivot, wings: [first, second], digit } = *self;
        let [x, y] = self.wings.map(|wing| position.digits(wing) - digit.into());
        let reason = format!(
            "{pivot} is {}: {x} forces {digit} into {first}, and {y} forces it into {second}. In every case {digit} is in {}",
            either(position.digits(pivot).iter()),
            either(self.holders(position)),
        );
        Evidence::new(reason, [], position.among(self.cells(), DigitSet::ALL))
    }
}
