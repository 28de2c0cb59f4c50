//! The labels among the kept columns, for the commands that write another puzzle in a record's place.

use super::console::Console;
use super::task::Task;
use crate::ops::relabel::{Labels, Relabel};
use crate::record::Field;
use crate::text::words::counted;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

impl Task<'_> {
    /// Call it once the output is planned.
    pub fn relabelling<O>(&self, operation: O) -> Relabel<O> {
        Relabel { operation, search: self.args.search(), is_wanted: self.has_kept_columns }
    }
}

/// Counts the labels for which the new puzzle has no value.
#[derive(Default)]
pub struct Emptied(AtomicU64);

impl Emptied {
    /// Puts the labels among the fields, and returns whether any is lost by that.
    pub fn renew(&self, fields: &mut [Field], labels: &Labels) -> bool {
        labels.put_in(fields);
        self.0.fetch_add(labels.emptied, Relaxed);
        labels.emptied > 0
    }

    pub fn tell(self, console: Console) {
        let emptied = self.0.into_inner();
        if emptied > 0 {
            let labels = counted(emptied, "label");
            console.insist(format_args!("note: {labels} left empty, as ninefold has no such value for the new puzzle"));
        }
    }
}
