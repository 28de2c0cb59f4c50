//! Gathers rows into row groups, and appends their chunks to the file.

use super::chunk::{self, Chunk};
use super::pages;
use super::schema::{Packing, Schema};
use crate::format::parquet::new_leaf;
use crate::format::write::piece::Piece;
use crate::pipeline::Chore;
use crate::record::Leaf;
use parquet::basic::Type as Physical;
use parquet::errors::Result;
use parquet::file::writer::SerializedFileWriter;
use std::collections::VecDeque;
use std::io::{self, Write};
use std::ops::Range;
use std::sync::Arc;

/// A row group ends at so many rows, or at the row that takes it to this weight. Neither depends on how they arrived.
const GROUP_ROWS: usize = 1 << 16;
const GROUP_WEIGHT: usize = 16 << 20;
/// A very wide table has heavier groups, since the footer describes each leaf of each.
const LEAF_WEIGHT: usize = 4 << 10;
/// However many threads there are, no more groups than this are being encoded.
const MAX_PENDING: usize = 8;

/// A file under way.
pub struct Gatherer {
    schema: Schema,
    /// It comes with the first write.
    file: Option<File>,
}

impl Gatherer {
    pub fn new(schema: Schema) -> Self {
        Self { schema, file: None }
    }

    pub fn write(&mut self, out: &mut (impl Write + ?Sized), piece: &Piece) -> io::Result<()> {
        let file = self.file.take().map_or_else(|| File::start(&self.schema), Ok)?;
        let (file, mut taken) = (self.file.insert(file), 0);
        let threads = rayon::current_thread_index().map_or(1, |_| rayon::current_num_threads());
        while taken < piece.rows {
            taken += file.gather(&piece.leaves, taken..piece.rows);
            if file.rows == GROUP_ROWS || file.room == 0 {
                file.end_group();
            }
            file.append(out, (threads - 1).min(MAX_PENDING))?;
        }
        Ok(())
    }

    pub fn finish(self, out: &mut (impl Write + ?Sized)) -> io::Result<()> {
        let mut file = self.file.map_or_else(|| File::start(&self.schema), Ok)?;
        if file.rows > 0 {
            file.end_group();
        }
        file.append(out, 0)?;
        out.write_all(&file.writer.into_inner()?)
    }
}

/// A leaf comes back with its chunk, so that its memory serves again.
type Encoding = Chore<(Result<Chunk>, Leaf)>;

struct File {
    writer: SerializedFileWriter<Vec<u8>>,
    packings: Vec<Packing>,
    /// The row group that is being gathered, and the weight that it has room for.
    leaves: Vec<Leaf>,
    rows: usize,
    room: usize,
    /// The groups that are being encoded.
    pending: VecDeque<Vec<Encoding>>,
    spare: Vec<Vec<Leaf>>,
}

impl File {
    fn start(schema: &Schema) -> Result<Self> {
        let writer = SerializedFileWriter::new(Vec::new(), schema.root()?, schema.properties().into())?;
        let (leaves, rows, room, pending, spare) = Default::default();
        Ok(Self { writer, packings: schema.packings(), leaves, rows, room, pending, spare })
    }

    /// Takes as many of these rows as the group has room for, and returns their number.
    fn gather(&mut self, from: &[Leaf], Range { start, end }: Range<usize>) -> usize {
        if self.rows == 0 {
            let new = || self.writer.schema_descr().columns().iter().map(|about| new_leaf(about)).collect();
            self.leaves = self.spare.pop().unwrap_or_else(new);
            self.room = GROUP_WEIGHT.max(self.leaves.len() * LEAF_WEIGHT);
        }
        let weight = |rows| from.iter().map(|leaf| leaf.weight(leaf.part(start..start + rows))).sum::<usize>();
        let mut rows = (end - start).min(GROUP_ROWS - self.rows);
        if weight(rows) >= self.room {
            rows = (1..rows).find(|&rows| weight(rows) >= self.room).unwrap_or(rows);
        }
        for (leaf, from) in self.leaves.iter_mut().zip(from) {
            leaf.extend(from, from.part(start..start + rows));
        }
        (self.rows, self.room) = (self.rows + rows, self.room.saturating_sub(weight(rows)));
        rows
    }

    fn end_group(&mut self) {
        let start = |(place, mut leaf): (usize, Leaf)| {
            let (about, packing) = (self.writer.schema_descr().column(place), self.packings[place].clone());
            let properties = Arc::clone(self.writer.properties());
            Chore::offer(move || {
                let chunk = match packing {
                    Packing::Categories(categories) => pages::of_categories(&leaf, about, &categories),
                    Packing::Boards if about.physical_type() == Physical::BYTE_ARRAY => pages::of_boards(&leaf, about),
                    Packing::Boards | Packing::Usual => chunk::of_values(&leaf, about, properties),
                };
                leaf.clear();
                (chunk, leaf)
            })
        };
        self.pending.push_back(std::mem::take(&mut self.leaves).into_iter().enumerate().map(start).collect());
        self.rows = 0;
    }

    /// Writes the groups that are ready, and more until only `may_wait` are left.
    fn append(&mut self, out: &mut (impl Write + ?Sized), may_wait: usize) -> io::Result<()> {
        while let Some(first) = self.pending.front()
            && (self.pending.len() > may_wait || first.iter().all(Chore::is_done))
        {
            // Rather than wait for a worker that is at one leaf, do the others.
            first.iter().for_each(Chore::help);
            let (mut group, mut leaves) = (self.writer.next_row_group()?, Vec::new());
            for (chunk, leaf) in self.pending.pop_front().into_iter().flatten().map(Chore::result) {
                let (bytes, about) = chunk?;
                group.append_column(&bytes, about)?;
                leaves.push(leaf);
            }
            group.close()?;
            self.spare.push(leaves);
            self.writer.flush()?;
            out.write_all(self.writer.inner_mut().drain(..).as_slice())?;
        }
        Ok(())
    }
}
