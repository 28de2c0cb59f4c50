//! Keeping equivalent puzzles out of a bank. A puzzle that repeats an earlier one is drawn again.

use super::{Generated, Generator};
use crate::variant::{Board, GaveUp, Solver};
use std::collections::HashSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

/// After so many draws in a row have brought nothing new, a grade has run out.
pub const ATTEMPTS: u64 = 200;

/// Equal for equivalent puzzles. Two others share one by a chance of 2^-64, which costs only a needless draw.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Fingerprint(u64);

impl Fingerprint {
    pub fn of(puzzle: &Board) -> Self {
        Self(BuildHasherDefault::<DefaultHasher>::default().hash_one(puzzle.key()))
    }
}

/// The puzzles of a bank so far.
#[derive(Default)]
pub struct Distinct {
    seen: HashSet<Fingerprint>,
    /// The turns of the grades that have run out.
    exhausted: HashSet<u64>,
}

/// What becomes of the first draw for a place.
pub enum Admitted {
    New,
    /// This one takes its place.
    Redrawn(Generated),
    /// It stays, as nothing new is left.
    Repeat,
}

impl Distinct {
    /// Takes the first draw for the next place.
    pub fn admit(
        &mut self,
        generator: &Generator,
        solver: &mut Solver,
        place: u64,
        fingerprint: Fingerprint,
    ) -> Result<Admitted, GaveUp> {
        if self.seen.insert(fingerprint) {
            return Ok(Admitted::New);
        }
        let turn = place.checked_rem(generator.grades.len() as u64).unwrap_or(0);
        if !self.exhausted.contains(&turn) {
            for attempt in 1..=ATTEMPTS {
                let made = generator.attempt(solver, place, attempt)?;
                if self.seen.insert(Fingerprint::of(&made.puzzle)) {
                    return Ok(Admitted::Redrawn(made));
                }
            }
            self.exhausted.insert(turn);
        }
        Ok(Admitted::Repeat)
    }
}
