//! One page of a leaf, unpacked and decoded on any thread. A few bytes can stand for gigabytes, so both go by steps.

use super::fault::{Fault, Result};
use crate::format::parquet::{bit_width, new_leaf, width};
use crate::format::read::text::MAX_RECORD;
use crate::record::Leaf;
use bytes::Bytes;
use parquet::basic::{Compression, Encoding, Type as Physical};
use parquet::column::page::{Page, PageMetadata, PageReader};
use parquet::column::reader::{ColumnReader, ColumnReaderImpl, get_column_reader};
use parquet::data_type::{AsBytes, DataType, Int32Type};
use parquet::file::metadata::ColumnChunkMetaData;
use parquet::schema::types::{ColumnDescPtr, ColumnDescriptor, Type};
use std::io::Read;
use std::sync::Arc;

pub const MAX_PAGE: usize = (1 << 30) + MAX_RECORD;

/// Stops at the first string that is too long. A page of more than `most` bytes is a [`Fault::LargePage`].
pub fn unpack(mut page: Page, chunk: &ColumnChunkMetaData, most: usize) -> Result<Page> {
    let about = chunk.column_descr();
    // The bytes of levels that are not packed, and how many lists of them are.
    let (levels, lists) = match page {
        Page::DataPageV2 { is_compressed: false, .. } => return Ok(page),
        Page::DataPageV2 { def_levels_byte_len: one, rep_levels_byte_len: other, .. } => ((one + other) as usize, 0),
        Page::DataPage { .. } => (0, usize::from(about.max_def_level() > 0) + usize::from(about.max_rep_level() > 0)),
        Page::DictionaryPage { .. } => (0, 0),
    };
    let is_plain = page.is_dictionary_page() || page.encoding() == Encoding::PLAIN;
    let has_strings = is_plain && about.physical_type() == Physical::BYTE_ARRAY;
    let limit = (page.num_values() as usize + 1).saturating_mul(MAX_RECORD).min(most);
    let too_large = if limit < most { Fault::LongValue } else { Fault::LargePage };
    let (mut bytes, packed) = (page.buffer()[..levels].to_vec(), page.buffer().slice(levels..));
    let mut rest: Box<dyn Read> = match chunk.compression() {
        codec if packed.is_empty() || codec == Compression::UNCOMPRESSED => return Ok(page),
        Compression::GZIP(_) => Box::new(flate2::bufread::MultiGzDecoder::new(&*packed)),
        Compression::ZSTD(_) => Box::new(zstd::Decoder::with_buffer(&*packed)?),
        // It states its size, and has no steps.
        Compression::SNAPPY => {
            let size = snap::raw::decompress_len(&packed)?;
            if size > limit || bytes.try_reserve_exact(size).is_err() {
                return Err(too_large);
            }
            bytes.resize(levels + size, 0);
            snap::raw::Decoder::new().decompress(&packed, &mut bytes[levels..])?;
            Box::new(std::io::empty())
        }
        _ => return Err(Fault::Codec),
    };
    while rest.by_ref().take((2 * MAX_RECORD).max(bytes.len() / 2) as u64).read_to_end(&mut bytes)? > 0 {
        if has_strings && strings(&bytes[levels..]).skip(lists).any(|string| string.len() > MAX_RECORD) {
            return Err(Fault::LongValue);
        } else if bytes.len() > limit {
            return Err(too_large);
        }
    }
    let (Page::DataPage { buf, .. } | Page::DataPageV2 { buf, .. } | Page::DictionaryPage { buf, .. }) = &mut page;
    *buf = bytes.into();
    Ok(page)
}

/// Things that each follow their length, as plain strings and a page's levels do. The last may be cut short.
fn strings(mut bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    std::iter::from_fn(move || {
        let length = u32::from_le_bytes(*bytes.first_chunk()?) as usize;
        bytes.split_off(..bytes.len().min(4 + length))?.get(4..)
    })
}

/// The values that a column chunk's pages refer to. Strings are split once, for all of them.
pub struct Dictionary {
    page: Page,
    pub strings: Leaf,
    longest: usize,
}

impl Dictionary {
    pub fn new(page: Page, chunk: &ColumnChunkMetaData) -> Result<Self> {
        let (page, mut all) = (unpack(page, chunk, MAX_PAGE)?, Leaf::new(0, None));
        let count = if chunk.column_type() == Physical::BYTE_ARRAY { page.num_values() as usize } else { 0 };
        for string in strings(&take_strings(&mut page.buffer().clone(), count)?) {
            all.push(|bytes| bytes.extend_from_slice(string));
        }
        Ok(Self { longest: all.values(all.all()).map(<[u8]>::len).max().unwrap_or(0), strings: all, page })
    }
}

