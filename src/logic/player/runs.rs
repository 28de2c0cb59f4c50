//! A stretch of singles, played in many random orders at once: a byte of a vector for each run.
//!
//! At each step, every way to see a cell's digit adds to that cell's weight. The time to the next find is the number of
//! digits still in play over the sum of all weights, and the cell that is found is drawn by weight.
//!
//! The solution is known, so only the false candidates matter. Each stands until one of four cells is filled: its own,
//! or the one that has its digit in its box, its row or its column. And it is all that keeps those four from being a
//! naked single, or a hidden one in that unit.

use crate::board::{Cell, Digit, Grid, Unit};
use crate::logic::sets::{CandidateSet, CellSet};
use crate::logic::sheet::Sheet;
use crate::logic::units::seats;
use crate::logic::vectorised::vectorised;
use crate::random::Random;
use rand_xoshiro::rand_core::Rng;
use std::array::from_fn;

const RUNS: usize = 32;
/// A number for each run, or a truth as 0 or 255.
type Lanes = [u8; RUNS];
const NONE: Lanes = [0; RUNS];

/// The weight of a hidden single in a box.
const IN_BOX: u8 = 96;
/// That of one which shows only once another box has pointed along a line.
const AFTER_POINTING: u8 = IN_BOX / 4;
/// That of a hidden single in a line, by the line's empty cells: half a box's, over their number. A naked single has
/// that of its fullest unit.
const BY_EMPTY_CELLS: [u8; 10] = [0, 48, 24, 16, 12, 10, 8, 7, 6, 5];

/// Stands for a cell where there is none.
const NOWHERE: usize = 81;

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

/// The runs in which a false candidate stands against a cell's digit.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
struct Doubts {
    in_cell: Lanes,
    /// In its row, and in its column.
    in_line: [Lanes; 2],
    /// In its box: outside its row, and outside its column.
    off_line: [Lanes; 2],
    /// In its box, and no other box points at it.
    despite_pointing: Lanes,
}

/// The state of every run.
pub(super) struct Runs {
    solution: Grid,
    /// `[unit][digit]`: the cell that has it in the solution.
    holders: [[u8; 9]; 27],
    random: Random,
    empty: [Lanes; 81],
    /// For each unit its empty cells, and the weight for that many.
    unit_gaps: [Lanes; 27],
    unit_weights: [Lanes; 27],
    /// For each digit the cells that still lack it, and how many digits have any.
    digit_gaps: [Lanes; 9],
    digits_in_play: Lanes,
    /// The cells that are empty, and the false candidates that stand, in any run.
    open: Vec<Cell>,
    rivals: Vec<Rival>,
    doubts: [Doubts; NOWHERE + 1],
}

impl Runs {
    pub fn new(solution: &Grid) -> Self {
        let mut holders = [[0; 9]; 27];
        for (cell, digit) in solution.filled() {
            for unit in cell.units() {
                holders[unit.index()][digit.index()] = cell.index() as u8;
            }
        }
        Self {
            solution: *solution,
            holders,
            random: Random::new(0, &[]),
            empty: [NONE; _],
            unit_gaps: [NONE; _],
            unit_weights: [NONE; _],
            digit_gaps: [NONE; _],
            digits_in_play: NONE,
            open: Vec::with_capacity(81),
            rivals: Vec::with_capacity(256),
            doubts: [Doubts::default(); _],
        }
    }

    /// Fills `cells`, which are all that singles can fill of `sheet`, and returns the mean time of the search.
    pub fn fill(&mut self, sheet: &Sheet, cells: CellSet) -> f64 {
        self.start(sheet);
        let times = vectorised!(self.play(cells));
        times.into_iter().map(f64::from).sum::<f64>() / RUNS as f64 * f64::from(IN_BOX) / 9.0
    }

    fn start(&mut self, sheet: &Sheet) {
        let right = CandidateSet::from(&self.solution);
        self.open.clear();
        self.open.extend(sheet.empty);
        self.empty = from_fn(|cell| if sheet.empty.contains(Cell::from_index(cell)) { [!0; RUNS] } else { NONE });
        for unit in Unit::all() {
            let gaps = (sheet.empty & CellSet::of(unit)).len();
            self.unit_gaps[unit.index()] = [gaps as u8; RUNS];
            self.unit_weights[unit.index()] = [BY_EMPTY_CELLS[gaps]; RUNS];
        }
        self.digit_gaps = right.0.map(|cells| [(cells & sheet.empty).len() as u8; RUNS]);
        self.digits_in_play = [self.digit_gaps.iter().filter(|&&gaps| gaps != NONE).count() as u8; RUNS];
        self.rivals.clear();
        (sheet.candidates - right)
            .for_each(|candidate| self.rivals.push(Rival::new(candidate.cell, candidate.digit, &self.holders)));
    }

