//! Attaches a solution that stands apart to its puzzle.
//!
//! A full board is a solution if the input calls it one, right or wrong, or if it directly follows a puzzle and keeps
//! nearly all its givens. Every other board is a record.

use super::cells::scan::{Entry, Scan, Title};
use super::options::{InputFormat, ReadOptions};
use crate::record::RecordError;
use std::collections::VecDeque;

/// How many of the waiting puzzles are searched for a solution's number.
const MAX_SEARCH: usize = 256;
const TOO_FAR: &str = "this solution stands further from its puzzle than the limit of 10,000 records";

#[derive(Default)]
pub struct Pairing {
    pub options: ReadOptions,
    /// The records that have not been handed on, how many came before them, and the last of those.
    pub held: VecDeque<Entry>,
    handed_on: usize,
    last_handed_on: Option<Entry>,
    /// That of the next board.
    title: Option<Title>,
    /// The puzzles that have had no solution, oldest first: the place of each among the records, and its number.
    waiting: VecDeque<(usize, Option<u32>)>,
    /// How many records may come between a puzzle and its solution, and how many puzzles have waited longer.
    reach: usize,
    forgotten: usize,
    /// The lines that were no part of a record.
    pub skipped: u64,
}

impl Pairing {
    pub fn new(options: &ReadOptions, reach: usize) -> Self {
        Self { options: options.clone(), reach, ..Self::default() }
    }

    /// Takes all that a scan has found, which began after so many lines. Fails if a solution is wanted and comes too late.
    pub fn take(&mut self, scan: &mut Scan, lines_before: u64) -> Result<(), RecordError> {
        let (mut entries, first) = (std::mem::take(&mut scan.entries), self.handed_on + self.held.len());
        // Mostly they are all puzzles, and then the one thread that sees every entry need not move any.
        let mut puzzles = 0;
        while entries.get_mut(puzzles).is_some_and(|entry| self.take_puzzle(entry, first + puzzles, lines_before)) {
            puzzles += 1;
        }
        let rest = entries.split_off(puzzles);
        if self.held.is_empty() {
            self.held = entries.into()
        } else {
            self.held.extend(entries)
        }
        for mut entry in rest {
            if !self.take_puzzle(&mut entry, self.handed_on + self.held.len(), lines_before) {
                let title = Title::after(self.title.take(), entry.title);
                entry.line += lines_before;
                if title == Some(Title::Progress) || (self.is_alone(&entry) && self.attach(&mut entry, title)?) {
                    self.skipped += entry.rows.max(1) as u64;
                    continue;
                }
            }
            self.held.push_back(entry);
        }
        self.title = Title::after(self.title, scan.title.take());
        self.skipped += std::mem::take(&mut scan.skipped);
        Ok(())
    }

    fn is_alone(&self, entry: &Entry) -> bool {
        entry.found.solution.is_none() && !self.options.are_answers
    }

    /// Returns whether the record with this `index` is a puzzle, which then waits for its solution.
    fn take_puzzle(&mut self, entry: &mut Entry, index: usize, lines_before: u64) -> bool {
        while self.waiting.pop_front_if(|(puzzle, _)| index - *puzzle > self.reach).is_some() {
            self.forgotten += 1;
        }
        let title = Title::after(self.title, entry.title);
        let is_puzzle = self.is_alone(entry) && !entry.found.is_full && title != Some(Title::Progress);
        if is_puzzle {
            self.waiting.push_back((index, if let Some(Title::Puzzle(number)) = title { number } else { None }));
            (self.title, entry.line) = (None, entry.line + lines_before);
        }
        is_puzzle
    }

    /// Returns whether a full board was some puzzle's solution, right or wrong.
    fn attach(&mut self, entry: &mut Entry, title: Option<Title>) -> Result<bool, RecordError> {
        let is_last = self.waiting.back().is_some_and(|(puzzle, _)| puzzle + 1 == self.handed_on + self.held.len());
        let previous = self.held.back().or(self.last_handed_on.as_ref()).filter(|_| is_last);
        let last = previous.filter(|it| entry.found.solves(&it.found)).map(|_| self.waiting.len() - 1);
        let oldest = (self.forgotten == 0).then_some(0);
        let mut near = (0..self.waiting.len()).rev().take(1).chain(0..self.waiting.len().min(MAX_SEARCH));
        let place = match title {
            Some(Title::Solutions) => oldest,
            Some(Title::Solution(None)) => last.or(oldest),
            Some(Title::Solution(number)) => near.find(|&it| self.waiting[it].1 == number).or(last).or(oldest),
            _ => last.filter(|_| self.options.from != Some(InputFormat::Grid)),
        };
        self.title = title.filter(|&title| title == Title::Solutions);
        match place.and_then(|place| self.waiting.remove(place)) {
            Some((index, _)) if index >= self.handed_on => {
                self.held[index - self.handed_on].found.solution = Some(entry.found.puzzle.clone().into());
            }
            Some(_) => {}
            None if !title.is_some_and(Title::is_solution) => return Ok(false),
            None if self.forgotten == 0 => {
                entry.found.puzzle = Err(RecordError::new("it is called a solution, but no puzzle above it lacks one"));
                return Ok(false);
            }
            None if self.options.wants_solutions => {
                return Err(RecordError::new(format!("line {}: {TOO_FAR}", entry.line)));
            }
            None => self.forgotten -= 1,
        }
        Ok(true)
    }

    /// Hands on the first records: at most so many, and none that `may_wait` for its solution.
    pub fn hand_on(&mut self, most: usize, may_wait: bool) -> Vec<Entry> {
        let oldest = self.waiting.front().filter(|_| may_wait && self.options.wants_solutions);
        let settled = oldest.map_or(self.held.len(), |(puzzle, _)| puzzle - self.handed_on);
        let entries: Vec<Entry> = match settled.min(most) {
            all if all == self.held.len() => std::mem::take(&mut self.held).into(),
            count => self.held.drain(..count).collect(),
        };
        self.handed_on += entries.len();
        self.last_handed_on = entries.last().cloned().or(self.last_handed_on.take());
        entries
    }
}