/// Gives a page's slots a block at a time.
///
/// The crate reads whole rows, however long. So it is told that each slot is a row, and given the repetition levels
/// as a column of their own: they are encoded just as the indices into a dictionary of 0, 1, 2 are.
pub struct Decoder {
    values: Values,
    repetitions: Option<Numbers>,
    about: ColumnDescPtr,
    slots_left: usize,
    /// What a value may unpack to.
    value_bytes: usize,
}

type Numbers = ColumnReaderImpl<Int32Type>;

enum Values {
    /// Plain strings, as boards are, with their definition levels. The crate would count references for each.
    Strings(Option<Numbers>, Bytes),
    /// The same, by their places in a dictionary.
    Places(Numbers, Arc<Dictionary>),
    Any(ColumnReader),
}

impl Decoder {
    pub fn new(mut page: Page, dictionary: Option<Arc<Dictionary>>, about: ColumnDescPtr) -> Result<Self> {
        let (slots, encoding, full) = (page.num_values(), page.encoding(), about.max_def_level());
        let value_bytes = width(about.physical_type(), about.type_length()).unwrap_or_else(|| match &dictionary {
            Some(dictionary) => dictionary.longest,
            None if encoding == Encoding::DELTA_BYTE_ARRAY => page.buffer().len(),
            None => page.buffer().len() / slots.max(1) as usize,
        });
        // In a page's first version, levels follow their length.
        let (bytes, lengths) = match &mut page {
            Page::DataPageV2 { buf, rep_levels_byte_len, def_levels_byte_len, .. } => {
                (buf, [Some(std::mem::take(rep_levels_byte_len)), Some(*def_levels_byte_len)])
            }
            Page::DataPage { buf, def_level_encoding, .. } if *def_level_encoding == Encoding::RLE || full == 0 => {
                (buf, [None; 2])
            }
            _ => return Err("its levels are in an encoding that is not read".into()),
        };
        let repetitions = take_levels(bytes, lengths[0], about.max_rep_level(), slots)?;
        let values = match (about.physical_type(), dictionary) {
            (Physical::BYTE_ARRAY, None) if encoding == Encoding::PLAIN => {
                Values::Strings(take_levels(bytes, lengths[1], full, slots)?, bytes.clone())
            }
            (Physical::BYTE_ARRAY, Some(it)) => Values::Places(places(page, it.strings.end().row, full)?, it),
            (_, dictionary) => {
                let flat = ColumnDescriptor::new(about.self_type_ptr(), full, 0, about.path().clone());
                let pages = Pages(dictionary.map(|it| it.page.clone()), Some(page));
                Values::Any(get_column_reader(flat.into(), Box::new(pages)))
            }
        };
        Ok(Self { values, repetitions, about, slots_left: slots as usize, value_bytes })
    }

    /// Slots that weigh about `size`, and the decoder if there are more.
    pub fn block(mut self, size: usize) -> Result<(Leaf, Option<Self>)> {
        let (mut leaf, step) = (new_leaf(&self.about), (size / (self.value_bytes + 1)).clamp(8, 2048));
        while self.slots_left > 0 && leaf.weight(leaf.all()) < size {
            let repetitions = read_levels(&mut self.repetitions, step.min(self.slots_left))?;
            self.slots_left -= repetitions.len();
            if !self.decode(&repetitions, &mut leaf)? {
                return Err("its values do not fit their column".into());
            }
        }
        Ok((leaf, (self.slots_left > 0).then_some(self)))
    }

    /// Adds a slot for each level of repetition. Returns whether they fit.
    fn decode(&mut self, levels: &[i16], leaf: &mut Leaf) -> Result<bool> {
        match &mut self.values {
            Values::Strings(definitions, bytes) => {
                let definitions = read_levels(definitions, levels.len())?;
                let count = definitions.iter().filter(|&&level| level == self.about.max_def_level()).count();
                let taken = take_strings(bytes, count)?;
                Ok(leaf.push_slots(&definitions, levels, strings(&taken)))
            }
            Values::Places(reader, dictionary) => {
                let (definitions, places) = read(reader, levels.len())?;
                let string = |&place: &i32| dictionary.strings.value(place as usize);
                Ok(leaf.push_slots(&definitions, levels, places.iter().map(string)))
            }
            Values::Any(ColumnReader::BoolColumnReader(reader)) => append(reader, levels, leaf),
            Values::Any(ColumnReader::Int32ColumnReader(reader)) => append(reader, levels, leaf),
            Values::Any(ColumnReader::Int64ColumnReader(reader)) => append(reader, levels, leaf),
            Values::Any(ColumnReader::Int96ColumnReader(reader)) => append(reader, levels, leaf),
            Values::Any(ColumnReader::FloatColumnReader(reader)) => append(reader, levels, leaf),
            Values::Any(ColumnReader::DoubleColumnReader(reader)) => append(reader, levels, leaf),
            Values::Any(ColumnReader::ByteArrayColumnReader(reader)) => append(reader, levels, leaf),
            Values::Any(ColumnReader::FixedLenByteArrayColumnReader(reader)) => append(reader, levels, leaf),
        }
    }
}

