//! Telling the first of each class of equivalent puzzles from the rest.
//!
//! Finding a puzzle's class is the costly part, and is an [`Operation`]. [`Seen`] then takes the classes in order.

use super::canonical::as_grid;
use super::operation::{Answered, Answers, Cost, Operation};
use super::tally::Tally;
use crate::canonical::{Class, Originals};
use crate::pipeline::StopFlag;
use crate::record::{Board, Record, Records, Status, Statuses};
use crate::variant::Rules;
use std::ops::ControlFlow;

/// Gives each record its class.
pub struct Classify;

/// See [`class_of`].
pub struct Classified(Option<Class>);

/// A board that breaks its rules has none.
pub(super) fn class_of(board: Board) -> Option<Class> {
    match board {
        Board::Givens(grid) => Class::of(&grid.into()).ok(),
        Board::Pencilmarks(&marks) => Class::of(&marks.into()).ok(),
        Board::Variant(board) => match as_grid(board) {
            Some(grid) => Class::of(&grid.into()).ok(),
            None => board.conflict().is_none().then(|| Class::Other(board.key())),
        },
    }
}

impl Operation for Classify {
    type Answer = Classified;
    type State = ();
    const ACCEPTS: Statuses = Statuses::CONSISTENT;

    fn cost(&self) -> Cost {
        Cost::Milliseconds
    }

    fn state(&self, _: &StopFlag) {}

    fn apply(&self, (): &mut (), records: &Records, answers: &mut impl Answers<Classified>) -> ControlFlow<()> {
        records.iter().try_for_each(|record| answers.push(record, Classified(record.board().and_then(class_of))))
    }
}

/// What a record turns out to be.
pub enum Sifted<'a> {
    First,
    /// It is equivalent to the earlier record at this source and line.
    Duplicate(&'a str, u64),
    /// It has no class, for this status.
    Faulty(Status),
}

/// The classes of the records so far, from any number of runs.
pub struct Seen {
    originals: Originals,
    /// The rules of the records, each with whether they have constraints too.
    kinds: Vec<(Rules, bool)>,
    /// The same for those that the later ones are held against.
    kinds_against: Vec<(Rules, bool)>,
}

impl Default for Seen {
    fn default() -> Self {
        Self { originals: Originals::new(), kinds: Vec::new(), kinds_against: Vec::new() }
    }
}

impl Seen {
    /// Whether it has seen an equivalent of this board.
    pub(super) fn has(&self, board: Board) -> bool {
        class_of(board).is_some_and(|class| self.originals.contains(&class))
    }

    /// The records so far are those that the rest are held against.
    pub fn end_against(&mut self) {
        self.kinds_against = std::mem::take(&mut self.kinds);
    }

    /// Why no overlap could be found, if the two sets share no rules. Lines of diagonal puzzles look classic, say.
    pub fn mismatch(&self) -> Option<String> {
        let name = |&(rules, has_constraints): &(Rules, bool)| {
            format!("{rules}{}", if has_constraints { " with constraints" } else { "" })
        };
        let (own, other) = (name(self.kinds.first()?), name(self.kinds_against.first()?));
        let is_shared = self.kinds.iter().any(|kind| self.kinds_against.contains(kind));
        (!is_shared).then(|| format!("no overlap can be found: {own} puzzles are held against {other} ones"))
    }

    /// Takes in the next batch, and tells `each` what its records are.
    pub fn sift<E>(
        &mut self,
        batch: &mut Answered<Classified>,
        tally: &mut Tally,
        mut each: impl FnMut(Record, Sifted, &mut Tally) -> Result<(), E>,
    ) -> Result<(), E> {
        self.originals.expect(batch.answers().filter_map(|classified| classified.0.as_ref()));
        batch.drain().try_for_each(|(record, Classified(class))| {
            let kind = record.board().map(|board| (board.notation().rules, board.constrained().is_some()));
            self.kinds.extend(kind.filter(|kind| !self.kinds.contains(kind)));
            let sifted = match tally.unless_faulty(record, class) {
                Ok(class) => (self.originals.twin(class, record.source(), record.line()))
                    .map_or(Sifted::First, |(source, line)| Sifted::Duplicate(source, line)),
                Err(status) => Sifted::Faulty(status),
            };
            each(record, sifted, tally)
        })
    }
}
