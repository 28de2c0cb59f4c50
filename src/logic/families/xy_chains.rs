//! Chains that start and end in cells with two candidates: the W-wing, the remote pair and the XY-chain.

use super::pincers::{Pincers, cells_with_pair};
use crate::board::{Cell, Digit, Unit};
use crate::logic::finding::Finding;
use crate::logic::position::Position;
use crate::logic::sets::{Candidate, CandidateSet, CellSet};
use crate::logic::technique::Technique::{self, RemotePair, WWing, XyChain};

/// The shortest XY-chain.
pub fn find(position: &Position) -> Option<Finding<Pincers>> {
    shortest(position, XyChain)
}

pub fn find_remote_pair(position: &Position) -> Option<Finding<Pincers>> {
    shortest(position, RemotePair)
}

pub fn find_w_wing(position: &Position) -> Option<Finding<Pincers>> {
    scan_w_wings(position, Some)
}

fn shortest(position: &Position, technique: Technique) -> Option<Finding<Pincers>> {
    let mut best = None;
    for_each(position, technique, |found| {
        let cells = found.pattern.0.len() / 2;
        best = Some(found);
        cells - 1
    });
    best
}

/// A cell that a chain has reached, and the digit that it then holds.
#[derive(Clone, Copy)]
struct Reached {
    node: Candidate,
    /// The place in the queue of the cell before it.
    from: usize,
    cells: usize,
}

/// Visits the shortest chain between each two ends. `visit` answers with the most cells that a later one may have.
pub fn for_each(position: &Position, technique: Technique, mut visit: impl FnMut(Finding<Pincers>) -> usize) {
    let (fewest, mut most, mut queue) = (if technique == RemotePair { 4 } else { 3 }, usize::MAX, Vec::new());
    for start in position.bivalue {
        let pair = position.digits(start);
        let cells = if technique == RemotePair { cells_with_pair(position, pair) } else { position.bivalue };
        if cells.len() < fewest {
            continue;
        }
        for digit in pair.iter() {
            let victims = CellSet::peers(start) & position.candidates[digit];
            // A chain is found from its earlier end.
            let ends = (victims.seen_by_any() & cells & position.candidates[digit]) - CellSet::before(start);
            if (ends - start.into()).is_empty() {
                continue;
            }
            let mut open = CandidateSet::from_fn(|digit| (cells & position.candidates[digit]) - start.into());
            queue.clear();
            queue.push(Reached { node: the_other(position, start, digit), from: 0, cells: 1 });
            let mut place = 0;
            while let Some(&Reached { node, cells: length, .. }) = queue.get(place).filter(|next| next.cells <= most) {
                if node.digit == digit && length >= fewest && ends.contains(node.cell) {
                    let found = trace(position, &queue, place).and_then(|chain| chain.finding(position, technique));
                    most = found.map_or(most, &mut visit);
                }
                let next = open[node.digit] & CellSet::peers(node.cell);
                open[node.digit] -= next;
                for cell in next {
                    queue.push(Reached { node: the_other(position, cell, node.digit), from: place, cells: length + 1 });
                }
                place += 1;
            }
        }
    }
}

/// The chain that ends at a place in the queue, unless it passes through a cell twice.
fn trace(position: &Position, queue: &[Reached], mut place: usize) -> Option<Pincers> {
    let (mut nodes, length) = (Vec::new(), queue[place].cells);
    for _ in 0..length {
        let Reached { node, from, .. } = queue[place];
        nodes.extend([node, the_other(position, node.cell, node.digit)]);
        place = from;
    }
    nodes.reverse();
    (nodes.iter().map(|node| node.cell).collect::<CellSet>().len() == length).then_some(Pincers(nodes))
}

/// The candidate of a cell with two that is not `digit`.
fn the_other(position: &Position, cell: Cell, digit: Digit) -> Candidate {
    let rest = position.digits(cell) - digit.into();
    Candidate::new(cell, Digit::from_index(rest.bits().trailing_zeros() as usize))
}

/// Offers `accept` each W-wing, until it gives something.
pub fn scan_w_wings<T>(position: &Position, mut accept: impl FnMut(Finding<Pincers>) -> Option<T>) -> Option<T> {
    for last in position.bivalue {
        let pair = position.digits(last);
        for first in (cells_with_pair(position, pair) & CellSet::before(last)) - CellSet::peers(last) {
            let seen = CellSet::peers(first) & CellSet::peers(last);
            for digit in pair.iter().filter(|&digit| seen.intersects(position.candidates[digit])) {
                let link = the_other(position, first, digit).digit;
                let strings = Unit::all().filter_map(|unit| position.two_places(unit, link));
                let joins = |&[one, other]: &[Cell; 2]| first.sees(one) && last.sees(other);
                let Some([one, other]) = strings.flat_map(|[one, other]| [[one, other], [other, one]]).find(joins)
                else {
                    continue;
                };
                let nodes = [(first, digit), (first, link), (one, link), (other, link), (last, link), (last, digit)];
                let pincers = Pincers(nodes.map(|(cell, digit)| Candidate { cell, digit }).into());
                if let Some(taken) = pincers.finding(position, WWing).and_then(&mut accept) {
                    return Some(taken);
                }
            }
        }
    }
    None
}
