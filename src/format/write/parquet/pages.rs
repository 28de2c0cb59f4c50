//! The leaves of strings whose pages are made here, because the crate's would be wrong for them or slow.

use super::chunk::Chunk;
use super::group::GroupLeaf;
use crate::format::parquet::bit_width;
use crate::record::Leaf;
use bytes::Bytes;
use parquet::basic::{Compression, Encoding, ZstdLevel};
use parquet::column::page::{CompressedPage, Page, PageWriter};
use parquet::column::writer::ColumnCloseResult;
use parquet::errors::Result;
use parquet::file::metadata::ColumnChunkMetaData;
use parquet::file::writer::{SerializedPageWriter, TrackedWrite};
use parquet::schema::types::ColumnDescPtr;
use std::collections::HashMap;
use std::ops::Range;
use zstd::bulk::Compressor;
use zstd::zstd_safe::{CParameter, ParamSwitch};

/// About what a page of boards weighs.
const PAGE_WEIGHT: usize = 256 << 10;
/// A level of zstd that looks for repeats only once in so many bytes.
const HARDLY_SEARCHING: i32 = -4096;

/// Boards seldom repeat, but have few characters. Short codes for those save nearly all that a search for repeats would,
/// in a quarter of the time.
pub fn of_boards(leaf: GroupLeaf, about: ColumnDescPtr) -> Result<Chunk> {
    let mut compressor = Compressor::new(HARDLY_SEARCHING)?;
    compressor.set_parameter(CParameter::LiteralCompressionMode(ParamSwitch::Enable))?;
    let (mut pages, mut data) = (Pages::new(compressor), Vec::new());
    for rows in leaf.runs(PAGE_WEIGHT) {
        let slots = start_page(&mut data, leaf, rows.clone(), &about);
        leaf.parts(rows).for_each(|(leaf, part)| leaf.values(part).for_each(|value| push_plain(&mut data, value)));
        pages.add(&data, |buf| data_page(buf, slots, Encoding::PLAIN))?;
    }
    pages.close(leaf, about)
}

/// Arrow takes a column's categories, and their order, from its dictionary. The crate would list them as they occur,
/// which can turn `easy < hard` around.
pub fn of_categories(leaf: GroupLeaf, about: ColumnDescPtr, categories: &Leaf) -> Result<Chunk> {
    let (mut dictionary, mut places) = (Vec::new(), HashMap::with_hasher(foldhash::fast::RandomState::default()));
    let (mut indices, mut last) = (Vec::new(), None);
    let parts = std::iter::once((categories, categories.all())).chain(leaf.parts(0..leaf.rows()));
    parts.flat_map(|(leaf, part)| leaf.values(part)).for_each(|value| {
        let next = places.len() as u32;
        let index = match last {
            Some((before, index)) if before == value => index,
            _ => *places.entry(value).or_insert_with(|| {
                push_plain(&mut dictionary, value);
                next
            }),
        };
        indices.push(index);
        last = Some((value, index));
    });
    let (mut data, num_values) = (Vec::new(), places.len() as u32);
    let slots = start_page(&mut data, leaf, 0..leaf.rows(), &about);
    let bits = bit_width(num_values.max(1));
    data.push(bits as u8);
    data.extend(runs(&indices[categories.end().row..], bits));

    let mut pages = Pages::new(Compressor::new(ZstdLevel::default().compression_level())?);
    pages.add(&dictionary, |buf| Page::DictionaryPage {
        buf,
        num_values,
        encoding: Encoding::PLAIN,
        is_sorted: false,
    })?;
    pages.first_data_page = pages.written.bytes_written();
    pages.add(&data, |buf| data_page(buf, slots, Encoding::RLE_DICTIONARY))?;
    pages.close(leaf, about)
}

/// The pages of one chunk.
struct Pages {
    compressor: Compressor<'static>,
    written: TrackedWrite<Vec<u8>>,
    unpacked_bytes: usize,
    /// Where it begins: after the dictionary, if there is one.
    first_data_page: usize,
}

