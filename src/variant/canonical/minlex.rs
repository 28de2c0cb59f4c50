//! The smallest disguise of a small classic board.
//!
//! Every order of the columns is tried. Under each, the rows are chosen from the top, and a choice is dropped as soon as
//! it reads larger than the best so far.

use crate::variant::morph::orientations;
use crate::variant::rules::Size;

pub fn form(size: Size, values: &[u8]) -> Vec<u8> {
    let (side, (height, width)) = (size.side(), size.box_shape());
    let mut best = vec![u64::MAX; side];
    for values in orientations(size, values) {
        each_order(side, width, &mut Vec::new(), &mut |columns| {
            Rows { values: &values, columns, height, best: &mut best }.extend(0, 0, 0, Labels::default());
        });
    }
    best.iter().flat_map(|row| row.to_be_bytes().into_iter().skip(8 - side)).collect()
}

/// The lines that may come at `place`, after `last`, when those of the bits in `used` are gone. Each `group` of lines
/// stays together.
fn next_lines(side: usize, group: usize, place: usize, used: u32, last: usize) -> impl Iterator<Item = usize> {
    let first = last / group * group;
    let lines = if place.is_multiple_of(group) { 0..side } else { first..first + group };
    lines.filter(move |line| used >> line & 1 == 0)
}

fn each_order(side: usize, group: usize, order: &mut Vec<usize>, visit: &mut dyn FnMut(&[usize])) {
    if order.len() == side {
        return visit(order);
    }
    let used = order.iter().fold(0, |used, line| used | 1 << line);
    for line in next_lines(side, group, order.len(), used, order.last().copied().unwrap_or(0)) {
        order.push(line);
        each_order(side, group, order, visit);
        order.pop();
    }
}

/// What each value reads as. A digit gets the next number when it first appears.
#[derive(Clone, Copy, Default)]
struct Labels {
    of_value: [u8; 9],
    used: u8,
}

impl Labels {
    fn read(&mut self, value: u8) -> u8 {
        let label = &mut self.of_value[usize::from(value)];
        if value != 0 && *label == 0 {
            self.used += 1;
            *label = self.used;
        }
        *label
    }
}

struct Rows<'a> {
    values: &'a [u8],
    columns: &'a [usize],
    height: usize,
    /// Each row of the smallest form so far, with a byte for each cell.
    best: &'a mut [u64],
}

impl Rows<'_> {
    fn extend(&mut self, place: usize, used: u32, last: usize, labels: Labels) {
        let side = self.columns.len();
        for row in next_lines(side, self.height, place, used, last) {
            let (values, mut labels) = (&self.values[row * side..], labels);
            let reading = self.columns.iter().fold(0, |all, &column| all << 8 | u64::from(labels.read(values[column])));
            if reading < self.best[place] {
                self.best[place..].fill(u64::MAX);
                self.best[place] = reading;
            }
            if reading == self.best[place] {
                self.extend(place + 1, used | 1 << row, row, labels);
            }
        }
    }
}
