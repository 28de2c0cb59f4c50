//! The inputs of a run, read in order as one stream of chunks.

use super::error::{Error, Result};
use super::input::{Input, failure};
use super::source::{InputChunk, Position, Source};
use crate::format::{After, Carrier, Joiner, Preview, ReadOptions, RuleColumn, SHRANK};
use crate::pipeline::{Cancel, StopFlag};
use crate::record::{Board, Boards, Column, Records, Role};
use std::collections::{HashMap, VecDeque};
use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver};

/// What a record is taken to weigh until one has been seen: a plain line.
const LINE_BYTES: usize = 82;
/// However long the records are, no chunk is asked to be larger than this.
const MAX_CHUNK_BYTES: usize = 1 << 20;
/// How many files may stay open from a look at their start until their turn. Systems allow as few as 256 in all.
const MAX_OPEN: usize = 64;
const BATCH_RECORDS: usize = 2048;

type Check = dyn Fn(&Records) -> Result<()> + Send + Sync;

pub struct Inputs {
    pub options: ReadOptions,
    /// Told, as each input is begun, what to report if its file is cut short under its map. That raises a signal, which
    /// only a whole program can catch.
    pub on_begin: fn(&Error),
    checks: Vec<Arc<Check>>,
    unread: VecDeque<Input>,
    stop: StopFlag,
}

impl Default for Inputs {
    fn default() -> Self {
        Self::new([], ReadOptions::default())
    }
}

impl Inputs {
    pub fn new(inputs: impl IntoIterator<Item = Input>, options: ReadOptions) -> Self {
        Self {
            options,
            on_begin: |_| (),
            checks: Vec::new(),
            unread: inputs.into_iter().collect(),
            stop: StopFlag::default(),
        }
    }

    /// Has `check` see each batch, on the thread that parsed it. An error ends the run after that batch.
    pub fn add_check(&mut self, check: Arc<Check>) {
        self.checks.push(check);
    }

    /// Drops the input at this place.
    pub fn remove(&mut self, number: usize) {
        self.unread.remove(number);
    }

    /// The bytes to read, unless some input is a stream.
    pub fn size(&self) -> Option<u64> {
        self.unread.iter().map(|input| input.size).sum()
    }

    /// The name and the preview of each input. This waits for the start of each, and loses nothing.
    pub fn previews(&mut self) -> Result<Vec<(Arc<str>, Preview)>> {
        self.options.wants_fields = true;
        let look = |(number, input): (usize, &mut Input)| {
            let preview = input.open(&self.options, &self.stop).and_then(|reader| reader.preview().cloned());
            if number >= MAX_OPEN {
                input.close_for_now();
            }
            Ok((input.name.clone(), preview.map_err(|error| failure(&input.name, &error))?))
        };
        self.unread.iter_mut().enumerate().map(look).collect()
    }

    /// The columns for the rules that the starts of the inputs state. This decodes no other column. It waits for a stream
    /// only if that is the first input: a later one may not begin until those before it have been read.
    pub fn rule_columns(&mut self) -> Result<Vec<RuleColumn>> {
        let mut stated = Vec::new();
        for (number, input) in self.unread.iter_mut().enumerate() {
            let was_open = input.is_open();
            if number > 0 && input.size.is_none() && !was_open {
                continue;
            }
            // A file is opened afresh for the run, which then meets any fault in its turn. A stream cannot be.
            let options =
                ReadOptions { wants_fields: self.options.wants_fields || input.is_stream(), ..self.options.clone() };
            match input.open(&options, &self.stop).and_then(|reader| reader.preview().cloned()) {
                Ok(Preview { columns, examples, .. }) => {
                    stated.extend(columns.iter().filter_map(|column| RuleColumn::of_field(&column.name, column.role)));
                    let is_needed =
                        |rule: &RuleColumn| examples.iter().any(|board| rule.is_needed_for(Board::Variant(board)));
                    stated.extend(RuleColumn::ALL.into_iter().filter(is_needed));
                }
                Err(error) if input.is_stream() => return Err(failure(&input.name, &error)),
                Err(_) => {}
            }
            if !was_open {
                input.close_for_now();
            }
        }
        Ok(stated)
    }

    /// The columns and keys of all the inputs together, in the order in which they first come.
    pub fn columns(&mut self) -> Result<Vec<Column>> {
        let mut previews = self.previews()?;
        previews.retain(|(_, preview)| preview.carrier != Carrier::Blank);
        let inputs = previews.len();
        // Each with the number of inputs that have it. A header may have a name twice, so the key says which it is.
        let (mut all, mut places) = (Vec::<(Column, usize)>::new(), HashMap::new());
        for (_, preview) in previews {
            let mut repeats = HashMap::<String, usize>::new();
            for column in preview.columns {
                let nth = repeats.entry(column.name.clone()).or_default();
                *nth += 1;
                let place = *places.entry((column.name.clone(), *nth)).or_insert(all.len());
                let Some((known, count)) = all.get_mut(place) else {
                    all.push((column, 1));
                    continue;
                };
                *count += 1;
                known.kind = known.kind.joined(column.kind);
                known.role = if known.role == column.role { known.role } else { Role::Other };
                known.stored_as = known.stored_as.take().filter(|stored| Some(stored) == column.stored_as.as_ref());
            }
        }
        // A stored type can be kept only if no input has the column in another, or lacks it.
        let settle = |(column, count): (Column, usize)| Column {
            stored_as: column.stored_as.filter(|_| count == inputs),
            ..column
        };
        Ok(all.into_iter().map(settle).collect())
    }

