//! A run over many records.

use super::console::Palette;
use super::desk::Desk;
use super::input::Parcel;
use super::sheet::{Page, Rules};
use super::{BatchArgs, Console, Exit, Inputs, Items, Output, Progress, Result, Sheet, Statuses};
use crate::format::{Columns, Document, PuzzleFormat, PuzzleWriter, RowFormat, RowWriter};
use crate::logic::{Grade, Rating};
use crate::pipeline::{Outlet, Pipeline, lock};
use crate::solve::Solver;
use std::convert::Infallible;
use std::ops::{ControlFlow, RangeInclusive};
use std::path::Path;
use std::sync::Mutex;

/// How many records a chunk should hold. Within these bounds, the pipeline follows the measured cost.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pace {
    /// A record takes microseconds at most. Enough to keep the batch engine's lanes full, and few enough to stay in
    /// the cache.
    Bulk,
    /// A record may take a millisecond.
    Varied,
    /// A record may take seconds, so no thread should be left with many of them.
    Costly,
}

impl Pace {
    /// The pace of work that may look for steps up to this rating.
    pub fn rating_up_to(ceiling: Rating) -> Self {
        match Grade::of(ceiling) {
            Grade::Easy | Grade::Medium | Grade::Hard => Self::Bulk,
            Grade::Expert => Self::Varied,
            Grade::Extreme => Self::Costly,
        }
    }

    fn records(self) -> RangeInclusive<usize> {
        match self {
            Self::Bulk => 2048..=4096,
            Self::Varied => 1..=1024,
            Self::Costly => 1..=8,
        }
    }
}

/// A run of a command over its inputs.
pub struct Batch<'a> {
    pub(super) args: &'a BatchArgs,
    pub(super) inputs: Inputs,
    desk: Desk,
    rules: Rules,
}

/// What a worker sends down the pipeline.
enum Message<T> {
    /// A part of a chunk's bytes, sent ahead.
    Part(Page),
    /// The end of a chunk: its last bytes, the worker's answer, and how far the run has come.
    End { page: Page, answer: Result<T>, position: u64, records: u64 },
}

impl<'a> Batch<'a> {
    /// Checks the inputs and opens the output. `acceptable` is the command's own rule, which `--allow` widens.
    pub fn open(args: &'a BatchArgs, console: Console, acceptable: Statuses) -> Result<Self> {
        let inputs = args.input.open()?;
        let desk = Desk::new(console, Output::create(args.run.output.as_deref())?);
        let (acceptable, palette) = (acceptable.with(&args.allow), console.stderr_palette());
        Ok(Self { args, inputs, desk, rules: Rules { acceptable, max_nodes: Solver::DEFAULT_MAX_NODES, palette } })
    }

    pub fn inputs(&mut self) -> &mut Inputs {
        &mut self.inputs
    }

    /// The main output, for what goes before or after the records.
    pub fn output(&mut self) -> &mut Output {
        &mut self.desk.output
    }

    /// The colours for the main output.
    pub fn palette(&self) -> Palette {
        self.desk.console.palette(self.desk.output.is_terminal())
    }

    /// The budget that notes on `gave-up` name.
    pub fn set_max_nodes(&mut self, max_nodes: u64) {
        self.rules.max_nodes = max_nodes;
    }

    /// Opens the file that [`Sheet::side`] goes to. It takes its name together with the main output.
    pub fn side_output(&mut self, path: &Path, document: Document) -> Result<&mut Output> {
        let mut side = Output::create(Some(path))?;
        side.check_apart_from(&self.desk.output)?;
        side.set_document(document);
        Ok(self.desk.side.insert(side))
    }

    /// Makes the main output a table with these columns, minding `--blank` and `--keep-columns`.
    pub fn table(&mut self, format: RowFormat, names: &[&str]) -> Result<RowWriter> {
        let rows = self.extend(RowWriter::new(format, names))?;
        self.output().set_document(rows.document());
        Ok(rows)
    }

    /// Applies `--blank` and `--keep-columns` to a table.
    pub fn extend(&mut self, rows: RowWriter) -> Result<RowWriter> {
        Ok(rows.with_blank(self.args.run.blank.unwrap_or_default()).keeping(&self.kept_columns()?.names))
    }

    /// Makes the main output a file of puzzles, minding `--blank` and `--keep-columns`.
    pub fn puzzle_writer(&mut self, format: PuzzleFormat) -> Result<PuzzleWriter> {
        let writer = PuzzleWriter::new(format, self.args.run.blank).keeping(&self.kept_columns()?);
        self.output().set_document(writer.document());
        Ok(writer)
    }

    fn kept_columns(&mut self) -> Result<Columns> {
        if self.args.keep_columns { self.inputs.columns() } else { Ok(Columns::default()) }
    }

    /// Gives every chunk to a worker. `new_worker` is called once on each thread, so a worker can keep a solver.
    ///
    /// An error, a worker's or the frame's own, ends the process once all before it has been written.
    pub fn run<W>(&mut self, pace: Pace, new_worker: impl Fn() -> W + Sync)
    where
        W: FnMut(&Items, &mut Sheet) -> Result<()>,
    {
        let new_worker = || {
            let mut worker = new_worker();
            move |items: Items, sheet: &mut Sheet| worker(&items, sheet)
        };
        self.drive(pace, 0, new_worker, |(), _| Ok(()));
    }

