//! The clues of puzzles whose solutions are known, one puzzle to a bit lane, and what can be told of a clue without a
//! search.
//!
//! A clue that has just gone was spare if the others put it straight back, as a single. It was needed if it was the
//! last clue of an *unavoidable set*: cells whose digits can be rearranged into a second solution. The sets of two
//! digits are quick to find, and account for two needed clues in five. In the smallest, 1 and 2 change places:
//!
//! ```text
//!   1 . . | 2 . .
//!   2 . . | 1 . .
//! ```
//!
//! Any other clue leaves *trials*: a cell and some digits. It was needed if one of them there leads to a solution.

#![allow(clippy::needless_range_loop, reason = "one cell or digit indexes several arrays in step")]

use super::Generated;
use crate::board::Cell;
use crate::solve::lanes::{Nibbles, Plane, Vectors, any, several, spells, to_planes, transpose};

type CellPlanes<V> = [Plane<V>; 81];
/// A digit's value in each lane, lowest bit first.
type Value<V> = [Plane<V>; 4];

/// Parts of full grids.
pub(super) struct Clues<V: Vectors> {
    vectors: V,
    solution: Nibbles<V>,
    given: CellPlanes<V>,
    /// The clue that is to be judged, in the lanes that have one.
    hole: CellPlanes<V>,
    trial_cell: CellPlanes<V>,
    trial_digits: [Plane<V>; 9],
}

