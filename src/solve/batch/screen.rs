//! A cheap test of difficulty: sweeps, and no search.

use super::block::{Block, LAYOUT_PLANES};
use super::pool::Owner;
use crate::board::Puzzle;
use crate::solve::level::{Level, at_level};
use crate::solve::vectors::Vectors;

/// Enough for nearly every puzzle that sweeps can solve. Being fixed, it lets no lane's answer depend on another's.
const SWEEPS: usize = 12;

/// For each puzzle, whether sweeps alone decide it. They are givens, and have a solution.
pub(in crate::solve) fn sweeps_solve(level: Level, puzzles: &[Puzzle]) -> Vec<bool> {
    at_level!(level, vectors => screen(vectors, puzzles))
}

fn screen<V: Vectors>(vectors: V, puzzles: &[Puzzle]) -> Vec<bool> {
    let mut block = Block::new(vectors, LAYOUT_PLANES);
    let mut nibbles = Box::new([[block.zero(); 81]; 4]);
    let lanes: Vec<_> = (0..V::LANES as Owner).collect();
    let mut solved = Vec::with_capacity(puzzles.len());
    for puzzles in puzzles.chunks(lanes.len()) {
        block.load(puzzles, &lanes[..puzzles.len()], &mut nibbles);
        let (_, closed) = block.sweep_times(!block.zero(), SWEEPS);
        solved.extend((0..puzzles.len()).map(|lane| closed[lane / 64] >> (lane % 64) & 1 == 1));
    }
    solved
}