impl Pages {
    fn new(compressor: Compressor<'static>) -> Self {
        Self { compressor, written: TrackedWrite::new(Vec::new()), unpacked_bytes: 0, first_data_page: 0 }
    }

    fn add(&mut self, bytes: &[u8], page: impl FnOnce(Bytes) -> Page) -> Result<()> {
        let page = CompressedPage::new(page(self.compressor.compress(bytes)?.into()), bytes.len());
        self.unpacked_bytes += SerializedPageWriter::new(&mut self.written).write_page(page)?.uncompressed_size;
        Ok(())
    }

    fn close(self, leaf: GroupLeaf, about: ColumnDescPtr) -> Result<Chunk> {
        let (bytes_written, has_dictionary) = (self.written.bytes_written() as u64, self.first_data_page > 0);
        let mut encodings = vec![Encoding::PLAIN, Encoding::RLE];
        encodings.extend(has_dictionary.then_some(Encoding::RLE_DICTIONARY));
        let metadata = ColumnChunkMetaData::builder(about)
            .set_compression(Compression::ZSTD(ZstdLevel::default()))
            .set_encodings(encodings)
            .set_num_values(leaf.parts(0..leaf.rows()).map(|(leaf, part)| leaf.levels(part)[0].len() as i64).sum())
            .set_dictionary_page_offset(has_dictionary.then_some(0))
            .set_data_page_offset(self.first_data_page as i64)
            .set_total_compressed_size(bytes_written as i64)
            .set_total_uncompressed_size(self.unpacked_bytes as i64)
            .build()?;
        let (rows_written, bloom_filter, column_index, offset_index) = (leaf.rows() as u64, None, None, None);
        let closed =
            ColumnCloseResult { bytes_written, rows_written, metadata, bloom_filter, column_index, offset_index };
        Ok((self.written.into_inner()?.into(), closed))
    }
}

fn data_page(buf: Bytes, num_values: u32, encoding: Encoding) -> Page {
    let (def_level_encoding, rep_level_encoding) = (Encoding::RLE, Encoding::RLE);
    Page::DataPage { buf, num_values, encoding, def_level_encoding, rep_level_encoding, statistics: None }
}

/// Starts `data` afresh with the levels of these rows, and returns the number of their slots.
fn start_page(data: &mut Vec<u8>, leaf: GroupLeaf, rows: Range<usize>, about: &ColumnDescPtr) -> u32 {
    let parts: Vec<_> = leaf.parts(rows).map(|(leaf, part)| leaf.levels(part)).collect();
    data.clear();
    for (nth, most) in [(1, about.max_rep_level()), (0, about.max_def_level())] {
        if most > 0 {
            let mut levels = Vec::new();
            parts.iter().for_each(|part| levels.extend(part[nth].iter().map(|&level| level as u32)));
            push_plain(data, &runs(&levels, bit_width(most as u32)));
        }
    }
    parts.iter().map(|[definitions, _]| definitions.len() as u32).sum()
}

/// Bytes after their length.
fn push_plain(out: &mut Vec<u8>, bytes: &[u8]) {
    out.extend_from_slice(&(bytes.len() as u32).to_le_bytes());
    out.extend_from_slice(bytes);
}

/// Parquet's run-length encoding: twice a run's length, seven bits to a byte, and then its number in whole bytes.
fn runs(numbers: &[u32], bits: u32) -> Vec<u8> {
    let mut out = Vec::new();
    for run in numbers.chunk_by(|one, next| one == next) {
        let mut header = run.len() << 1;
        while header >= 0x80 {
            out.push(header as u8 | 0x80);
            header >>= 7;
        }
        out.push(header as u8);
        out.extend_from_slice(&run[0].to_le_bytes()[..bits.div_ceil(8) as usize]);
    }
    out
}
