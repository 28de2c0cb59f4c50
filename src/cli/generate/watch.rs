//! Speaking up when a search has found nothing for a while.

use crate::board::Symmetry;
use crate::cli::shared::console::DOUBTFUL;
use crate::cli::shared::{Console, Progress};
use crate::criteria::Criteria;
use crate::logic::TechniqueSet;
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::time::Duration;

/// The first silence that is worth a word. Each later one has to be three times as long.
const PATIENCE: Duration = Duration::from_secs(10);

enum Event {
    /// Puzzles have come, and their reader may take any time over them.
    Writing,
    Searching,
}

/// It watches until it is dropped.
pub struct Watch(Sender<Event>);

impl Watch {
    pub fn start(criteria: &Criteria, has_pattern: bool, console: Console, progress: Progress) -> Self {
        let (sender, receiver) = mpsc::channel();
        let advice = advice(criteria, has_pattern);
        // Without a thread there is no warning, and the run goes on.
        let _ = std::thread::Builder::new().spawn(move || {
            let (mut patience, mut waited) = (PATIENCE, Duration::ZERO);
            loop {
                let event = receiver.recv_timeout(patience - std::mem::take(&mut waited));
                match event {
                    Ok(Event::Writing) => _ = receiver.recv(),
                    Ok(Event::Searching) => {}
                    Err(RecvTimeoutError::Disconnected) => return,
                    Err(RecvTimeoutError::Timeout) => {
                        let (label, seconds) =
                            (console.stderr_palette().paint(DOUBTFUL, "warning:"), patience.as_secs());
                        progress.suspend(|| {
                            console.insist(format_args!("{label} no new puzzle for {seconds} s. {advice}"))
                        });
                        (patience, waited) = (patience * 3, patience);
                    }
                }
            }
        });
        Self(sender)
    }

    /// Stops the clock while new puzzles are written, and then starts it afresh.
    pub fn excuse<T>(&self, write: impl FnOnce() -> T) -> T {
        let _ = self.0.send(Event::Writing);
        let written = write();
        let _ = self.0.send(Event::Searching);
        written
    }
}

fn advice(criteria: &Criteria, has_pattern: bool) -> String {
    let demands = [
        (has_pattern, "mark more cells in --pattern"),
        (criteria.clues.is_some(), "widen --clues (most minimal puzzles have 22 to 27)"),
        (criteria.ratings.is_some(), "widen --rating"),
        (!criteria.techniques.is_empty() || !criteria.patterns.is_empty(), "drop a --technique"),
        (criteria.without != TechniqueSet::NONE, "drop a --without"),
        (criteria.minutes.is_some(), "widen --minutes"),
        (!criteria.levels.is_empty(), "try another --level"),
        (criteria.symmetry != Symmetry::None, "drop --symmetry"),
        (criteria.minimal, "drop --minimal"),
        (!criteria.grades.is_empty(), "try another --difficulty"),
    ];
    let ways: Vec<_> = demands.into_iter().filter_map(|(is_made, way)| is_made.then_some(way)).collect();
    match ways.as_slice() {
        [] => "The machine may be overloaded.".into(),
        ways => format!("Such puzzles are rare, or do not exist: {}; or set --time-limit.", ways.join("; ")),
    }
}
