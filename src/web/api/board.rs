//! A new puzzle, in the shape that clients of the Dosuku API expect.

use super::app::Shared;
use crate::board::{Grid, Symmetry};
use crate::criteria::Criteria;
use crate::generate::{Generated, Generator};
use crate::logic::{Grade, Rater, TechniqueSet};
use crate::pipeline::StopFlag;
use crate::web::failure::Failure;
use axum::Json;
use axum::extract::Query;
use axum::http::StatusCode;
use rand::TryRng;
use rand::rngs::SysRng;
use serde::Deserialize;
use serde_json::{Value, json};
use std::time::Duration;

const TIME_LIMIT: Duration = Duration::from_secs(15);

#[derive(Deserialize)]
pub(super) struct Wanted {
    difficulty: Option<String>,
    technique: Option<String>,
}

pub(super) async fn deal(app: Shared, Query(wanted): Query<Wanted>) -> Result<Json<Value>, Failure> {
    let grade = wanted.difficulty.map(|name| name.parse::<Grade>()).transpose().map_err(Failure::invalid)?;
    let technique = wanted.technique.map(|name| name.parse::<TechniqueSet>()).transpose().map_err(Failure::invalid)?;
    // With no grade, a puzzle for practice needs its technique and nothing harder.
    let grade = grade.or(technique.is_none().then_some(Grade::Medium));
    let criteria = match technique {
        Some(technique) => Criteria::new().technique(technique),
        None => Criteria::new().symmetry(Symmetry::Rotate180),
    };
    let generator = Generator::new(&criteria.difficulty(grade), SysRng.try_next_u64()?).map_err(Failure::invalid)?;
    let generator = generator.time_limit(TIME_LIMIT).threads(std::num::NonZeroUsize::MIN);
    let deal = move |stop: &StopFlag| Ok(generator.interrupted_by(stop.clone()).generate(0..1).first().map(dosuku));
    let too_rare = "no such puzzle turned up in time; another try may have more luck";
    app.open_ended.run(deal).await?.map(Json).ok_or_else(|| Failure::new(StatusCode::SERVICE_UNAVAILABLE, too_rare))
}

fn dosuku(Generated { puzzle, solution }: &Generated) -> Value {
    let grade = Rater::new().assess(&(*puzzle).into(), solution, *Grade::Expert.ratings().end()).grade();
    let rows = |grid: &Grid| json!(grid.values().as_chunks::<9>().0);
    let (initial, rest) = grade.name().split_at(1);
    let grid =
        json!({ "value": rows(puzzle), "solution": rows(solution), "difficulty": initial.to_uppercase() + rest });
    json!({ "newboard": { "grids": [grid], "results": 1, "message": "All Ok" } })
}
