//! The search for the minlex form.
//!
//! The form is written a row at a time. A *draft* is one way to arrange the board that gives the rows written so far.
//! Each draft tries each line that may come next, and only those that read smallest go on.
//!
//! What makes this quick is that no choice is made before it shows. A digit gets its label when it first appears.
//! Columns that have been empty so far can stand in any order within their stack, and so can stacks, so they are
//! sorted to suit each new row, and a draft splits only where that sort meets a tie. A typical puzzle reads about 50
//! lines, out of 3,359,232 arrangements of nine.

use super::transformation::ORDERS;
use crate::board::Grid;
use std::array;

/// What a digit without a label reads as. It will get the next label, which is above all that are in use.
const NEW: u8 = 15;

/// The minlex form of a grid that has no conflict.
pub(super) fn minlex(grid: &Grid) -> Grid {
    let mut drafter = Drafter::new(grid);
    let mut rows = [[0; 9]; 9];
    let mut written = 0;
    if grid.clues() == 81 {
        rows[0] = drafter.first_row_of_full_grid();
        written = 1;
    }
    for (depth, row) in rows.iter_mut().enumerate().skip(written) {
        let reading = drafter.keep_smallest(depth);
        drafter.split_ties(reading);
        *row = drafter.label(reading);
    }
    Grid::from_values(array::from_fn(|cell| rows.as_flattened()[cell]))
}

/// A set of lines, as bits: the board's rows are lines 0 to 8, and its columns lines 9 to 17.
type Lines = u32;

/// The lines of the band or stack that `line` is in.
const fn chute(line: usize) -> Lines {
    0b111 << (line / 3 * 3)
}

/// All the rows if `line` is a row, else all the columns.
const fn parallels(line: usize) -> Lines {
    if line < 9 { 0o777 } else { 0o777 << 9 }
}

#[derive(Clone, Copy)]
struct Draft {
    /// For each column of the form, stack by stack, the place in a line that it is taken from.
    columns: [[u8; 3]; 3],
    /// What each value of the board reads as.
    labels: [u8; 10],
    /// The line that became the latest row.
    line: u8,
    /// The lines that are left for the rows below.
    unused: Lines,
}

impl Draft {
    const START: Self = Self {
        columns: [[0, 1, 2], [3, 4, 5], [6, 7, 8]],
        labels: [0, NEW, NEW, NEW, NEW, NEW, NEW, NEW, NEW, NEW],
        line: 0,
        unused: (1 << 18) - 1,
    };

    /// This draft, with `line` as its next row.
    fn then(self, line: usize, columns: [[u8; 3]; 3]) -> Self {
        Self { columns, line: line as u8, unused: self.unused & parallels(line) & !(1 << line), ..self }
    }
}

/// A line as a draft reads it, with its free columns and stacks in their best order. Each stack is one number, so that
/// sorting moves labels and columns together: three hex digits of labels above [`Self::LABELS`], three of columns below.
#[derive(Clone, Copy)]
struct Reading([u32; 3]);

impl Reading {
    const LABELS: u32 = 12;

    fn new(values: &[u8; 9], draft: &Draft, free: Freedom) -> Self {
        let stacks = array::from_fn(|stack| {
            let cells = array::from_fn(|place| {
                let column = draft.columns[stack][place];
                u32::from(draft.labels[usize::from(values[usize::from(column)])]) << Self::LABELS | u32::from(column)
            });
            let [left, middle, right] = sort_first(free.columns[stack], cells);
            left << 8 | middle << 4 | right
        });
        Self(sort_first(free.stacks, stacks))
    }

    /// A number that orders readings as their labels do.
    fn rank(self) -> u64 {
        self.0.iter().fold(0, |rank, &stack| rank << 12 | u64::from(stack >> Self::LABELS))
    }

    fn columns(self) -> [[u8; 3]; 3] {
        array::from_fn(|stack| hex_digits(self.0[stack]))
    }

    fn labels(self) -> [[u8; 3]; 3] {
        array::from_fn(|stack| hex_digits(self.0[stack] >> Self::LABELS))
    }
}

fn hex_digits(number: u32) -> [u8; 3] {
    [(number >> 8 & 15) as u8, (number >> 4 & 15) as u8, (number & 15) as u8]
}

fn sort_first(count: usize, [a, b, c]: [u32; 3]) -> [u32; 3] {
    let (low, high) = (a.min(b), a.max(b));
    match count {
        3 => [low.min(c), high.min(low.max(c)), high.max(c)],
        2 => [low, high, c],
        _ => [a, b, c],
    }
}

/// What has been empty in every row so far, and so is still free to move. Empty sorts first, so it is always the first
/// few. All drafts have written the same rows, and share this.
#[derive(Clone, Copy)]
struct Freedom {
    stacks: usize,
    columns: [usize; 3],
}

struct Drafter {
    lines: [[u8; 9]; 18],
    empty: Lines,
    free: Freedom,
    labels_used: u8,
    drafts: Vec<Draft>,
    /// The drafts of the row before, kept for their memory.
    previous: Vec<Draft>,
}

impl Drafter {
    fn new(grid: &Grid) -> Self {
        let mut lines = [[0; 9]; 18];
        for (row, values) in grid.values().as_chunks::<9>().0.iter().enumerate() {
            lines[row] = *values;
            for (column, &value) in values.iter().enumerate() {
                lines[9 + column][row] = value;
            }
        }
        let empty = lines.iter().rev().fold(0, |empty, line| empty << 1 | Lines::from(*line == [0; 9]));
        let (mut drafts, previous) = (Vec::with_capacity(32), Vec::with_capacity(32));
        drafts.push(Draft::START);
        Self { lines, empty, free: Freedom { stacks: 3, columns: [3; 3] }, labels_used: 0, drafts, previous }
    }

