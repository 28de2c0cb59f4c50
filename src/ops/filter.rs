//! Choosing records.

use super::engines::{Engines, Search};
use super::operation::{Answers, Cost, Operation};
use super::solved::Solved;
use crate::criteria::{Criteria, Examiner, Shortfall};
use crate::logic::Rating;
use crate::pipeline::StopFlag;
use crate::record::{Records, Status, Statuses};
use crate::text::{Message, Setting};
use crate::variant::Notation;
use bitvec::prelude::*;
use std::ops::ControlFlow;

/// Passes on the records that meet the criteria. None is solved or rated unless the question needs it.
pub struct Filter<'a> {
    pub search: Search,
    pub criteria: &'a Criteria,
    /// Empty stands for any but `malformed`.
    pub statuses: &'a [Status],
    /// A record that only a harder step could pass or fail is left out, with a note.
    pub ceiling: Rating,
}

impl<'a> Operation for Filter<'a> {
    type Answer = ();
    type State = (Examiner<'a>, Engines);
    const ACCEPTS: Statuses = Statuses::READABLE;

    fn cost(&self) -> Cost {
        Cost::of_rating(self.criteria.effort().min(self.ceiling))
    }

    fn check_applies_to(&self, notation: Notation) -> Result<(), Message> {
        self.criteria.check_applies_to(Some(notation), self.ceiling)
    }

    fn state(&self, stop: &StopFlag) -> Self::State {
        (Examiner::new(self.criteria).ceiling(self.ceiling).interrupted_by(stop), self.search.engines(stop))
    }

    fn apply(
        &self,
        (examiner, engines): &mut Self::State,
        records: &Records,
        answers: &mut impl Answers<()>,
    ) -> ControlFlow<()> {
        let (puzzles, variants) = (records.boards().puzzles(), records.boards().variants());
        let solves = self.criteria.needs_solving() || !self.statuses.is_empty();
        let mut is_wanted = |solved: Solved| {
            answers.tally().count(solved.status());
            self.statuses.is_empty() || self.statuses.contains(&solved.status())
        };
        let mut passing: BitVec = puzzles.iter().map(|puzzle| self.criteria.suits_layout(puzzle)).collect();
        let mut undecided = bitvec![0; puzzles.len()];
        if solves {
            let verdicts = examiner.solve(puzzles);
            passing &= verdicts.iter().cloned().map(Solved::Classic).map(&mut is_wanted).collect::<BitVec>();
            undecided = examiner.sift(puzzles, &verdicts, &mut passing);
        }
        for board in variants {
            let solved = solves.then(|| Solved::from(engines.variant.solve(board)));
            let status = solved.as_ref().map(Solved::status);
            let is_wanted = solved.is_none_or(&mut is_wanted);
            let found = self.criteria.variant_shortfalls(board, status == Some(Status::Unique), &mut engines.variant);
            let is_open = |found: &Shortfall| {
                found.name == Shortfall::UNDECIDED || (found.is_for_status && status == Some(Status::GaveUp))
            };
            passing.push(is_wanted && found.is_empty());
            let asks_status = !self.statuses.is_empty() && status == Some(Status::GaveUp);
            undecided.push((is_wanted || asks_status) && found.iter().all(is_open));
        }
        let passes_malformed = self.statuses.contains(&Status::Malformed) && self.criteria.demands_nothing();
        for (record, place) in records.beside(0..passing.len()) {
            answers.tally().board(record);
            if place.map_or(passes_malformed, |place| passing[place]) {
                answers.tally().passed += 1;
                answers.push(record, ())?;
            } else if place.is_some_and(|place| undecided[place]) {
                let detail = match record.puzzle() {
                    Some(_) => Message::from(format_args!("rated above {} and no further", self.ceiling)),
                    None => Message::from("no proof within ").then(Setting::MaxNodes),
                };
                answers.tally().lost += 1;
                answers.tally().reject(record, Shortfall::UNDECIDED, detail.then(", so it is left out"));
            }
        }
        ControlFlow::Continue(())
    }
}
