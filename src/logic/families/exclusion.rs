//! Aligned pair and triplet exclusion: try every way to fill two or three cells, and drop what none of them uses.
//!
//! A way is ruled out if it repeats a digit in cells that see each other, or takes all the candidates of an
//! *excluder*, a cell that sees them all. The scale asks for two excluders, but not that the cells be aligned.

use crate::board::{Cell, Digit, DigitSet, Unit};
use crate::logic::evidence::Evidence;
use crate::logic::finding::{Effect, Finding};
use crate::logic::position::{Changes, Position};
use crate::logic::sets::{CandidateSet, CellSet};
use crate::logic::technique::Technique;
use crate::logic::words::{either, list};
use std::hint::select_unpredictable;

#[derive(Clone, Copy)]
pub struct Exclusion {
    cells: CellSet,
    excluders: CellSet,
}

pub fn find_pair(position: &Position) -> Option<Finding<Exclusion>> {
    scan_pairs(
        position,
        position.bivalue,
        cells_of_fruitful_pairs(position),
        |_| CellSet::ALL,
        |pair, excluders| {
            let [ways] = pair.ways(position, excluders, [false; 2], [0]);
            let exclusion = Exclusion { cells: pair.cells(), excluders };
            (!pair.uses_all(ways)).then(|| exclusion.finding(Technique::AlignedPairExclusion, pair.unused(ways)))
        },
    )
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
    let firsts = |second| firsts_near_changes(second, small, changes.cells);
    scan_pairs(position, small, position.bivalue | position.polyvalue, firsts, |pair, shared| {
        let Pair { first, second, .. } = pair;
        let mut thirds = (small & (CellSet::peers(first) | CellSet::peers(second))) - pair.cells();
        // A triplet was tried before if one of this pair could be the third to an earlier pair.
        for (cell, other) in [(first, second), (second, first)] {
            if small.contains(cell) {
                let sharing = if CellSet::peers(cell).contains(other) { CellSet::ALL } else { CellSet::peers(cell) };
                thirds -= CellSet::before(cell) & sharing;
            }
        }
        let (mut once, mut twice, mut changed) = (CellSet::EMPTY, CellSet::EMPTY, changes.cells);
        for excluder in shared {
            let peers = CellSet::peers(excluder);
            (once, twice) = (once | peers, twice | once & peers);
            changed |= peers.only_if(changes.cells.contains(excluder));
        }
        thirds &= twice & select_unpredictable(changes.cells.intersects(pair.cells()), CellSet::ALL, changed);
        // The third cell is itself an excluder of the first cell, or else of the second.
        let with = |third| with_third(position, pair, third, shared & CellSet::peers(third));
        let fruitful: CellSet = thirds.into_iter().filter(|&third| with(third).is_some()).collect();
        fruitful.first()?;
        fruitful.in_peer_order(first).chain(fruitful.in_peer_order(second)).find_map(with)
    })
}

/// The cells that may be in a triplet with `second` of which a cell or an excluder has changed.
fn firsts_near_changes(second: Cell, small: CellSet, changed: CellSet) -> CellSet {
    if changed.contains(second) {
        return CellSet::ALL;
    }
    let excluders = small & CellSet::peers(second);
    let beside_third = |third| {
        let seen = if CellSet::peers(third).contains(second) { CellSet::ALL } else { CellSet::peers(third) };
        seen & (excluders & CellSet::peers(third)).seen_by_several()
    };
    let thirds = changed & small & excluders.seen_by_several();
    thirds.into_iter().fold(changed | (changed & excluders).seen_by_any(), |firsts, third| firsts | beside_third(third))
}

#[inline(always)]
fn with_third(position: &Position, pair: Pair, third: Cell, excluders: CellSet) -> Option<Finding<Exclusion>> {
    let sees = [pair.first, pair.second].map(|cell| CellSet::peers(third).contains(cell));
    // Its lowest digit, the next, and its highest, which may be that one again.
    let (all, lowest) = (position.digits(third).bits(), |digits: u16| digits & digits.wrapping_neg());
    let digits = [lowest(all), lowest(all - lowest(all)), 1 << all.ilog2()];
    let left = pair.ways(position, excluders, sees, digits);
    let unused = (0..3).fold(0, |unused, nth| unused | select_unpredictable(left[nth] == 0, digits[nth], 0));
    let ways = left[0] | left[1] | left[2];
    (unused != 0 || !pair.uses_all(ways)).then(|| {
        let removals = pair.unused(ways) | CandidateSet::product(third.into(), DigitSet::from_bits(unused));
        Exclusion { cells: pair.cells() | third.into(), excluders }
            .finding(Technique::AlignedTripletExclusion, removals)
    })
}

/// Offers `accept` each pair of `cells` that both see several of `small`, and those, until it gives something.
/// `firsts` narrows the earlier cells that go with a later one.
fn scan_pairs(
    position: &Position,
    small: CellSet,
    cells: CellSet,
    firsts: impl Fn(Cell) -> CellSet,
    mut accept: impl FnMut(Pair, CellSet) -> Option<Finding<Exclusion>>,
) -> Option<Finding<Exclusion>> {
    cells.into_iter().find_map(|second| {
        let excluders = small & CellSet::peers(second);
        let firsts = excluders.seen_by_several() & cells & CellSet::before(second) & firsts(second);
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

    /// For each digit that a third cell has `taken`, the ways that stand. It sees the excluders, and perhaps the pair.
    #[inline(always)]
    fn ways<const N: usize>(
        self,
        position: &Position,
        excluders: CellSet,
        sees: [bool; 2],
        taken: [u16; N],
    ) -> [Ways; N] {
        let squares = |digits: u16| SQUARES[usize::from(digits) % 512];
        let distinct = select_unpredictable(CellSet::peers(self.first).contains(self.second), !DIAGONAL, Ways::MAX);
        let mut ways = [distinct; N];
        for (ways, taken) in ways.iter_mut().zip(taken) {
            let left = |nth: usize| self.digits[nth] & !(taken * u16::from(sees[nth]));
            *ways &= squares(left(0)).0 * Ways::from(left(1));
        }
        for cell in excluders {
            let digits = position.digits(cell).bits();
            ways.iter_mut().zip(taken).for_each(|(ways, taken)| *ways &= !squares(digits & !taken).1);
        }
        ways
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::logic::sheet::Sheet;
    use crate::logic::tests::sketches::sketch;

    #[test]
    fn a_new_triplet_is_found_from_the_changes_alone() {
        let mut found = 0;
        for seed in 0..40 {
            let mut position = sketch(seed, 9, 35);
            let (mut sheet, all) =
                (Sheet { candidates: position.candidates, empty: CellSet::ALL }, Changes::from(&position.candidates));
            let (falsehoods, mut unseen) =
                (Vec::from_iter((position.candidates - position.solution.unwrap()).iter()), all);
            for candidate in falsehoods.into_iter().step_by(5) {
                let step = |changes| find_triplet(&position, changes).map(|finding| finding.effect);
                let effect = step(unseen);
                assert_eq!(effect, step(all), "{seed}");
                found += usize::from(effect.is_some() && !unseen.cells.has_several());
                if effect.is_none() {
                    unseen = Changes::default();
                }
                sheet.apply(&effect.unwrap_or(Effect::Remove([candidate].into_iter().collect())));
                unseen.add(position.follow(&sheet));
            }
        }
        assert!(found > 10, "{found}");
    }
}
