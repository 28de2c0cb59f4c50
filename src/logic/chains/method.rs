//! The kinds of chain search, and how they are rated.

use super::node::Links;
use crate::logic::rating::Rating;

/// The chain families of the ladder.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Family {
    /// Cycles and forcing chains, in three passes.
    Simple,
    Nishio,
    Multiple,
    /// Level 0 is plain; 1 adds simple patterns; 2 to 5 nest whole families.
    Dynamic(u8),
}

/// How an assumption is followed.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Method {
    /// The pass of the simple family that stays on one digit.
    #[default]
    X,
    /// The pass whose strong links are all in cells.
    Y,
    /// The pass that takes any link.
    Mixed,
    Nishio,
    Multiple,
    Dynamic(u8),
}

impl Method {
    pub fn links(self) -> Links {
        Links { in_cells: !matches!(self, Self::X | Self::Nishio), strong_in_units: self != Self::Y }
    }

    /// Whether a candidate that goes off stays off, so that it helps to make later strong links.
    pub fn is_dynamic(self) -> bool {
        matches!(self, Self::Nishio | Self::Dynamic(_))
    }

    /// Whether the search ignores every clash but that with its own assumption.
    pub fn is_simple(self) -> bool {
        matches!(self, Self::X | Self::Y | Self::Mixed)
    }

    /// The families that run inside this one, in order.
    pub fn nested(self) -> &'static [Family] {
        match self {
            Self::Dynamic(2) => &[Family::Simple],
            Self::Dynamic(3) => &[Family::Simple, Family::Multiple],
            Self::Dynamic(4) => &[Family::Dynamic(0)],
            Self::Dynamic(5) => &[Family::Dynamic(0), Family::Dynamic(2)],
            _ => &[],
        }
    }

    pub fn chain_rating(self, complexity: usize) -> Rating {
        let base = match self {
            Self::X | Self::Y => 66,
            Self::Mixed => 70,
            Self::Nishio => 75,
            Self::Multiple => 80,
            Self::Dynamic(level) => 85 + 5 * level,
        };
        Rating::from_tenths(base).plus(surcharge(complexity))
    }

    pub fn cycle_rating(self, complexity: usize) -> Rating {
        Rating::from_tenths(if self == Self::Mixed { 70 } else { 65 }).plus(surcharge(complexity))
    }
}

/// The tenths that length adds: one for each of 4, 6, 8, 12, 16, 24 ... that the complexity, less two, is above.
fn surcharge(complexity: usize) -> u8 {
    if complexity <= 6 {
        return 0;
    }
    let length = complexity - 3;
    let octave = length.ilog2();
    (2 * (octave - 2) + 1) as u8 + (length >> (octave - 1) & 1) as u8
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_surcharge_steps_up_after_each_limit() {
        let limits = [6, 8, 10, 14, 18, 26, 34, 50, 66, 98, 130, 194, 258, 386, 514, 770];
        for complexity in 0..=770 {
            assert_eq!(usize::from(surcharge(complexity)), limits.iter().filter(|&&limit| complexity > limit).count());
        }
    }
}
