//! Solving as a person would, step by step.

use super::engines::{Difficulty, Engines};
use super::operation::{Answers, Cost, Operation};
use super::rate::Rate;
use crate::board::{Candidates, Cell, Digit, Grid};
use crate::logic::{Rater, Step, Technique};
use crate::pipeline::StopFlag;
use crate::record::{Board, Kind, Record, Records, Row, Status, Statuses, Value};
use crate::text::Message;
use crate::text::words::joined;
use crate::variant;
use crate::variant::Notation;
use std::ops::ControlFlow;

/// Gives each record's steps, and then its end.
pub struct Explain {
    pub rate: Rate,
    /// Stop at the first digit that is placed.
    pub next_only: bool,
}

/// A step's `number` counts from 1.
pub enum Explained {
    /// `before` has the digits and the candidates that the step is found on.
    Step {
        number: usize,
        step: Box<Step>,
        before: Box<(Grid, Candidates)>,
    },
    VariantStep {
        number: usize,
        step: Box<variant::Step>,
    },
    /// How hard the steps were, unless the record has no path.
    End {
        status: Status,
        difficulty: Option<Difficulty>,
    },
}

impl Operation for Explain {
    type Answer = Explained;
    type State = (Engines, Rater);
    const ACCEPTS: Statuses = Statuses::PROPER;

    fn cost(&self) -> Cost {
        Cost::Seconds
    }

    fn check_applies_to(&self, notation: Notation) -> Result<(), Message> {
        self.rate.check_applies_to(notation)
    }

    fn state(&self, stop: &StopFlag) -> Self::State {
        (self.rate.state(stop), Rater::new().ceiling(self.rate.ceiling).interrupted_by(stop.clone()).sharing_work())
    }

    fn apply(
        &self,
        (engines, rater): &mut Self::State,
        records: &Records,
        answers: &mut impl Answers<Explained>,
    ) -> ControlFlow<()> {
        for (record, solved) in engines.solve(records) {
            let (status, mut difficulty) = (answers.tally().judge(record, &solved), None);
            match (record.puzzle(), record.board(), solved.only_solution()) {
                (Some(puzzle), _, Some(Board::Givens(solution))) => {
                    let mut steps = rater.steps_to(puzzle, solution);
                    let path = (1..).map_while(|number| {
                        let before = Box::new((steps.grid(), steps.candidates()));
                        steps.next().map(|step| Explained::Step { number, step: Box::new(step), before })
                    });
                    self.push(record, path, answers)?;
                    difficulty = Some(Difficulty::classic(steps.assessment(), &self.rate.grades));
                }
                (_, Some(Board::Variant(board)), Some(_)) => {
                    let steps = variant::explain(board).into_iter().map(Box::new).zip(1..);
                    self.push(record, steps.map(|(step, number)| Explained::VariantStep { number, step }), answers)?;
                    difficulty = Some(variant::grade(board).into());
                }
                _ => {}
            }
            answers.push(record, Explained::End { status, difficulty })?;
        }
        ControlFlow::Continue(())
    }
}

impl Explain {
    fn push(
        &self,
        record: Record,
        path: impl Iterator<Item = Explained>,
        answers: &mut impl Answers<Explained>,
    ) -> ControlFlow<()> {
        for explained in path {
            let places_digit = matches!(&explained, Explained::Step { step, .. } if step.placement.is_some())
                || matches!(&explained, Explained::VariantStep { step, .. } if step.placement.is_some());
            answers.push(record, explained)?;
            if self.next_only && places_digit {
                break;
            }
        }
        ControlFlow::Continue(())
    }
}

impl Explained {
    /// A table has a row for each step, and one without a step where there is none to give, or the ceiling ends them.
    pub fn has_row(&self) -> bool {
        let Self::End { difficulty: Some(known), .. } = self else { return true };
        known.is_capped() || (known.steps == 0 && known.is_solved())
    }
}

impl Row for Explained {
    const COLUMNS: &'static [(&'static str, Kind)] = &[
        ("status", Kind::Text),
        ("step", Kind::Integer),
        ("technique", Kind::Text),
        ("rating", Kind::Number),
        ("effect", Kind::Text),
        ("text", Kind::Text),
        ("units", Kind::Text),
        ("cells", Kind::Text),
        ("candidates", Kind::Text),
        ("chains", Kind::Text),
        ("capped", Kind::Bool),
    ];

    fn values(&self) -> impl IntoIterator<Item = Value<'_>> {
        let (number, step) = match self {
            Self::Step { number, step, .. } => (*number, step),
            Self::VariantStep { number, step } => return variant_values(*number, step),
            Self::End { status, difficulty } => {
                let mut values = [const { Value::Null }; 11];
                (values[0], values[10]) = (status.name().into(), difficulty.as_ref().map(Difficulty::is_capped).into());
                return values;
            }
        };
        let node = |cell: Cell, holds: bool, digit: Digit| format!("{cell}{}{digit}", if holds { "=" } else { "<>" });
        let chains = (step.chains.iter())
            .map(|chain| joined(",", chain.iter().map(|link| node(link.cell, link.holds, link.digit))));
        [
            Status::Unique.name().into(),
            number.into(),
            step.technique.name().into(),
            step.rating.into(),
            step.notation().into(),
            step.to_string().into(),
            joined(",", &step.units).into(),
            joined(",", &step.cells).into(),
            joined(",", step.candidates.iter().map(|(cell, digit)| format!("{cell}#{digit}"))).into(),
            joined(";", chains).into(),
            false.into(),
        ]
    }
}

fn variant_values(number: usize, step: &variant::Step) -> [Value<'_>; 11] {
    [
        Status::Unique.name().into(),
        number.into(),
        step.technique.map(Technique::name).into(),
        Value::Null,
        step.notation().into(),
        step.to_string().into(),
        joined(",", &step.units).into(),
        joined(",", &step.cells).into(),
        joined(",", step.candidates.iter().map(|(cell, digit)| format!("{cell}#{digit}"))).into(),
        "".into(),
        step.technique.is_none().into(),
    ]
}
