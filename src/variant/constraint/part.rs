//! The sums, pairs and sets that every constraint comes down to.

use std::ops::{BitAnd, BitOr, BitOrAssign, Sub};

/// The digits of the largest board that can have constraints.
pub const DIGITS: usize = 9;

/// Cells of a board up to 9×9, as a bit for each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct CellSet(pub u128);

impl CellSet {
    pub const NONE: Self = Self(0);

    pub const fn of(cell: usize) -> Self {
        Self(1 << cell)
    }

    pub const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub const fn contains(self, cell: usize) -> bool {
        self.0 >> cell & 1 == 1
    }

    pub const fn is_within(self, other: Self) -> bool {
        self.0 & !other.0 == 0
    }

    pub fn first(self) -> Option<usize> {
        (self.0 != 0).then(|| self.0.trailing_zeros() as usize)
    }

    /// In reading order.
    pub fn iter(mut self) -> impl Iterator<Item = usize> + Clone {
        std::iter::from_fn(move || {
            let first = self.first();
            self.0 &= self.0.wrapping_sub(1);
            first
        })
    }
}

impl FromIterator<usize> for CellSet {
    fn from_iter<I: IntoIterator<Item = usize>>(cells: I) -> Self {
        cells.into_iter().fold(Self::NONE, |set, cell| set | Self::of(cell))
    }
}

impl BitOr for CellSet {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for CellSet {
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

impl BitAnd for CellSet {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl Sub for CellSet {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

/// One demand on some cells. A set of digits has its lowest bit for 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Part {
    /// The cell holds one of these digits.
    Digits { cell: usize, digits: u16 },
    /// The two cells' digits, in this order, are in the relation.
    Pair { cells: [usize; 2], relation: Relation },
    /// No digit repeats, and together they are such a filling.
    Set { cells: CellSet, filling: Filling },
    /// The digits of `plus`, less those of `minus`, come to `total`. They may repeat.
    Sum { plus: CellSet, minus: CellSet, total: i32 },
}

impl Part {
    pub fn cells(self) -> CellSet {
        match self {
            Self::Digits { cell, .. } => CellSet::of(cell),
            Self::Pair { cells, .. } => cells.into_iter().collect(),
            Self::Set { cells, .. } => cells,
            Self::Sum { plus, minus, .. } => plus | minus,
        }
    }

    /// The cells whose `values` break it: two that repeat in a set, or else all that are filled, if no digits in the
    /// others could make up for them.
    pub fn broken_by(self, values: &[u8]) -> Option<CellSet> {
        let mut seen = 0u16;
        if let Self::Set { cells, .. } = self {
            for cell in cells.iter().filter(|&cell| values[cell] != 0) {
                if seen >> (values[cell] - 1) & 1 == 1 {
                    return Some(cells.iter().filter(|&other| values[other] == values[cell]).take(2).collect());
                }
                seen |= 1 << (values[cell] - 1);
            }
        }
        let filled: CellSet = self.cells().iter().filter(|&cell| values[cell] != 0).collect();
        let (side, empty) = (values.len().isqrt() as u8, self.cells() - filled);
        // The sum of some cells, with this digit in each empty one.
        let sum = |cells: CellSet, digit: u8| -> i32 {
            cells.iter().map(|cell| i32::from(if values[cell] == 0 { digit } else { values[cell] })).sum()
        };
        let may_hold = match self {
            _ if filled.is_empty() => true,
            Self::Digits { cell, digits } => digits >> (values[cell] - 1) & 1 == 1,
            Self::Pair { cells: [first, second], relation } => {
                !empty.is_empty() || relation.holds(values[first], values[second])
            }
            Self::Set { filling, .. } if empty.is_empty() => filling.allows(seen),
            Self::Set { filling: Filling::Any, .. } => true,
            Self::Set { cells, filling: Filling::Consecutive } => {
                ((seen.ilog2() - seen.trailing_zeros()) as usize) < cells.len()
            }
            Self::Set { filling: Filling::AddsTo(total), .. } => {
                let unused = (1..=side).filter(|digit| seen >> (digit - 1) & 1 == 0);
                let (least, most): (u8, u8) =
                    (unused.clone().take(empty.len()).sum(), unused.rev().take(empty.len()).sum());
                (digit_sum(seen) + least..=digit_sum(seen) + most).contains(&total)
            }
            Self::Sum { plus, minus, total } => {
                (sum(plus, 1) - sum(minus, side)..=sum(plus, side) - sum(minus, 1)).contains(&total)
            }
        };
        (!may_hold).then_some(filled)
    }
}

/// How the first of two digits stands to the second.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Relation {
    Equal,
    Unequal,
    Less,
    /// They differ by this much or more.
    Apart(u8),
    Consecutive,
    NotConsecutive,
    /// Either is twice the other.
    Double,
    /// Neither consecutive nor double.
    NoDot,
    AddsTo(u8),
    /// They add up to neither 5 nor 10.
    NoXv,
}

impl Relation {
    pub fn holds(self, first: u8, second: u8) -> bool {
        match self {
            Self::Equal => first == second,
            Self::Unequal => first != second,
            Self::Less => first < second,
            Self::Apart(least) => first.abs_diff(second) >= least,
            Self::Consecutive => first.abs_diff(second) == 1,
            Self::NotConsecutive => first.abs_diff(second) != 1,
            Self::Double => first == 2 * second || second == 2 * first,
            Self::NoDot => !Self::Consecutive.holds(first, second) && !Self::Double.holds(first, second),
            Self::AddsTo(sum) => first + second == sum,
            Self::NoXv => !matches!(first + second, 5 | 10),
        }
    }
}

/// Which digits a set may hold together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Filling {
    Any,
    AddsTo(u8),
    Consecutive,
}

impl Filling {
    pub fn allows(self, digits: u16) -> bool {
        match self {
            Self::Any => true,
            Self::AddsTo(sum) => digit_sum(digits) == sum,
            Self::Consecutive => (u32::from(digits) >> digits.trailing_zeros()).trailing_ones() == digits.count_ones(),
        }
    }
}

/// What a set of digits adds up to.
pub const fn digit_sum(digits: u16) -> u8 {
    let weights = (digits & 0xAAAA).count_ones()
        + 2 * (digits & 0xCCCC).count_ones()
        + 4 * (digits & 0xF0F0).count_ones()
        + 8 * (digits & 0xFF00).count_ones();
    (weights + digits.count_ones()) as u8
}
