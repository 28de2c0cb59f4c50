//! Work that the delivering thread leaves to the others, such as compressing what it is about to write.
//!
//! A chore is no `rayon` job, since a worker that looked for those would also take up parts of other workers' searches.

use super::queue::lock;
use std::collections::VecDeque;
use std::sync::{Arc, LazyLock, Mutex};

type Work<T> = Box<dyn FnOnce() -> T + Send>;

/// Oldest first. Any worker of any run may take one.
static OFFERED: Mutex<VecDeque<Work<()>>> = Mutex::new(VecDeque::new());

/// A result that is worked out once: by a worker between two chunks, or else by the thread that asks for it.
pub(crate) struct Chore<T>(Arc<LazyLock<T, Work<T>>>);

impl<T: Send + Sync + 'static> Chore<T> {
    pub fn offer(work: impl FnOnce() -> T + Send + 'static) -> Self {
        let chore = Self(Arc::new(LazyLock::new(Box::new(work))));
        let wanted = Arc::downgrade(&chore.0);
        lock(&OFFERED).push_back(Box::new(move || {
            if let Some(work) = wanted.upgrade() {
                LazyLock::force(&work);
            }
        }));
        chore
    }

    pub fn is_done(&self) -> bool {
        LazyLock::get(&self.0).is_some()
    }

    /// Does the work here, or waits for the worker that has begun it.
    pub fn result(&self) -> &T {
        &self.0
    }
}

/// Does chores until none is on offer.
pub(super) fn do_offered() {
    loop {
        let Some(chore) = lock(&OFFERED).pop_front() else { return };
        chore();
    }
}
