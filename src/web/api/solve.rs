//! The verdict on a puzzle, with its rating.

use super::app::Shared;
use super::values::{Pair, parse_puzzle};
use crate::board::{Grid, Puzzle};
use crate::logic::{Assessment, Rater, Rating};
use crate::ops::repair::{Repair, Repaired, lone_clues};
use crate::ops::{Answered, Operation, Tally};
use crate::pipeline::StopFlag;
use crate::record::{Boards, Records};
use crate::solve::{Solver, Verdict};
use crate::web::failure::Failure;
use axum::Json;
use serde::{Deserialize, Serialize};

/// Above this come nested chains, where one step can take longer than anyone would wait for a page.
pub(super) const CEILING: Rating = Rating::from_tenths(94);

#[derive(Deserialize)]
pub(super) struct Question {
    puzzle: String,
}

#[derive(Default, Serialize)]
pub(super) struct Judgement {
    status: &'static str,
    solutions: Vec<String>,
    conflict: Option<String>,
    rating: Option<Rated>,
    /// As `ninefold repair` gives them, for a board without exactly one solution.
    suspects: Vec<usize>,
    repaired: Option<String>,
    /// Every change of one given, and every one more given, that leaves exactly one solution.
    changes: Vec<Pair>,
    additions: Vec<Pair>,
}

#[derive(Serialize)]
struct Rated {
    difficulty: &'static str,
    er: f64,
    capped: bool,
}

impl From<Assessment> for Rated {
    fn from(assessment: Assessment) -> Self {
        Self { difficulty: assessment.grade().name(), er: assessment.er.into(), capped: assessment.capped }
    }
}

pub(super) async fn judge(app: Shared, Json(question): Json<Question>) -> Result<Json<Judgement>, Failure> {
    let puzzle = parse_puzzle(&question.puzzle)?;
    app.open_ended.run(move |stop| judgement(&puzzle, stop).map(Json)).await
}

fn judgement(puzzle: &Puzzle, stop: &StopFlag) -> Result<Judgement, Failure> {
    let plain = |status, solutions: &[Grid]| {
        let solutions = solutions.iter().map(Grid::to_string).collect();
        Judgement { status, solutions, ..Judgement::default() }
    };
    let judgement = match Solver::default().interrupted_by(stop.clone()).solve(puzzle) {
        Verdict::Unique(solution) => {
            let rating = Some(Rater::new().interrupted_by(stop.clone()).assess(puzzle, &solution, CEILING).into());
            return Ok(Judgement { rating, ..plain("unique", &[solution]) });
        }
        Verdict::Multiple(solutions) => plain("multiple", &*solutions),
        Verdict::Conflict(conflict) => Judgement { conflict: Some(conflict.to_string()), ..plain("conflict", &[]) },
        Verdict::Unsolvable => plain("unsolvable", &[]),
        Verdict::Solved(_) | Verdict::GaveUp => return Err(Failure::stopped()),
    };
    let (repair, records) = (Repair::default(), Records::of_boards(Boards::from_iter([Ok(puzzle.clone())]), 0));
    let mut engines = repair.state(stop);
    let mut answered = Answered::new(&repair, &mut engines, records, &mut Tally::new(Repair::ACCEPTS));
    let (_, Repaired { suspects, mends: changes, puzzle: repaired, .. }) =
        answered.drain().next().ok_or_else(Failure::stopped)?;
    let additions = if judgement.solutions.is_empty() { Vec::new() } else { lone_clues(&mut engines, puzzle.into()) };
    let repaired = repaired.map(|puzzle| puzzle.view().to_string());
    Ok(Judgement { suspects, repaired, changes, additions, ..judgement })
}
