//! Inference on every lane of a block at once: straight-line AND, OR and NOT.
//!
//! A sweep visits each box, and applies hidden singles, naked singles and full triads there. Locked candidates need
//! no rule of their own: a layout that one box drops is gone for its neighbours too.

use super::block::{Bands, Block, BoxMarks, Digits, Seat, confined_to};
use super::plane::Plane;
use crate::solve::band::{any, full_add, several, triads};
use crate::solve::vectors::Vectors;

/// Each box follows one that shares a band with it, and so works on fresh news.
const ACROSS: [usize; 9] = [0, 1, 2, 5, 3, 4, 7, 8, 6];
/// The same, down the stacks. Taking the two in turn saves a few sweeps in a hundred.
const DOWN: [usize; 9] = [0, 3, 6, 7, 1, 4, 5, 8, 2];

/// Sweeping stops when only so many lanes in a hundred still change: the stragglers lose less by an early split than
/// the others would by waiting.
#[derive(Clone, Copy)]
pub(super) enum Patience {
    /// For a search that has to refute nearly all its nodes.
    High = 25,
    /// For one where most open nodes have solutions, and will be split however long they are swept.
    Low = 60,
}

/// Where each lane stands after a sweep.
struct Survey<V: Vectors> {
    dead: Plane<V>,
    /// Some digit still has two layouts in a band.
    open: Plane<V>,
    /// The parity of each digit's layouts. It tells, nearly always, whether the next sweep changes the lane.
    digest: Digits<V>,
}

impl<V: Vectors> Block<V> {
    /// Sweeps until few of the `live` lanes still change. Of those that survive, returns the ones that need a split,
    /// and the ones that have a single layout for each digit of each band.
    #[inline(always)]
    pub(super) fn settle(&mut self, live: Plane<V>, patience: Patience) -> (Plane<V>, Plane<V>) {
        let stragglers = live.count() * patience as usize / 100;
        self.sweep_until(live, [&ACROSS, &DOWN], &|_, changing| changing <= stragglers)
    }

    /// The same after so many sweeps, so that no lane depends on another. Seeds depend on their order.
    #[inline(always)]
    pub(super) fn sweep_times(&mut self, live: Plane<V>, sweeps: usize) -> (Plane<V>, Plane<V>) {
        self.sweep_until(live, [&ACROSS; 2], &|done, _| done == sweeps)
    }

    /// `is_enough` is told how many sweeps are done, and how many open lanes the last one changed.
    #[inline(never)]
    fn sweep_until(
        &mut self,
        mut live: Plane<V>,
        orders: [&[usize; 9]; 2],
        is_enough: &dyn Fn(usize, usize) -> bool,
    ) -> (Plane<V>, Plane<V>) {
        self.vectors.vectorize(
            #[inline(always)]
            || {
                let zero = self.zero();
                let (mut visit, mut digest, mut done) = (Visit::<V>::new(zero), [zero; 9], 0);
                let (bands, marks) = self.parts();
                loop {
                    let survey = visit.sweep(bands, marks, orders[done % 2]);
                    let mut changed = zero;
                    for digit in 0..9 {
                        changed |= digest[digit] ^ survey.digest[digit];
                    }
                    (live, digest, done) = (live & !survey.dead, survey.digest, done + 1);
                    if is_enough(done, (live & survey.open & changed).count()) {
                        break (live & survey.open, live & !survey.open);
                    }
                }
            },
        )
    }
}

/// What is worked out about the box in hand.
struct Visit<V: Vectors> {
    zero: Plane<V>,
    dead: Plane<V>,
    /// `[rows, then columns][line][digit]`: the digit may go in that triad.
    triads: [[Digits<V>; 3]; 2],
    /// `[rows, then columns][digit]`: the digit has more than one such triad.
    movable: [Digits<V>; 2],
    /// The digit is down to one cell.
    placed: Digits<V>,
    /// For each cell: no digit is placed there.
    free: [Plane<V>; 9],
    /// For each cell: it has one candidate at most.
    naked: [Plane<V>; 9],
}

impl<V: Vectors> Visit<V> {
    #[inline(always)]
    fn new(zero: Plane<V>) -> Self {
        let nine = [zero; 9];
        Self { zero, dead: zero, triads: [[nine; 3]; 2], movable: [nine; 2], placed: nine, free: nine, naked: nine }
    }

    #[inline(always)]
    fn sweep(&mut self, bands: &mut Bands<V>, marks: &[BoxMarks<V>], order: &[usize; 9]) -> Survey<V> {
        for &box_index in order {
            let seats = Seat::both(bands, box_index);
            // Two calls make two copies of the kernel, so that ordinary puzzles pay nothing for pencilmarks.
            match marks.get(box_index) {
                None => self.run(seats, None),
                Some(marks) => self.run(seats, Some(marks)),
            }
        }
        self.survey(bands)
    }

