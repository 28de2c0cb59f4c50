//! The routes under `/api`.

mod app;
mod board;
mod cookies;
mod files;
mod games;
mod hint;
mod players;
mod search;
mod solve;
mod values;

use super::failure::Failure;
use super::store::Store;
use app::App;
use axum::Router;
use axum::extract::DefaultBodyLimit;
use axum::http::{HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use std::sync::Arc;

const MAX_JSON_BYTES: usize = 64 << 10;
const MAX_FILE_BYTES: usize = 1 << 20;

pub(super) fn routes(store: Store) -> Router {
    Router::new()
        .route("/board", get(board::deal))
        .route("/solve", post(solve::judge))
        .route("/hint", post(hint::next_steps))
        .route("/search", post(search::next_moves))
        .route("/read", post(files::read).layer(DefaultBodyLimit::max(MAX_FILE_BYTES)))
        .route("/write", post(files::write))
        .route("/games", get(games::list).post(games::save))
        .route("/games.csv", get(games::export))
        .route("/players", post(players::register))
        .route("/session", get(players::current).post(players::log_in).delete(players::log_out))
        .layer(DefaultBodyLimit::max(MAX_JSON_BYTES))
        .with_state(Arc::new(App::new(store)))
}

/// Gives the same form to the refusals that axum makes by itself, in plain text or with no body.
pub(super) async fn explain_failure(response: Response) -> Response {
    let json = HeaderValue::from_static("application/json");
    if !response.status().is_client_error() || response.headers().get(header::CONTENT_TYPE) == Some(&json) {
        return response;
    }
    let (head, body) = response.into_parts();
    let text = axum::body::to_bytes(body, MAX_JSON_BYTES).await.unwrap_or_default();
    let message = match head.status {
        StatusCode::PAYLOAD_TOO_LARGE => {
            let (json, file) = (MAX_JSON_BYTES >> 10, MAX_FILE_BYTES >> 10);
            format!("the body is too large: the limit is {json} KiB of JSON, or {file} KiB of a file")
        }
        status if text.is_empty() => status.canonical_reason().unwrap_or_default().to_lowercase(),
        _ => String::from_utf8_lossy(&text).into_owned(),
    };
    Failure::new(head.status, message).into_response()
}
