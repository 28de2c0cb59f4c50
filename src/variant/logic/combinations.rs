//! The sets of digits that some cells can hold, if none repeats.

use crate::board::ones;
use crate::variant::constraint::{CellSet, DIGITS, Filling, digit_sum};
use std::array::from_fn;

/// For each cell, its digits as bits.
pub type Marks = [u16; DIGITS * DIGITS];

/// A bit for each of the 512 sets of digits. Putting one digit into all of them is then a shift.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Combinations([u64; 8]);

struct Tables {
    /// What each set adds up to.
    sums: [u8; 512],
    /// The sets that have each sum, and those that have each digit.
    with_sum: [Combinations; 46],
    with_digit: [Combinations; DIGITS],
}

static TABLES: Tables = {
    let (mut sums, mut with_sum, mut with_digit) = ([0; 512], [Combinations::NONE; 46], [Combinations::NONE; DIGITS]);
    let mut digits = 0;
    while digits < 512 {
        sums[digits as usize] = digit_sum(digits);
        with_sum[digit_sum(digits) as usize].insert(digits);
        let mut rest = digits;
        while rest != 0 {
            with_digit[rest.trailing_zeros() as usize].insert(digits);
            rest &= rest - 1;
        }
        digits += 1;
    }
    Tables { sums, with_sum, with_digit }
};

pub fn sum_of(digits: u16) -> usize {
    TABLES.sums[usize::from(digits)].into()
}

impl Combinations {
    pub const NONE: Self = Self([0; 8]);
    const EMPTY_SET: Self = Self([1, 0, 0, 0, 0, 0, 0, 0]);

    /// All that these cells can hold.
    pub fn of(cells: CellSet, marks: &Marks) -> Self {
        let extended =
            |sets: Self, cell: usize| ones(marks[cell]).fold(Self::NONE, |all, digit| all.or(sets.plus(digit)));
        cells.iter().fold(Self::EMPTY_SET, extended)
    }

    /// At least those that the cells can hold and the filling allows, and none that it does not.
    pub fn allowed(filling: Filling, cells: CellSet, marks: &Marks) -> Self {
        match filling {
            Filling::AddsTo(sum) => TABLES.with_sum[usize::from(sum)],
            _ => Self::of(cells, marks).filter(|digits| filling.allows(digits)),
        }
    }

    /// Takes from the cells each digit that has no part in filling them with one of these. Returns those that fit.
    pub fn narrow(self, cells: CellSet, marks: &mut Marks) -> Self {
        // Backwards: what the cells up to each must hold, for the later ones to complete it.
        let (mut wanted, mut list, mut count) = ([self; DIGITS], [0; DIGITS], 0);
        for cell in cells.iter() {
            list[count] = cell;
            count += 1;
        }
        for nth in (1..count).rev() {
            wanted[nth - 1] = ones(marks[list[nth]]).fold(Self::NONE, |all, digit| all.or(wanted[nth].minus(digit)));
        }
        let mut held = Self::EMPTY_SET;
        for (&cell, wanted) in list[..count].iter().zip(&wanted) {
            let before = std::mem::replace(&mut held, Self::NONE);
            for digit in ones(marks[cell]) {
                let after = before.plus(digit).and(*wanted);
                marks[cell] &= !(u16::from(after.is_empty()) << digit);
                held = held.or(after);
            }
        }
        held
    }

    pub const fn insert(&mut self, digits: u16) {
        self.0[digits as usize / 64] |= 1 << (digits % 64);
    }

    pub fn iter(self) -> impl Iterator<Item = u16> + Clone {
        (0..8).flat_map(move |word| ones(self.0[word]).map(move |bit| (word * 64 + bit) as u16))
    }

    pub fn filter(self, is_kept: impl Fn(u16) -> bool) -> Self {
        let kept =
            |word: usize| ones(self.0[word]).filter(|bit| is_kept((word * 64 + bit) as u16)).map(|bit| 1 << bit).sum();
        Self(from_fn(kept))
    }

    /// Those that have all of these digits.
    pub fn having(self, digits: u16) -> Self {
        ones(digits).fold(self, |sets, digit| sets.and(TABLES.with_digit[digit]))
    }

    /// The digits that all of them have.
    pub fn common(self) -> u16 {
        self.iter().reduce(|common, digits| common & digits).unwrap_or(0)
    }

    /// Those that lack `digit`, with it.
    fn plus(self, digit: usize) -> Self {
        let moved = match digit {
            ..6 => from_fn(|word| self.0[word] << (1 << digit)),
            _ => self.swapped(digit),
        };
        // A set that had the digit carries it into the next, and so loses it.
        Self(moved).and(TABLES.with_digit[digit])
    }

    /// Those that have `digit`, without it.
    fn minus(self, digit: usize) -> Self {
        let having = self.and(TABLES.with_digit[digit]);
        match digit {
            ..6 => Self(from_fn(|word| having.0[word] >> (1 << digit))),
            _ => Self(having.swapped(digit)),
        }
    }

    /// The three highest digits choose a set's word.
    fn swapped(self, digit: usize) -> [u64; 8] {
        let [a, b, c, d, e, f, g, h] = self.0;
        match digit {
            6 => [b, a, d, c, f, e, h, g],
            7 => [c, d, a, b, g, h, e, f],
            _ => [e, f, g, h, a, b, c, d],
        }
    }

    fn is_empty(self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    fn and(self, other: Self) -> Self {
        Self(from_fn(|word| self.0[word] & other.0[word]))
    }

    fn or(self, other: Self) -> Self {
        Self(from_fn(|word| self.0[word] | other.0[word]))
    }
}
