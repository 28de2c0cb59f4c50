//! One leaf of one row group. Its pages are fetched here, in order, and decoded ahead by the run's threads.

use super::fault::{Fault, Result, guarded};
use super::page::{Decoder, Dictionary, MAX_PAGE, unpack};
use crate::format::read::text::MAX_RECORD;
use crate::pipeline::Chore;
use crate::record::{Leaf, LeafAt};
use parquet::basic::{Compression, Encoding};
use parquet::column::page::PageReader;
use parquet::file::metadata::ColumnChunkMetaData;
use parquet::file::reader::ChunkReader;
use parquet::file::serialized_reader::SerializedPageReader;
use std::collections::VecDeque;
use std::fs::File;
use std::sync::Arc;

/// How many blocks of a leaf may be under way.
const BLOCKS_AHEAD: usize = 4;
/// From a file, the crate reads 8 KiB for each page's header. So a column chunk of up to twice that is read in one go.
const SMALL_CHUNK: u64 = 16 << 10;

type Block = Chore<Result<(Leaf, Option<Decoder>)>>;

pub struct Stream {
    chunk: Arc<ColumnChunkMetaData>,
    pages: Box<dyn PageReader>,
    dictionary: Option<Arc<Dictionary>>,
    /// What a block should weigh.
    block_size: usize,
    /// Each with the bytes that it is expected to take.
    ahead: VecDeque<(Block, usize)>,
    /// The block at hand, and its first row that has not been taken.
    pub at: LeafAt,
}

/// The pages of a column chunk, still packed.
pub fn packed_pages(file: &Arc<File>, chunk: &ColumnChunkMetaData) -> Result<Box<dyn PageReader>> {
    let ((start, length), plain) =
        (chunk.byte_range(), chunk.clone().into_builder().set_compression(Compression::UNCOMPRESSED));
    if length > SMALL_CHUNK {
        return Ok(Box::new(SerializedPageReader::new(Arc::clone(file), &plain.build()?, 0, None)?));
    }
    let chunk = plain.set_dictionary_page_offset(None).set_data_page_offset(0).build()?;
    Ok(Box::new(SerializedPageReader::new(file.get_bytes(start, length as usize)?.into(), &chunk, 0, None)?))
}

impl Stream {
    /// Its first pages are under way at once.
    pub fn new(file: &Arc<File>, chunk: &ColumnChunkMetaData, block_size: usize) -> Result<Self> {
        let (pages, at) = (packed_pages(file, chunk)?, (Leaf::new(0, None).into(), 0));
        let (chunk, ahead) = (chunk.clone().into(), VecDeque::new());
        let mut stream = Self { chunk, pages, dictionary: None, block_size, ahead, at };
        stream.fetch_ahead().map(|()| stream)
    }

    /// How many whole rows are at hand, which is 0 only at the end.
    pub fn fill(&mut self) -> Result<usize> {
        loop {
            let ((block, first), size) = (&self.at, self.block_size);
            // A list may go on in the next block.
            let is_open = self.chunk.column_descr().max_rep_level() > 0 && !self.ahead.is_empty();
            let (rest, rows) =
                (block.mark(*first)..block.end(), (block.end().row - first).saturating_sub(is_open.into()));
            let Some((next, _)) = self.ahead.pop_front_if(|_| rows == 0) else { return Ok(rows) };
            let (mut next, decoder) = next.result()?;
            if block.weight(rest.clone()) > MAX_RECORD {
                return Err(Fault::LongRow);
            } else if rest.start.row < rest.end.row {
                let mut joined = next.emptied();
                joined.extend(block, rest);
                joined.extend(&next, next.all());
                next = joined;
            }
            if let Some(decoder) = decoder {
                self.ahead.push_front((Chore::offer(move || guarded(|| decoder.block(size))), size));
            }
            self.at = (next.into(), 0);
            self.fetch_ahead()?;
        }
    }

    /// The weight of the first `rows` at hand.
    pub fn weigh(&self, rows: usize) -> usize {
        self.at.0.weight(self.at.0.part(self.at.1..self.at.1 + rows))
    }

    fn fetch_ahead(&mut self) -> Result<()> {
        let (block_size, growth) =
            (self.block_size, self.chunk.uncompressed_size() / self.chunk.compressed_size().max(1));
        while self.ahead.iter().map(|(_, size)| size).sum::<usize>() < BLOCKS_AHEAD * block_size
            && let Some(page) = self.pages.get_next_page()?
        {
            if page.is_dictionary_page() {
                self.dictionary = Some(Dictionary::new(page, &self.chunk)?.into());
                continue;
            }
            let has_indices = matches!(page.encoding(), Encoding::PLAIN_DICTIONARY | Encoding::RLE_DICTIONARY);
            let (dictionary, chunk) = (self.dictionary.clone().filter(|_| has_indices), Arc::clone(&self.chunk));
            let size = page.buffer().len().saturating_mul(growth.max(1) as usize).clamp(block_size / 2, MAX_PAGE);
            let decode = move || Decoder::new(unpack(page, &chunk, MAX_PAGE)?, dictionary, chunk.column_descr_ptr());
            self.ahead.push_back((Chore::offer(move || guarded(|| decode()?.block(block_size))), size));
        }
        Ok(())
    }
}
