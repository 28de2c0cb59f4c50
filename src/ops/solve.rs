//! Solving.

use super::engines::{Engines, Search};
use super::operation::{Answers, Cost, Operation};
use super::solved::Solved;
use crate::pipeline::StopFlag;
use crate::record::{Records, Statuses};
use crate::text::Message;
use crate::variant::Notation;
use std::ops::ControlFlow;

/// Gives each record a verdict.
#[derive(Default)]
pub struct Solve(pub Search);

impl Operation for Solve {
    type Answer = Solved;
    type State = Engines;
    const ACCEPTS: Statuses = Statuses::PROPER;

    fn cost(&self) -> Cost {
        self.0.cost()
    }

    fn check_applies_to(&self, notation: Notation) -> Result<(), Message> {
        self.0.check_applies_to(notation)
    }

    fn state(&self, stop: &StopFlag) -> Engines {
        self.0.engines(stop)
    }

    fn apply(&self, engines: &mut Engines, records: &Records, answers: &mut impl Answers<Solved>) -> ControlFlow<()> {
        let verdicts = engines.verdicts(records);
        records.iter().zip(&verdicts).for_each(|(record, solved)| self.0.judge(answers.tally(), record, solved));
        answers.push_all(records, verdicts)
    }
}
