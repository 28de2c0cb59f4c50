//! The one form that equivalent boards share. Two boards are equivalent if a [`Transformation`](super::Transformation)
//! turns one into the other.
//!
//! A form is always one of the board's own disguises, so boards with equal forms are sure to be equivalent.

mod minlex;
mod refine;
#[cfg(test)]
mod tests;

use super::board::Board;
use super::constraint::Constraint;
use super::morph::Turn;

/// The largest side whose orders of columns can all be tried. There are 1,152 at 8, and 82,944 at 12.
const MAX_MINLEX_SIDE: usize = 8;

impl Board {
    /// The disguise that stands for all the others. With only the classic rules and a side above 8, that is the one
    /// that [`refine`] arrives at. Otherwise it is the smallest, read row by row with empty cells lowest.
    pub fn canonical(&self) -> Self {
        if self.has_only_classic_rules() && self.side() <= MAX_MINLEX_SIDE {
            self.with_values(&minlex::form(self.rules().size, self.values()))
        } else {
            self.quick_form()
        }
    }

    /// Bytes that two boards share exactly when they are equivalent, whatever their symbols.
    pub fn key(&self) -> Box<[u8]> {
        let (form, rules) = (self.quick_form(), self.rules());
        let mut key = vec![rules.size.side() as u8, rules.variant as u8];
        key.extend(form.values().iter().chain(form.regions().unwrap_or_default()));
        for Constraint { kind, number, cells } in form.constraints() {
            key.push(*kind as u8);
            key.extend(number.to_le_bytes());
            // Boards with constraints have at most 81 cells, so the last byte is none of them.
            key.extend(cells.iter().map(|&cell| cell as u8).chain([u8::MAX]));
        }
        key.into()
    }

    fn quick_form(&self) -> Self {
        if self.has_only_classic_rules() {
            return self.with_values(&refine::form(self.rules().size, self.values()));
        }
        let images = Turn::all(self).map(|turn| turn.board(self).renamed());
        images.min_by(|one, other| rank(one).cmp(&rank(other))).expect("no turn at all is among them")
    }
}

/// What tells the images of a board apart, in the order in which it counts.
fn rank(board: &Board) -> impl Ord {
    (board.values(), board.regions(), board.constraints())
}
