//! The groups of cells that hold each digit once.

use crate::text::words::counted;
use std::fmt;

/// No rules have more units.
pub const MAX_UNITS: usize = 64;

/// A unit, counted from 0. It displays as `row 3` or `region C`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Unit {
    Row(u8),
    Column(u8),
    Box(u8),
    /// A jigsaw's region, by its letter.
    Region(u8),
    /// From the top left corner.
    Diagonal,
    /// From the top right corner.
    Antidiagonal,
    Window(u8),
    /// The cells at this place in every box.
    DisjointSet(u8),
}

impl fmt::Display for Unit {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::Row(nth) => write!(f, "row {}", nth + 1),
            Self::Column(nth) => write!(f, "column {}", nth + 1),
            Self::Box(nth) => write!(f, "box {}", nth + 1),
            Self::Region(letter) => write!(f, "region {}", char::from(letter)),
            Self::Diagonal => f.write_str("the main diagonal"),
            Self::Antidiagonal => f.write_str("the antidiagonal"),
            Self::Window(nth) => write!(f, "window {}", nth + 1),
            Self::DisjointSet(nth) => write!(f, "disjoint set {}", nth + 1),
        }
    }
}

/// A jigsaw's regions.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Regions {
    pub letters: Box<[u8]>,
    /// For each cell, its region's number in order of first appearance.
    pub numbers: Box<[u8]>,
}

impl Regions {
    pub fn new(side: usize, letters: &[u8]) -> Result<Self, String> {
        if !letters.iter().all(u8::is_ascii_alphanumeric) {
            return Err("the regions must be a letter or a digit for each cell".into());
        }
        if letters.len() != side * side {
            return Err(format!("the regions have {} cells, expected {}", letters.len(), side * side));
        }
        let mut counts = [0; 128];
        letters.iter().for_each(|&letter| counts[usize::from(letter)] += 1);
        if let Some(&letter) = letters.iter().find(|&&letter| counts[usize::from(letter)] != side) {
            let (unit, found) = (Unit::Region(letter), counts[usize::from(letter)]);
            return Err(format!("{unit} has {}, expected {side}", counted(found as u64, "cell")));
        }
        Ok(Self { letters: letters.into(), numbers: numbered(letters).map(|number| number - 1).collect() })
    }
}

/// Numbers the items from 1 in order of first appearance, and leaves 0 as it is: `3 0 7 3` gives `1 0 2 1`.
pub fn numbered(items: &[u8]) -> impl Iterator<Item = u8> {
    let (mut numbers, mut last) = ([0; 128], 0);
    items.iter().map(move |&item| {
        let number = &mut numbers[usize::from(item)];
        if item != 0 && *number == 0 {
            last += 1;
            *number = last;
        }
        *number
    })
}
