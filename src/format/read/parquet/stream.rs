//! One leaf through all the row groups. Pages are fetched here, in order, and decoded ahead by the run's threads.

use super::fault::{Fault, Result, guarded};
use super::page::{Decoder, unpack, unpack_within};
use crate::format::read::text::MAX_RECORD;
use crate::pipeline::Chore;
use crate::record::{Leaf, Mark};
use parquet::basic::{Compression, Encoding};
use parquet::column::page::{Page, PageReader};
use parquet::file::metadata::{ColumnChunkMetaData, ParquetMetaData};
use parquet::file::serialized_reader::SerializedPageReader;
use std::collections::VecDeque;
use std::fs::File;
use std::ops::Range;
use std::sync::Arc;

/// How many blocks of a leaf may be under way.
const BLOCKS_AHEAD: usize = 4;

/// A part of a block.
pub type Run = (Arc<Leaf>, Range<Mark>);

pub struct Stream {
    file: Arc<File>,
    metadata: Arc<ParquetMetaData>,
    leaf: usize,
    /// What a block should weigh.
    block_size: usize,
    /// The row group that is being fetched, and its dictionary.
    group: usize,
    pages: Option<SerializedPageReader<File>>,
    dictionary: Option<Page>,
    /// What has been fetched, each with the bytes that it is expected to take.
    ahead: VecDeque<(Result<Fetched>, usize)>,
    /// What has been decoded and not yet taken, its weight, and the rows that begin in it.
    runs: VecDeque<Run>,
    weight: usize,
    begun: usize,
    /// The row groups that have been decoded, and the rows that have begun in the next.
    groups_done: usize,
    in_group: usize,
}

enum Fetched {
    Block(Chore<Result<(Leaf, Option<Decoder>)>>),
    GroupEnd,
}

/// The pages of a column chunk, still packed.
pub fn packed_pages(file: &Arc<File>, chunk: &ColumnChunkMetaData) -> Result<SerializedPageReader<File>> {
    let chunk = chunk.clone().into_builder().set_compression(Compression::UNCOMPRESSED).build()?;
    Ok(SerializedPageReader::new(Arc::clone(file), &chunk, 0, None)?)
}

/// A file that unpacks to more than `room` is a [`Fault::LargePage`]. Its footer may say anything, so pages are measured.
pub fn measure(file: &Arc<File>, metadata: &ParquetMetaData, mut room: usize) -> Result<()> {
    for chunk in metadata.row_groups().iter().filter(|group| group.num_rows() != 0).flat_map(|group| group.columns()) {
        for page in packed_pages(file, chunk)? {
            let page = unpack_within(page?, chunk.compression(), chunk.column_descr(), room)?;
            room = room.checked_sub(page.buffer().len()).ok_or(Fault::LargePage)?;
        }
    }
    Ok(())
}

impl Stream {
    pub fn new(file: Arc<File>, metadata: Arc<ParquetMetaData>, leaf: usize, block_size: usize) -> Self {
        Self {
            file,
            metadata,
            leaf,
            block_size,
            group: 0,
            pages: None,
            dictionary: None,
            ahead: VecDeque::new(),
            runs: VecDeque::new(),
            weight: 0,
            begun: 0,
            groups_done: 0,
            in_group: 0,
        }
    }

    /// Decodes about `wanted` rows, or fewer if they are heavy, and returns how many are at hand. A fault waits until
    /// the rows before it have been taken.
    pub fn fill(&mut self, wanted: usize) -> Result<usize> {
        while self.rows() == 0 || (self.rows() < wanted && self.weight < 2 * self.block_size) {
            if self.rows() == 0 && self.weight > MAX_RECORD {
                return Err(Fault::LongRow);
            }
            self.fetch_ahead();
            let Some((next, _)) = self.ahead.pop_front() else { break };
            match next.and_then(|next| self.receive(next)) {
                Ok(()) => {}
                Err(fault) if self.rows() == 0 => return Err(fault),
                Err(fault) => {
                    self.ahead.push_front((Err(fault), 0));
                    break;
                }
            }
        }
        Ok(self.rows())
    }

    /// A list may go on in the next block, until its row group ends.
    fn rows(&self) -> usize {
        let is_list = self.metadata.file_metadata().schema_descr().columns()[self.leaf].max_rep_level() > 0;
        self.begun.saturating_sub(usize::from(is_list && self.in_group > 0))
    }

