//! Aligned pair and triplet exclusion: try every way to fill two or three cells, and drop what none of them uses.
//!
//! A way is ruled out if it repeats a digit in cells that see each other, or takes all the candidates of an
//! *excluder*, a cell that sees them all. The scale asks for two excluders, but not that the cells be aligned.

use crate::board::{Cell, Digit, DigitSet, Unit};
use crate::logic::evidence::Evidence;
use crate::logic::finding::{Effect, Finding};
use crate::logic::position::{Changes, Position};
use crate::logic::sets::{CandidateSet, CellSet, ones};
use crate::logic::technique::Technique;
use crate::logic::words::{either, list};

#[derive(Clone, Copy)]
pub struct Exclusion {
    cells: CellSet,
    excluders: CellSet,
}

pub fn find_pair(position: &Position) -> Option<Finding<Exclusion>> {
    scan_pairs(position, position.bivalue, cells_of_fruitful_pairs(position), |pair, excluders| {
        let ways = pair.ways(position, excluders, [0; 3]);
        let exclusion = Exclusion { cells: pair.cells(), excluders };
        (!pair.uses_all(ways)).then(|| exclusion.finding(Technique::AlignedPairExclusion, pair.unused(ways)))
    })
}

/// The cells of the pairs that may remove something, which are seldom any.
///
/// A cell loses a digit if each candidate of the other cell is that digit, or shares an excluder with it.
fn cells_of_fruitful_pairs(position: &Position) -> CellSet {
    let (places, mut cells) = (&position.candidates, CellSet::EMPTY);
    // For two digits, the cells that see a cell with just those.
    let mut near = [[CellSet::EMPTY; 9]; 9];
    for cell in position.bivalue {
        let digits = position.digits(cell).bits();
        let (low, high) = (digits.trailing_zeros() as usize, digits.ilog2() as usize);
        near[low][high] |= CellSet::peers(cell);
        near[high][low] |= CellSet::peers(cell);
    }
    for (lost, mut near) in Digit::all().zip(near) {
        near[lost.index()] = CellSet::ALL;
        let others = places
            .0
            .iter()
            .zip(near)
            .fold(position.bivalue | position.polyvalue, |others, (&places, near)| others - (places - near));
        for other in others {
            let excluders = position.bivalue & places[lost] & CellSet::peers(other);
            if excluders.has_several() {
                let seeing = |digit| {
                    if digit == lost { CellSet::peers(other) } else { (excluders & places[digit]).seen_by_any() }
                };
                let losers = position
                    .digits(other)
                    .iter()
                    .fold(places[lost] - other.into(), |losers, digit| losers & seeing(digit));
                cells |= if losers.is_empty() { losers } else { losers | other.into() };
            }
        }
    }
    cells
}

pub fn find_triplet(position: &Position, changes: Changes) -> Option<Finding<Exclusion>> {
    let small = position.bivalue | position.trivalue;
    scan_pairs(position, small, position.bivalue | position.polyvalue, |pair, shared| {
        let Pair { first, second, .. } = pair;
        let mut thirds = (small & shared.seen_by_several()) - pair.cells();
        if !changes.cells.intersects(pair.cells()) {
            thirds &= changes.cells | (changes.cells & shared).seen_by_any();
        }
        // A triplet was tried before if one of this pair could be the third to an earlier pair.
        for (cell, other) in [(first, second), (second, first)] {
            if small.contains(cell) {
                let sharing = if CellSet::peers(cell).contains(other) { CellSet::ALL } else { CellSet::peers(cell) };
                thirds -= CellSet::before(cell) & sharing;
            }
        }
        // The third cell is itself an excluder of the first cell, or else of the second.
        let with = |third| with_third(position, pair, third, shared & CellSet::peers(third));
        let fruitful: CellSet =
            (thirds & pair.cells().seen_by_any()).into_iter().filter(|&third| with(third).is_some()).collect();
        fruitful.first()?;
        fruitful.in_peer_order(first).chain(fruitful.in_peer_order(second)).find_map(with)
    })
}

