//! Keeps work that takes time off the async threads.

use super::api::Failure;
use axum::http::StatusCode;
use std::num::NonZeroUsize;
use std::sync::Arc;
use std::time::Duration;
use tokio::sync::Semaphore;

const LONGEST_WAIT: Duration = Duration::from_secs(20);

/// Runs a few jobs at a time, each on a thread that may block.
pub(super) struct Workers(Arc<Semaphore>);

impl Workers {
    pub(super) fn new(count: usize) -> Self {
        Self(Arc::new(Semaphore::new(count)))
    }

    /// At least two, so that one long job does not hold up all the short ones.
    pub(super) fn one_per_core() -> Self {
        Self::new(std::thread::available_parallelism().map_or(2, NonZeroUsize::get).max(2))
    }

    pub(super) async fn run<T: Send + 'static>(
        &self,
        job: impl FnOnce() -> Result<T, Failure> + Send + 'static,
    ) -> Result<T, Failure> {
        let Ok(Ok(permit)) = tokio::time::timeout(LONGEST_WAIT, self.0.clone().acquire_owned()).await else {
            return Err(Failure::new(StatusCode::SERVICE_UNAVAILABLE, "the server is busy; try again"));
        };
        // The permit goes with the job, which runs on even if its client hangs up.
        let running = tokio::task::spawn_blocking(move || {
            let _permit = permit;
            job()
        });
        running.await.map_err(Failure::internal)?
    }
}