impl<V: Vectors> Clues<V> {
    /// Fills the first lanes.
    pub(super) fn new<'a>(vectors: V, starts: impl Iterator<Item = &'a Generated>) -> Box<Self> {
        let (mut puzzles, mut solutions) = (vec![&[0; 81]; V::LANES], vec![&[0; 81]; V::LANES]);
        for (lane, start) in starts.enumerate() {
            (puzzles[lane], solutions[lane]) = (start.puzzle.values(), start.solution.values());
        }
        let zero = Plane::splat(vectors, 0);
        let (none, trial_digits) = ([zero; 81], [zero; 9]);
        let mut clues =
            Box::new(Self { vectors, solution: [none; 4], given: none, hole: none, trial_cell: none, trial_digits });
        let load = |boards: &[&'a [u8; 81]], nibbles: &mut Nibbles<V>| to_planes(vectors, |lane| boards[lane], nibbles);
        load(&puzzles, &mut clues.solution);
        for planes in &clues.solution {
            clues.given.iter_mut().zip(planes).for_each(|(given, &bit)| *given |= bit);
        }
        load(&solutions, &mut clues.solution);
        clues
    }

    #[inline(always)]
    fn zero(&self) -> Plane<V> {
        Plane::splat(self.vectors, 0)
    }

    /// Takes a clue from a lane that has no trials, to be [judged](Self::judge).
    #[inline(always)]
    pub(super) fn remove(&mut self, lane: usize, clue: Cell) {
        self.hole[clue.index()].insert(lane);
    }

    #[inline(always)]
    pub(super) fn restore(&mut self, lane: usize, empty: Cell) {
        self.given[empty.index()].insert(lane);
    }

    /// The lanes that have trials left.
    #[inline(always)]
    pub(super) fn on_trial(&self) -> Plane<V> {
        let mut lanes = self.zero();
        for digit in 0..9 {
            lanes |= self.trial_digits[digit];
        }
        lanes
    }

    #[inline(always)]
    pub(super) fn drop_trials(&mut self, lanes: Plane<V>) {
        for digit in 0..9 {
            self.trial_digits[digit] &= !lanes;
        }
    }

    /// Packs each lane's clues into `boards`, together with its next trial if it has one, which is then used up.
    #[inline(always)]
    pub(super) fn pack(&mut self, boards: &mut Nibbles<V>) {
        let (_, value) = take_lowest(&mut self.trial_digits, self.vectors);
        for bit in 0..4 {
            for cell in 0..81 {
                boards[bit][cell] =
                    (self.solution[bit][cell] & self.given[cell]) | (value[bit] & self.trial_cell[cell]);
            }
        }
        transpose(self.vectors, boards);
    }

    /// Returns the lanes whose removed clue is seen to be needed. Unless it is seen to be spare, the others get trials.
    #[inline(never)]
    pub(super) fn judge(&mut self) -> Plane<V> {
        self.vectors.vectorize(
            #[inline(always)]
            || self.judge_holes(),
        )
    }

    #[inline(always)]
    fn judge_holes(&mut self) -> Plane<V> {
        let zero = self.zero();
        // The hole's three units, and its digit.
        let (mut around, mut value) = (Units::new(zero), [zero; 4]);
        for row in 0..9 {
            for column in 0..9 {
                let cell = row * 9 + column;
                self.given[cell] &= !self.hole[cell];
                around.add(row, column, self.hole[cell]);
                for bit in 0..4 {
                    value[bit] |= self.hole[cell] & self.solution[bit][cell];
                }
            }
        }
        let rivals = self.rivals(&value);
        let (mut removed, mut hidden_single, mut has_lone_rival) = (zero, zero, around);
        for nth in 0..9 {
            removed |= around.rows[nth];
            let box_start = nth / 3 * 27 + nth % 3 * 3;
            hidden_single |= keep_lone(&mut has_lone_rival.rows[nth], &rivals[nth * 9..], 3, 1)
                | keep_lone(&mut has_lone_rival.columns[nth], &rivals[nth..], 27, 9)
                | keep_lone(&mut has_lone_rival.boxes[nth / 3][nth % 3], &rivals[box_start..], 9, 1);
        }
        let (mut doubtful, mut needed) = (removed & !hidden_single, zero);
        if doubtful.count() > 0 {
            let (others, mut partners) = self.other_digits(doubtful, &around, &rivals);
            let mut has_other = zero;
            for digit in 0..9 {
                has_other |= others[digit];
            }
            loop {
                let (lanes, partner) = take_lowest(&mut partners, self.vectors);
                if (lanes & !needed).count() == 0 {
                    break;
                }
                needed |= self.can_swap(lanes & !needed, around, [&value, &partner]);
            }
            doubtful &= has_other & !needed;
            self.set_trials(doubtful, &has_lone_rival, &rivals, &value, &others);
        }
        self.hole = [zero; 81];
        needed
    }

    /// The lanes where the solution has this value in a cell.
    #[inline(always)]
    fn holds(&self, cell: usize, value: &Value<V>) -> Plane<V> {
        let mut differs = self.zero();
        for bit in 0..4 {
            differs |= self.solution[bit][cell] ^ value[bit];
        }
        !differs
    }

    /// The empty cells, beside the hole, that could take its digit.
    #[inline(always)]
    fn rivals(&self, value: &Value<V>) -> CellPlanes<V> {
        let (mut given_in, mut rivals) = (Units::new(self.zero()), [self.zero(); 81]);
        for row in 0..9 {
            for column in 0..9 {
                let cell = row * 9 + column;
                given_in.add(row, column, self.holds(cell, value) & self.given[cell]);
            }
        }
        for row in 0..9 {
            for column in 0..9 {
                let cell = row * 9 + column;
                rivals[cell] = !(self.given[cell] | self.hole[cell] | given_in.at(row, column));
            }
        }
        rivals
    }

    /// The hole's other candidates in some lanes, and those that may be able to change places with its digit, because
    /// each peer that holds them is a rival.
    #[inline(always)]
    fn other_digits(
        &self,
        lanes: Plane<V>,
        around: &Units<V>,
        rivals: &CellPlanes<V>,
    ) -> ([Plane<V>; 9], [Plane<V>; 9]) {
        let (mut others, mut partners) = ([lanes; 9], [lanes; 9]);
        for row in 0..9 {
            for column in 0..9 {
                let (cell, is_seen) = (row * 9 + column, around.at(row, column));
                let (is_taken, is_fixed) = (is_seen & (self.given[cell] | self.hole[cell]), is_seen & !rivals[cell]);
                for digit in 0..9 {
                    let holds = spells(&self.solution, cell, digit + 1);
                    others[digit] &= !(holds & is_taken);
                    partners[digit] &= !(holds & is_fixed);
                }
            }
        }
        (others, partners)
    }

    /// The lanes where two digits can change places in the units `reached`, and disturb no clue. Each cell that changes
    /// forces a change in all three of its units.
    #[inline(always)]
    fn can_swap(&self, mut lanes: Plane<V>, mut reached: Units<V>, [one, other]: [&Value<V>; 2]) -> Plane<V> {
        let mut unchanged = [self.zero(); 81];
        for cell in 0..81 {
            unchanged[cell] = self.holds(cell, one) | self.holds(cell, other);
        }
        loop {
            let mut spreading = self.zero();
            for row in 0..9 {
                for column in 0..9 {
                    let cell = row * 9 + column;
                    let forced = unchanged[cell] & reached.at(row, column);
                    unchanged[cell] ^= forced;
                    reached.add(row, column, forced);
                    lanes &= !(forced & self.given[cell]);
                    spreading |= forced;
                }
            }
            if (lanes & spreading).count() == 0 {
                return lanes;
            }
        }
    }

    /// Where one of the hole's units has a lone rival, that is where the digit must go instead, and one trial is enough.
    /// Otherwise each of the `others` is tried in the hole.
    #[inline(always)]
    fn set_trials(
        &mut self,
        lanes: Plane<V>,
        has_lone_rival: &Units<V>,
        rivals: &CellPlanes<V>,
        value: &Value<V>,
        others: &[Plane<V>; 9],
    ) {
        let mut in_hole = lanes;
        for row in 0..9 {
            for column in 0..9 {
                let cell = row * 9 + column;
                let chosen = in_hole & rivals[cell] & has_lone_rival.at(row, column);
                in_hole ^= chosen;
                self.trial_cell[cell] = (self.trial_cell[cell] & !lanes) | chosen;
            }
        }
        for cell in 0..81 {
            self.trial_cell[cell] |= in_hole & self.hole[cell];
        }
        for digit in 0..9 {
            let mut is_own = lanes;
            for bit in 0..4 {
                is_own &= if (digit + 1) >> bit & 1 == 1 { value[bit] } else { !value[bit] };
            }
            self.trial_digits[digit] |= in_hole.select(others[digit], is_own);
        }
    }
}

