//! A second input, read in step with the first: an answer for each puzzle.

use super::error::{Error, Result};
use super::inputs::Inputs;
use crate::ops::score::Stretch;
use crate::pipeline::{Cancel, lock};
use crate::record::Records;
use std::sync::{Arc, Mutex};

/// Batches of puzzles ask in any order, so answers wait here until all of their batch have been handed out.
pub struct AnswerFile(Mutex<Reading>);

struct Reading {
    batches: Box<dyn Iterator<Item = Result<Records>> + Send>,
    waiting: Vec<Waiting>,
    /// How many answers have been read.
    read: usize,
    /// The same, less the empty lines at the end.
    written: usize,
    failure: Option<Error>,
    cancel: Cancel,
}

/// A batch of answers, some of which are still to be handed out.
struct Waiting {
    batch: Arc<Records>,
    /// The number of answers before it.
    before: usize,
    left: usize,
}

impl AnswerFile {
    /// If they cannot be read, `cancel` is used, and [`AnswerFile::finish`] says why.
    pub fn new(answers: Inputs, cancel: &Cancel) -> Self {
        let batches = Box::new(answers.into_batches(cancel));
        Self(Mutex::new(Reading {
            batches,
            waiting: Vec::new(),
            read: 0,
            written: 0,
            failure: None,
            cancel: cancel.clone(),
        }))
    }

    /// The answers to a batch of puzzles.
    pub fn answers_to(&self, puzzles: &Records) -> Vec<Stretch> {
        let first = puzzles.iter().next().map_or(0, |record| record.index() as usize - 1);
        let (mut reading, end) = (lock(&self.0), first + puzzles.len());
        while reading.read < end && reading.read_more() {}
        let stretch = |Waiting { batch, before, left }: &mut Waiting| {
            let places = first.saturating_sub(*before)..end.saturating_sub(*before).min(batch.len());
            *left -= places.len();
            (!places.is_empty()).then(|| (Arc::clone(batch), places))
        };
        let stretches = reading.waiting.iter_mut().filter_map(stretch).collect();
        reading.waiting.retain(|waiting| waiting.left > 0);
        stretches
    }

    /// How many answers there were for so many puzzles. Empty lines at the end are answers only as far as any are needed.
    pub fn finish(self, puzzles: u64) -> Result<u64> {
        let mut reading = lock(&self.0);
        while reading.read_more() {
            reading.waiting.clear();
        }
        reading.failure.take().map_or(Ok(puzzles.clamp(reading.written as u64, reading.read as u64)), Err)
    }
}

impl Reading {
    fn read_more(&mut self) -> bool {
        match self.batches.next() {
            None => return false,
            Some(Err(error)) => {
                self.failure = Some(error);
                self.cancel.cancel();
            }
            Some(Ok(batch)) => {
                let is_written =
                    |&place: &usize| batch.get(place).answer().is_none_or(|text| !text.trim_ascii().is_empty());
                let (count, last) = (batch.len(), (0..batch.len()).rfind(is_written));
                self.written = last.map_or(self.written, |last| self.read + last + 1);
                self.waiting.push(Waiting { batch: Arc::new(batch), before: self.read, left: count });
                self.read += count;
            }
        }
        true
    }
}
