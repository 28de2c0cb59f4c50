//! Running an operation.

use super::error::{Error, Result};
use super::sink::{ChunkOutput, Sink};
use super::source::{InputChunk, Position, Source};
use super::summary::{InputSummary, Summary};
use crate::format::Piece;
use crate::ops::{Answered, Answers, Cost, Operation, Tally};
use crate::pipeline::{Cancel, Outlet, Pipeline, StopFlag, lock};
use crate::record::{Board, Record, Records, Status, Statuses};
use std::any::Any;
use std::num::NonZeroUsize;
use std::ops::{ControlFlow, RangeInclusive};
use std::sync::Mutex;
use std::sync::atomic::Ordering;

/// The size at which a chunk's bytes are sent ahead of the rest, so that one record can give any amount. A whole chunk
/// of usual rows stays below it, and keeps its buffer.
const SPILL_BYTES: usize = 1 << 20;
/// About what a record and its answer hold while they wait for their turn.
const ANSWERED_BYTES: usize = 512;

/// How to run operations.
#[derive(Clone, Debug, Default)]
pub struct Job {
    /// `None` for one a core.
    pub threads: Option<NonZeroUsize>,
    pub cancel: Cancel,
    /// Statuses to accept besides the operation's own.
    pub allowed: Vec<Status>,
    /// What writing an answer costs, if that may be more than finding it.
    pub render_cost: Option<Cost>,
}

impl Job {
    /// Runs `operation`, and has `render` write each answer on the thread that found it.
    pub fn render<'a, O: Operation>(
        &self,
        source: impl Into<Source<'a>>,
        operation: &O,
        render: impl Fn(Record, &O::Answer, &mut ChunkOutput) -> Result<()> + Sync,
        sink: &mut dyn Sink,
    ) -> Result<Summary> {
        let new_worker = |stop: &StopFlag| -> Worker {
            let (mut state, render) = (operation.state(stop), &render);
            Box::new(move |records, output, send_ahead| {
                check_applies(operation, &records)?;
                let mut renderer = Renderer { render, output, send_ahead, outcome: Ok(None) };
                let _ = operation.apply(&mut state, &records, &mut renderer);
                renderer.outcome
            })
        };
        let cost = operation.cost().max(self.render_cost.unwrap_or(Cost::Microseconds));
        self.run(source.into(), (cost, O::ACCEPTS), &new_worker, &mut |_, _| Ok(()), sink)
    }

    /// Runs `operation`, and gives each batch with its answers to `each`, in order.
    pub fn in_order<'a, O: Operation<Answer: 'static>>(
        &self,
        source: impl Into<Source<'a>>,
        operation: &O,
        mut each: impl FnMut(&mut Answered<O::Answer>, &mut ChunkOutput) -> Result<()> + Send,
        sink: &mut dyn Sink,
    ) -> Result<Summary> {
        let new_worker = |stop: &StopFlag| -> Worker {
            let mut state = operation.state(stop);
            Box::new(move |records, output, _| {
                check_applies(operation, &records)?;
                Ok(Some(Box::new(Answered::new(operation, &mut state, records, &mut output.tally))))
            })
        };
        let mut each = |mut answered: AnyAnswered, output: &mut ChunkOutput| {
            each(answered.downcast_mut().expect("the workers above made it"), output)
        };
        self.run(source.into(), (operation.cost(), O::ACCEPTS), &new_worker, &mut each, sink)
    }

    /// All that does not depend on the operation's types, and so is compiled only once.
    fn run<'w>(
        &self,
        Source { mut next, stop }: Source,
        (cost, acceptable): (Cost, Statuses),
        new_worker: &(dyn Fn(&StopFlag) -> Worker<'w> + Sync),
        each: &mut (dyn FnMut(AnyAnswered, &mut ChunkOutput) -> Result<()> + Send),
        sink: &mut dyn Sink,
    ) -> Result<Summary> {
        self.cancel.connect(&stop);
        // Buffers that have been written out, and need not be grown again for the next chunks.
        let (spare, acceptable) = (&Mutex::new(Vec::new()), acceptable.with(&self.allowed));
        let new_worker = || {
            let mut worker = new_worker(&stop);
            move |chunk: InputChunk, outlet: &mut Outlet<Message>| {
                let main = lock(spare).pop().unwrap_or_default();
                work(chunk, &mut worker, ChunkOutput { main, ..ChunkOutput::new(acceptable) }, outlet);
            }
        };
        let mut writer =
            OrderedWriter { sink, each, summary: Summary::default(), present: InputSummary::default(), records: 0 };
        let deliver = |message| match writer.write(message) {
            Ok(buffer) => {
                lock(spare).extend(buffer);
                ControlFlow::Continue(())
            }
            Err(error) => ControlFlow::Break(error),
        };
        let source = |wanted| next(wanted).map(|chunk| (chunk.records, chunk)).map(|(size, chunk)| (chunk, size));
        match (Pipeline { threads: self.threads, chunk_size: chunk_size(cost) }).run(&stop, source, new_worker, deliver)
        {
            ControlFlow::Break(error) => Err(error),
            ControlFlow::Continue(()) if stop.load(Ordering::Relaxed) => Err(Error::Cancelled),
            ControlFlow::Continue(()) => Ok(writer.summary),
        }
    }
}

