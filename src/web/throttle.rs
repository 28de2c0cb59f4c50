//! A limit on how often something may be tried.

use crate::pipeline::lock;
use std::collections::HashMap;
use std::hash::Hash;
use std::sync::Mutex;
use std::time::{Duration, Instant};

const WINDOW: Duration = Duration::from_secs(60);

/// Allows each key so many tries in the minute that starts with its first.
pub(super) struct Throttle<Key> {
    limit: u32,
    windows: Mutex<HashMap<Key, Window>>,
}

struct Window {
    end: Instant,
    tries: u32,
}

impl<Key: Eq + Hash> Throttle<Key> {
    pub(super) fn per_minute(limit: u32) -> Self {
        Self { limit, windows: Mutex::default() }
    }

    /// Counts a try, or says how long to wait for one.
    pub(super) fn admit(&self, key: Key, now: Instant) -> Result<(), Duration> {
        let mut windows = lock(&self.windows);
        windows.retain(|_, window| window.end > now);
        let window = windows.entry(key).or_insert(Window { end: now + WINDOW, tries: 0 });
        if window.tries == self.limit {
            return Err(window.end - now);
        }
        window.tries += 1;
        Ok(())
    }

    pub(super) fn forgive(&self, key: &Key) {
        lock(&self.windows).remove(key);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_key_waits_out_its_own_minute() {
        let (throttle, start) = (Throttle::per_minute(2), Instant::now());
        let admit = |key, second| throttle.admit(key, start + Duration::from_secs(second));
        assert_eq!([admit('a', 0), admit('a', 10), admit('b', 10)], [Ok(()); 3]);
        assert_eq!(admit('a', 45), Err(Duration::from_secs(15)));
        assert_eq!(admit('a', 60), Ok(()));
    }
}