    /// The batches in order, read on the calling thread. An error is the last item.
    pub fn into_batches(self, cancel: &Cancel) -> impl Iterator<Item = Result<Records>> + Send + use<> {
        let (Source { mut next, stop }, mut has_failed) = (Source::from(self), false);
        cancel.connect(&stop);
        std::iter::from_fn(move || {
            let (records, position) = (next(BATCH_RECORDS).filter(|_| !has_failed)?.parse)()?;
            let batch = position.end.transpose().map(|_| records);
            has_failed = batch.is_err();
            Some(batch)
        })
    }
}

impl From<Inputs> for Source<'_> {
    fn from(inputs: Inputs) -> Self {
        let (first, previous) = mpsc::sync_channel(1);
        let _ = first.send(Numbering::default());
        let (stop, record_bytes) = (Arc::clone(&inputs.stop), Arc::new(LINE_BYTES.into()));
        let mut cutter = Cutter { inputs, previous, record_bytes, is_begun: false, bytes_before: 0 };
        Self { next: Box::new(move |wanted| cutter.next(wanted)), stop }
    }
}

/// What a chunk has to know of those before it. A chunk is cut without counting its records or lines, so each worker
/// parses its own, takes this from the worker before, and hands it to the next at once.
#[derive(Default)]
struct Numbering {
    joiner: Joiner,
    records: u64,
    /// Those of the present input alone.
    input_bytes: usize,
    input_records: usize,
}

struct Cutter {
    inputs: Inputs,
    /// Where the last chunk will leave the numbering.
    previous: Receiver<Numbering>,
    /// The mean size of the records lately.
    record_bytes: Arc<AtomicUsize>,
    is_begun: bool,
    /// The bytes of the inputs that have ended.
    bytes_before: u64,
}

impl Cutter {
    /// About `wanted` records, or those that have arrived.
    fn next<'a>(&mut self, wanted: usize) -> Option<InputChunk<'a>> {
        let Inputs { options, on_begin, checks, unread, stop } = &mut self.inputs;
        let record_bytes = self.record_bytes.load(Relaxed);
        let (name, chunk, done) = loop {
            let input = unread.front_mut()?;
            let name = Arc::clone(&input.name);
            if !std::mem::replace(&mut self.is_begun, true) {
                on_begin(&failure(&name, &io::Error::other(SHRANK)));
            }
            let reader = match input.open(options, stop) {
                Ok(reader) => reader,
                Err(error) => {
                    unread.clear();
                    let position = Position { done: self.bytes_before, end: Some(Err(failure(&name, &error))) };
                    let parse = Box::new(|| Some((Records::of_boards(Boards::default(), 0), position)));
                    return Some(InputChunk { records: 0, parse });
                }
            };
            let chunk = reader.next_chunk((wanted * record_bytes).min(MAX_CHUNK_BYTES));
            let done = self.bytes_before + reader.consumed();
            if let Some(chunk) = chunk {
                break (name, chunk, done);
            }
            unread.pop_front();
            (self.bytes_before, self.is_begun) = (done, false);
        };
        let (records, record_bytes) = (chunk.size.div_ceil(record_bytes), Arc::clone(&self.record_bytes));
        let (next, previous) = mpsc::sync_channel(1);
        let previous = std::mem::replace(&mut self.previous, previous);
        let checks = checks.clone();
        let parse = move || {
            let (size, parsed) = (chunk.size, chunk.parse());
            let mut numbering = previous.recv().ok()?;
            let (records, after) = numbering.joiner.join(parsed);
            let records = records.placed(Arc::clone(&name), numbering.records);
            numbering.records += records.len() as u64;
            numbering.input_bytes += size;
            numbering.input_records += records.len();
            if let Some(mean) = numbering.input_bytes.checked_div(numbering.input_records) {
                record_bytes.store(mean.max(1), Relaxed);
            }
            let end = match after {
                After::More => None,
                After::End(skipped) => Some(Ok(skipped)),
                After::Failed(error) => Some(Err(failure(&name, &error))),
            };
            if end.is_some() {
                numbering = Numbering { records: numbering.records, ..Numbering::default() };
            }
            let _ = next.send(numbering);
            let end = checks.iter().find_map(|check| check(&records).err()).map(Err).or(end);
            Some((records, Position { done, end }))
        };
        Some(InputChunk { records, parse: Box::new(parse) })
    }
}
