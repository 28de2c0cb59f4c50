//! What a run took, by two clocks.

use std::time::Duration;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Times {
    /// The time that passed.
    pub(crate) wall: Duration,
    /// Zero where the system does not tell.
    pub(crate) processor: Duration,
}

impl Times {
    pub(crate) fn less(self, other: Self) -> Self {
        Self { wall: self.wall.saturating_sub(other.wall), processor: self.processor.saturating_sub(other.processor) }
    }

    pub(crate) fn least(self, other: Self) -> Self {
        Self { wall: self.wall.min(other.wall), processor: self.processor.min(other.processor) }
    }

    /// The share of one of so many equal passes. It is never zero, so that it can divide.
    pub(crate) fn shared_by(self, passes: usize) -> Self {
        let share = |time: Duration| (time / passes as u32).max(Duration::from_nanos(1));
        Self { wall: share(self.wall), processor: share(self.processor) }
    }
}