    #[inline(always)]
    fn run(&mut self, mut seats: [Seat<V>; 2], marks: Option<&BoxMarks<V>>) {
        self.read_triads(&seats[0], 0);
        self.read_triads(&seats[1], 1);
        for digit in 0..9 {
            self.placed[digit] = !(self.movable[0][digit] | self.movable[1][digit]);
        }
        for row in 0..3 {
            for column in 0..3 {
                self.count_candidates(row, column, marks);
            }
        }
        // As many cells are taken as digits are placed, unless two digits need one cell. Parity is cheap, and misses
        // only a pair of such clashes, which a later split or the reading of the digits will show.
        let mut clash = !self.zero;
        for index in 0..9 {
            clash ^= self.free[index] ^ self.placed[index];
        }
        self.dead |= clash;
        for digit in 0..9 {
            self.apply_singles(&mut seats, digit, marks);
        }
    }

    #[inline(always)]
    fn read_triads(&mut self, seat: &Seat<V>, side: usize) {
        for digit in 0..9 {
            let triads = seat.triads(digit);
            self.movable[side][digit] = several(triads);
            for line in 0..3 {
                self.triads[side][line][digit] = triads[line];
            }
        }
        for line in 0..3 {
            self.fill_triad(side, line);
        }
    }

    /// A triad has three cells: three digits confined to it shut the others out, and four do not fit.
    #[inline(always)]
    fn fill_triad(&mut self, side: usize, line: usize) {
        let (triad, movable) = (&mut self.triads[side][line], &self.movable[side]);
        let (mut ones, mut twos) = ([self.zero; 3], [self.zero; 3]);
        for third in 0..3 {
            let [a, b, c] = [third * 3, third * 3 + 1, third * 3 + 2];
            (ones[third], twos[third]) =
                full_add(triad[a] & !movable[a], triad[b] & !movable[b], triad[c] & !movable[c]);
        }
        let (odd, another_two) = full_add(ones[0], ones[1], ones[2]);
        self.dead |= several(twos) | (another_two & any(twos));
        let full = odd & (another_two | any(twos));
        for digit in 0..9 {
            triad[digit] &= !(full & movable[digit]);
        }
    }

    /// Where the digit's rows and columns cross at this cell.
    #[inline(always)]
    fn candidate(&self, digit: usize, row: usize, column: usize, marks: Option<&BoxMarks<V>>) -> Plane<V> {
        let crossing = self.triads[0][row][digit] & self.triads[1][column][digit];
        match marks {
            None => crossing,
            Some(marks) => crossing & marks[digit][row * 3 + column],
        }
    }

    #[inline(always)]
    fn count_candidates(&mut self, row: usize, column: usize, marks: Option<&BoxMarks<V>>) {
        let (mut some, mut shared, mut taken) = ([self.zero; 3], self.zero, self.zero);
        for third in 0..3 {
            let mut three = [self.zero; 3];
            for index in 0..3 {
                three[index] = self.candidate(third * 3 + index, row, column, marks);
                taken |= three[index] & self.placed[third * 3 + index];
            }
            some[third] = any(three);
            shared |= several(three);
        }
        self.dead |= !any(some);
        (self.free[row * 3 + column], self.naked[row * 3 + column]) = (!taken, !(shared | several(some)));
    }

    /// A digit keeps out of the cells that others have taken, and into a cell that has no other candidate.
    #[inline(always)]
    fn apply_singles(&self, seats: &mut [Seat<V>; 2], digit: usize, marks: Option<&BoxMarks<V>>) {
        let (mut cells, mut naked) = ([self.zero; 9], [self.zero; 9]);
        for position in 0..9 {
            cells[position] = self.candidate(digit, position / 3, position % 3, marks) & self.free[position];
            naked[position] = cells[position] & self.naked[position];
        }
        // A placed digit loses nothing. The diagonal says so for all six triads.
        for position in [0, 4, 8] {
            cells[position] |= self.placed[digit];
        }
        let (left, naked) = (triads(&cells), triads(&naked));
        for side in 0..2 {
            let mut allowed = confined_to(naked[side]);
            for line in 0..3 {
                allowed[line] &= left[side][line];
            }
            seats[side].keep(digit, allowed);
        }
    }

    #[inline(always)]
    fn survey(&self, bands: &Bands<V>) -> Survey<V> {
        let mut survey = Survey::<V> { dead: self.dead, open: self.zero, digest: [self.zero; 9] };
        for digit in 0..9 {
            for band in bands {
                let (first, first_two) = full_add(band[0][digit], band[1][digit], band[2][digit]);
                let (last, last_two) = full_add(band[3][digit], band[4][digit], band[5][digit]);
                let (odd, open) = (first ^ last, first_two | last_two | (first & last));
                survey.dead |= !(odd | open);
                survey.open |= open;
                survey.digest[digit] ^= odd;
            }
        }
        survey
    }
}
