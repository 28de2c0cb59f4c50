//! The minlex form of pencilmarks: the smallest of their 729-character strings.
//!
//! A cell may hold several digits, so labels cannot be handed out one at a time. The digits are kept in ordered
//! groups instead, and each cell splits them into those that it lacks and those that it has. The form is written a
//! cell at a time, and only the drafts that read smallest go on.

use super::transformation::ORDERS;
use crate::board::{Candidates, Cell, DigitSet};
use std::array;

/// A row or a column, as the bits of its cells' candidates.
type Line = [u16; 9];

pub(super) fn minlex(candidates: &Candidates) -> Candidates {
    let rows: [Line; 9] = array::from_fn(|row| array::from_fn(|column| candidates[Cell::at(row, column)].bits()));
    let columns: [Line; 9] = array::from_fn(|column| rows.map(|row| row[column]));
    let (lines, twins) = ([rows, columns], [earlier_twins(&rows), earlier_twins(&columns)]);
    let start =
        |orientation| Draft { orientation, rows: Order::default(), columns: Order::default(), groups: Groups::START };
    let (mut drafts, mut previous, mut form) = (vec![start(0), start(1)], Vec::new(), *candidates);
    for cell in Cell::all() {
        std::mem::swap(&mut drafts, &mut previous);
        let mut smallest = u16::MAX;
        for &Draft { orientation, rows, columns, groups } in &previous {
            rows.reach(cell.row(), &twins[orientation], |rows| {
                columns.reach(cell.column(), &twins[1 - orientation], |columns| {
                    let digits = lines[orientation][rows.at(cell.row())][columns.at(cell.column())];
                    let reading = groups.read(digits);
                    if reading < smallest {
                        smallest = reading;
                        drafts.clear();
                    }
                    if reading == smallest {
                        drafts.push(Draft { orientation, rows, columns, groups: groups.split(digits) });
                    }
                });
            });
        }
        // A reading has the digit 1 in its highest bit, and a set has it in its lowest.
        form[cell] = DigitSet::from_bits(smallest.reverse_bits() >> 7);
    }
    form
}

/// One way to arrange the board that gives the cells written so far.
#[derive(Clone, Copy)]
struct Draft {
    /// 1 if the board is transposed, else 0.
    orientation: usize,
    rows: Order,
    columns: Order,
    groups: Groups,
}

/// The start of an order of the rows, or of the columns.
#[derive(Clone, Copy, Default)]
struct Order {
    lines: [u8; 9],
    used: u16,
}

impl Order {
    fn at(self, place: usize) -> usize {
        self.lines[place].into()
    }

    /// Visits this order if it has a line at `place`, else each way to give it one.
    fn reach(self, place: usize, twins: &[u16; 9], mut visit: impl FnMut(Self)) {
        if place < self.used.count_ones() as usize {
            return visit(self);
        }
        let fits = |line: usize| place.is_multiple_of(3) || line / 3 == self.at(place - 1) / 3;
        for line in (0..9).filter(|&line| fits(line) && self.used >> line & 1 == 0 && twins[line] & !self.used == 0) {
            let mut lines = self.lines;
            lines[place] = line as u8;
            visit(Self { lines, used: self.used | 1 << line });
        }
    }
}

/// For each line, as bits, those before it that are its copy in its own band or stack, or lie in a copy of that.
/// Exchanging copies changes nothing, so they are only taken in order.
fn earlier_twins(lines: &[Line; 9]) -> [u16; 9] {
    let are_copies = |one: &[Line], other: &[Line]| {
        ORDERS.iter().any(|order| (0..3).all(|place| one[place] == other[usize::from(order[place])]))
    };
    let chute = |line: usize| &lines[line / 3 * 3..][..3];
    let are_twins =
        |a: usize, b: usize| if a / 3 == b / 3 { lines[a] == lines[b] } else { are_copies(chute(a), chute(b)) };
    array::from_fn(|line| (0..line).filter(|&earlier| are_twins(earlier, line)).map(|earlier| 1 << earlier).sum())
}

/// The digits in the order of their labels. No cell so far has told those of one group apart.
#[derive(Clone, Copy)]
struct Groups([u16; 9]);

impl Groups {
    const START: Self = Self([DigitSet::ALL.bits(), 0, 0, 0, 0, 0, 0, 0, 0]);

    /// The smallest that a cell with these `digits` can read, as a bit for each label.
    fn read(self, digits: u16) -> u16 {
        self.iter().fold(0, |bits, group| bits << group.count_ones() | ((1 << (group & digits).count_ones()) - 1))
    }

    /// The groups that make it read so.
    fn split(self, digits: u16) -> Self {
        // A part that is empty is written over, or falls in the spare place.
        let (mut finer, mut len) = ([0; 10], 0);
        for group in self.iter() {
            for part in [group & !digits, group & digits] {
                finer[len] = part;
                len += usize::from(part != 0);
            }
        }
        Self(array::from_fn(|place| finer[place]))
    }

    fn iter(self) -> impl Iterator<Item = u16> {
        self.0.into_iter().take_while(|&group| group != 0)
    }
}
