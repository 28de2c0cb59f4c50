//! Finned fish: an X-wing or a swordfish but for a *fin*, some further places in one box. Either the fish holds or the
//! fin has the digit, so what the fish would remove within that box goes. A sashimi fish lacks its corner there.

use super::fish::{cells_of, lines, name_lines};
use crate::board::{Digit, DigitSet, ones};
use crate::logic::evidence::Evidence;
use crate::logic::finding::{Effect, Finding};
use crate::logic::position::{Changes, Position};
use crate::logic::sets::{CellSet, count};
use crate::logic::technique::Technique::{FinnedSwordfish, FinnedXWing};
use crate::logic::units::Kind;
use crate::logic::words::either;

/// The three lines of each band or stack, as a mask.
const CHUTES: [u16; 3] = [0o007, 0o070, 0o700];

/// `bases` and `covers` are masks of lines.
#[derive(Clone, Copy)]
pub struct FinnedFish {
    base_kind: Kind,
    bases: u16,
    covers: u16,
    digit: Digit,
}

pub fn find(position: &Position, changes: Changes, size: usize) -> Option<Finding<FinnedFish>> {
    scan(position, changes.digits, size, Some)
}

/// Offers `accept` each step, until it gives something.
pub fn scan<T>(
    position: &Position,
    digits: DigitSet,
    size: usize,
    mut accept: impl FnMut(Finding<FinnedFish>) -> Option<T>,
) -> Option<T> {
    let technique = if size == 2 { FinnedXWing } else { FinnedSwordfish };
    digits.iter().find_map(|digit| {
        [Kind::Column, Kind::Row].into_iter().find_map(|base_kind| {
            let places: [u16; 9] = std::array::from_fn(|nth| position.masks.places(base_kind.unit(nth), digit));
            let open = (0..9).map(|nth| u16::from(places[nth] != 0) << nth).sum();
            // One of a box's three crossing lines is a cover, so the fin spreads over two more at most.
            choose(&places, open, size, size + 2, (0, 0), &mut |bases, spread| {
                covers(&places, bases, spread).find_map(|covers| {
                    let fish = FinnedFish { base_kind, bases, covers, digit };
                    accept(Finding::new(
                        technique,
                        Effect::removing(position.among(fish.victims(position), digit.into()))?,
                        fish,
                    ))
                })
            })
        })
    })
}

/// Adds `picks` lines of `pool` to those chosen, in each way that spreads over at most `widest` crossing lines.
fn choose<T>(
    places: &[u16; 9],
    pool: u16,
    picks: usize,
    widest: usize,
    (chosen, spread): (u16, u16),
    accept: &mut impl FnMut(u16, u16) -> Option<T>,
) -> Option<T> {
    if picks == 0 {
        return accept(chosen, spread);
    }
    ones(pool).filter(|&nth| count(spread | places[nth]) <= widest).find_map(|nth| {
        choose(places, pool & ((1 << nth) - 1), picks - 1, widest, (chosen | 1 << nth, spread | places[nth]), accept)
    })
}

/// The covers of these bases that leave a fin in one chute of the crossing lines, and cross that chute themselves.
fn covers(places: &[u16; 9], bases: u16, spread: u16) -> impl Iterator<Item = u16> {
    let surplus = count(spread).saturating_sub(count(bases));
    let chutes = CHUTES.into_iter().filter(move |chute| surplus > 0 && count(spread & chute) > surplus);
    let choices = chutes.flat_map(move |chute| {
        let within = spread & chute;
        ones(within).map(move |nth| if surplus == 1 { 1 << nth } else { within & !(1 << nth) })
    });
    choices.map(move |fin| spread & !fin).filter(move |covers| {
        let finned: u16 = ones(bases).map(|nth| u16::from(places[nth] & !covers != 0) << nth).sum();
        CHUTES.iter().any(|chute| finned & !chute == 0) && ones(bases).all(|nth| places[nth] & covers != 0)
    })
}

impl FinnedFish {
    /// The cells of the bases, and of the covers.
    fn cells(&self) -> [CellSet; 2] {
        [cells_of(self.base_kind, self.bases), cells_of(self.base_kind.crossing(), self.covers)]
    }

    fn victims(&self, position: &Position) -> CellSet {
        let [bases, covers] = self.cells();
        position.rivals(bases - covers, self.digit) & (covers - bases)
    }

    pub fn evidence(&self, position: &Position) -> Evidence {
        let (Self { base_kind, digit, .. }, [bases, covers]) = (*self, self.cells());
        let fin = either((bases - covers) & position.candidates[digit]);
        let reason = format!(
            "unless the fin, {fin}, is {digit}, {} can hold their {digit}s only in {}. \
             Any other cell of those that sees the fin is ruled out either way",
            name_lines(base_kind, self.bases),
            name_lines(base_kind.crossing(), self.covers),
        );
        Evidence::new(reason, lines(base_kind, self.bases), position.among(bases, digit.into()))
    }
}
