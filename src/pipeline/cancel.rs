//! Ending a run early.

use super::queue::lock;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, Weak};

/// Set once one run wants no more work, whether it failed or was cancelled. Long searches look at it.
pub(crate) type StopFlag = Arc<AtomicBool>;

/// A way to end work from another thread. Clones are the same switch, and it stays on once it is thrown.
#[derive(Clone, Debug, Default)]
pub struct Cancel(Arc<Mutex<Switch>>);

#[derive(Debug, Default)]
struct Switch {
    is_on: bool,
    /// Each run has a flag of its own, so that one which fails does not cancel the others.
    runs: Vec<Weak<AtomicBool>>,
}

impl Cancel {
    /// A switch that is off.
    pub fn new() -> Self {
        Self::default()
    }

    /// Ends all work that was given this switch, or will be.
    pub fn cancel(&self) {
        let mut switch = lock(&self.0);
        switch.is_on = true;
        switch.runs.iter().filter_map(Weak::upgrade).for_each(|flag| flag.store(true, Ordering::Relaxed));
    }

    /// Sets `flag` when the switch is thrown, or now if it is on already.
    pub(crate) fn connect(&self, flag: &StopFlag) {
        let mut switch = lock(&self.0);
        flag.fetch_or(switch.is_on, Ordering::Relaxed);
        switch.runs.retain(|run| run.strong_count() > 0);
        switch.runs.push(Arc::downgrade(flag));
    }
}