    /// Extends the drafts in every way that gives the smallest row at `depth`, and returns how that row reads.
    fn keep_smallest(&mut self, depth: usize) -> [[u8; 3]; 3] {
        std::mem::swap(&mut self.drafts, &mut self.previous);
        let mut smallest = Reading([u32::MAX; 3]);
        let mut lowest_rank = u64::MAX;
        for draft in &self.previous {
            let starts_band = depth.is_multiple_of(3);
            let mut choices = if starts_band { draft.unused } else { draft.unused & chute(draft.line.into()) };
            while choices != 0 {
                let line = choices.trailing_zeros() as usize;
                choices &= choices - 1;
                if draft.unused & self.earlier_twins(line) != 0 {
                    continue;
                }
                let reading = Reading::new(&self.lines[line], draft, self.free);
                if reading.rank() < lowest_rank {
                    (smallest, lowest_rank) = (reading, reading.rank());
                    self.drafts.clear();
                }
                if reading.rank() == lowest_rank {
                    self.drafts.push(draft.then(line, reading.columns()));
                }
            }
        }
        smallest.labels()
    }

    /// The lines before `line` that could take its place and leave the board unchanged. Trying only the first of them
    /// spares a sparse board every order of its empty rows and bands.
    fn earlier_twins(&self, line: usize) -> Lines {
        if self.empty >> line & 1 == 0 {
            return 0;
        }
        let empty_chutes = (self.empty & self.empty >> 1 & self.empty >> 2 & 0o111_111) * 0b111;
        let twins =
            if empty_chutes >> line & 1 == 1 { empty_chutes & parallels(line) } else { self.empty & chute(line) };
        twins & ((1 << line) - 1)
    }

    /// Where free columns or stacks read alike and hold digits, their order decides those digits' labels: each order
    /// becomes a draft. They are then no longer free.
    fn split_ties(&mut self, reading: [[u8; 3]; 3]) {
        let Freedom { stacks, columns } = self.free;
        if columns.iter().all(|&free| free < 2) {
            return;
        }
        self.split(&reading[..stacks], |draft, a, b| draft.columns.swap(a, b));
        for (stack, labels) in reading.iter().enumerate() {
            let free = &labels[..columns[stack]];
            self.split(free, |draft, a, b| draft.columns[stack].swap(a, b));
            self.free.columns[stack] = free.iter().filter(|&&label| label == 0).count();
        }
        self.free.stacks = self.free.columns.iter().filter(|&&free| free == 3).count();
    }

    /// Copies the drafts with every order of those `parts` that are equal and not empty.
    fn split<T: Default + PartialEq>(&mut self, parts: &[T], swap: impl Fn(&mut Draft, usize, usize)) {
        for (later, part) in parts.iter().enumerate().skip(1) {
            let originals = self.drafts.len();
            for earlier in (0..later).filter(|&earlier| parts[earlier] == *part && *part != T::default()) {
                let copies = self.drafts.len();
                self.drafts.extend_from_within(..originals);
                self.drafts[copies..].iter_mut().for_each(|draft| swap(draft, earlier, later));
            }
        }
    }

    /// Gives the latest row's new digits their labels, from left to right, and returns the row.
    fn label(&mut self, reading: [[u8; 3]; 3]) -> [u8; 9] {
        let mut row = array::from_fn(|column| reading.as_flattened()[column]);
        if self.labels_used == 9 {
            return row;
        }
        for (column, label) in row.iter_mut().enumerate().filter(|(_, label)| **label == NEW) {
            self.labels_used += 1;
            *label = self.labels_used;
            for draft in &mut self.drafts {
                let value = self.lines[usize::from(draft.line)][usize::from(draft.columns.as_flattened()[column])];
                draft.labels[usize::from(value)] = *label;
            }
        }
        row
    }

    /// A full grid's first row reads 123456789 in all 23,328 drafts, so look ahead. The second row can always be made
    /// to start with 456 or 457: keep the few hundred drafts in which it does.
    fn first_row_of_full_grid(&mut self) -> [u8; 9] {
        self.drafts.clear();
        for top in 0..18 {
            let mut place_of = [0; 10];
            (0..9).for_each(|place| place_of[usize::from(self.lines[top][usize::from(place)])] = place);
            for second in [1, 2].map(|step| top / 3 * 3 + (top + step) % 3) {
                let above = self.lines[second].map(|value| place_of[usize::from(value)]);
                promising_columns(above, |columns| self.drafts.push(Draft::START.then(top, columns)));
            }
        }
        self.free = Freedom { stacks: 0, columns: [0; 3] };
        self.label([[NEW; 3]; 3])
    }
}

/// The column orders that make a full second row start with 456 or 457, given where each of its digits is in the first.
fn promising_columns(above: [u8; 9], mut found: impl FnMut([[u8; 3]; 3])) {
    let orders_of = |stack: u8| ORDERS.iter().map(move |order| order.map(|place| stack * 3 + place));
    for left in (0..3).flat_map(orders_of) {
        let [first, second, third] = left.map(|column| above[usize::from(column)]);
        if first / 3 == second / 3 {
            let middle = [first, second, first / 3 * 3 + (3 - first % 3 - second % 3)];
            let rights = orders_of(3 - left[0] / 3 - first / 3);
            rights
                .filter(|right| third == middle[2] || third == right[0])
                .for_each(|right| found([left, middle, right]));
        }
    }
}
