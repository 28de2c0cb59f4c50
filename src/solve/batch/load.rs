//! Puzzles into a block, and solutions out of it.

use super::block::{Block, Seat, confined_to};
use super::plane::Plane;
use super::transpose::{Nibbles, spells, to_planes};
use crate::board::{Cell, Puzzle};
use crate::solve::band::triads;
use crate::solve::vectors::Vectors;

impl<V: Vectors> Block<V> {
    /// Fills the first lanes with `puzzles`, which are pencilmarks if and only if the block has planes for them.
    #[inline(never)]
    pub(super) fn load(&mut self, puzzles: &[Puzzle], chosen: &[u32], scratch: &mut Nibbles<V>) {
        self.vectors.vectorize(
            #[inline(always)]
            || {
                let all = !self.zero();
                let (bands, marks) = self.parts();
                *bands = [[[all; 9]; 6]; 6];
                if marks.is_empty() {
                    self.load_givens(puzzles, chosen, scratch);
                } else {
                    self.load_marks(puzzles, chosen, scratch);
                }
            },
        );
    }

    #[inline(always)]
    fn load_givens(&mut self, puzzles: &[Puzzle], chosen: &[u32], nibbles: &mut Nibbles<V>) {
        let board = |lane: usize| match chosen.get(lane).map(|&index| &puzzles[index as usize]) {
            Some(Puzzle::Givens(grid)) => grid.values(),
            _ => &[0; 81],
        };
        to_planes(self.vectors, board, nibbles);
        let zero = self.zero();
        let bands = self.parts().0;
        let mut given = [[zero; 9]; 9];
        for box_index in 0..9 {
            for position in 0..9 {
                for (digit, given) in given.iter_mut().enumerate() {
                    given[position] = spells(nibbles, Cell::in_box(box_index, position).index(), digit + 1);
                }
            }
            let [mut across, mut down] = Seat::<V>::both(bands, box_index);
            for digit in 0..9 {
                let [rows, columns] = triads(&given[digit]);
                across.keep(digit, confined_to(rows));
                down.keep(digit, confined_to(columns));
            }
        }
    }

    /// Nine bits a cell take three passes of four.
    #[inline(always)]
    fn load_marks(&mut self, puzzles: &[Puzzle], chosen: &[u32], nibbles: &mut Nibbles<V>) {
        let mut boards = vec![[0; 81]; V::LANES];
        for first_digit in [0, 4, 8] {
            for (board, &index) in boards.iter_mut().zip(chosen) {
                if let Puzzle::Pencilmarks(candidates) = &puzzles[index as usize] {
                    for (cell, value) in Cell::all().zip(board) {
                        *value = (candidates[cell].bits() >> first_digit) as u8 & 0x0f;
                    }
                }
            }
            to_planes(self.vectors, |lane| &boards[lane], nibbles);
            for (box_index, marks) in self.parts().1.iter_mut().enumerate() {
                for (marks, planes) in marks[first_digit..].iter_mut().zip(nibbles.iter()) {
                    for (position, mark) in marks.iter_mut().enumerate() {
                        *mark = planes[Cell::in_box(box_index, position).index()];
                    }
                }
            }
        }
    }

    /// For the lanes where each digit has one layout in each band: writes each cell's digit, and returns those that
    /// are solutions, because no cell is left without one.
    #[inline(never)]
    pub(super) fn read_digits(&mut self, nibbles: &mut Nibbles<V>) -> Plane<V> {
        self.vectors.vectorize(
            #[inline(always)]
            || {
                let zero = self.zero();
                let (bands, marks) = self.parts();
                let (mut filled, mut lines) = (!zero, [[[zero; 3]; 2]; 9]);
                for box_index in 0..9 {
                    let [across, down] = Seat::<V>::both(bands, box_index);
                    for (digit, lines) in lines.iter_mut().enumerate() {
                        *lines = [across.triads(digit), down.triads(digit)];
                    }
                    for position in 0..9 {
                        let mut holds = [zero; 9];
                        for (digit, [rows, columns]) in lines.iter().enumerate() {
                            holds[digit] = rows[position / 3] & columns[position % 3];
                        }
                        if let Some(marks) = marks.get(box_index) {
                            for (holds, marks) in holds.iter_mut().zip(marks) {
                                *holds &= marks[position];
                            }
                        }
                        let [d1, d2, d3, d4, d5, d6, d7, d8, d9] = holds;
                        let bits = [d1 | d3 | d5 | d7 | d9, d2 | d3 | d6 | d7, d4 | d5 | d6 | d7, d8 | d9];
                        filled &= bits[0] | bits[1] | bits[2] | bits[3];
                        for (planes, bit) in nibbles.iter_mut().zip(bits) {
                            planes[Cell::in_box(box_index, position).index()] = bit;
                        }
                    }
                }
                filled
            },
        )
    }
}
