//! A stretch of singles, played in many random orders at once: a byte of a vector for each run.
//!
//! At each step, every way to see a cell's digit adds to that cell's weight. The time to the next find is the number of
//! digits still in play over the sum of all weights, and the cell that is found is drawn by weight. Players stay with a
//! digit while it yields, so the draw favours the one that was placed last.
//!
//! The solution is known, so only the false candidates matter. Each stands until one of four cells is filled: its own,
//! or the one that has its digit in its box, its row or its column. And it is all that keeps those four from being a
//! naked single, or a hidden one in that unit.

use crate::board::{Cell, Grid, Unit};
use crate::logic::sets::{Candidate, CandidateSet, CellSet};
use crate::logic::sheet::Sheet;
use crate::logic::units::seats;
use crate::random::Random;
use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x32, u16x16};
use rand_xoshiro::rand_core::Rng;
use std::array::from_fn;

const RUNS: usize = 32;
/// The cells that are drawn each time that the weights are worked out, which is most of the cost. Where singles are
/// scarce, and time is lost, the draws fall on the same cell.
const DRAWS: usize = 2;

/// The weight of a hidden single in a box.
const IN_BOX: u8 = 80;
/// That of one which shows only once another box has pointed along a line.
const AFTER_POINTING: u8 = IN_BOX / 4;
/// That of a hidden single in a line, by the line's empty cells: three quarters of a box's, over their number.
const IN_LINE: [u8; 16] = [0, 60, 30, 20, 15, 12, 10, 9, 8, 7, 0, 0, 0, 0, 0, 0];
/// That of a naked single, by the empty cells of its fullest unit: a fifth of a box's, over their number.
const NAKED: [u8; 16] = [0, 16, 8, 5, 4, 3, 3, 2, 2, 2, 0, 0, 0, 0, 0, 0];
/// Is added to the sum of the weights: a player who sees nothing for long enough finds the digit another way.
const OTHERWISE: u8 = IN_BOX / 10;
/// How many times likelier to be drawn a single is, if it has the digit that was placed last.
const SAME_DIGIT: u16 = 8;

/// Stands for a cell where there is none.
const NOWHERE: u8 = 81;

/// What the stretches of one solve share.
pub(super) struct Runs {
    solution: Grid,
    right: CandidateSet,
    /// `[unit][digit]`: the cell that has it in the solution.
    holders: [[u8; 9]; 27],
    random: Random,
}

/// A false candidate, and the cells that have its digit in its box, its row and its column.
#[derive(Clone, Copy)]
struct Rival {
    cell: u8,
    holders: [u8; 3],
    /// The holder in its box if that is in another row, and if it is in another column.
    strays_from: [u8; 2],
    /// The holders in its row and its column if they are in other boxes, which may point at it.
    pointers: [u8; 2],
}

/// A cell in every run. A truth is 0 or 255.
#[derive(Clone, Copy)]
struct Square<S: Simd> {
    is_empty: u8x32<S>,
    /// Whether a false candidate stands against its digit in the cell itself.
    in_cell: u8x32<S>,
    /// In its row, and in its column.
    in_line: [u8x32<S>; 2],
    /// In its box: outside its row, and outside its column.
    off_line: [u8x32<S>; 2],
    /// In its box, and no other box points at it.
    despite_pointing: u8x32<S>,
}

/// A stretch in every run. No closure touches a vector, as it would not be compiled for the vector level.
struct Stretch<S: Simd> {
    zero: u8x32<S>,
    squares: [Square<S>; NOWHERE as usize + 1],
    /// The empty cells of each unit, and those that lack each digit.
    unit_gaps: [u8x32<S>; 27],
    digit_gaps: [u8x32<S>; 9],
    /// The cells to fill that are empty, and the false candidates that stand, in any run.
    open: Vec<Cell>,
    rivals: Vec<Rival>,
    /// The empty cells that singles do not reach.
    beyond: CellSet,
}

impl Runs {
    pub fn new(solution: &Grid) -> Self {
        let mut holders = [[0; 9]; 27];
        for (cell, digit) in solution.filled() {
            for seat in seats(cell) {
                holders[seat.unit.index()][digit.index()] = cell.index() as u8;
            }
        }
        Self { solution: *solution, right: solution.into(), holders, random: Random::new(0, &[]) }
    }

    /// Fills `cells`, which are all that singles can fill of `sheet`, and returns the mean time of the search.
    pub fn fill(&mut self, sheet: &Sheet, cells: CellSet) -> f64 {
        let mut rivals = Vec::with_capacity(256);
        (sheet.candidates - self.right).for_each(|candidate| rivals.push(self.rival(candidate)));
        let times = dispatch!(Level::new(), simd => self.play(simd, sheet, cells, rivals));
        times.into_iter().map(f64::from).sum::<f64>() / RUNS as f64 * f64::from(IN_BOX) / 9.0
    }

