//! What a family has to say for a step.

use super::sets::CandidateSet;
use crate::board::{Cell, Digit, Unit};
use std::fmt;

/// One statement in a chain. It displays with its reason, such as `r3c5 is 7, the last place for it in row 3`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Link {
    /// The cell that it speaks of.
    pub cell: Cell,
    /// The digit that it speaks of.
    pub digit: Digit,
    /// Whether it says that the cell holds the digit, or that it does not.
    pub holds: bool,
    /// The earlier links of the same chain that it follows from, by index. An assumption has none.
    pub premises: Vec<usize>,
    pub(super) words: String,
}

impl Link {
    /// Names the links that it follows from, as ` (from 2, 3)`, unless that is just the one before its `index`.
    pub(crate) fn sources(&self, index: usize) -> String {
        if index == 0 || self.premises == [index - 1] {
            return String::new();
        }
        let numbers: Vec<_> = self.premises.iter().map(|premise| (premise + 1).to_string()).collect();
        format!(" (from {})", numbers.join(", "))
    }
}

impl fmt::Display for Link {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.words)
    }
}

#[derive(Default)]
pub(super) struct Evidence {
    /// The argument, without the effect that follows from it.
    pub reason: String,
    pub units: Vec<Unit>,
    pub candidates: CandidateSet,
    pub chains: Vec<Vec<Link>>,
}

impl Evidence {
    pub fn new(reason: String, units: impl IntoIterator<Item = Unit>, candidates: CandidateSet) -> Self {
        Self { reason, units: units.into_iter().collect(), candidates, chains: Vec::new() }
    }
}
