//! The statuses of some records, and notes on those that are not acceptable.

use super::solved::Solved;
use crate::record::{Board, BoardBuf, Record, RecordError, Status, Statuses};
use crate::text::Message;

/// How many notes a tally keeps.
pub const MAX_NOTES: usize = 20;

/// Why a record is not acceptable.
#[derive(Debug)]
pub struct Note {
    /// `FILE:LINE`.
    pub location: String,
    /// Its status, or the name of its problem.
    pub name: &'static str,
    pub detail: Message,
}

#[derive(Debug)]
pub struct Tally {
    acceptable: Statuses,
    counts: [u64; Status::ALL.len()],
    /// How many things made the run fail, and the notes on the first of them.
    pub rejected: u64,
    pub notes: Vec<Note>,
    /// The stored solutions that were asked for, and are no grids.
    pub unreadable_solutions: u64,
    /// The records that an output of boards or rows lacks, in whole or in part, though nobody asked for that.
    pub lost: u64,
    /// The records that passed an operation's own test: a filter, or that of a stored solution.
    pub passed: u64,
}

impl Tally {
    pub fn new(acceptable: Statuses) -> Self {
        Self {
            acceptable,
            counts: Default::default(),
            rejected: 0,
            notes: Vec::new(),
            unreadable_solutions: 0,
            lost: 0,
            passed: 0,
        }
    }

    /// Takes out all that was counted.
    pub fn take(&mut self) -> Self {
        std::mem::replace(self, Self::new(self.acceptable))
    }

    /// Adds later records, and returns those of their notes that it keeps.
    pub fn add(&mut self, later: Self) -> &[Note] {
        self.counts.iter_mut().zip(later.counts).for_each(|(count, more)| *count += more);
        self.rejected += later.rejected;
        self.unreadable_solutions += later.unreadable_solutions;
        self.lost += later.lost;
        self.passed += later.passed;
        let kept = self.notes.len();
        self.notes.extend(later.notes.into_iter().take(MAX_NOTES - kept));
        &self.notes[kept..]
    }

    /// The statuses that were seen, and how often.
    pub fn counts(&self) -> impl Iterator<Item = (Status, u64)> {
        Status::ALL.into_iter().zip(self.counts).filter(|&(_, count)| count > 0)
    }

    pub fn accepts(&self, status: Status) -> bool {
        self.acceptable.contains(status)
    }

    /// Counts a status, and only says whether it is acceptable.
    #[inline]
    pub fn count(&mut self, status: Status) -> bool {
        self.counts[status as usize] += 1;
        self.accepts(status)
    }

    /// Counts a record's status. If that is not acceptable, the run fails and `detail` goes into a note.
    #[inline]
    pub fn record(&mut self, record: Record, status: Status, detail: impl Into<Message>) {
        if !self.count(status) {
            self.reject(record, status.name(), detail);
        }
    }

    /// Counts the status of a record with this verdict.
    #[inline]
    pub fn judge(&mut self, record: Record, solved: &Solved) -> Status {
        let status = solved.status();
        if !self.count(status) {
            self.note(record, status.name(), || solved.detail(record));
        }
        status
    }

    /// The record's board. If it has none, it is counted as malformed.
    #[inline]
    pub fn board<'a>(&mut self, record: Record<'a>) -> Option<Board<'a>> {
        if let Some(error) = record.error()
            && !self.count(Status::Malformed)
        {
            self.note(record, Status::Malformed.name(), || error.message());
        }
        record.board()
    }

    /// The answer for a record that needs only to be free of conflicts. If it has none, its status is counted.
    #[inline]
    pub fn unless_faulty<T>(&mut self, record: Record, answer: Option<T>) -> Result<T, Status> {
        answer.ok_or_else(|| {
            let Some(board) = self.board(record) else { return Status::Malformed };
            self.record(record, Status::Conflict, board.conflict().unwrap_or_default());
            Status::Conflict
        })
    }

    /// The solution stored with a record. One that is no grid cannot be passed on: it gets a note as a malformed
    /// record does, but is not counted as one more.
    pub fn stored_solution(&mut self, record: Record) -> Option<BoardBuf> {
        let note = |error: RecordError| {
            self.unreadable_solutions += 1;
            if !self.accepts(Status::Malformed) {
                let detail = || Message::from("in the stored solution, ").then(error.message());
                self.note(record, Status::Malformed.name(), detail);
            }
        };
        record.solution()?.map_err(note).ok()
    }

    /// Makes the run fail at this record, with a note.
    pub fn reject(&mut self, record: Record, name: &'static str, detail: impl Into<Message>) {
        self.note(record, name, || detail.into());
    }

    /// Only the first few notes are kept, so only their details are worked out.
    #[cold]
    fn note(&mut self, record: Record, name: &'static str, detail: impl FnOnce() -> Message) {
        self.reject_with(|| Note { location: record.location().to_string(), name, detail: detail() });
    }

    /// The same where the record is no longer at hand.
    pub fn reject_with(&mut self, note: impl FnOnce() -> Note) {
        self.rejected += 1;
        if self.notes.len() < MAX_NOTES {
            self.notes.push(note());
        }
    }
}