#[inline(always)]
fn with_third(position: &Position, pair: Pair, third: Cell, excluders: CellSet) -> Option<Finding<Exclusion>> {
    let sees = [pair.first, pair.second].map(|cell| u16::from(CellSet::peers(third).contains(cell)));
    let (mut ways, mut unused) = (0, 0);
    for digit in ones(position.digits(third).bits()) {
        let left = pair.ways(position, excluders, [sees[0] << digit, sees[1] << digit, 1 << digit]);
        ways |= left;
        unused |= u16::from(left == 0) << digit;
    }
    (unused != 0 || !pair.uses_all(ways)).then(|| {
        let removals = pair.unused(ways) | CandidateSet::product(third.into(), DigitSet::from_bits(unused));
        Exclusion { cells: pair.cells() | third.into(), excluders }
            .finding(Technique::AlignedTripletExclusion, removals)
    })
}

/// Offers `accept` each pair of `cells` that both see several of `small`, and those, until it gives something.
fn scan_pairs(
    position: &Position,
    small: CellSet,
    cells: CellSet,
    mut accept: impl FnMut(Pair, CellSet) -> Option<Finding<Exclusion>>,
) -> Option<Finding<Exclusion>> {
    cells.into_iter().find_map(|second| {
        let excluders = small & CellSet::peers(second);
        let firsts = excluders.seen_by_several() & cells & CellSet::before(second);
        firsts.into_iter().find_map(|first| {
            let digits = [first, second].map(|cell| position.digits(cell).bits());
            accept(Pair { first, second, digits }, excluders & CellSet::peers(first))
        })
    })
}

/// Ways to fill two cells, as a square of bits: a row for each digit of the first, a column for each of the second.
type Ways = u128;

const FIRST_COLUMN: Ways = CellSet::of(Unit::column(0)).0;
const DIAGONAL: Ways = ((1 << 90) - 1) / ((1 << 10) - 1);

/// For each mask of digits: the rows of those digits in the first column, and the ways that use every one of them.
static SQUARES: [(Ways, Ways); 512] = {
    let (mut table, mut index) = ([(0, 0); 512], 0);
    while index < 512 * 81 {
        let (digits, row, column) = (index / 81, index / 9 % 9, index % 9);
        table[digits].0 |= ((digits >> row & 1) as Ways) << (9 * row);
        table[digits].1 |= ((digits & !(1 << row | 1 << column) == 0) as Ways) << (9 * row + column);
        index += 1;
    }
    table
};

#[derive(Clone, Copy)]
struct Pair {
    first: Cell,
    second: Cell,
    digits: [u16; 2],
}

impl Pair {
    fn cells(self) -> CellSet {
        CellSet::from(self.first) | self.second.into()
    }

    /// The ways that stand, once the digits `taken` are gone from the first cell, the second, and the excluders.
    #[inline(always)]
    fn ways(self, position: &Position, excluders: CellSet, taken: [u16; 3]) -> Ways {
        let squares = |digits: u16| SQUARES[usize::from(digits) % 512];
        let all = squares(self.digits[0] & !taken[0]).0 * Ways::from(self.digits[1] & !taken[1]);
        let distinct = all & !(DIAGONAL * Ways::from(CellSet::peers(self.first).contains(self.second)));
        excluders.into_iter().fold(distinct, |ways, cell| ways & !squares(position.digits(cell).bits() & !taken[2]).1)
    }

    fn uses_all(self, ways: Ways) -> bool {
        let any = |ways: Ways, step: u32| ways | ways >> step | ways >> (2 * step);
        let (rows, columns) = (any(any(ways, 1), 3) & FIRST_COLUMN, any(any(ways, 9), 27) as u16 & 0o777);
        rows == SQUARES[usize::from(self.digits[0])].0 && columns == self.digits[1]
    }

    fn unused(self, ways: Ways) -> CandidateSet {
        let mut unused = self.digits;
        for way in CellSet(ways) {
            unused = [unused[0] & !(1 << way.row()), unused[1] & !(1 << way.column())];
        }
        let [of_first, of_second] = unused.map(DigitSet::from_bits);
        CandidateSet::product(self.first.into(), of_first) | CandidateSet::product(self.second.into(), of_second)
    }
}

impl Exclusion {
    fn finding(self, technique: Technique, removals: CandidateSet) -> Finding<Exclusion> {
        Finding::new(technique, Effect::Remove(removals), self)
    }

    pub fn evidence(&self, position: &Position) -> Evidence {
        let reason = format!(
            "try each way to fill {}: some candidates always repeat a digit or leave nothing for {}",
            list(self.cells),
            either(self.excluders)
        );
        Evidence::new(reason, [], position.among(self.cells | self.excluders, DigitSet::ALL))
    }
}
