//! One leaf of a row group, encoded and compressed on any thread.

use crate::format::parquet::bit_width;
use crate::record::{Leaf, Mark};
use bytes::Bytes;
use parquet::basic::{Compression, Encoding, ZstdLevel};
use parquet::column::page::{CompressedPage, Page, PageWriter};
use parquet::column::writer::{ColumnCloseResult, ColumnWriter, ColumnWriterImpl, get_column_writer};
use parquet::data_type::{ByteArray, DataType, Int96};
use parquet::errors::Result;
use parquet::file::metadata::ColumnChunkMetaData;
use parquet::file::properties::WriterPropertiesPtr;
use parquet::file::writer::{SerializedPageWriter, TrackedWrite};
use parquet::schema::types::ColumnDescPtr;
use std::collections::HashMap;
use std::ops::Range;

/// About the weight that is encoded at a time, so that its copies stay in the cache.
const STEP_WEIGHT: usize = 64 << 10;

/// Its pages, and what the footer will say of them.
pub type Chunk = (Bytes, ColumnCloseResult);

pub fn of_values(leaf: &Leaf, about: ColumnDescPtr, properties: WriterPropertiesPtr) -> Result<Chunk> {
    let mut pages = TrackedWrite::new(Vec::new());
    let mut writer = get_column_writer(about, properties, Box::new(SerializedPageWriter::new(&mut pages)));
    let rows = leaf.end().row;
    let step = rows.div_ceil(1 + leaf.weight(leaf.all()) / STEP_WEIGHT);
    for start in (0..rows).step_by(step) {
        write(&mut writer, leaf, leaf.part(start..start + step))?;
    }
    let closed = writer.close()?;
    Ok((pages.into_inner()?.into(), closed))
}

fn write(writer: &mut ColumnWriter, leaf: &Leaf, part: Range<Mark>) -> Result<()> {
    let (levels, bytes) = (leaf.levels(part.clone()), leaf.bytes(part.clone()));
    let (fours, eights) = (bytes.as_chunks::<4>().0.iter().copied(), bytes.as_chunks::<8>().0.iter().copied());
    let strings = || {
        let mut rest = Bytes::copy_from_slice(bytes);
        leaf.values(part.clone()).map(move |value| ByteArray::from(rest.split_to(value.len())))
    };
    let int96 = |value: &[u8]| Int96::from(Vec::from_iter(value.as_chunks().0.iter().copied().map(u32::from_ne_bytes)));
    match writer {
        ColumnWriter::BoolColumnWriter(writer) => encode(writer, levels, bytes.iter().map(|&byte| byte != 0)),
        ColumnWriter::Int32ColumnWriter(writer) => encode(writer, levels, fours.map(i32::from_ne_bytes)),
        ColumnWriter::Int64ColumnWriter(writer) => encode(writer, levels, eights.map(i64::from_ne_bytes)),
        ColumnWriter::FloatColumnWriter(writer) => encode(writer, levels, fours.map(f32::from_ne_bytes)),
        ColumnWriter::DoubleColumnWriter(writer) => encode(writer, levels, eights.map(f64::from_ne_bytes)),
        ColumnWriter::Int96ColumnWriter(writer) => encode(writer, levels, bytes.chunks(12).map(int96)),
        ColumnWriter::ByteArrayColumnWriter(writer) => encode(writer, levels, strings()),
        ColumnWriter::FixedLenByteArrayColumnWriter(writer) => encode(writer, levels, strings().map(Into::into)),
    }
}

fn encode<T: DataType>(
    writer: &mut ColumnWriterImpl<T>,
    [definitions, repetitions]: [&[i16]; 2],
    values: impl Iterator<Item = T::T>,
) -> Result<()> {
    writer.write_batch(&values.collect::<Vec<_>>(), Some(definitions), Some(repetitions)).map(drop)
}

/// Arrow takes a column's categories, and their order, from its dictionary. The crate would list them as they occur,
/// which can turn `easy < hard` around, so these two pages are made here.
pub fn of_categories(leaf: &Leaf, about: ColumnDescPtr, categories: &Leaf) -> Result<Chunk> {
    let (mut dictionary, mut places) = (Vec::new(), HashMap::with_hasher(foldhash::fast::RandomState::default()));
    let mut indices = Vec::new();
    for value in categories.values(categories.all()).chain(leaf.values(leaf.all())) {
        let next = places.len() as u32;
        indices.push(*places.entry(value).or_insert_with(|| {
            dictionary.extend_from_slice(&(value.len() as u32).to_le_bytes());
            dictionary.extend_from_slice(value);
            next
        }));
    }
    let (mut data, [definitions, repetitions]) = (Vec::new(), leaf.levels(leaf.all()));
    for (levels, most) in [(repetitions, about.max_rep_level()), (definitions, about.max_def_level())] {
        if most > 0 {
            let runs = runs(&Vec::from_iter(levels.iter().map(|&level| level as u32)), bit_width(most as u32));
            data.extend((runs.len() as u32).to_le_bytes().into_iter().chain(runs));
        }
    }
    let bits = bit_width(places.len().max(1) as u32);
    data.push(bits as u8);
    data.extend(runs(&indices[categories.end().row..], bits));

    let level = ZstdLevel::default();
    let packed = |bytes: &[u8]| zstd::bulk::compress(bytes, level.compression_level()).map(Bytes::from);
    let (entries, slots) = (places.len() as u32, definitions.len() as u32);
    let first = Page::DictionaryPage {
        buf: packed(&dictionary)?,
        num_values: entries,
        encoding: Encoding::PLAIN,
        is_sorted: false,
    };
    let second = Page::DataPage {
        buf: packed(&data)?,
        num_values: slots,
        encoding: Encoding::RLE_DICTIONARY,
        def_level_encoding: Encoding::RLE,
        rep_level_encoding: Encoding::RLE,
        statistics: None,
    };
    let mut pages = TrackedWrite::new(Vec::new());
    let mut writer = SerializedPageWriter::new(&mut pages);
    let first = writer.write_page(CompressedPage::new(first, dictionary.len()))?;
    let second = writer.write_page(CompressedPage::new(second, data.len()))?;
    let bytes_written = first.bytes_written + second.bytes_written;
    let metadata = ColumnChunkMetaData::builder(about)
        .set_compression(Compression::ZSTD(level))
        .set_encodings(vec![Encoding::PLAIN, Encoding::RLE, Encoding::RLE_DICTIONARY])
        .set_num_values(slots.into())
        .set_dictionary_page_offset(Some(0))
        .set_data_page_offset(second.offset as i64)
        .set_total_compressed_size(bytes_written as i64)
        .set_total_uncompressed_size((first.uncompressed_size + second.uncompressed_size) as i64)
        .build()?;
    let (rows_written, bloom_filter, column_index, offset_index) = (leaf.end().row as u64, None, None, None);
    let closed = ColumnCloseResult { bytes_written, rows_written, metadata, bloom_filter, column_index, offset_index };
    Ok((pages.into_inner()?.into(), closed))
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
