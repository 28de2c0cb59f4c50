//! Keeps work that takes time off the async threads, and slow work out of the way of quick work.

use super::failure::Failure;
use crate::pipeline::StopFlag;
use axum::http::StatusCode;
use std::any::Any;
use std::num::NonZeroUsize;
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::time::Duration;
use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tokio::time::timeout;

const LONGEST_WAIT: Duration = Duration::from_secs(20);

/// Nearly every job ends within this time.
const FIRST_TRY: Duration = Duration::from_millis(250);

/// One for each core, and at least two.
pub(super) fn usual_count() -> usize {
    std::thread::available_parallelism().map_or(2, NonZeroUsize::get).max(2)
}

/// Runs a few jobs at a time, each on a thread that may block.
pub(super) struct Workers(Arc<Semaphore>);

impl Workers {
    pub(super) fn new(count: usize) -> Self {
        Self(Arc::new(Semaphore::new(count)))
    }

    /// Runs a job that is sure to be short. Once begun, it runs to its end even if its client hangs up.
    pub(super) async fn run<T: Send + 'static>(
        &self,
        job: impl FnOnce() -> Result<T, Failure> + Send + 'static,
    ) -> Result<T, Failure> {
        self.reserve().await?.run(|_| job()).await
    }

    async fn reserve(&self) -> Result<Worker, Failure> {
        match timeout(LONGEST_WAIT, self.0.clone().acquire_owned()).await {
            Ok(Ok(permit)) => Ok(Worker(permit)),
            _ => Err(Failure::new(StatusCode::SERVICE_UNAVAILABLE, "the server is busy; try again")),
        }
    }
}

/// Runs jobs that may take a millisecond or many seconds, with no telling which. One that outlasts its first try is
/// stopped and begun again on a slow worker, so slow jobs only ever queue behind each other.
pub(super) struct OpenEnded {
    quick: Workers,
    slow: Workers,
}

impl OpenEnded {
    pub(super) fn new(count: usize) -> Self {
        Self { quick: Workers::new(count), slow: Workers::new(count) }
    }

    /// The job should give up once its flag is set, as when its client hangs up. What it answers then is thrown away.
    pub(super) async fn run<T: Send + 'static>(
        &self,
        job: impl FnOnce(&StopFlag) -> Result<T, Failure> + Clone + Send + 'static,
    ) -> Result<T, Failure> {
        match timeout(FIRST_TRY, self.quick.reserve().await?.run(job.clone())).await {
            Ok(answer) => answer,
            Err(_) => self.slow.reserve().await?.run(job).await,
        }
    }
}

/// A reserved worker. It is free again when its job has ended.
struct Worker(OwnedSemaphorePermit);

impl Worker {
    /// Sets the job's flag as soon as nobody awaits the answer.
    async fn run<T: Send + 'static>(
        self,
        job: impl FnOnce(&StopFlag) -> Result<T, Failure> + Send + 'static,
    ) -> Result<T, Failure> {
        let stop = StopFlag::default();
        let _awaited = SetOnDrop(stop.clone());
        // Boxed, so that tokio's task is compiled once, and not for each job.
        let job: Box<dyn FnOnce() -> Box<dyn Any + Send> + Send> = Box::new(move || {
            let _permit = self.0;
            Box::new(job(&stop))
        });
        let answer = tokio::task::spawn_blocking(job).await.map_err(Failure::internal)?;
        *answer.downcast::<Result<T, Failure>>().expect("the job above made it")
    }
}

struct SetOnDrop(StopFlag);

impl Drop for SetOnDrop {
    fn drop(&mut self) {
        self.0.store(true, Ordering::Relaxed);
    }
}