/// Ends the run at a record whose own rules the operation has no answer for.
fn check_applies(operation: &impl Operation, records: &Records) -> Result<()> {
    if records.boards().variants().is_empty() {
        return Ok(());
    }
    records.iter().try_for_each(|record| match record.board() {
        Some(board @ Board::Variant(_)) => {
            operation.check_applies_to(board.notation()).map_err(|why| Error::at(record, why))
        }
        _ => Ok(()),
    })
}

/// How many records a chunk should hold. Within these bounds, the pipeline follows the measured cost.
fn chunk_size(cost: Cost) -> RangeInclusive<usize> {
    match cost {
        // Enough to keep the batch engine's lanes full, and few enough to stay in the cache.
        Cost::Microseconds => 2048..=4096,
        Cost::Milliseconds => 1..=1024,
        // No thread should be left with many of them.
        Cost::Seconds => 1..=8,
    }
}

/// An [`Answered`] of the operation that is running.
type AnyAnswered = Box<dyn Any + Send>;
/// Sends some of a chunk's output ahead. It breaks if the run has stopped.
type SendAhead<'a> = &'a mut dyn FnMut(ChunkOutput) -> ControlFlow<()>;
/// One thread's operation. It gives what is left to do in order.
type Worker<'a> = Box<dyn FnMut(Records, &mut ChunkOutput, SendAhead) -> Result<Option<AnyAnswered>> + 'a>;

/// What a worker sends down the pipeline: some of a chunk's output, and with the last of it, the chunk's end.
struct Message {
    output: ChunkOutput,
    end: Option<ChunkEnd>,
}

struct ChunkEnd {
    outcome: Result<Option<AnyAnswered>>,
    /// The chunk's share of its input.
    read: InputSummary,
    position: Position,
}

/// The part that any thread may do.
fn work(chunk: InputChunk, worker: &mut Worker, mut output: ChunkOutput, outlet: &mut Outlet<Message>) {
    let Some((records, position)) = (chunk.parse)() else { return };
    let (name, count, malformed) = (records.source().clone(), records.len(), records.malformed() as u64);
    let read = InputSummary { name, records: count as u64, malformed, skipped: 0 };
    let mut send = |output: ChunkOutput, end, more_bytes: usize| {
        let bytes = output.main.size().max(output.main.capacity()) + output.side.size() + more_bytes;
        outlet.send(Message { output, end }, bytes);
        if outlet.is_stopped() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    };
    let outcome = worker(records, &mut output, &mut |part| send(part, None, 0));
    let answered_bytes = if matches!(outcome, Ok(Some(_))) { count * ANSWERED_BYTES } else { 0 };
    let _ = send(output, Some(ChunkEnd { outcome, read, position }), answered_bytes);
}

/// Writes answers as an operation finds them.
struct Renderer<'a, Render> {
    render: &'a Render,
    output: &'a mut ChunkOutput,
    send_ahead: SendAhead<'a>,
    outcome: Result<Option<AnyAnswered>>,
}

impl<Render> Renderer<'_, Render> {
    #[inline]
    fn write<Answer>(&mut self, record: Record, answer: &Answer) -> ControlFlow<()>
    where
        Render: Fn(Record, &Answer, &mut ChunkOutput) -> Result<()>,
    {
        if let Err(error) = (self.render)(record, answer, self.output) {
            self.outcome = Err(error);
            return ControlFlow::Break(());
        }
        if self.output.main.size() + self.output.side.size() < SPILL_BYTES {
            return ControlFlow::Continue(());
        }
        (self.send_ahead)(self.output.take())
    }
}

impl<Answer, Render: Fn(Record, &Answer, &mut ChunkOutput) -> Result<()>> Answers<Answer> for Renderer<'_, Render> {
    #[inline]
    fn push(&mut self, record: Record, answer: Answer) -> ControlFlow<()> {
        self.write(record, &answer)
    }

    fn push_all(&mut self, records: &Records, answers: Vec<Answer>) -> ControlFlow<()> {
        records.iter().zip(&answers).try_for_each(|(record, answer)| self.write(record, answer))
    }

    #[inline]
    fn tally(&mut self) -> &mut Tally {
        &mut self.output.tally
    }
}

/// The part that is done in order.
struct OrderedWriter<'a> {
    sink: &'a mut dyn Sink,
    each: &'a mut (dyn FnMut(AnyAnswered, &mut ChunkOutput) -> Result<()> + Send),
    /// The inputs that have ended, the one that has not, and the records of them all.
    summary: Summary,
    present: InputSummary,
    records: u64,
}

impl OrderedWriter<'_> {
    /// Gives back a buffer for another chunk. An error comes only after all before it has been written.
    fn write(&mut self, Message { mut output, end }: Message) -> Result<Option<Piece>> {
        let Some(ChunkEnd { outcome, read, position }) = end else {
            return self.sink.write(&output.main, &output.side, output.tally).map(|()| None);
        };
        let outcome =
            outcome.and_then(|answered| answered.map_or(Ok(()), |answered| (self.each)(answered, &mut output)));
        let ChunkOutput { mut main, side, tally } = output;
        self.sink.write(&main, &side, tally).and(outcome)?;

        self.records += read.records;
        self.present.records += read.records;
        self.present.malformed += read.malformed;
        if let Some(skipped) = position.end.transpose()? {
            self.summary.inputs.push(InputSummary { name: read.name, skipped, ..std::mem::take(&mut self.present) });
        }
        self.sink.progress(position.done, self.records);
        main.clear();
        Ok(Some(main))
    }
}
