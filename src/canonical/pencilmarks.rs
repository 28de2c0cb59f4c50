//! The minlex form of pencilmarks: the smallest of their 729-character strings.
//!
//! A cell may hold several digits, so labels cannot be handed out one at a time. The digits are kept in ordered
//! groups instead, and each cell splits them into those that it lacks and those that it has. The search goes cell by
//! cell, depth first, and turns back as soon as it reads above the best form so far.

use crate::board::{Candidates, Cell, DigitSet};
use std::array;

/// A row or a column, as the bits of its cells' candidates.
type Line = [u16; 9];

pub(super) fn minlex(candidates: &Candidates) -> Candidates {
    let rows: [Line; 9] = array::from_fn(|row| array::from_fn(|column| candidates[Cell::at(row, column)].bits()));
    let columns: [Line; 9] = array::from_fn(|column| rows.map(|row| row[column]));
    let mut best = [u16::MAX; 81];
    for (rows, columns) in [(rows, columns), (columns, rows)] {
        let (mut groups, start) = ([0; 9], Order::default());
        groups[0] = DigitSet::ALL.bits();
        let twins = [earlier_twins(&rows), earlier_twins(&columns)];
        Search { rows, twins, best: &mut best }.extend(0, start, start, Groups(groups));
    }
    let mut form = *candidates;
    // A reading has the digit 1 in its highest bit, and a set has it in its lowest.
    Cell::all().zip(best).for_each(|(cell, reading)| form[cell] = DigitSet::from_bits(reading.reverse_bits() >> 7));
    form
}

struct Search<'a> {
    rows: [Line; 9],
    /// The [`earlier_twins`] of the rows, and of the columns.
    twins: [[u16; 9]; 2],
    best: &'a mut [u16; 81],
}

impl Search<'_> {
    /// Goes on from a start that reads as `best[..cell]` does.
    fn extend(&mut self, cell: usize, rows: Order, columns: Order, groups: Groups) {
        if cell == 81 {
            return;
        }
        let (row, column) = (cell / 9, cell % 9);
        for rows in rows.reaching(row, self.twins[0]) {
            for columns in columns.reaching(column, self.twins[1]) {
                let (reading, groups) = groups.read(self.rows[rows.at(row)][columns.at(column)]);
                if reading < self.best[cell] {
                    self.best[cell..].fill(u16::MAX);
                    self.best[cell] = reading;
                }
                if reading == self.best[cell] {
                    self.extend(cell + 1, rows, columns, groups);
                }
            }
        }
    }
}

/// The start of an order of the rows, or of the columns.
#[derive(Clone, Copy, Default)]
struct Order {
    lines: [u8; 9],
    used: u16,
    len: usize,
}

impl Order {
    fn at(self, place: usize) -> usize {
        self.lines[place].into()
    }

    /// This order if it has a line at `place`, else each way to give it one.
    fn reaching(self, place: usize, twins: [u16; 9]) -> impl Iterator<Item = Self> {
        let choices = match place {
            _ if place < self.len => 0..0,
            0 | 3 | 6 => 0..9,
            _ => self.at(place - 1) / 3 * 3..self.at(place - 1) / 3 * 3 + 3,
        };
        let open = choices.filter(move |&line| self.used >> line & 1 == 0 && twins[line] & !self.used == 0);
        (place < self.len).then_some(self).into_iter().chain(open.map(move |line| {
            let mut lines = self.lines;
            lines[place] = line as u8;
            Self { lines, used: self.used | 1 << line, len: place + 1 }
        }))
    }
}

/// For each line, as bits, those before it that are its copy in the same three, or that are in a copy of its three.
/// Exchanging copies changes nothing, so they are only taken in order.
fn earlier_twins(lines: &[Line; 9]) -> [u16; 9] {
    let mut chutes: [[Line; 3]; 3] = array::from_fn(|chute| array::from_fn(|line| lines[chute * 3 + line]));
    chutes.iter_mut().for_each(|chute| chute.sort_unstable());
    let are_twins =
        |a: usize, b: usize| if a / 3 == b / 3 { lines[a] == lines[b] } else { chutes[a / 3] == chutes[b / 3] };
    array::from_fn(|line| (0..line).filter(|&earlier| are_twins(earlier, line)).map(|earlier| 1 << earlier).sum())
}

/// The digits in the order of their labels. No cell so far has told those of one group apart.
#[derive(Clone, Copy)]
struct Groups([u16; 9]);

impl Groups {
    /// The smallest that a cell can read, as a bit for each label, and the groups that make it read so.
    fn read(self, candidates: u16) -> (u16, Self) {
        let (mut reading, mut finer, mut len) = (0, [0; 9], 0);
        for group in self.0.into_iter().take_while(|&group| group != 0) {
            reading = reading << group.count_ones() | ((1 << (group & candidates).count_ones()) - 1);
            for part in [group & !candidates, group & candidates].into_iter().filter(|&part| part != 0) {
                finer[len] = part;
                len += 1;
            }
        }
        (reading, Self(finer))
    }
}
