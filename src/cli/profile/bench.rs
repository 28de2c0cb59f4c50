//! The puzzles that other solvers are tried on, each with its place in the input.

use crate::board::Puzzle;
use crate::record::Records;
use crate::report::Located;

#[derive(Default)]
pub struct Bench {
    pub puzzles: Vec<Puzzle>,
    lines: Vec<u64>,
    /// Each input's name, after the index of its first puzzle.
    sources: Vec<(usize, String)>,
}

impl Bench {
    pub fn add(&mut self, records: &Records) {
        if self.sources.last().is_none_or(|(_, name)| **name != **records.source()) {
            self.sources.push((self.puzzles.len(), records.source().to_string()));
        }
        for record in records.iter() {
            if let Some(puzzle) = record.puzzle() {
                self.puzzles.push(puzzle.clone());
                self.lines.push(record.line());
            }
        }
    }

    pub fn locate(&self, index: usize) -> Located {
        let (_, source) = &self.sources[self.sources.partition_point(|&(first, _)| first <= index) - 1];
        Located { source: source.clone(), line: self.lines[index], puzzle: self.puzzles[index].clone() }
    }
}
