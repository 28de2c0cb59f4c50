//! One board in nine vectors, and inference on all its boxes and digits at once.
//!
//! ```text
//!   vector: position in the box     lane: box        bit: digit
//!        0 1 2                      0 1 2 .
//!        3 4 5                      3 4 5 .          ....... 987654321
//!        6 7 8                      6 7 8 .
//!                                   . . . .
//! ```
//!
//! Work inside a box is thus plain logic between vectors, and a box meets its neighbours by rotating lanes.
//! The seven spare lanes stay zero.

use crate::board::{Candidates, Cell, DigitSet, Grid};
use crate::solve::band::{Bits, any, several, triads};
use fearless_simd::{Bytes, prelude::*, u8x32, u16x8, u16x16, u64x4};

/// A set of digits for each box.
pub(super) type Boxes<S> = u16x16<S>;

impl<S: Simd> Bits for Boxes<S> {}

const ALL: u16 = DigitSet::ALL.bits();
const EVERY_DIGIT: [u16; 16] = [ALL, ALL, ALL, 0, ALL, ALL, ALL, 0, ALL, ALL, ALL, 0, 0, 0, 0, 0];

const OUTER_BANDS: [u16; 16] = [ALL, ALL, ALL, 0, 0, 0, 0, 0, ALL, ALL, ALL, 0, 0, 0, 0, 0];
const MIDDLE_BAND: [u16; 16] = [0, 0, 0, 0, ALL, ALL, ALL, 0, 0, 0, 0, 0, 0, 0, 0, 0];
/// The bytes of the first, fourth and seventh of eight masks, for each four lanes.
const EVERY_THIRD: [u8; 32] =
    [0, 1, 6, 7, 12, 13, 0, 0, 0, 1, 6, 7, 12, 13, 0, 0, 0, 1, 6, 7, 12, 13, 0, 0, 0, 1, 6, 7, 12, 13, 0, 0];

pub(super) const fn lane(box_index: usize) -> usize {
    box_index / 3 * 4 + box_index % 3
}

/// Gives each box what the box `STEPS` further along its band has: across for side 0, down for side 1.
#[inline(always)]
pub(super) fn neighbour<S: Simd, const STEPS: usize>(boxes: Boxes<S>, side: usize) -> Boxes<S> {
    if side == 0 {
        let bytes = const {
            let (mut bytes, mut byte) = ([0; 32], 0);
            while byte < 32 {
                let within = if byte % 8 < 6 { (byte % 8 + 2 * STEPS) % 6 } else { byte % 8 };
                bytes[byte] = ((byte & 8) + within) as u8;
                byte += 1;
            }
            bytes
        };
        boxes.swizzle_dyn_within_blocks(u8x32::simd_from(boxes.simd, bytes))
    } else {
        let rows: u64x4<S> = boxes.bitcast();
        u64x4::simd_from(boxes.simd, [rows[STEPS], rows[(STEPS + 1) % 3], rows[(STEPS + 2) % 3], rows[3]]).bitcast()
    }
}

/// Each set without its lowest digit.
#[inline(always)]
fn but_lowest<S: Simd>(digits: Boxes<S>) -> Boxes<S> {
    digits & (digits - 1)
}

/// All bits where the set is empty, and none elsewhere.
#[inline(always)]
pub(super) fn where_empty<S: Simd>(digits: Boxes<S>) -> Boxes<S> {
    digits.simd_eq(0).to_vector().bitcast()
}

#[inline(always)]
fn is_zero<S: Simd>(digits: Boxes<S>) -> bool {
    digits.simd_eq(0).all_true()
}

pub(super) enum Outcome {
    Dead,
    Solved,
    Open,
}

#[derive(Clone, Copy)]
pub(super) struct Board<S: Simd> {
    pub cells: [Boxes<S>; 9],
}

impl<S: Simd> Board<S> {
    #[inline(always)]
    pub(super) fn new(simd: S, candidates: &Candidates) -> Self {
        let (masks, mut cells) = (candidates.masks(), [Boxes::splat(simd, 0); 9]);
        for (position, boxes) in cells.iter_mut().enumerate() {
            // In each band, every third of a row's cells. The last column's are read from one cell further on.
            let (skipped, first) = (position % 3 / 2, (position % 3).min(1) as u8 * 2);
            let row = &masks[position / 3 * 9 + skipped..];
            let (top, middle, bottom) = (&row[..8], &row[27..35], &row[54..62]);
            let picks = u8x32::simd_from(simd, EVERY_THIRD) + first;
            let outer = u16x8::from_slice(simd, top).combine(u16x8::from_slice(simd, bottom));
            let middle = u16x8::from_slice(simd, middle).combine(u16x8::splat(simd, 0));
            *boxes = (outer.swizzle_dyn_within_blocks(picks) & Boxes::simd_from(simd, OUTER_BANDS))
                | (middle.swizzle_dyn_within_blocks(picks) & Boxes::simd_from(simd, MIDDLE_BAND));
        }
        Self { cells }
    }

