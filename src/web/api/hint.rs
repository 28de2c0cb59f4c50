//! The steps that a player would take from a position to its next digit.

use super::app::Shared;
use super::solve::CEILING;
use super::values::{Pair, pair, parse_puzzle};
use crate::board::{Candidates, Cell, DigitSet, Puzzle};
use crate::logic::{Link, NotUnique, Rater, SolvePath, Step};
use crate::pipeline::StopFlag;
use crate::solve::{Solver, Verdict};
use crate::web::failure::Failure;
use axum::Json;
use serde::{Deserialize, Serialize};
use std::time::{Duration, Instant};

const TIME_LIMIT: Duration = Duration::from_secs(5);

#[derive(Deserialize)]
pub(super) struct Question {
    puzzle: String,
    /// The player's pencilmarks, so that the hint goes on from what they have ruled out.
    candidates: Option<String>,
}

#[derive(Serialize)]
pub(super) struct Hint {
    steps: Vec<ShownStep>,
}

#[derive(Serialize)]
struct ShownStep {
    technique: &'static str,
    text: String,
    /// As they stand before the step.
    candidates: String,
    /// The cells of the units to look at.
    area: Vec<usize>,
    pattern: Vec<Pair>,
    chains: Vec<Vec<ShownLink>>,
    removals: Vec<Pair>,
    placement: Option<Pair>,
}

#[derive(Serialize)]
struct ShownLink {
    text: String,
    candidate: Pair,
    holds: bool,
    premises: Vec<usize>,
}

impl ShownStep {
    fn new(step: Step, candidates: Candidates) -> Self {
        let in_area = |cell: &Cell| cell.units().iter().any(|unit| step.units.contains(unit));
        Self {
            technique: step.technique.name(),
            text: step.to_string(),
            candidates: candidates.to_string(),
            area: Cell::all().filter(in_area).map(Cell::index).collect(),
            pattern: step.candidates.into_iter().map(pair).collect(),
            chains: step.chains.into_iter().map(|chain| chain.into_iter().map(ShownLink::from).collect()).collect(),
            removals: step.removals.into_iter().map(pair).collect(),
            placement: step.placement.map(pair),
        }
    }
}

impl From<Link> for ShownLink {
    fn from(link: Link) -> Self {
        Self {
            text: link.to_string(),
            candidate: pair((link.cell, link.digit)),
            holds: link.holds,
            premises: link.premises,
        }
    }
}

pub(super) async fn next_steps(app: Shared, Json(question): Json<Question>) -> Result<Json<Hint>, Failure> {
    let puzzle = parse_puzzle(&question.puzzle)?;
    let marks = question.candidates.map(|text| text.parse::<Candidates>()).transpose();
    let marks = marks.map_err(|error| Failure::invalid(format!("candidates: {error}")))?;
    app.open_ended.run(move |stop| hint(&puzzle, marks, stop).map(Json)).await
}

fn hint(puzzle: &Puzzle, marks: Option<Candidates>, stop: &StopFlag) -> Result<Hint, Failure> {
    let start = Instant::now();
    let solution = match Solver::default().interrupted_by(stop.clone()).solve(puzzle) {
        Verdict::Unique(solution) => solution,
        verdict => return Err(Failure::invalid(NotUnique { verdict })),
    };
    let mut allowed = puzzle.candidates();
    for (cell, digit) in solution.filled() {
        allowed[cell] = allowed[cell] & marks.as_ref().map_or(DigitSet::ALL, |marks| marks[cell]);
        if !allowed[cell].contains(digit) {
            return Err(Failure::invalid(format!("candidates: {cell} has lost its right digit")));
        }
    }
    let mut rater = Rater::new().path(SolvePath::Player).ceiling(CEILING).interrupted_by(stop.clone());
    let mut path = rater.steps_in_game(&puzzle.givens(), &allowed, &solution);
    let mut steps: Vec<ShownStep> = Vec::new();
    while steps.last().is_none_or(|step| step.placement.is_none()) && start.elapsed() < TIME_LIMIT {
        let candidates = path.candidates();
        let Some(step) = path.next() else { break };
        steps.push(ShownStep::new(step, candidates));
    }
    Ok(Hint { steps })
}
