//! Parquet files, a batch of rows at a time. Only the columns that are wanted are decoded.

mod batch;
mod fault;
mod page;
mod schema;
mod stream;
mod values;

pub use fault::is_panic_expected;

use super::chunk::{Chunk, Cutter, End, Parsed, RECORD_BYTES};
use super::mapping::RegularFile;
use super::node::Node;
use super::options::ReadOptions;
use super::preview::{Carrier, Preview};
use super::roles::{Roles, Survey};
use super::source::too_much;
use super::text::{MAX_RECORD, refused};
use crate::record::{Field, Value};
use batch::{Batch, Plan};
use fault::{Fault, guarded};
use parquet::file::metadata::{ParquetMetaData, ParquetMetaDataReader};
use std::fs::File;
use std::io::{self, Read, Seek};
use std::path::Path;
use std::sync::Arc;
use stream::Stream;

/// So many rows show what the columns hold, or so many batches if the rows are heavy.
const SAMPLE_ROWS: u64 = 1000;
const SAMPLE_BATCHES: usize = 8;
/// What a block of each leaf should weigh, all together.
const BLOCKS_BYTES: usize = 2 << 20;

pub struct Table {
    file: Arc<File>,
    size: u64,
    metadata: Arc<ParquetMetaData>,
    plan: Arc<Plan>,
    /// For each leaf of the file, if it is wanted.
    streams: Vec<Option<Stream>>,
    rows_read: u64,
}

/// Whether a file has no bytes, or a footer that counts no rows.
pub fn is_empty_part(path: &Path) -> bool {
    let has_no_rows =
        |file: &File| read_footer(file).is_ok_and(|it| it.row_groups().iter().all(|group| group.num_rows() == 0));
    File::open(path).is_ok_and(|file| file.metadata().is_ok_and(|about| about.len() == 0) || has_no_rows(&file))
}

fn read_footer(file: &File) -> Result<ParquetMetaData, Fault> {
    guarded(|| Ok(ParquetMetaDataReader::new().parse_and_finish(file)?))
}

impl Table {
    /// `None` if the file is no Parquet.
    pub fn open(RegularFile(file, size): &RegularFile, options: &ReadOptions) -> io::Result<Option<Self>> {
        let (mut start, mut file) = ([0; 4], Arc::clone(file));
        let is_parquet = file.read_exact(&mut start).is_ok() && start == *b"PAR1";
        file.rewind()?;
        if !is_parquet {
            return Ok(None);
        }
        let metadata = Arc::new(read_footer(&file).map_err(|fault| fault.at(1))?);
        if let Some(limit) = options.max_unpacked {
            let refusal = |fault| if matches!(fault, Fault::LargePage) { too_much(limit) } else { fault.at(1) };
            guarded(|| stream::measure(&file, &metadata, limit as usize)).map_err(refusal)?;
        }
        let fields = metadata.file_metadata().schema().get_fields();
        let mut folders = options.folders.clone();
        folders.retain(|(name, ..)| fields.iter().all(|field| field.name() != name));
        let columns = guarded(|| schema::columns(&file, &metadata, &folders)).map_err(|fault| fault.at(1))?;
        let plan = Arc::new(Plan::new(columns, folders));
        let mut table = Self { file, size: *size, metadata, plan, streams: Vec::new(), rows_read: 0 };
        table.rewind();
        if let Some(roles) = table.choose_roles(options)? {
            table.plan = Arc::new(table.plan.with_roles(roles));
            table.rewind();
        }
        Ok(Some(table))
    }

    /// A table with no rows need not have a puzzle's column.
    fn choose_roles(&mut self, options: &ReadOptions) -> io::Result<Option<Roles>> {
        let mut survey = Survey::new(options);
        for _ in 0..SAMPLE_BATCHES {
            match self.next_batch((SAMPLE_ROWS - self.rows_read) as usize) {
                Ok(Some(batch)) => batch.show_to(&mut survey),
                Err(error) if self.rows_read == 0 => return Err(error),
                // A later fault is met again in its place, if its column is read at all.
                Ok(None) | Err(_) => break,
            }
            if self.rows_read == SAMPLE_ROWS {
                break;
            }
        }
        if self.rows_read == 0 {
            let names = self.plan.columns.iter().map(|(column, _)| Field::new(&column.name, Value::Null, column.role));
            return Ok(Roles::choose([Node::Fields(&names.collect::<Vec<_>>())], options).ok());
        }
        Roles::of(&survey).map(Some).map_err(|unclear| refused(unclear.into()))
    }

    fn rewind(&mut self) {
        let schema = self.metadata.file_metadata().schema_descr();
        let is_wanted = |leaf: &usize| self.plan.is_decoded(schema.get_column_root_idx(*leaf));
        let wanted = (0..schema.num_columns()).filter(is_wanted).count();
        let block_size = (BLOCKS_BYTES / wanted.max(2)).max(1 << 10);
        let stream = |leaf| Stream::new(Arc::clone(&self.file), Arc::clone(&self.metadata), leaf, block_size);
        self.streams = (0..schema.num_columns()).map(|leaf| is_wanted(&leaf).then(|| stream(leaf))).collect();
        self.rows_read = 0;
    }

    /// So many rows, or fewer if they are heavy.
    fn next_batch(&mut self, wanted: usize) -> io::Result<Option<Batch>> {
        let count = self.count_rows(wanted).map_err(|fault| fault.at(self.rows_read + 1))?;
        if count == 0 {
            return Ok(None);
        }
        let runs =
            self.streams.iter_mut().map(|stream| stream.as_mut().map_or(Vec::new(), |it| it.take(count))).collect();
        let rows = self.rows_read..self.rows_read + count as u64;
        self.rows_read = rows.end;
        Ok(Some(Batch { plan: Arc::clone(&self.plan), runs, rows }))
    }

    /// A whole batch stays within the limit of one record, so no row can be past it.
    fn count_rows(&mut self, wanted: usize) -> Result<usize, Fault> {
        let (mut fewest, mut first_weight) = (None, 0);
        for stream in self.streams.iter_mut().flatten() {
            let rows = stream.fill(wanted)?.min(wanted);
            fewest = Some(rows.min(fewest.unwrap_or(rows)));
            first_weight += stream.weigh(rows.min(1));
            if first_weight > MAX_RECORD {
                return Err(Fault::LongRow);
            }
        }
        let mut count = fewest.unwrap_or(0);
        while self.streams.iter().flatten().map(|stream| stream.weigh(count)).sum::<usize>() > MAX_RECORD {
            count /= 2;
        }
        Ok(count)
    }
}

impl Cutter for Table {
    fn next(&mut self, target: usize) -> Result<Chunk, End> {
        let batch = self.next_batch((target / RECORD_BYTES).max(1)).map_err(End::Failed)?.ok_or(End::Input(0))?;
        let size = (batch.rows.end - batch.rows.start) as usize * RECORD_BYTES;
        Ok(Chunk::new(size, || Parsed::Numbered(batch.into_records(), 0)))
    }

    fn preview(&mut self) -> io::Result<Preview> {
        let columns = self.plan.columns.iter().map(|(column, _)| column.clone()).collect();
        Ok(Preview { columns, carrier: Carrier::Parquet, ..Preview::default() })
    }

    fn consumed(&self) -> u64 {
        let rows = self.metadata.file_metadata().num_rows().max(1);
        (self.size as f64 * (self.rows_read as f64 / rows as f64).min(1.0)) as u64
    }
}