fn append<T: DataType>(reader: &mut ColumnReaderImpl<T>, repetitions: &[i16], leaf: &mut Leaf) -> Result<bool> {
    let (definitions, values) = read(reader, repetitions.len())?;
    Ok(leaf.push_slots(&definitions, repetitions, values.iter().map(AsBytes::as_bytes)))
}

/// The definition levels and the values of so many slots. A level that can only be 0 is not stored.
fn read<T: DataType>(reader: &mut ColumnReaderImpl<T>, slots: usize) -> Result<(Vec<i16>, Vec<T::T>)> {
    let (mut definitions, mut values) = (Vec::new(), Vec::new());
    let (count, ..) = reader.read_records(slots, Some(&mut definitions), None, &mut values)?;
    definitions.resize(slots, 0);
    if count == slots { Ok((definitions, values)) } else { Err("a page ends early".into()) }
}

fn read_levels(levels: &mut Option<Numbers>, slots: usize) -> Result<Vec<i16>> {
    let Some(reader) = levels else { return Ok(vec![0; slots]) };
    Ok(read(reader, slots)?.1.iter().map(|&level| level as i16).collect())
}

fn take_strings(bytes: &mut Bytes, count: usize) -> Result<Bytes> {
    let end_of = |at: usize| Some(at + 4 + u32::from_le_bytes(*bytes.get(at..)?.first_chunk()?) as usize);
    let end = (0..count).try_fold(0, |at, _| end_of(at)).filter(|&end| end <= bytes.len());
    Ok(bytes.split_to(end.ok_or("a page ends early")?))
}

/// Takes levels up to `most` off the front of a page, and gives their reader.
fn take_levels(page: &mut Bytes, length: Option<u32>, most: i16, slots: u32) -> Result<Option<Numbers>> {
    let levels = match length {
        Some(length) if most > 0 || length > 0 => page.split_to(length as usize),
        _ if most == 0 => return Ok(None),
        _ => take_strings(page, 1)?.slice(4..),
    };
    let indices = Page::DataPage {
        buf: [&[bit_width(most as u32) as u8], &*levels].concat().into(),
        num_values: slots,
        encoding: Encoding::RLE_DICTIONARY,
        def_level_encoding: Encoding::RLE,
        rep_level_encoding: Encoding::RLE,
        statistics: None,
    };
    places(indices, most as usize + 1, 0).map(Some)
}

/// Reads a page that refers to a dictionary of `count` values, as the places that it names.
fn places(page: Page, count: usize, full: i16) -> Result<Numbers> {
    let (buf, encoding) = ((0..count as i32).flat_map(i32::to_le_bytes).collect(), Encoding::PLAIN);
    let dictionary = Page::DictionaryPage { buf, num_values: count as u32, encoding, is_sorted: false };
    let field = Type::primitive_type_builder("places", Physical::INT32).build()?;
    let about = ColumnDescriptor::new(field.into(), full, 0, "places".into());
    Ok(ColumnReaderImpl::new(about.into(), Box::new(Pages(Some(dictionary), Some(page)))))
}

/// A dictionary and a page, for the crate to read. With no lists, it never peeks or skips.
struct Pages(Option<Page>, Option<Page>);

impl Iterator for Pages {
    type Item = parquet::errors::Result<Page>;

    fn next(&mut self) -> Option<Self::Item> {
        self.0.take().or_else(|| self.1.take()).map(Ok)
    }
}

impl PageReader for Pages {
    fn get_next_page(&mut self) -> parquet::errors::Result<Option<Page>> {
        self.next().transpose()
    }

    fn peek_next_page(&mut self) -> parquet::errors::Result<Option<PageMetadata>> {
        Ok(None)
    }

    fn skip_next_page(&mut self) -> parquet::errors::Result<()> {
        self.get_next_page().map(drop)
    }
}
