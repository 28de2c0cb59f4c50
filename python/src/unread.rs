//! The boards of a call that could not be read, which its caller is told of.

use crate::boards::View;
use crate::errors::{refusal, warn};
use ninefold::bulk::RecordError;
use ninefold::internals::{Message, Records, is_other_size, record_message};
use pyo3::prelude::*;

/// Those of one argument.
struct Faults {
    name: String,
    /// How many items it has that should be boards, and how many of them are not.
    wanted: usize,
    count: usize,
    /// The index and the cause of the first, or of the first that has another size.
    example: Option<(u64, RecordError)>,
}

/// Those of the boards, and of their solutions.
pub struct Unread {
    boards: Faults,
    solutions: Faults,
    is_part: bool,
}

impl Unread {
    pub fn new(boards: View, solutions: Option<View>) -> Self {
        let none = |name: &str| Faults { name: name.to_owned(), wanted: 0, count: 0, example: None };
        Self { boards: none(boards.name), solutions: none(solutions.map_or("", |it| it.name)), is_part: boards.is_part }
    }

    /// Batches may come in any order.
    pub fn add(&mut self, records: &Records) {
        self.boards.wanted += records.len();
        if records.malformed() == 0 && self.solutions.name.is_empty() {
            return;
        }
        for record in records.iter() {
            if let Some(error) = record.error() {
                self.boards.add(record.line(), error);
            } else if let Some(solution) = record.solution() {
                self.solutions.wanted += 1;
                if let Err(error) = solution {
                    self.solutions.add(record.line(), &error);
                }
            }
        }
    }

    /// Refuses an argument with no readable board. It warns of any other, unless the result `has_status` to tell of it.
    pub fn tell(self, py: Python, has_status: bool) -> PyResult<()> {
        // One board alone can have its status, and a cluster's partition is not the whole argument.
        let may_all_fail = self.is_part || (has_status && self.boards.wanted == 1);
        for Faults { name, wanted, count, example } in [self.boards, self.solutions] {
            let Some((index, cause)) = example else { continue };
            let about =
                |words: String| Message::from(format!("{words}; {name}[{index}]: ")).then(record_message(&cause));
            if count == wanted && (!may_all_fail || is_other_size(&cause)) {
                return Err(refusal(about(format!("{name} holds no readable board"))));
            } else if !has_status {
                warn(py, about(format!("{count} of {wanted} items of {name} could not be read")))?;
            }
        }
        Ok(())
    }
}

impl Faults {
    fn add(&mut self, index: u64, cause: &RecordError) {
        let rank = |index: u64, cause: &RecordError| (!is_other_size(cause), index);
        self.count += 1;
        if self.example.as_ref().is_none_or(|(first, its_cause)| rank(index, cause) < rank(*first, its_cause)) {
            self.example = Some((index, cause.clone()));
        }
    }
}