    /// The first `rows` of those at hand.
    fn first(&self, rows: usize) -> impl Iterator<Item = (&Arc<Leaf>, Range<Mark>)> {
        self.runs.iter().scan(Some(rows), |left, (block, part)| {
            let end = part.start.row + (*left)?;
            *left = end.checked_sub(part.end.row);
            Some((block, part.start..block.mark(end)))
        })
    }

    pub fn weigh(&self, rows: usize) -> usize {
        self.first(rows).map(|(block, part)| block.weight(part)).sum()
    }

    pub fn take(&mut self, rows: usize) -> Vec<Run> {
        (self.weight, self.begun) = (self.weight - self.weigh(rows), self.begun - rows);
        let mut taken: Vec<_> = self.first(rows).map(|(block, part)| (Arc::clone(block), part)).collect();
        self.runs.drain(..taken.len() - 1);
        self.runs[0].1.start = taken[taken.len() - 1].1.end;
        taken.retain(|(block, part)| block.weight(part.clone()) > 0);
        taken
    }

    fn receive(&mut self, next: Fetched) -> Result<()> {
        let name = || self.metadata.file_metadata().schema_descr().column(self.leaf).path().to_string();
        let uneven = || Fault::Damage(format!("the column {} has other rows than the rest", name()));
        let group_rows = self.metadata.row_group(self.groups_done).num_rows() as usize;
        match next {
            Fetched::GroupEnd if self.in_group != group_rows => return Err(uneven()),
            Fetched::GroupEnd => (self.groups_done, self.in_group) = (self.groups_done + 1, 0),
            Fetched::Block(block) => {
                let ((block, rest), size) = (block.result()?, self.block_size);
                let begins_in_a_row = block.weight(Mark::default()..block.mark(0)) > 0;
                if (self.in_group == 0 && begins_in_a_row) || self.in_group + block.end().row > group_rows {
                    return Err(uneven());
                }
                if let Some(rest) = rest {
                    self.ahead.push_front((Ok(Fetched::Block(Chore::offer(move || rest.block(size)))), size));
                }
                let all = block.all();
                self.weight += block.weight(all.clone());
                self.begun += all.end.row;
                self.in_group += all.end.row;
                self.runs.push_back((Arc::new(block), all));
            }
        }
        Ok(())
    }

    fn fetch_ahead(&mut self) {
        while self.group < self.metadata.num_row_groups()
            && self.ahead.iter().map(|(_, size)| size).sum::<usize>() < BLOCKS_AHEAD * self.block_size
        {
            let (next, size) =
                guarded(|| self.fetch()).map_or_else(|fault| (Err(fault), 0), |(next, size)| (Ok(next), size));
            if next.is_err() {
                self.group = usize::MAX;
            }
            self.ahead.push_back((next, size.max(self.block_size / 2)));
        }
    }

    fn fetch(&mut self) -> Result<(Fetched, usize)> {
        let group = self.metadata.row_group(self.group);
        let chunk = group.column(self.leaf);
        let (about, codec, block_size) = (chunk.column_descr_ptr(), chunk.compression(), self.block_size);
        let mut pages = self.pages.take().map_or_else(|| packed_pages(&self.file, chunk), Ok)?;
        while group.num_rows() != 0
            && let Some(page) = pages.get_next_page()?
        {
            if page.is_dictionary_page() {
                self.dictionary = Some(unpack(page, codec, &about)?);
                continue;
            }
            let has_indices = matches!(page.encoding(), Encoding::PLAIN_DICTIONARY | Encoding::RLE_DICTIONARY);
            let dictionary = self.dictionary.clone().filter(|_| has_indices);
            let size = page.buffer().len() as f64 * chunk.uncompressed_size() as f64 / chunk.compressed_size() as f64;
            let decode = move || Decoder::new(unpack(page, codec, &about)?, dictionary, about)?.block(block_size);
            self.pages = Some(pages);
            return Ok((Fetched::Block(Chore::offer(|| guarded(decode))), size as u32 as usize));
        }
        (self.group, self.dictionary) = (self.group + 1, None);
        Ok((Fetched::GroupEnd, 0))
    }
}
