//! What a text says of a puzzle, and the names of cells that the texts share.

use crate::variant::{Constraint, Kind, Size};

/// How much of a word an error shows.
const MAX_SHOWN: usize = 24;

/// A puzzle as a text states it. Its constraints have yet to be checked.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Statement {
    pub size: Size,
    /// A value for each cell, or 0.
    pub values: Vec<u8>,
    pub constraints: Vec<Constraint>,
    /// As many values as the text has, with 0 for what is no digit.
    pub solution: Option<Vec<u8>>,
    /// Its title and the like, by name.
    pub fields: Vec<(&'static str, String)>,
}

impl Statement {
    pub fn new(size: Size) -> Self {
        Self { size, values: vec![0; size.cells()], constraints: Vec::new(), solution: None, fields: Vec::new() }
    }

    /// Leaves a cell only these digits, as a bit for each. A second given in a cell stays a constraint, and so conflicts.
    pub fn restrict(&mut self, cell: usize, digits: i32) {
        let value = digits.trailing_zeros() as u8 + 1;
        if digits.count_ones() == 1 && [0, value].contains(&self.values[cell]) {
            self.values[cell] = value;
        } else {
            self.constraints.push(Constraint::new(Kind::Candidates, digits, [cell]));
        }
    }

    /// The bit of a digit.
    pub(super) fn digit(&self, word: &str) -> Result<i32, String> {
        match number(word) {
            Some(digit) if (1..=self.size.side() as i32).contains(&digit) => Ok(1 << (digit - 1)),
            _ => Err(format!("{} is no digit from 1 to {}", shown(word), self.size.side())),
        }
    }

    /// The cell of a name such as `R1C2`, in either case.
    pub(super) fn cell(&self, name: &str) -> Result<usize, String> {
        let place = || {
            let (row, column) = name.strip_prefix(['R', 'r'])?.split_once(['C', 'c'])?;
            Some((number(row)? as usize, number(column)? as usize))
        };
        let side = self.size.side();
        match place() {
            Some((row @ 1.., column @ 1..)) if row <= side && column <= side => Ok((row - 1) * side + column - 1),
            Some(_) => Err(format!("{} is off the {} board", shown(name), self.size)),
            None => Err(format!("{} is no cell, such as R1C2", shown(name))),
        }
    }
}

pub(super) fn cell_name(size: Size, cell: usize) -> String {
    format!("R{}C{}", cell / size.side() + 1, cell % size.side() + 1)
}

/// Digits, with no sign.
pub(super) fn number(word: &str) -> Option<i32> {
    word.parse().ok().filter(|_| word.starts_with(|first: char| first.is_ascii_digit()))
}

/// The start of a word, in quotes.
pub(super) fn shown(word: &str) -> String {
    match word.char_indices().nth(MAX_SHOWN) {
        Some((end, _)) => format!("'{}...'", &word[..end]),
        None => format!("'{word}'"),
    }
}
