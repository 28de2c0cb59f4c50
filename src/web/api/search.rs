//! A textbook search, a slice at a time. The client carries its position, so the server remembers nothing.

use super::app::Shared;
use super::values::{Pair, pair, parse_puzzle};
use crate::board::{Cell, Digit};
use crate::solve::{Move, Strategy, Walk};
use crate::web::failure::Failure;
use axum::Json;
use serde::{Deserialize, Serialize};

const DEFAULT_MOVES: usize = 1_000;
const MAX_MOVES: usize = 50_000;

#[derive(Deserialize)]
pub(super) struct Question {
    puzzle: String,
    engine: String,
    cursor: Option<Cursor>,
    limit: Option<usize>,
}

#[derive(Serialize)]
pub(super) struct Slice {
    /// A retreat is a cell set to 0.
    moves: Vec<Pair>,
    status: Status,
    cursor: Option<Cursor>,
}

#[derive(PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
enum Status {
    Searching,
    Solved,
    Unsolvable,
}

/// Where a search stands.
#[derive(Default, Deserialize, Serialize)]
struct Cursor {
    trail: Vec<Pair>,
    /// The digit that the last move took back, if it was a retreat.
    undone: Option<u8>,
}

impl Cursor {
    fn resume(&self, walk: Walk) -> Option<Walk> {
        let placement = |&(cell, digit): &Pair| Cell::new(cell).zip(Digit::new(digit));
        let trail: Vec<_> = self.trail.iter().map(placement).collect::<Option<_>>()?;
        walk.resume(&trail, self.undone.and_then(Digit::new))
    }

    fn follow(&mut self, next: Move) -> Pair {
        match next {
            Move::Place(cell, digit) => {
                self.trail.push(pair((cell, digit)));
                self.undone = None;
                pair((cell, digit))
            }
            Move::Retreat(cell, digit) => {
                self.trail.pop();
                self.undone = Some(digit.get());
                (cell.index(), 0)
            }
        }
    }
}

pub(super) async fn next_moves(app: Shared, Json(question): Json<Question>) -> Result<Json<Slice>, Failure> {
    let puzzle = parse_puzzle(&question.puzzle)?;
    let strategy = match question.engine.as_str() {
        "naive" => Strategy::Naive,
        "forward" => Strategy::Forward,
        _ => return Err(Failure::invalid("engine: expected naive or forward")),
    };
    let limit = question.limit.unwrap_or(DEFAULT_MOVES);
    if !(1..=MAX_MOVES).contains(&limit) {
        return Err(Failure::invalid(format!("limit: expected 1 to {MAX_MOVES}")));
    }
    let cursor = question.cursor.unwrap_or_default();
    let walk = Walk::new(strategy, &puzzle).ok_or_else(|| Failure::invalid("puzzle: a given repeats"))?;
    let walk = cursor.resume(walk).ok_or_else(|| Failure::invalid("cursor: not one of this search"))?;
    app.workers.run(move || Ok(Json(slice(walk, cursor, limit)))).await
}

fn slice(mut walk: Walk, mut cursor: Cursor, limit: usize) -> Slice {
    let mut moves = Vec::new();
    let status = loop {
        if walk.solution().is_some() {
            break Status::Solved;
        }
        match walk.next() {
            None => break Status::Unsolvable,
            Some(_) if moves.len() == limit => break Status::Searching,
            Some(next) => moves.push(cursor.follow(next)),
        }
    };
    Slice { moves, cursor: (status == Status::Searching).then_some(cursor), status }
}
