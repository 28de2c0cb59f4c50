//! A given that repeats.

use super::{Cell, Digit, Grid, Unit};
use std::fmt;

/// A digit given twice in one unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Conflict {
    /// The digit that repeats.
    pub digit: Digit,
    /// Where it repeats.
    pub unit: Unit,
    /// Its first two cells there.
    pub cells: [Cell; 2],
}

impl Conflict {
    /// The first conflict, looking at rows, then columns, then boxes.
    pub(super) fn find(grid: &Grid) -> Option<Self> {
        Unit::all().find_map(|unit| {
            let mut seen = [None; 9];
            unit.cells().find_map(|cell| {
                let digit = grid.get(cell)?;
                let earlier = seen[digit.index()].replace(cell)?;
                Some(Self { digit, unit, cells: [earlier, cell] })
            })
        })
    }
}

impl fmt::Display for Conflict {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { digit, unit, cells: [first, second] } = self;
        write!(f, "{digit} repeats in {unit}, at {first} and {second}")
    }
}
