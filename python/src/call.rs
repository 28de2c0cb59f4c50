//! Running work without Python's lock, so that Ctrl-C can end it.
//!
//! Python runs signal handlers only on its main thread, so long work goes to another while the caller waits and looks
//! out for them. Short work would take less time than starting that thread, and is done on the spot. Either way, no
//! thread is left when the call returns, and the process may fork.

use crate::boards::View;
use crate::column::Style;
use crate::errors::refusal;
use crate::table::{Table, Tabulated};
use crate::unread::Unread;
use ninefold::bulk::Error;
use ninefold::internals::ops::{Answered, Operation, Tally};
use ninefold::internals::{ChunkOutput, Discard, Job, Kind, Record, Row, Source, run_message};
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use std::num::NonZeroUsize;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, PoisonError};
use std::thread;
use std::time::Duration;

pub type Threads = Option<NonZeroUsize>;
pub type Columns<'py> = PyResult<Bound<'py, PyDict>>;

/// How often the waiting thread looks for a signal.
const POLL: Duration = Duration::from_millis(50);

/// So many boards are short work, if each takes microseconds; or up to a millisecond.
pub const FEW_QUICK: usize = 1024;
pub const FEW: usize = 32;
/// So many solutions or copies are short work.
pub const FEW_GRIDS: usize = 10_000;

/// One call from Python.
#[derive(Clone, Copy)]
pub struct Call<'py> {
    pub py: Python<'py>,
    pub threads: Threads,
    /// Whether the work is sure to end within a small part of a second.
    pub is_short: bool,
}

impl<'py> Call<'py> {
    pub fn run<T: Send>(self, work: impl FnOnce(&Job) -> Result<T, Error> + Send) -> PyResult<T> {
        let job =
            &Job { threads: if self.is_short { Some(NonZeroUsize::MIN) } else { self.threads }, ..Job::default() };
        let work = || catch_unwind(AssertUnwindSafe(|| work(job)));
        let outcome = if self.is_short { self.py.detach(work) } else { self.py.detach(|| watch(job, work))? };
        let outcome = outcome.map_err(|_| PyRuntimeError::new_err("ninefold has a bug; standard error says where"))?;
        outcome.map_err(|error| refusal(run_message(&error)))
    }

    /// The columns of an operation that answers each board with one row.
    pub fn tabulate<O: Operation<Answer: Row>>(self, boards: View, style: Style, operation: &O) -> Columns<'py> {
        let columns = (O::Answer::COLUMNS, style);
        self.tabulate_with((boards, None), columns, 1, operation, |table, _, answer| table.push(answer.values()))
    }

    /// The columns that `add_rows` fills from an operation's answers. Each board gets at least `rows_each` rows.
    pub fn tabulate_with<O: Operation>(
        self,
        (boards, solutions): (View, Option<View>),
        (columns, style): (&[(&'static str, Kind)], Style),
        rows_each: usize,
        operation: &O,
        add_rows: impl Fn(&mut Table, Record, O::Answer) + Sync,
    ) -> Columns<'py> {
        let mut table = Table::new(columns, style);
        let tabulated = Tabulated { operation, empty: table.clone(), rows_each, add_rows };
        table.reserve(boards.len.saturating_mul(rows_each))?;
        let append = |batch: &mut Answered<Table>, _: &mut Tally| batch.answers().for_each(|part| table.append(part));
        let unread = self.run(|job| in_order(job, (boards, solutions), &tabulated, append))?;
        unread.tell(self.py, columns.iter().any(|&(name, _)| name == "status"))?;
        table.into_python(self.py)
    }
}

/// Runs `operation` on boards and their solutions, and gives each batch with its answers to `each`, in order.
pub fn in_order<O: Operation<Answer: 'static>>(
    job: &Job,
    (boards, solutions): (View, Option<View>),
    operation: &O,
    mut each: impl FnMut(&mut Answered<O::Answer>, &mut Tally) + Send,
) -> Result<Unread, Error> {
    let unread = Mutex::new(Unread::new(boards, solutions));
    let records = |range| {
        let records = boards.records(range, solutions);
        unread.lock().unwrap_or_else(PoisonError::into_inner).add(&records);
        records
    };
    let source = Source::in_memory(boards.len, &records);
    let each = |batch: &mut _, out: &mut ChunkOutput| {
        each(batch, &mut out.tally);
        Ok(())
    };
    job.in_order(source, operation, each, &mut Discard)?;
    Ok(unread.into_inner().unwrap_or_else(PoisonError::into_inner))
}

/// Does `work` on another thread, and cancels it if a signal handler raises an exception.
fn watch<T: Send>(job: &Job, work: impl FnOnce() -> T + Send) -> PyResult<T> {
    thread::scope(|scope| {
        let (sender, done) = mpsc::channel();
        let worker = thread::Builder::new().spawn_scoped(scope, move || _ = sender.send(work()))?;
        let outcome = loop {
            match done.recv_timeout(POLL) {
                Ok(outcome) => break Ok(outcome),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => unreachable!("the work catches its own panics"),
            }
            if let Some(Err(raised)) = Python::try_attach(|py| py.check_signals()) {
                job.cancel.cancel();
                break Err(raised);
            }
        };
        // The scope alone would not wait for the system to be rid of the thread.
        let _ = worker.join();
        outcome
    })
}
