//! Gathers rows into row groups, and appends their chunks to the file.

use super::chunk::{self, Chunk};
use super::group::{GroupLeaf, Span};
use super::pages;
use super::schema::{Packing, Schema};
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
        let (file, mut leaves, mut start) = (self.file.insert(file), piece.leaves(), 0);
        let threads = crate::pipeline::workers();
        // Copying is for light pieces, whose leaves would take more memory than their rows do.
        let is_heavy = piece.size() >= leaves.len() * LEAF_WEIGHT;
        let taken = is_heavy.then(|| Arc::new(std::mem::replace(&mut *leaves, file.spare.pop().unwrap_or_default())));
        while start < piece.rows {
            let rows = file.admit(taken.as_deref().unwrap_or(&leaves), start..piece.rows);
            start = rows.end;
            match &taken {
                Some(leaves) => file.add(Span { leaves: Arc::clone(leaves), rows }),
                None => file.copy(&leaves, rows),
            }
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

/// A group, and a chore for each of its leaves.
struct Encoding {
    spans: Arc<Vec<Span>>,
    chunks: Vec<Chore<Result<Chunk>>>,
}

struct File {
    writer: SerializedFileWriter<Vec<u8>>,
    packings: Vec<Packing>,
    /// The row group that is being gathered, and the weight that it has room for.
    spans: Vec<Span>,
    rows: usize,
    room: usize,
    /// The rows after those of its spans, which were copied.
    copied: Vec<Leaf>,
    pending: VecDeque<Encoding>,
    /// Leaves that have been emptied, so that their memory serves again.
    spare: Vec<Vec<Leaf>>,
}

impl File {
    fn start(schema: &Schema) -> Result<Self> {
        let writer = SerializedFileWriter::new(Vec::new(), schema.root()?, schema.properties().into())?;
        let (spans, rows, room, copied, pending, spare) = Default::default();
        Ok(Self { writer, packings: schema.packings(), spans, rows, room, copied, pending, spare })
    }

    /// Counts in as many of these rows as the group has room for, and returns them.
    fn admit(&mut self, from: &[Leaf], Range { start, end }: Range<usize>) -> Range<usize> {
        if self.rows == 0 {
            self.room = GROUP_WEIGHT.max(from.len() * LEAF_WEIGHT);
        }
        let weight = |rows| from.iter().map(|leaf| leaf.weight(leaf.part(start..start + rows))).sum::<usize>();
        let mut rows = (end - start).min(GROUP_ROWS - self.rows);
        if weight(rows) >= self.room {
            rows = (1..rows).find(|&rows| weight(rows) >= self.room).unwrap_or(rows);
        }
        (self.rows, self.room) = (self.rows + rows, self.room.saturating_sub(weight(rows)));
        start..start + rows
    }

    fn add(&mut self, span: Span) {
        self.end_copies();
        self.spans.push(span);
    }

    fn copy(&mut self, from: &[Leaf], rows: Range<usize>) {
        if self.copied.is_empty() {
            self.copied = from.iter().map(Leaf::emptied).collect();
        }
        self.copied.iter_mut().zip(from).for_each(|(leaf, from)| leaf.extend(from, from.part(rows.clone())));
    }

    fn end_copies(&mut self) {
        if let Some(rows) = self.copied.first().map(|leaf| 0..leaf.end().row) {
            self.spans.push(Span { leaves: Arc::new(std::mem::take(&mut self.copied)), rows });
        }
    }

    fn end_group(&mut self) {
        self.end_copies();
        let spans = Arc::new(std::mem::take(&mut self.spans));
        let start = |(place, packing): (usize, Packing)| {
            let (about, spans) = (self.writer.schema_descr().column(place), Arc::clone(&spans));
            let properties = Arc::clone(self.writer.properties());
            Chore::offer(move || {
                let leaf = GroupLeaf { spans: &spans, place };
                match packing {
                    Packing::Categories(categories) => pages::of_categories(leaf, about, &categories),
                    Packing::Boards if about.physical_type() == Physical::BYTE_ARRAY => pages::of_boards(leaf, about),
                    Packing::Boards | Packing::Usual => chunk::of_values(leaf, about, properties),
                }
            })
        };
        let chunks = self.packings.iter().cloned().enumerate().map(start).collect();
        self.pending.push_back(Encoding { spans, chunks });
        self.rows = 0;
    }

    /// Writes the groups that are ready, and more until only `may_wait` are left.
    fn append(&mut self, out: &mut (impl Write + ?Sized), may_wait: usize) -> io::Result<()> {
        loop {
            let must_go = self.pending.len() > may_wait;
            let is_due = |first: &mut Encoding| must_go || first.chunks.iter().all(Chore::is_done);
            let Some(Encoding { spans, chunks }) = self.pending.pop_front_if(is_due) else { return Ok(()) };
            // Rather than wait for a worker that is at one leaf, do the others.
            chunks.iter().for_each(Chore::help);
            let mut group = self.writer.next_row_group()?;
            for chunk in chunks {
                let (bytes, about) = chunk.result()?;
                group.append_column(&bytes, about)?;
            }
            group.close()?;
            self.recycle(spans);
            self.writer.flush()?;
            out.write_all(self.writer.inner_mut().drain(..).as_slice())?;
        }
    }

    /// Keeps no more leaves than one group had.
    fn recycle(&mut self, spans: Arc<Vec<Span>>) {
        let spans = Arc::into_inner(spans).unwrap_or_default();
        let wanted = spans.len().saturating_sub(self.spare.len());
        for mut leaves in spans.into_iter().filter_map(|span| Arc::into_inner(span.leaves)).take(wanted) {
            leaves.iter_mut().for_each(Leaf::clear);
            self.spare.push(leaves);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::format::write::{RowFormat, RowWriter};
    use crate::record::{Kind, Value};

    #[test]
    fn a_file_does_not_depend_on_how_its_rows_arrived() {
        let columns = [("count", Kind::Integer), ("status", Kind::Text), ("board", Kind::Board)];
        let rows = RowWriter::new(RowFormat::Parquet, &columns);
        let file = |sizes: &[usize]| {
            let (mut document, mut file, mut piece) = (rows.document(), Vec::new(), Piece::default());
            let (mut numbers, mut sizes) = ((0..GROUP_ROWS + 5000).peekable(), sizes.iter().cycle());
            while numbers.peek().is_some() {
                for number in numbers.by_ref().take(*sizes.next().unwrap()) {
                    let status = Value::from(["unique", "multiple"].get(number / 700 % 3).copied());
                    rows.write(&mut piece, [number.into(), status, (number * number).to_string().into()]);
                }
                document.write(&mut file, &piece).unwrap();
                piece.clear();
            }
            document.finish(&mut file).unwrap();
            file
        };
        let whole = file(&[usize::MAX]);
        assert!(file(&[3000, 1, 7, 900]) == whole && file(&[13]) == whole);
    }
}