/// A plane for each row, column and box. Cells are visited row by row, so that these can stay in registers.
#[derive(Clone, Copy)]
struct Units<V: Vectors> {
    rows: [Plane<V>; 9],
    columns: [Plane<V>; 9],
    boxes: [[Plane<V>; 3]; 3],
}

impl<V: Vectors> Units<V> {
    #[inline(always)]
    fn new(zero: Plane<V>) -> Self {
        Self { rows: [zero; 9], columns: [zero; 9], boxes: [[zero; 3]; 3] }
    }

    /// The lanes that any of a cell's units has.
    #[inline(always)]
    fn at(&self, row: usize, column: usize) -> Plane<V> {
        self.rows[row] | self.columns[column] | self.boxes[row / 3][column / 3]
    }

    /// Adds some lanes to each of a cell's units.
    #[inline(always)]
    fn add(&mut self, row: usize, column: usize, lanes: Plane<V>) {
        self.rows[row] |= lanes;
        self.columns[column] |= lanes;
        self.boxes[row / 3][column / 3] |= lanes;
    }
}

/// Keeps those of the `lanes` where a unit has one rival at most, and returns those where it has none. Its cells are the
/// first of `rivals` and on, in three threes that are `stride` apart, with their members `step` apart.
#[inline(always)]
fn keep_lone<V: Vectors>(lanes: &mut Plane<V>, rivals: &[Plane<V>], stride: usize, step: usize) -> Plane<V> {
    let (asked, mut some) = (*lanes, [rivals[0]; 3]);
    for third in 0..3 {
        let three = [rivals[third * stride], rivals[third * stride + step], rivals[third * stride + 2 * step]];
        some[third] = any(three);
        *lanes &= !several(three);
    }
    *lanes &= !several(some);
    asked & !any(some)
}

/// Takes the lowest digit out of each lane's set. Returns the lanes that had one, and its value.
#[inline(always)]
fn take_lowest<V: Vectors>(digits: &mut [Plane<V>; 9], vectors: V) -> (Plane<V>, Value<V>) {
    let zero = Plane::splat(vectors, 0);
    let (mut lanes, mut value) = (zero, [zero; 4]);
    for digit in 0..9 {
        let lowest = digits[digit] & !lanes;
        digits[digit] ^= lowest;
        lanes |= lowest;
        for bit in 0..4 {
            if (digit + 1) >> bit & 1 == 1 {
                value[bit] |= lowest;
            }
        }
    }
    (lanes, value)
}