    fn rival(&self, Candidate { cell, digit }: Candidate) -> Rival {
        // The box, the row and the column.
        let own = seats(cell);
        let holders: [u8; 3] = from_fn(|kind| self.holders[own[kind].unit.index()][digit.index()]);
        let outside = |holder: u8, kind: usize| {
            if seats(Cell::from_index(holder.into()))[kind].unit == own[kind].unit { NOWHERE } else { holder }
        };
        Rival {
            cell: cell.index() as u8,
            holders,
            strays_from: [outside(holders[0], 1), outside(holders[0], 2)],
            pointers: [outside(holders[1], 0), outside(holders[2], 0)],
        }
    }

    #[inline(always)]
    fn play<S: Simd>(&mut self, simd: S, sheet: &Sheet, cells: CellSet, rivals: Vec<Rival>) -> [f32; RUNS] {
        let mut stretch = Stretch::new(simd, sheet, &self.right, cells, rivals);
        let (none, mut times) = ([u16x16::splat(simd, 0); 2], [0.0; RUNS]);
        // The sum of the chances up to each open cell, in two halves.
        let (mut sums, mut last) = ([none; 81], stretch.zero);
        let values = *self.solution.values();
        while stretch.find_doubts() {
            let (mut weights, mut chances) = (none, none);
            for (&cell, sum) in stretch.open.iter().zip(&mut sums) {
                let weight = stretch.weight(cell);
                let favoured = last.simd_eq(values[cell.index()]).select(weight, stretch.zero);
                let (weight, favoured) = (simd.widen_u8x32(weight), simd.widen_u8x32(favoured));
                weights = [weights[0] + weight.0, weights[1] + weight.1];
                chances = [
                    chances[0] + weight.0 + favoured.0 * (SAME_DIGIT - 1),
                    chances[1] + weight.1 + favoured.1 * (SAME_DIGIT - 1),
                ];
                *sum = chances;
            }
            let weights: [u16; RUNS] = simd.combine_u16x16(weights[0], weights[1]).into();
            let chances: [u16; RUNS] = simd.combine_u16x16(chances[0], chances[1]).into();
            let in_play: [u8; RUNS] = stretch.digits_in_play().into();
            let mut lots = [none; DRAWS];
            for lot in &mut lots {
                let drawn = self.draw(&chances);
                *lot = [u16x16::from_slice(simd, &drawn[..16]), u16x16::from_slice(simd, &drawn[16..])];
            }
            // A lot takes the first cell whose sum is above it.
            let (mut are_spent, mut found) = ([stretch.zero; DRAWS], stretch.zero);
            for (place, sum) in sums[..stretch.open.len()].iter().enumerate() {
                let (cell, mut is_taken) = (stretch.open[place], stretch.zero);
                let value = values[cell.index()];
                // The first lot's digit counts as the last placed: this one, unless that lot has gone before.
                last = (last & are_spent[0]) | (!are_spent[0] & value);
                for (lot, is_spent) in lots.iter().zip(&mut are_spent) {
                    let is_above = simd.narrow_mask16x16(sum[0].simd_gt(lot[0]), sum[1].simd_gt(lot[1]));
                    let is_above = is_above.select(!stretch.zero, stretch.zero);
                    is_taken |= is_above & !*is_spent;
                    *is_spent = is_above;
                }
                stretch.fill(cell, value, is_taken);
                found -= is_taken;
            }
            let found: [u8; RUNS] = found.into();
            for run in 0..RUNS {
                let weight = weights[run] + u16::from(OTHERWISE);
                times[run] += f32::from(found[run]) * f32::from(in_play[run]) / f32::from(weight);
            }
        }
        times
    }

    /// A number below each of `bounds`.
    #[inline(always)]
    fn draw(&mut self, bounds: &[u16; RUNS]) -> [u16; RUNS] {
        let mut lots = [0; RUNS];
        for (lots, bounds) in lots.as_chunks_mut::<4>().0.iter_mut().zip(bounds.as_chunks::<4>().0) {
            let bits = self.random.rng().next_u64();
            for nth in 0..4 {
                lots[nth] = (((bits >> (16 * nth) & 0xffff) * u64::from(bounds[nth])) >> 16) as u16;
            }
        }
        lots
    }
}

