//! A run over many records.

use super::console::Palette;
use super::desk::Desk;
use super::relay::Relay;
use super::sheet::{Page, Rules};
use super::{BatchArgs, Console, Exit, Inputs, Items, Output, Progress, Result, Sheet, Statuses};
use crate::format::{Chunk, Columns, Document, PuzzleFormat, PuzzleWriter, RowFormat, RowWriter};
use crate::logic::{Grade, Rating};
use crate::pipeline::{Outlet, Pipeline};
use crate::solve::Solver;
use std::convert::Infallible;
use std::ops::{ControlFlow, RangeInclusive};
use std::path::Path;

/// About what a parsed record and a worker's answer to it hold, while they wait for their turn.
const PARSED_BYTES: usize = 256;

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
        self.inputs.check_apart_from(path)?;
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
        self.drive(pace, |_| 0, new_worker, |(), _| Ok(()));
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
        self.drive(
            pace,
            |chunk| chunk.size() + chunk.len() * PARSED_BYTES,
            new_worker,
            |(answer, items), sheet| in_order(&items, answer, sheet),
        );
    }

    /// Exchanges the inputs for others, so that a run can read files besides its own. The summary tells of the last.
    pub fn swap_inputs(&mut self, inputs: Inputs) -> Inputs {
        std::mem::replace(&mut self.inputs, inputs)
    }

    fn drive<W, T: Send>(
        &mut self,
        pace: Pace,
        answer_weight: fn(&Chunk) -> usize,
        new_worker: impl Fn() -> W + Sync,
        mut in_order: impl FnMut(T, &mut Sheet) -> Result<()> + Send,
    ) where
        W: FnMut(Items, &mut Sheet) -> Result<T>,
    {
        let Self { args, inputs, desk, rules } = self;
        desk.progress = if inputs.are_typed() { Progress::hidden() } else { desk.console.progress(inputs.size()) };
        let relay = &Relay::new(*rules, answer_weight);
        let source = |wanted| {
            let parcel = inputs.next(wanted).transpose()?;
            let records = parcel.as_ref().map_or(0, |parcel| parcel.chunk.len());
            Some((parcel, records))
        };
        let new_worker = || {
            let mut worker = new_worker();
            move |parcel, outlet: &mut Outlet<_>| relay.work(parcel, &mut worker, outlet)
        };
        let deliver = |message| {
            relay.deliver(message, desk, &mut in_order);
            ControlFlow::<Infallible>::Continue(())
        };
        let pipeline = Pipeline { threads: args.run.threads(), chunk_size: pace.records() };
        let ControlFlow::Continue(()) = pipeline.run(source, new_worker, deliver);
        desk.progress.clear();
    }

    /// Writes on one more sheet, after all the records.
    pub fn append(&mut self, write: impl FnOnce(&mut Sheet) -> Result<()>) {
        self.desk.complete(Page::default(), self.rules, write);
    }

    /// Gives the outputs their names, and writes the summary, with the command's own `remark` if it has one.
    pub fn finish(self, remark: &str) -> Result<Exit> {
        self.desk.close(&self.inputs, remark)
    }
}
