//! Chunks in, work on every core, results out in order. Nothing here knows of Sudoku.
//!
//! All threads are alike. Each takes a chunk from the source, works on it, and sends its results to the [`Queue`];
//! whichever thread finds the next result due hands it over. So a chunk stays in one core's cache from reading to
//! writing, and a thread that waits for input holds no result back.

mod cancel;
#[cfg_attr(not(feature = "cli"), allow(dead_code))]
mod chore;
mod queue;
#[cfg(test)]
mod tests;

pub use cancel::Cancel;
pub(crate) use cancel::StopFlag;
#[cfg(feature = "bulk")]
pub(crate) use chore::{Chore, workers};
pub(crate) use queue::{Outlet, lock};

use queue::Queue;
use std::num::NonZeroUsize;
use std::ops::{ControlFlow, RangeInclusive};
use std::sync::Mutex;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

/// The work that a chunk should hold: little enough that the threads finish together and progress shows.
const CHUNK_TIME: Duration = Duration::from_millis(25);
/// The work after which starting threads is worth what it costs, even though the chunks come short.
const TIME_ALONE: Duration = Duration::from_millis(1);

/// How to spread a run over threads.
#[derive(Clone, Debug)]
pub(crate) struct Pipeline {
    /// The most threads to use; `None` for one a core.
    pub threads: Option<NonZeroUsize>,
    /// The sizes of chunk to ask for, in the source's own unit. Within them, the size follows the measured cost.
    pub chunk_size: RangeInclusive<usize>,
}

impl Pipeline {
    /// Runs until the source is empty, `stop` is set or `deliver` breaks, and returns what it broke with.
    ///
    /// - `source` is asked for a chunk of about some size, and gives one with its real size. It may block.
    /// - `new_worker` is called on each thread. Its worker sends any number of results for each chunk.
    /// - `deliver` gets the results in order, as soon as they are due. While it is slow, the workers wait.
    ///
    /// An error travels as a chunk or a result, and so is met in order too. A break sets `stop`, after which
    /// nothing is delivered. The run still waits for chunks that were begun, so a long search should watch it.
    pub fn run<Chunk: Send, Worker, Output: Send, Break: Send>(
        &self,
        stop: &AtomicBool,
        source: impl FnMut(usize) -> Option<(Chunk, usize)> + Send,
        new_worker: impl Fn() -> Worker + Sync,
        mut deliver: impl FnMut(Output) -> ControlFlow<Break> + Send,
    ) -> ControlFlow<Break>
    where
        Worker: FnMut(Chunk, &mut Outlet<Output>),
    {
        let mut outcome = ControlFlow::Continue(());
        let mut deliver = |output| deliver(output).map_break(|reason| outcome = ControlFlow::Break(reason));
        let run =
            Run { sizes: &self.chunk_size, source: Mutex::new(Some(source)), queue: Queue::new(&mut deliver, stop) };

        let (mut worker, mut alone) = (None, Duration::ZERO);
        let least = *self.chunk_size.start();
        // A short chunk means that the input has ended or paused, so other threads would have nothing to do.
        while let Some(turn) = run.take(least) {
            if turn.size > least / 2 || alone > TIME_ALONE {
                let first = Mutex::new(Some(turn));
                self.on_every_thread(|| {
                    let first = lock(&first).take();
                    run.work(first.or_else(|| run.take(least)), new_worker());
                });
                break;
            }
            alone += turn.finish(worker.get_or_insert_with(&new_worker));
        }
        drop(run);
        outcome
    }

    /// Runs `work` on each thread of a pool, where a thread that has finished can take up the `rayon` jobs of the
    /// others. With one thread, or if no more can be had, it runs here.
    fn on_every_thread(&self, work: impl Fn() + Sync) {
        let threads = usable_threads(self.threads);
        match (threads > 1).then(|| rayon::ThreadPoolBuilder::new().num_threads(threads).build()) {
            Some(Ok(pool)) => drop(pool.broadcast(|_| work())),
            _ => work(),
        }
    }
}

/// The threads that a run gets; `None` asks for one a core. More than that would only take turns, each with its own
/// chunk in the way of the others. Two are always granted, so that the order is put to the test on any machine.
pub(crate) fn usable_threads(wanted: Option<NonZeroUsize>) -> usize {
    let cores = || std::thread::available_parallelism().map_or(1, usize::from);
    match wanted.map(usize::from) {
        Some(few @ ..=2) => few,
        Some(many) => many.min(cores().max(2)),
        None => cores(),
    }
}

/// What the threads of one run share.
struct Run<'a, Source, Output> {
    sizes: &'a RangeInclusive<usize>,
    /// `None` once it has run dry.
    source: Mutex<Option<Source>>,
    queue: Queue<'a, Output>,
}

impl<'a, Chunk, Source: FnMut(usize) -> Option<(Chunk, usize)>, Output> Run<'a, Source, Output> {
    /// The next chunk, with its place in the order.
    fn take(&self, wanted: usize) -> Option<Turn<'_, 'a, Chunk, Output>> {
        let mut source = self.source.lock().ok().filter(|_| !self.queue.is_stopped())?;
        let Some((chunk, size)) = source.as_mut()?(wanted) else {
            *source = None;
            return None;
        };
        Some(Turn { chunk, size, outlet: self.queue.reserve() })
    }

    /// One thread's part of the run.
    fn work<'r>(
        &'r self,
        mut next: Option<Turn<'r, 'a, Chunk, Output>>,
        mut worker: impl FnMut(Chunk, &mut Outlet<Output>),
    ) {
        while let Some(turn) = next {
            let size = turn.size;
            let time = turn.finish(&mut worker);
            chore::do_offered();
            next = self.take(next_size(size, time).clamp(*self.sizes.start(), *self.sizes.end()));
        }
    }
}

struct Turn<'q, 'a, Chunk, Output> {
    chunk: Chunk,
    size: usize,
    outlet: Outlet<'q, 'a, Output>,
}

impl<Chunk, Output> Turn<'_, '_, Chunk, Output> {
    /// Does the work, and returns the time that the work itself took.
    fn finish(mut self, worker: &mut impl FnMut(Chunk, &mut Outlet<Output>)) -> Duration {
        let start = Instant::now();
        worker(self.chunk, &mut self.outlet);
        start.elapsed().saturating_sub(self.outlet.time_sending())
    }
}

/// The size that would take [`CHUNK_TIME`] at the last chunk's pace. It falls at once, but grows by steps.
fn next_size(size: usize, time: Duration) -> usize {
    (size as f64 * CHUNK_TIME.div_duration_f64(time).min(4.0)) as usize
}
