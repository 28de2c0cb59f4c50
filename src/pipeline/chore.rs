//! Work that the thread which cuts the input or delivers the results leaves to the others, such as unpacking and packing.
//!
//! A chore is no `rayon` job, since a worker that looked for those would also take up parts of other workers' searches.

use super::queue::lock;
use std::collections::VecDeque;
use std::panic::{self, AssertUnwindSafe};
use std::sync::{Arc, Mutex, Weak};

/// Oldest first. Any worker of any run may take one.
static OFFERED: Mutex<VecDeque<Weak<dyn Help>>> = Mutex::new(VecDeque::new());

/// A result that is worked out once: by a worker between two chunks, or else by the thread that asks for it.
pub(crate) struct Chore<T>(Arc<Mutex<State<T>>>);

struct State<T> {
    work: Option<Box<dyn FnOnce() -> T + Send>>,
    /// A panic belongs to the thread that asks, which may be of another run.
    result: Option<std::thread::Result<T>>,
}

impl<T> State<T> {
    fn work(&mut self) {
        if let Some(work) = self.work.take() {
            self.result = Some(panic::catch_unwind(AssertUnwindSafe(work)));
        }
    }
}

trait Help: Send + Sync {
    fn help(&self);
}

impl<T: Send> Help for Mutex<State<T>> {
    fn help(&self) {
        if let Ok(mut state) = self.try_lock() {
            state.work();
        }
    }
}

impl<T: Send + 'static> Chore<T> {
    /// One that is dropped before it has begun is never done.
    pub fn offer(work: impl FnOnce() -> T + Send + 'static) -> Self {
        let state = Arc::new(Mutex::new(State { work: Some(Box::new(work)), result: None }));
        let mut offered = lock(&OFFERED);
        // Outside a run, no worker comes to take them away.
        while offered.pop_front_if(|chore| chore.strong_count() == 0).is_some() {}
        offered.push_back(Arc::downgrade(&state) as Weak<dyn Help>);
        Self(state)
    }

    pub fn is_done(&self) -> bool {
        self.0.try_lock().is_ok_and(|state| state.result.is_some())
    }

    /// Does the work here, unless a worker has begun it.
    #[cfg(feature = "parquet")]
    pub fn help(&self) {
        self.0.help();
    }

    /// Does the work here, or waits for the worker that has begun it.
    pub fn result(self) -> T {
        let mut state = lock(&self.0);
        state.work();
        state.result.take().expect("the work is done").unwrap_or_else(|panic| panic::resume_unwind(panic))
    }
}

/// How many threads the run has that this thread works for.
pub(crate) fn workers() -> usize {
    rayon::current_thread_index().map_or(1, |_| rayon::current_num_threads())
}

/// Does chores until none is on offer.
pub(super) fn do_offered() {
    loop {
        let Some(chore) = lock(&OFFERED).pop_front() else { return };
        if let Some(chore) = chore.upgrade() {
            chore.help();
        }
    }
}
