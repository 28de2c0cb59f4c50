//! What every operation is.

use super::tally::Tally;
use crate::logic::{Grade, Rating};
use crate::pipeline::StopFlag;
use crate::record::{Record, Records, Statuses};
use crate::text::Message;
use crate::variant::Notation;
use std::ops::ControlFlow;

/// Work that can be done on each batch of records apart from the others.
pub trait Operation: Sync {
    type Answer: Send;
    /// What a thread keeps from one batch to the next.
    type State;
    /// The statuses that are no reason to fail.
    const ACCEPTS: Statuses;

    fn cost(&self) -> Cost;

    /// Refuses a board of another size or other rules, if what is asked means nothing for it. Rows may state their own,
    /// so this is asked of each.
    fn check_applies_to(&self, _notation: Notation) -> Result<(), Message> {
        Ok(())
    }

    /// Long searches give up once `stop` is set. What they answer then is wrong, and must be thrown away.
    fn state(&self, stop: &StopFlag) -> Self::State;

    /// Gives any number of answers for each record, in order, until `answers` breaks.
    fn apply(
        &self,
        state: &mut Self::State,
        records: &Records,
        answers: &mut impl Answers<Self::Answer>,
    ) -> ControlFlow<()>;
}

/// Where an operation's answers go, as they are found. So one record may have more of them than memory holds.
pub trait Answers<Answer> {
    fn push(&mut self, record: Record, answer: Answer) -> ControlFlow<()>;

    /// Takes one answer for each record. They can then be written where they lie, which on easy puzzles saves a fifth
    /// of the time.
    fn push_all(&mut self, records: &Records, answers: Vec<Answer>) -> ControlFlow<()> {
        records.iter().zip(answers).try_for_each(|(record, answer)| self.push(record, answer))
    }

    fn tally(&mut self) -> &mut Tally;
}

/// A batch of records and all their answers.
pub struct Answered<Answer> {
    pub records: Records,
    /// Each with the place of its record.
    answers: Vec<(usize, Answer)>,
}

impl<Answer> Answered<Answer> {
    pub fn new<O>(operation: &O, state: &mut O::State, records: Records, tally: &mut Tally) -> Self
    where
        O: Operation<Answer = Answer>,
    {
        struct Collector<'a, Answer>(Vec<(usize, Answer)>, &'a mut Tally);
        impl<Answer> Answers<Answer> for Collector<'_, Answer> {
            #[inline]
            fn push(&mut self, record: Record, answer: Answer) -> ControlFlow<()> {
                self.0.push((record.place(), answer));
                ControlFlow::Continue(())
            }

            fn tally(&mut self) -> &mut Tally {
                self.1
            }
        }
        let mut collector = Collector(Vec::with_capacity(records.len()), tally);
        let _ = operation.apply(state, &records, &mut collector);
        Self { answers: collector.0, records }
    }

    pub fn answers(&self) -> impl ExactSizeIterator<Item = &Answer> {
        self.answers.iter().map(|(_, answer)| answer)
    }

    /// Takes the answers out, each with its record.
    pub fn drain(&mut self) -> impl Iterator<Item = (Record<'_>, Answer)> {
        self.answers.drain(..).map(|(place, answer)| (self.records.get(place), answer))
    }
}

/// What one record may cost, which says how many belong in a batch.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Cost {
    Microseconds,
    Milliseconds,
    Seconds,
}

impl Cost {
    /// The cost of looking for steps up to this rating.
    pub fn of_rating(ceiling: Rating) -> Self {
        match Grade::of(ceiling) {
            Grade::Easy | Grade::Medium | Grade::Hard => Self::Microseconds,
            Grade::Expert => Self::Milliseconds,
            Grade::Extreme => Self::Seconds,
        }
    }
}