impl<S: Simd> Stretch<S> {
    #[inline(always)]
    fn new(simd: S, sheet: &Sheet, right: &CandidateSet, cells: CellSet, rivals: Vec<Rival>) -> Self {
        let zero = u8x32::splat(simd, 0);
        let (open, beyond) = (cells.into_iter().collect(), sheet.empty - cells);
        let squares = [Square::undoubted(zero, zero); _];
        let mut stretch = Self { zero, squares, unit_gaps: [zero; _], digit_gaps: [zero; _], open, rivals, beyond };
        for cell in sheet.empty {
            stretch.squares[cell.index()].is_empty = !zero;
        }
        for unit in Unit::all() {
            stretch.unit_gaps[unit.index()] = u8x32::splat(simd, (sheet.empty & CellSet::of(unit)).len() as u8);
        }
        for (gaps, &cells) in stretch.digit_gaps.iter_mut().zip(&right.0) {
            *gaps = u8x32::splat(simd, (sheet.empty & cells).len() as u8);
        }
        stretch
    }

    /// Also forgets the cells and the candidates that have gone in every run, and says whether any cell is left.
    #[inline(always)]
    fn find_doubts(&mut self) -> bool {
        let (zero, squares) = (self.zero, &mut self.squares);
        let mut kept = 0;
        for place in 0..self.open.len() {
            let cell = self.open[place];
            let is_empty = squares[cell.index()].is_empty;
            squares[cell.index()] = Square::undoubted(is_empty, zero);
            self.open[kept] = cell;
            kept += usize::from(is_empty.simd_eq(zero).any_false());
        }
        self.open.truncate(kept);
        for cell in self.beyond {
            squares[cell.index()].off_line = [zero; 2];
        }
        let (rivals, mut kept) = (&mut self.rivals[..], 0);
        for place in 0..rivals.len() {
            let rival = rivals[place];
            let stands = rival.stands(squares);
            squares[usize::from(rival.cell)].in_cell |= stands;
            for line in 0..2 {
                squares[usize::from(rival.holders[1 + line])].in_line[line] |= stands;
                squares[usize::from(rival.strays_from[line])].off_line[line] |= stands;
            }
            rivals[kept] = rival;
            kept += usize::from(stands.simd_eq(zero).any_false());
        }
        self.rivals.truncate(kept);
        squares[usize::from(NOWHERE)].off_line = [zero; 2];
        for rival in &self.rivals {
            let mut stands = rival.stands(squares);
            for line in 0..2 {
                // A box points along a line if it has other places for the digit, and none of them is off that line.
                let off_line = &squares[usize::from(rival.pointers[line])].off_line;
                stands &= off_line[line] | !off_line[1 - line];
            }
            squares[usize::from(rival.holders[0])].despite_pointing |= stands;
        }
        !self.open.is_empty()
    }

    #[inline(always)]
    fn weight(&self, cell: Cell) -> u8x32<S> {
        let (square, [boxed, row, column]) = (&self.squares[cell.index()], seats(cell));
        let (row, column) = (self.unit_gaps[row.unit.index()], self.unit_gaps[column.unit.index()]);
        let fewest = self.unit_gaps[boxed.unit.index()].min(row).min(column);
        let in_box = square.off_line[0] | square.off_line[1];
        let ways = ((!in_box & IN_BOX) | (in_box & !square.despite_pointing & AFTER_POINTING))
            + (look_up(IN_LINE, row) & !square.in_line[0])
            + (look_up(IN_LINE, column) & !square.in_line[1])
            + (look_up(NAKED, fewest) & !square.in_cell);
        ways & square.is_empty
    }

    #[inline(always)]
    fn digits_in_play(&self) -> u8x32<S> {
        let (mut digits, one) = (self.zero, self.zero + 1);
        for gaps in self.digit_gaps {
            digits += gaps.min(one);
        }
        digits
    }

    /// Fills a cell in some of the runs. To add their 255 is to take one away.
    #[inline(always)]
    fn fill(&mut self, cell: Cell, value: u8, runs: u8x32<S>) {
        self.squares[cell.index()].is_empty &= !runs;
        for seat in seats(cell) {
            self.unit_gaps[seat.unit.index()] += runs;
        }
        self.digit_gaps[usize::from(value) - 1] += runs;
    }
}

impl<S: Simd> Square<S> {
    #[inline(always)]
    fn undoubted(is_empty: u8x32<S>, zero: u8x32<S>) -> Self {
        Self { is_empty, in_cell: zero, in_line: [zero; 2], off_line: [zero; 2], despite_pointing: zero }
    }
}

impl Rival {
    #[inline(always)]
    fn stands<S: Simd>(&self, squares: &[Square<S>]) -> u8x32<S> {
        let mut stands = squares[usize::from(self.cell)].is_empty;
        for holder in self.holders {
            stands &= squares[usize::from(holder)].is_empty;
        }
        stands
    }
}

#[inline(always)]
fn look_up<S: Simd>(by_gaps: [u8; 16], gaps: u8x32<S>) -> u8x32<S> {
    let table = u8x32::from_slice(gaps.simd, [by_gaps; 2].as_flattened());
    gaps.simd.swizzle_dyn_within_blocks_u8x32(table, gaps)
}
