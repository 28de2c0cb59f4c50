//! The logical steps from a position to its next digit.

use super::solve::CEILING;
use super::{About, Failure, Pair, Shared, pair, parse_puzzle};
use crate::board::{Candidates, Cell, Puzzle};
use crate::logic::{Link, Rater, Step};
use axum::Json;
use serde::Serialize;
use std::time::{Duration, Instant};

const TIME_LIMIT: Duration = Duration::from_secs(5);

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

pub(super) async fn next_steps(app: Shared, Json(about): Json<About>) -> Result<Json<Hint>, Failure> {
    let puzzle = parse_puzzle(&about.puzzle)?;
    app.workers.run(move || hint(&puzzle).map(Json)).await
}

fn hint(puzzle: &Puzzle) -> Result<Hint, Failure> {
    let (mut rater, start) = (Rater::new().ceiling(CEILING), Instant::now());
    let mut path = rater.steps(puzzle).map_err(Failure::invalid)?;
    let mut steps: Vec<ShownStep> = Vec::new();
    while steps.last().is_none_or(|step| step.placement.is_none()) && start.elapsed() < TIME_LIMIT {
        let candidates = path.candidates();
        let Some(step) = path.next() else { break };
        steps.push(ShownStep::new(step, candidates));
    }
    Ok(Hint { steps })
}
