//! A given that repeats.

use super::{Cell, Digit, Grid, Unit};
use std::fmt;

/// A digit given twice in one unit.
///
/// ```
/// fn read(text: &str) -> Result<ninefold::Grid, Box<dyn std::error::Error>> {
///     let grid: ninefold::Grid = text.parse()?;
///     grid.conflict().map_or(Ok(grid), |conflict| Err(conflict.into()))
/// }
/// assert_eq!(read(&format!("{:.<81}", "44")).unwrap_err().to_string(), "4 repeats in row 1, at r1c1 and r1c2");
/// ```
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

impl Grid {
    /// The first digit that repeats, looking at rows, then columns, then boxes.
    pub fn conflict(&self) -> Option<Conflict> {
        if !has_repeat(self) {
            return None;
        }
        Unit::all().find_map(|unit| {
            let mut seen = [None; 9];
            unit.cells().find_map(|cell| {
                let digit = self.get(cell)?;
                let earlier = seen[digit.index()].replace(cell)?;
                Some(Conflict { digit, unit, cells: [earlier, cell] })
            })
        })
    }
}

/// Nearly every grid has none, so this asks without branching.
fn has_repeat(grid: &Grid) -> bool {
    let (mut columns, mut boxes, mut repeats) = ([0; 9], [[0; 3]; 3], 0);
    for (row, values) in grid.values().as_chunks::<9>().0.iter().enumerate() {
        let mut in_row = 0;
        for (column, value) in values.iter().enumerate() {
            let (digit, in_box) = (1u32 << value, &mut boxes[row / 3][column / 3]);
            for seen in [&mut in_row, &mut columns[column], in_box] {
                repeats |= *seen & digit;
                *seen |= digit;
            }
        }
    }
    // Bit 0 stands for an empty cell.
    repeats > 1
}

impl fmt::Display for Conflict {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { digit, unit, cells: [first, second] } = self;
        write!(f, "{digit} repeats in {unit}, at {first} and {second}")
    }
}

impl std::error::Error for Conflict {}