    #[inline(always)]
    fn play(&mut self, cells: CellSet) -> [f32; RUNS] {
        let (mut times, mut sums) = ([0.0; RUNS], [[0_u16; RUNS]; 81]);
        for _ in 0..cells.len() {
            self.find_doubts();
            // The sum of the weights up to each open cell. Pointing may show a cell that singles do not reach, but
            // that is a step of the path.
            let mut total = [0_u16; RUNS];
            for (&cell, sum) in self.open.iter().zip(&mut sums) {
                if cells.contains(cell) {
                    let weight = self.weight(cell);
                    for run in 0..RUNS {
                        total[run] += u16::from(weight[run]);
                    }
                }
                *sum = total;
            }
            let mut lots = [0_u16; RUNS];
            for four in lots.as_chunks_mut::<4>().0 {
                let bits = self.random.rng().next_u64();
                *four = from_fn(|nth| (bits >> (16 * nth)) as u16);
            }
            for run in 0..RUNS {
                times[run] += f32::from(self.digits_in_play[run]) / f32::from(total[run]);
                lots[run] = ((u32::from(lots[run]) * u32::from(total[run])) >> 16) as u16;
            }
            let mut chosen = [0_u16; RUNS];
            for sum in &sums[..self.open.len()] {
                for run in 0..RUNS {
                    chosen[run] += u16::from(sum[run] <= lots[run]);
                }
            }
            for (run, place) in chosen.into_iter().enumerate() {
                self.place(run, self.open[usize::from(place)]);
            }
        }
        times
    }

    /// Also forgets the cells and the candidates that have gone in every run.
    #[inline(always)]
    fn find_doubts(&mut self) {
        let Self { open, rivals, empty, doubts, .. } = self;
        open.retain(|cell| empty[cell.index()] != NONE);
        for cell in open.iter() {
            doubts[cell.index()] = Doubts::default();
        }
        let mut kept = 0;
        for place in 0..rivals.len() {
            let rival = rivals[place];
            let stands = rival.stands(empty);
            add(&mut doubts[usize::from(rival.cell)].in_cell, stands);
            for line in 0..2 {
                add(&mut doubts[usize::from(rival.holders[1 + line])].in_line[line], stands);
                add(&mut doubts[usize::from(rival.strays_from[line])].off_line[line], stands);
            }
            rivals[kept] = rival;
            kept += usize::from(stands != NONE);
        }
        rivals.truncate(kept);
        doubts[NOWHERE] = Doubts::default();
        for rival in rivals.iter() {
            let mut stands = rival.stands(empty);
            for line in 0..2 {
                // A box points along a line if it has other places for the digit, and none of them is off that line.
                let off_line = &doubts[usize::from(rival.pointers[line])].off_line;
                stands = zip(stands, zip(off_line[line], off_line[1 - line], |off, other| off | !other), |a, b| a & b);
            }
            add(&mut doubts[usize::from(rival.holders[0])].despite_pointing, stands);
        }
    }

    #[inline(always)]
    fn weight(&self, cell: Cell) -> Lanes {
        let (doubts, empty) = (&self.doubts[cell.index()], &self.empty[cell.index()]);
        let [row, column, boxed] = cell.units();
        let weights = &self.unit_weights;
        let (row, column, boxed) = (&weights[row.index()], &weights[column.index()], &weights[boxed.index()]);
        let mut weight = NONE;
        for run in 0..RUNS {
            let in_box = doubts.off_line[0][run] | doubts.off_line[1][run];
            let ways = (IN_BOX & !in_box | AFTER_POINTING & in_box & !doubts.despite_pointing[run])
                .wrapping_add(row[run] & !doubts.in_line[0][run])
                .wrapping_add(column[run] & !doubts.in_line[1][run])
                .wrapping_add(row[run].max(column[run]).max(boxed[run]) & !doubts.in_cell[run]);
            weight[run] = ways & empty[run];
        }
        weight
    }

    #[inline(always)]
    fn place(&mut self, run: usize, cell: Cell) {
        self.empty[cell.index()][run] = 0;
        for seat in seats(cell) {
            let gaps = &mut self.unit_gaps[seat.unit.index()][run];
            *gaps -= 1;
            self.unit_weights[seat.unit.index()][run] = BY_EMPTY_CELLS[usize::from(*gaps)];
        }
        let gaps = &mut self.digit_gaps[usize::from(self.solution.values()[cell.index()]) - 1][run];
        *gaps -= 1;
        self.digits_in_play[run] -= u8::from(*gaps == 0);
    }
}

impl Rival {
    fn new(cell: Cell, digit: Digit, holders: &[[u8; 9]; 27]) -> Self {
        let holders = seats(cell).map(|seat| holders[seat.unit.index()][digit.index()]);
        // The box, the row and the column, as in `holders`.
        let outside = |holder: u8, kind: usize| {
            let shares_it = seats(Cell::from_index(holder.into()))[kind].unit == seats(cell)[kind].unit;
            if shares_it { NOWHERE as u8 } else { holder }
        };
        Self {
            cell: cell.index() as u8,
            holders,
            strays_from: [outside(holders[0], 1), outside(holders[0], 2)],
            pointers: [outside(holders[1], 0), outside(holders[2], 0)],
        }
    }

    #[inline(always)]
    fn stands(&self, empty: &[Lanes; 81]) -> Lanes {
        let mut stands = empty[usize::from(self.cell)];
        for holder in self.holders {
            stands = zip(stands, empty[usize::from(holder)], |a, b| a & b);
        }
        stands
    }
}

#[inline(always)]
fn zip(mut lanes: Lanes, other: Lanes, join: impl Fn(u8, u8) -> u8) -> Lanes {
    for run in 0..RUNS {
        lanes[run] = join(lanes[run], other[run]);
    }
    lanes
}

#[inline(always)]
fn add(truths: &mut Lanes, more: Lanes) {
    *truths = zip(*truths, more, |a, b| a | b);
}
