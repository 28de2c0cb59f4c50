//! Solving as a person would, step by step.

use super::engines::{Difficulty, Engines};
use super::operation::{Answers, Cost, Operation};
use super::rate::Rate;
use crate::board::{Candidates, Cell, Digit, Grid};
use crate::logic::{Rater, SolvePath, Step, Technique, TechniqueSet};
use crate::pipeline::StopFlag;
use crate::record::{Board, Kind, Record, Records, Row, Status, Statuses, Value, Values};
use crate::text::Message;
use crate::text::words::joined;
use crate::variant::{self, Notation};
use std::ops::ControlFlow;

/// Gives each record's steps, and then its end.
pub struct Explain {
    pub rate: Rate,
    pub path: SolvePath,
    pub extent: Extent,
}

/// Which steps of a path are wanted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Extent {
    Whole,
    /// Up to the first digit that is placed.
    Next,
    /// Only the first that uses one of these.
    At(TechniqueSet),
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
        /// Whether any were given.
        has_steps: bool,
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
        let rater = Rater::new().ceiling(self.rate.ceiling).path(self.path);
        (self.rate.state(stop), rater.interrupted_by(stop.clone()).sharing_work())
    }

    fn apply(
        &self,
        (engines, rater): &mut Self::State,
        records: &Records,
        answers: &mut impl Answers<Explained>,
    ) -> ControlFlow<()> {
        for (record, solved) in engines.solve(records) {
            let (status, mut difficulty, mut has_steps) = (answers.tally().judge(record, &solved), None, false);
            match (record.puzzle(), record.board(), solved.only_solution()) {
                (Some(puzzle), _, Some(Board::Givens(solution))) => {
                    let mut steps = rater.steps_to(puzzle, solution);
                    let path = (1..).map_while(|number| {
                        let before = Box::new((steps.grid(), steps.candidates()));
                        steps.next().map(|step| Explained::Step { number, step: Box::new(step), before })
                    });
                    has_steps = self.push(record, path, answers)?;
                    let is_timed = self.path == SolvePath::Player && self.extent == Extent::Whole;
                    let playtime = is_timed.then(|| engines.playtime(record, &solved)).flatten();
                    difficulty =
                        Some(Difficulty { playtime, ..Difficulty::classic(steps.assessment(), &self.rate.grades) });
                }
                (_, Some(Board::Variant(board)), Some(_)) => {
                    let steps = variant::explain(board).into_iter().map(Box::new).zip(1..);
                    has_steps = self.push(
                        record,
                        steps.map(|(step, number)| Explained::VariantStep { number, step }),
                        answers,
                    )?;
                    difficulty = Some(variant::grade(board).into());
                }
                _ => {}
            }
            answers.push(record, Explained::End { status, difficulty, has_steps })?;
        }
        ControlFlow::Continue(())
    }
}

impl Explain {
    /// Without a `path`, a hint follows the player's, and the step of a technique the one that knows it.
    pub fn new(rate: Rate, path: Option<SolvePath>, extent: Extent) -> Result<Self, String> {
        let path = path.unwrap_or(match extent {
            Extent::Whole => SolvePath::Rated,
            Extent::Next => SolvePath::Player,
            Extent::At(techniques) => SolvePath::knowing(techniques),
        });
        let foreign = if path == SolvePath::Rated { TechniqueSet::ONLY_PLAYER } else { TechniqueSet::ONLY_RATED };
        match extent {
            Extent::At(techniques) if techniques.iter().all(|technique| foreign.contains(technique)) => {
                Err(format!("{} never uses {}; the other does", path.in_words(), techniques.name()))
            }
            _ => Ok(Self { rate, path, extent }),
        }
    }

    /// Gives the steps that are wanted, and says whether there were any.
    fn push(
        &self,
        record: Record,
        path: impl Iterator<Item = Explained>,
        answers: &mut impl Answers<Explained>,
    ) -> ControlFlow<(), bool> {
        let mut has_steps = false;
        for explained in path {
            let (technique, places_digit) = match &explained {
                Explained::Step { step, .. } => (Some(step.technique), step.placement.is_some()),
                Explained::VariantStep { step, .. } => (step.technique, step.placement.is_some()),
                Explained::End { .. } => (None, false),
            };
            let is_last = match self.extent {
                Extent::Whole => false,
                Extent::Next => places_digit,
                Extent::At(wanted) if technique.is_some_and(|technique| wanted.contains(technique)) => true,
                Extent::At(_) => continue,
            };
            has_steps = true;
            answers.push(record, explained)?;
            if is_last {
                break;
            }
        }
        ControlFlow::Continue(has_steps)
    }
}

impl Explained {
    /// A table has a row for each step, and one without a step where there is none to give, or the ceiling ends them.
    pub fn has_row(&self) -> bool {
        let Self::End { difficulty: Some(known), has_steps, .. } = self else { return true };
        known.is_capped() || !has_steps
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
        ("reasoning", Kind::Text),
    ];

    fn values(&self) -> impl Values<'_> {
        let (number, step) = match self {
            Self::Step { number, step, .. } => (*number, step),
            Self::VariantStep { number, step } => return variant_values(*number, step),
            Self::End { status, difficulty, .. } => {
                let mut values = [const { Value::Null }; 12];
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
            step.reasoning().into(),
        ]
    }
}

fn variant_values(number: usize, step: &variant::Step) -> [Value<'_>; 12] {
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
        format!("{step}.").into(),
    ]
}

/// A step's row, with the board and the candidates that it is found on.
pub struct WithBoard<'a>(pub &'a Explained);

impl Row for WithBoard<'_> {
    const COLUMNS: &'static [(&'static str, Kind)] = &{
        let mut columns = [("board", Kind::Text); Explained::COLUMNS.len() + 2];
        columns.split_at_mut(Explained::COLUMNS.len()).0.copy_from_slice(Explained::COLUMNS);
        columns[Explained::COLUMNS.len() + 1].0 = "pencilmarks";
        columns
    };

    fn values(&self) -> impl Values<'_> {
        let before = match self.0 {
            Explained::Step { before, .. } => Some((before.0.to_string(), before.1.to_string())),
            Explained::VariantStep { step, .. } => {
                step.before.as_ref().map(|(board, marks)| (Board::Variant(board).to_string(), marks.clone()))
            }
            Explained::End { .. } => None,
        };
        let (board, pencilmarks) = before.unzip();
        self.0.values().into_iter().chain([board.into(), pencilmarks.into()]).collect::<Vec<_>>()
    }
}