    /// As [`Batch::run`], but each worker's answer then goes to `in_order`, a chunk at a time in the input's order.
    pub fn run_ordered<W, T: Send>(
        &mut self,
        pace: Pace,
        new_worker: impl Fn() -> W + Sync,
        mut in_order: impl FnMut(&Items, T, &mut Sheet) -> Result<()> + Send,
    ) where
        W: FnMut(&Items, &mut Sheet) -> Result<T>,
    {
        let new_worker = || {
            let mut worker = new_worker();
            move |items: Items, sheet: &mut Sheet| Ok((worker(&items, sheet)?, items))
        };
        // A chunk's text, its puzzles and the answers to them are each about the same size.
        self.drive(pace, 4, new_worker, |(answer, items), sheet| in_order(&items, answer, sheet));
    }

    /// Exchanges the inputs for others, so that a run can read files besides its own. The summary tells of the last.
    pub fn swap_inputs(&mut self, inputs: Inputs) -> Inputs {
        std::mem::replace(&mut self.inputs, inputs)
    }

    /// A waiting answer is taken to hold `answer_weight` times its chunk's bytes.
    fn drive<W, T: Send>(
        &mut self,
        pace: Pace,
        answer_weight: usize,
        new_worker: impl Fn() -> W + Sync,
        mut in_order: impl FnMut(T, &mut Sheet) -> Result<()> + Send,
    ) where
        W: FnMut(Items, &mut Sheet) -> Result<T>,
    {
        let Self { args, inputs, desk, rules } = self;
        desk.progress = if inputs.are_typed() { Progress::hidden() } else { desk.console.progress(inputs.size()) };
        let (rules, spare, mut done) = (*rules, &Spare::default(), 0);

        let source = |wanted| {
            let parcel = inputs.next(wanted).transpose()?;
            let records = parcel.as_ref().map_or(0, |parcel| parcel.chunk.len());
            Some((parcel, records))
        };
        let new_worker = || {
            let mut worker = new_worker();
            move |parcel: Result<Parcel>, outlet: &mut Outlet<Message<T>>| match parcel {
                Ok(parcel) => work(parcel, spare.page(), rules, answer_weight, &mut worker, outlet),
                Err(error) => {
                    outlet.send(Message::End { page: Page::default(), answer: Err(error), position: 0, records: 0 }, 0)
                }
            }
        };
        let deliver = |message| {
            match message {
                Message::Part(page) => drop(desk.post(page)),
                Message::End { page, answer, position, records } => {
                    spare.keep(conclude(desk, page, rules, |sheet| in_order(answer?, sheet)));
                    done += records;
                    desk.progress.set(position, done);
                }
            }
            ControlFlow::<Infallible>::Continue(())
        };
        let ControlFlow::Continue(()) =
            Pipeline { threads: args.run.threads(), chunk_size: pace.records() }.run(source, new_worker, deliver);
        desk.progress.clear();
    }

    /// Gives the outputs their names, and writes the summary, with the command's own `remark` if it has one.
    pub fn finish(self, remark: &str) -> Result<Exit> {
        self.desk.close(&self.inputs, remark)
    }

    /// Writes on one more sheet, after all the records.
    pub fn append(&mut self, write: impl FnOnce(&mut Sheet) -> Result<()>) {
        conclude(&mut self.desk, Page::default(), self.rules, write);
    }
}

/// A worker's part: parses a chunk, has `worker` fill the page, and sends it on.
fn work<T>(
    parcel: Parcel,
    page: Page,
    rules: Rules,
    answer_weight: usize,
    worker: &mut impl FnMut(Items, &mut Sheet) -> Result<T>,
    outlet: &mut Outlet<Message<T>>,
) {
    let weight = |page: &Page| page.out.capacity() + page.side.capacity();
    let (position, records, answer_bytes) =
        (parcel.position, parcel.chunk.len() as u64, parcel.chunk.size() * answer_weight);
    let mut send_ahead = |page| {
        let bytes = weight(&page);
        outlet.send(Message::Part(page), bytes);
    };
    let mut sheet = Sheet::new(page, rules, &mut send_ahead);
    let answer = worker(parcel.parse(), &mut sheet);
    let page = sheet.take_page();
    let bytes = weight(&page) + answer_bytes;
    outlet.send(Message::End { page, answer, position, records }, bytes);
}

/// The part that is done in order: lets `write` add to a page, posts it, and returns its buffer.
fn conclude(desk: &mut Desk, page: Page, rules: Rules, write: impl FnOnce(&mut Sheet) -> Result<()>) -> Vec<u8> {
    let mut post_ahead = |page| drop(desk.post(page));
    let mut sheet = Sheet::new(page, rules, &mut post_ahead);
    let outcome = write(&mut sheet);
    let page = sheet.take_page();
    let buffer = desk.post(page);
    outcome.unwrap_or_else(|error| desk.abandon(&error));
    buffer
}

/// Buffers that have been written out. Using them again saves the system from mapping fresh memory for each chunk.
#[derive(Default)]
struct Spare(Mutex<Vec<Vec<u8>>>);

impl Spare {
    fn page(&self) -> Page {
        Page { out: lock(&self.0).pop().unwrap_or_default(), ..Page::default() }
    }

    fn keep(&self, mut buffer: Vec<u8>) {
        buffer.clear();
        lock(&self.0).push(buffer);
    }
}
