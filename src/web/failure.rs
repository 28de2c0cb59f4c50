//! How a request fails: with a status, and `{"error": "the cause"}`.

use crate::text::Message;
use axum::Json;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use serde_json::json;
use std::fmt::Display;
use std::io::Write;
use std::time::Duration;

#[derive(Debug)]
pub(super) struct Failure {
    status: StatusCode,
    message: String,
    retry_seconds: Option<u64>,
}

impl Failure {
    pub(super) fn new(status: StatusCode, message: impl Into<Message>) -> Self {
        Self { status, message: for_page(&message.into()), retry_seconds: None }
    }

    /// The request was understood, and what it says is wrong.
    pub(super) fn invalid(message: impl Into<Message>) -> Self {
        Self::new(StatusCode::UNPROCESSABLE_ENTITY, message)
    }

    pub(super) fn too_many_tries(wait: Duration) -> Self {
        let seconds = wait.as_secs() + 1;
        let message = format!("too many tries; wait {seconds} s");
        Self { retry_seconds: Some(seconds), ..Self::new(StatusCode::TOO_MANY_REQUESTS, message) }
    }

    /// A job was told to stop, so nobody is waiting to read this.
    pub(super) fn stopped() -> Self {
        Self::new(StatusCode::SERVICE_UNAVAILABLE, "the work was stopped")
    }

    /// The fault is the server's, so whoever runs it is told as well.
    pub(super) fn internal(cause: impl Display) -> Self {
        _ = writeln!(std::io::stderr(), "ninefold: a request failed: {cause}");
        Self::new(StatusCode::INTERNAL_SERVER_ERROR, format!("the server failed: {cause}"))
    }
}

/// The page has no options, so it gives no advice about them.
pub(super) fn for_page(message: &Message) -> String {
    message.worded(|_, _| None)
}

impl From<rusqlite::Error> for Failure {
    fn from(error: rusqlite::Error) -> Self {
        Self::internal(error)
    }
}

impl From<rand::rngs::SysError> for Failure {
    fn from(error: rand::rngs::SysError) -> Self {
        Self::internal(error)
    }
}

impl IntoResponse for Failure {
    fn into_response(self) -> Response {
        let retry = self.retry_seconds.map(|seconds| [(header::RETRY_AFTER, seconds)]);
        (self.status, retry, Json(json!({ "error": self.message }))).into_response()
    }
}
