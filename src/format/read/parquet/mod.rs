//! Parquet files, a batch of rows at a time. Only the columns that are wanted are decoded.

mod batch;
mod fault;
mod page;
mod schema;
mod stream;
mod values;

pub use fault::is_panic_expected;

use super::chunk::{After, Chunk, Cutter, Parsed, RECORD_BYTES};
use super::file::RegularFile;
use super::node::Node;
use super::options::ReadOptions;
use super::preview::{Carrier, Preview};
use super::roles::{Roles, Unclear};
use super::source::too_much;
use super::text::MAX_RECORD;
use crate::format::parquet::own_leaf;
use crate::record::{Field, Kind, Leaf, LeafAt, Value};
use batch::{Batch, Plan};
use fault::{Fault, guarded};
use parquet::file::metadata::{ParquetMetaData, ParquetMetaDataReader};
use std::collections::VecDeque;
use std::fs::File;
use std::io::{self, Read, Seek};
use std::sync::Arc;
use stream::Stream;

/// So many rows may show which column has the puzzles, and so many which has their solutions.
const SAMPLE_ROWS: usize = 1000;
const PATIENCE: usize = 100;
/// What a block of each leaf should weigh, all together.
const BLOCKS_BYTES: usize = 2 << 20;

pub struct Table {
    file: RegularFile,
    metadata: ParquetMetaData,
    plan: Arc<Plan>,
    /// The last columns have these values in every row.
    folders: Vec<(String, Kind, Value<'static>)>,
    place: Place,
}

/// How far a file has been read.
#[derive(Default)]
struct Place {
    rows: usize,
    groups: usize,
    /// The last two row groups, each with the rows that are left in it, and a stream for each leaf that is wanted.
    open: VecDeque<(usize, Vec<Option<Stream>>)>,
}

/// Whether a file has no bytes, or a footer that counts no rows.
pub fn is_empty_part(path: &std::path::Path) -> bool {
    let has_no_rows =
        |file: &File| read_footer(file).is_ok_and(|it| it.row_groups().iter().all(|it| it.num_rows() == 0));
    File::open(path).is_ok_and(|file| file.metadata().is_ok_and(|about| about.len() == 0) || has_no_rows(&file))
}

fn read_footer(file: &File) -> Result<ParquetMetaData, Fault> {
    guarded(|| Ok(ParquetMetaDataReader::new().parse_and_finish(file)?))
}

/// A file that unpacks to more than `room` is a [`Fault::LargePage`]. Its footer may say anything, so pages are measured.
fn measure(file: &Arc<File>, metadata: &ParquetMetaData, mut room: usize) -> Result<(), Fault> {
    for chunk in metadata.row_groups().iter().filter(|group| group.num_rows() != 0).flat_map(|group| group.columns()) {
        for page in stream::packed_pages(file, chunk)? {
            let size = page::unpack(page?, chunk, room)?.buffer().len();
            room = room.checked_sub(size).ok_or(Fault::LargePage)?;
        }
    }
    Ok(())
}

impl Table {
    /// `None` if the file is no Parquet.
    pub fn open(file: &RegularFile, options: &ReadOptions) -> io::Result<Option<Self>> {
        let (mut start, mut bytes) = ([0; 4], &*file.0);
        let is_parquet = bytes.read_exact(&mut start).is_ok() && start == *b"PAR1";
        bytes.rewind()?;
        if !is_parquet {
            return Ok(None);
        }
        let metadata = read_footer(bytes).map_err(|fault| fault.at(1))?;
        if let Some(limit) = options.max_unpacked {
            let refusal = |fault| if matches!(fault, Fault::LargePage) { too_much(limit) } else { fault.at(1) };
            guarded(|| measure(&file.0, &metadata, limit as usize)).map_err(refusal)?;
        }
        let mut folders = options.folders.clone();
        folders.retain(|(name, ..)| metadata.file_metadata().schema().get_fields().iter().all(|it| it.name() != name));
        let mut columns = guarded(|| schema::columns(&file.0, &metadata, &folders)).map_err(|fault| fault.at(1))?;
        let plan = Plan { columns: columns.clone(), roles: Roles::default() }.into();
        let mut table = Self { file: file.clone(), metadata, plan, folders, place: Place::default() };
        if let Some(roles) = table.choose_roles(options)? {
            for (column, _, has_boards) in &mut columns {
                (column.role, *has_boards) = (roles.role_of(&column.name), roles.needs(&column.name));
            }
            (table.plan, table.place) = (Plan { columns, roles }.into(), Place::default());
        }
        Ok(Some(table))
    }

