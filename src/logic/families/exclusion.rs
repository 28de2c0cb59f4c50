//! Aligned pair and triplet exclusion: try every way to fill two or three cells, and drop what none of them uses.
//!
//! A way is ruled out if it repeats a digit in cells that see each other, or takes all the candidates of an
//! *excluder*, a cell that sees them all. The scale asks for two excluders, but not that the cells be aligned.

use crate::board::{Cell, DigitSet};
use crate::logic::finding::{Effect, Finding, Pattern};
use crate::logic::position::{Changes, Position};
use crate::logic::sets::{CandidateSet, CellSet, ones};
use crate::logic::step::Evidence;
use crate::logic::technique::Technique;
use crate::logic::words::{either, list};

#[derive(Clone, Copy)]
pub struct Exclusion {
    cells: CellSet,
    excluders: CellSet,
}

pub fn find_pair(position: &Position, changes: Changes) -> Option<Finding> {
    scan_pairs(position, position.bivalue, |first, second, excluders| {
        let pair = Exclusion { cells: CellSet::from(first) | second.into(), excluders };
        if !changes.cells.intersects(pair.cells | excluders) {
            return None;
        }
        pair.finding(
            position,
            Technique::AlignedPairExclusion,
            &[first, second],
            &unused_in_pair(position, [first, second], excluders),
        )
    })
}

pub fn find_triplet(position: &Position, changes: Changes) -> Option<Finding> {
    let small = position.bivalue | position.trivalue;
    scan_pairs(position, small, |first, second, shared| {
        let pair = CellSet::from(first) | second.into();
        // The third cell is itself an excluder of the first cell, or else of the second.
        let mut thirds = (small & shared.seen_by_several()) - pair;
        if !changes.cells.intersects(pair) {
            thirds &= changes.cells | (changes.cells & shared).seen_by_any();
        }
        let mut in_order = thirds.in_peer_order(first).chain((thirds - CellSet::peers(first)).in_peer_order(second));
        in_order.find_map(|third| {
            let triplet = Exclusion { cells: pair | third.into(), excluders: shared & CellSet::peers(third) };
            let unused = unused_in_triplet(position, [first, second, third], triplet.excluders);
            triplet.finding(position, Technique::AlignedTripletExclusion, &[first, second, third], &unused)
        })
    })
}

/// Offers `accept` each pair of empty cells that both see several of `small`, and those, until it gives something.
fn scan_pairs(
    position: &Position,
    small: CellSet,
    mut accept: impl FnMut(Cell, Cell, CellSet) -> Option<Finding>,
) -> Option<Finding> {
    let empty = position.bivalue | position.polyvalue;
    empty.into_iter().find_map(|second| {
        let excluders = small & CellSet::peers(second);
        let firsts = excluders.seen_by_several() & empty & CellSet::before(second);
        firsts.into_iter().find_map(|first| accept(first, second, excluders & CellSet::peers(first)))
    })
}

/// The digits that would take an excluder's last candidate, once the digits `taken` are in use.
fn forbidden(position: &Position, excluders: CellSet, taken: u16) -> u16 {
    excluders.into_iter().fold(0, |forbidden, cell| match position.digits(cell).bits() & !taken {
        0 => u16::MAX,
        left => forbidden | if left.is_power_of_two() { left } else { 0 },
    })
}

/// All digits if two cells see each other, else none: the digits that they cannot share.
fn clash(one: Cell, other: Cell) -> u16 {
    if CellSet::peers(one).contains(other) { u16::MAX } else { 0 }
}

fn each_bit(mask: u16) -> impl Iterator<Item = u16> {
    ones(mask).map(|index| 1 << index)
}

/// For each cell, the candidates that no way of filling both uses.
fn unused_in_pair(position: &Position, cells: [Cell; 2], excluders: CellSet) -> [u16; 2] {
    let [xs, ys] = cells.map(|cell| position.digits(cell).bits());
    each_bit(xs).fold([xs, ys], |unused, x| {
        match ys & !(x & clash(cells[0], cells[1]) | forbidden(position, excluders, x)) {
            0 => unused,
            y => [unused[0] & !x, unused[1] & !y],
        }
    })
}

/// For each cell, the candidates that no way of filling all three uses.
fn unused_in_triplet(position: &Position, cells: [Cell; 3], excluders: CellSet) -> [u16; 3] {
    let [xs, ys, zs] = cells.map(|cell| position.digits(cell).bits());
    let (xy, xz, yz) = (clash(cells[0], cells[1]), clash(cells[0], cells[2]), clash(cells[1], cells[2]));
    let mut unused = [xs, ys, zs];
    for x in each_bit(xs) {
        for y in each_bit(ys & !(x & xy)) {
            let z = zs & !(x & xz | y & yz | forbidden(position, excluders, x | y));
            if z != 0 {
                unused = [unused[0] & !x, unused[1] & !y, unused[2] & !z];
            }
        }
    }
    unused
}

impl Exclusion {
    fn finding(self, position: &Position, technique: Technique, cells: &[Cell], unused: &[u16]) -> Option<Finding> {
        if unused.iter().all(|&digits| digits == 0) {
            return None;
        }
        let each =
            cells.iter().zip(unused).map(|(&cell, &digits)| position.among(cell.into(), DigitSet::from_bits(digits)));
        let removals = each.fold(CandidateSet::EMPTY, |all, some| all | some);
        Some(Finding::new(technique, Effect::Remove(removals), Pattern::Exclusion(self)))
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