    #[inline(always)]
    pub(super) fn candidates(&self) -> Candidates {
        let position = |cell: Cell| cell.row() % 3 * 3 + cell.column() % 3;
        Candidates::from_fn(|cell| DigitSet::from_bits(self.cells[position(cell)][lane(cell.box_index())]))
    }

    /// The digits of a solved board.
    #[inline(always)]
    pub(super) fn solution(&self) -> Grid {
        let mut values = [0; 81];
        for (position, &boxes) in self.cells.iter().enumerate() {
            let digits = (boxes + boxes - 1).count_ones();
            for box_index in 0..9 {
                values[Cell::in_box(box_index, position).index()] = digits[lane(box_index)] as u8;
            }
        }
        Grid::from_values(values)
    }

    /// Applies the rules until none of them removes a candidate.
    #[inline(always)]
    pub(super) fn propagate(&mut self) -> Outcome {
        let simd = self.cells[0].simd;
        let (zero, every_digit) = (Boxes::splat(simd, 0), Boxes::simd_from(simd, EVERY_DIGIT));
        // Candidates only ever go, so the sum of a box's masks changes exactly when the box does.
        let mut last_sum = zero;
        loop {
            self.lock_candidates();
            self.naked_singles();
            let [somewhere, twice] = self.hidden_singles();
            let (mut sum, mut least) = (zero, every_digit);
            for cell in self.cells {
                (sum, least) = (sum + cell, least.min(cell));
            }
            if !is_zero(every_digit & (where_empty(least) | !somewhere)) {
                return Outcome::Dead;
            }
            if is_zero(sum ^ last_sum) {
                return match is_zero(twice) {
                    true => Outcome::Solved,
                    false if self.is_crowded(twice) => Outcome::Dead,
                    false => Outcome::Open,
                };
            }
            last_sum = sum;
        }
    }

    /// Contradictions that empty no cell, and so outlast the rules: two digits that need one cell, two cells that
    /// need one digit, and four digits confined to a triad.
    #[inline(always)]
    fn is_crowded(&self, twice: Boxes<S>) -> bool {
        let mut excess = Boxes::splat(twice.simd, 0);
        for cell in self.cells {
            let rest = but_lowest(cell);
            excess |= (rest & !twice) | (cell & twice & where_empty(rest));
        }
        for lines in triads(&self.cells) {
            for line in lines {
                excess |= but_lowest(but_lowest(but_lowest(line & !several(lines))));
            }
        }
        !is_zero(excess)
    }

    /// Keeps a digit in a triad only if some layout uses it there, and three other digits do not fill it.
    #[inline(always)]
    fn lock_candidates(&mut self) {
        let [rows, columns] = triads(&self.cells);
        let (rows, columns) = (Self::viable(rows, 0), Self::viable(columns, 1));
        for (position, cell) in self.cells.iter_mut().enumerate() {
            *cell &= rows[position / 3] & columns[position % 3];
        }
    }

    #[inline(always)]
    fn viable(lines: [Boxes<S>; 3], side: usize) -> [Boxes<S>; 3] {
        let movable = several(lines);
        let (mut next, mut last, mut viable) = (lines, lines, lines);
        for line in 0..3 {
            let has_room = where_empty(but_lowest(but_lowest(lines[line] & !movable)));
            viable[line] = !movable | has_room;
            next[line] = neighbour::<S, 1>(lines[line], side);
            last[line] = neighbour::<S, 2>(lines[line], side);
        }
        for (line, viable) in viable.iter_mut().enumerate() {
            let (p, q) = ((line + 1) % 3, (line + 2) % 3);
            *viable &= (next[p] & last[q]) | (next[q] & last[p]);
        }
        viable
    }

    /// A digit with one place in a box shuts the others out of that cell. Returns the digits with at least one place,
    /// and those with two.
    #[inline(always)]
    fn hidden_singles(&mut self) -> [Boxes<S>; 2] {
        let [a, b, c, d, e, f, g, h, i] = self.cells;
        let rows = [any([a, b, c]), any([d, e, f]), any([g, h, i])];
        let twice = several(rows) | any([several([a, b, c]), several([d, e, f]), several([g, h, i])]);
        for cell in &mut self.cells {
            let hidden = *cell & !twice;
            *cell = hidden | (*cell & where_empty(hidden));
        }
        [any(rows), twice]
    }

    /// A cell with one candidate takes that digit from the rest of its box.
    #[inline(always)]
    fn naked_singles(&mut self) {
        let (mut lone, mut placed) = (self.cells, Boxes::splat(self.cells[0].simd, 0));
        for cell in &mut lone {
            *cell &= where_empty(but_lowest(*cell));
            placed |= *cell;
        }
        for (cell, lone) in self.cells.iter_mut().zip(lone) {
            *cell = (*cell & !placed) | lone;
        }
    }
}