    /// A table with no rows need not have a puzzle's column.
    fn choose_roles(&mut self, options: &ReadOptions) -> io::Result<Option<Roles>> {
        let first = guarded(|| self.next_batch(1)).map_err(|fault| fault.at(1))?;
        // A later fault is met again in its place, if its column is read at all.
        let later = std::iter::from_fn(|| guarded(|| self.next_batch(1)).ok()?);
        let mut rows = first.into_iter().chain(later).map(|row| Roles::of(Node::Fields(&row.row(0, true)), options));
        let Some(roles) = Roles::choose(rows.by_ref().take(SAMPLE_ROWS)) else {
            let names = self.plan.columns.iter().map(|(it, ..)| Field::new(&it.name, Value::Null, it.role));
            return Ok(Roles::of(Node::Fields(&names.collect::<Vec<_>>()), options).ok());
        };
        let roles = roles.map_err(|Unclear(_, cause)| cause)?;
        Ok(Some(roles.or_with_solutions(rows.take(PATIENCE).flatten())))
    }

    /// So many rows, or fewer if a block ends. A whole batch stays within the limit of one record, so no row can pass it.
    fn next_batch(&mut self, wanted: usize) -> Result<Option<Batch>, Fault> {
        self.open_groups()?;
        let Some((left, streams)) = self.place.open.front_mut() else { return Ok(None) };
        let mut count = wanted.min(*left);
        for stream in streams.iter_mut().flatten() {
            let rows = Some(stream.fill()?).filter(|rows| (1..=*left).contains(rows));
            count = count.min(rows.ok_or("a column has other rows than the rest")?);
        }
        while streams.iter().flatten().map(|stream| stream.weigh(count)).sum::<usize>() > MAX_RECORD {
            count = Some(count / 2).filter(|&half| half > 0).ok_or(Fault::LongRow)?;
        }
        let nothing = (Arc::new(Leaf::new(0, None)), 0);
        let own = streams.iter().map(|stream| stream.as_ref().map_or(&nothing, |it| &it.at).clone());
        let leaves = own.chain(self.folders.iter().map(|(_, kind, value)| repeated(*kind, value, count))).collect();
        streams.iter_mut().flatten().for_each(|stream| stream.at.1 += count);
        (*left, self.place.rows) = (*left - count, self.place.rows + count);
        Ok(Some(Batch { plan: Arc::clone(&self.plan), leaves, rows: self.place.rows - count..self.place.rows }))
    }

    /// The next row group is decoded while this one is read.
    fn open_groups(&mut self) -> Result<(), Fault> {
        let (place, plan) = (&mut self.place, &self.plan);
        place.open.pop_front_if(|(left, _)| *left == 0);
        while let Some(group) = self.metadata.row_groups().get(place.groups).filter(|_| place.open.len() < 2) {
            let wanted = plan.columns.iter().filter(|(.., has_boards)| *has_boards || plan.roles.options.wants_fields);
            let leaves = wanted.flat_map(|(_, leaves, _)| leaves.clone()).filter(|&leaf| leaf < group.num_columns());
            let block_size = (BLOCKS_BYTES / leaves.clone().count().max(2)).max(1 << 10);
            if group.num_rows() > 0 {
                let mut streams: Vec<_> = group.columns().iter().map(|_| None).collect();
                for leaf in leaves {
                    streams[leaf] = Some(Stream::new(&self.file.0, group.column(leaf), block_size)?);
                }
                place.open.push_back((group.num_rows() as usize, streams));
            }
            place.groups += 1;
        }
        Ok(())
    }
}

fn repeated(kind: Kind, value: &Value, rows: usize) -> LeafAt {
    let mut leaf = own_leaf(kind);
    for _ in 0..rows {
        match value {
            Value::Integer(number) => leaf.push(|bytes| bytes.extend(number.to_ne_bytes())),
            Value::Text(text) => leaf.push(|bytes| bytes.extend_from_slice(text.as_bytes())),
            _ => leaf.push_null(),
        }
    }
    (leaf.into(), 0)
}

impl Cutter for Table {
    fn next(&mut self, target: usize) -> Result<Chunk, After> {
        let batch = guarded(|| self.next_batch(target / RECORD_BYTES + 1));
        let batch = batch.map_err(|fault| After::Failed(fault.at(self.place.rows as u64 + 1)))?.ok_or(After::End(0))?;
        Ok(Chunk::new(batch.rows.len() * RECORD_BYTES, || Parsed::Numbered(batch.into_records())))
    }

    fn preview(&mut self) -> io::Result<Preview> {
        let columns = self.plan.columns.iter().map(|(column, ..)| column.clone()).collect();
        Ok(Preview { columns, carrier: Carrier::Parquet, ..Preview::default() })
    }

    fn consumed(&self) -> u64 {
        let rows = self.metadata.file_metadata().num_rows().max(1);
        (self.file.1 as f64 * (self.place.rows as f64 / rows as f64).min(1.0)) as u64
    }
}
