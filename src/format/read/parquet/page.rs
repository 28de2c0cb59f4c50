//! One page of a leaf, unpacked and decoded on any thread. A few bytes can stand for gigabytes, so both go by steps.

use super::fault::{Fault, Result, guarded};
use crate::format::parquet::{bit_width, new_leaf, width};
use crate::format::read::text::MAX_RECORD;
use crate::record::Leaf;
use bytes::Bytes;
use parquet::basic::{Compression, Encoding, Type as Physical};
use parquet::column::page::{Page, PageMetadata, PageReader};
use parquet::column::reader::{ColumnReader, ColumnReaderImpl, get_column_reader};
use parquet::data_type::{AsBytes, DataType, Int32Type};
use parquet::schema::types::{ColumnDescPtr, ColumnDescriptor, Type};
use std::io::{self, Read};

const MAX_PAGE: usize = (1 << 30) + MAX_RECORD;

/// Stops at the first string that is too long.
pub fn unpack(page: Page, codec: Compression, about: &ColumnDescriptor) -> Result<Page> {
    unpack_within(page, codec, about, MAX_PAGE)
}

/// A page of more than `most` bytes is a [`Fault::LargePage`].
pub fn unpack_within(mut page: Page, codec: Compression, about: &ColumnDescriptor, most: usize) -> Result<Page> {
    let (levels, lists_of_levels) = match page {
        Page::DataPageV2 { is_compressed: false, .. } => return Ok(page),
        Page::DataPageV2 { def_levels_byte_len, rep_levels_byte_len, .. } => {
            (Some((def_levels_byte_len + rep_levels_byte_len) as usize), 0)
        }
        Page::DataPage { def_level_encoding: Encoding::RLE, .. } => {
            (Some(0), usize::from(about.max_def_level() > 0) + usize::from(about.max_rep_level() > 0))
        }
        Page::DataPage { .. } => ((about.max_def_level() == 0).then_some(0), 0),
        Page::DictionaryPage { .. } => (Some(0), 0),
    };
    let is_plain = page.is_dictionary_page() || page.encoding() == Encoding::PLAIN;
    let has_strings = is_plain && about.physical_type() == Physical::BYTE_ARRAY && levels.is_some();
    let limit = (page.num_values() as usize + 1).saturating_mul(MAX_RECORD).min(most);
    let too_large = || if limit < most { Fault::LongValue } else { Fault::LargePage };
    let (levels, packed) = page.buffer().split_at(levels.unwrap_or(0));
    let mut bytes = levels.to_vec();
    let mut rest: Box<dyn Read> = match codec {
        _ if packed.is_empty() => return Ok(page),
        Compression::UNCOMPRESSED => return Ok(page),
        Compression::GZIP(_) => Box::new(flate2::bufread::MultiGzDecoder::new(packed)),
        Compression::ZSTD(_) => Box::new(zstd::Decoder::with_buffer(packed)?),
        // It states its size, and has no steps.
        Compression::SNAPPY => {
            let size = snap::raw::decompress_len(packed).map_err(io::Error::from)?;
            bytes
                .try_reserve_exact(Some(size).filter(|&size| size <= limit).ok_or_else(too_large)?)
                .map_err(io::Error::from)?;
            bytes.resize(levels.len() + size, 0);
            snap::raw::Decoder::new().decompress(packed, &mut bytes[levels.len()..]).map_err(io::Error::from)?;
            Box::new(io::empty())
        }
        _ => return Err(Fault::Codec),
    };
    while rest.by_ref().take((2 * MAX_RECORD).max(bytes.len() / 2) as u64).read_to_end(&mut bytes)? > 0 {
        if has_strings && lengths(&bytes[levels.len()..]).skip(lists_of_levels).any(|length| length > MAX_RECORD) {
            return Err(Fault::LongValue);
        }
        if bytes.len() > limit {
            return Err(too_large());
        }
    }
    drop(rest);
    let (Page::DataPage { buf, .. } | Page::DataPageV2 { buf, .. } | Page::DictionaryPage { buf, .. }) = &mut page;
    *buf = bytes.into();
    Ok(page)
}

/// The lengths of things that each follow their length, as plain strings and a page's levels do.
pub fn lengths(mut bytes: &[u8]) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let (length, rest) = bytes.split_first_chunk()?;
        let length = u32::from_le_bytes(*length) as usize;
        bytes = rest.get(length..).unwrap_or_default();
        Some(length)
    })
}

/// Gives a page's slots a block at a time.
///
/// The crate reads whole rows, however long. So it is told that each slot is a row, and given the repetition levels
/// as a column of their own: they are encoded just as the indices into a dictionary of 0, 1, 2 are.
pub struct Decoder {
    values: Values,
    repetitions: Option<Levels>,
    about: ColumnDescPtr,
    slots_left: usize,
    /// What a value may unpack to.
    value_bytes: usize,
}

type Levels = ColumnReaderImpl<Int32Type>;

enum Values {
    /// Plain strings, as boards are, with their definition levels. The crate would count references for each.
    Strings(Option<Levels>, Bytes),
    Any(ColumnReader),
}

impl Decoder {
    pub fn new(mut page: Page, dictionary: Option<Page>, about: ColumnDescPtr) -> Result<Self> {
        let (slots, most) = (page.num_values(), about.max_rep_level());
        let value_bytes = width(about.physical_type(), about.type_length()).unwrap_or_else(|| match &dictionary {
            Some(dictionary) => lengths(dictionary.buffer()).max().unwrap_or(0),
            None if page.encoding() == Encoding::DELTA_BYTE_ARRAY => page.buffer().len(),
            None => page.buffer().len() / slots.max(1) as usize,
        });
        let repetitions = match &mut page {
            _ if most == 0 => None,
            Page::DataPage { buf, rep_level_encoding: Encoding::RLE, .. } => Some(levels(buf, None, most, slots)?),
            Page::DataPageV2 { buf, rep_levels_byte_len: length, .. } => {
                Some(levels(buf, Some(std::mem::take(length)), most, slots)?)
            }
            _ => return Err(Fault::Damage("its lists are in an encoding that is not read".to_owned())),
        };
        let (full, has_strings) = (about.max_def_level(), about.physical_type() == Physical::BYTE_ARRAY);
        let strings = |mut buf: Bytes, length| {
            let definitions = (full > 0).then(|| levels(&mut buf, length, full, slots)).transpose()?;
            Ok::<_, Fault>(Values::Strings(definitions, buf))
        };
        let values = match page {
            Page::DataPage { buf, encoding: Encoding::PLAIN, def_level_encoding: Encoding::RLE, .. } if has_strings => {
                strings(buf, None)?
            }
            Page::DataPageV2 { buf, encoding: Encoding::PLAIN, def_levels_byte_len: length, .. }
                if has_strings && full > 0 =>
            {
                strings(buf, Some(length))?
            }
            page => {
                let flat = ColumnDescriptor::new(about.self_type_ptr(), full, 0, about.path().clone());
                Values::Any(get_column_reader(flat.into(), Box::new(Pages(dictionary, Some(page)))))
            }
        };
        Ok(Self { values, repetitions, about, slots_left: slots as usize, value_bytes })
    }

    /// Slots that weigh about `size`, and the decoder if there are more.
    pub fn block(mut self, size: usize) -> Result<(Leaf, Option<Self>)> {
        let (mut leaf, step) = (new_leaf(&self.about), (size / (self.value_bytes + 1)).clamp(8, 2048));
        while self.slots_left > 0 && leaf.weight(leaf.all()) < size {
            guarded(|| self.decode(&mut leaf, step.min(self.slots_left)))?;
        }
        Ok((leaf, (self.slots_left > 0).then_some(self)))
    }

    fn decode(&mut self, leaf: &mut Leaf, slots: usize) -> Result<()> {
        self.slots_left -= slots;
        let levels = &read_levels(&mut self.repetitions, slots)?;
        let values = match &mut self.values {
            Values::Any(values) => values,
            Values::Strings(definitions, bytes) => {
                let definitions = read_levels(definitions, slots)?;
                let count = definitions.iter().filter(|&&level| level == self.about.max_def_level()).count();
                let strings = take_strings(bytes, count).ok_or_else(ends_early)?;
                return push(leaf, &definitions, levels, self::strings(&strings));
            }
        };
        match values {
            ColumnReader::BoolColumnReader(reader) => append(reader, levels, leaf),
            ColumnReader::Int32ColumnReader(reader) => append(reader, levels, leaf),
            ColumnReader::Int64ColumnReader(reader) => append(reader, levels, leaf),
            ColumnReader::Int96ColumnReader(reader) => append(reader, levels, leaf),
            ColumnReader::FloatColumnReader(reader) => append(reader, levels, leaf),
            ColumnReader::DoubleColumnReader(reader) => append(reader, levels, leaf),
            ColumnReader::ByteArrayColumnReader(reader) => append(reader, levels, leaf),
            ColumnReader::FixedLenByteArrayColumnReader(reader) => append(reader, levels, leaf),
        }
    }
}

fn append<T: DataType>(reader: &mut ColumnReaderImpl<T>, repetitions: &[i16], leaf: &mut Leaf) -> Result<()> {
    let (definitions, values) = read(reader, repetitions.len())?;
    push(leaf, &definitions, repetitions, values.iter().map(AsBytes::as_bytes))
}

fn push<'v>(
    leaf: &mut Leaf,
    definitions: &[i16],
    repetitions: &[i16],
    values: impl Iterator<Item = &'v [u8]>,
) -> Result<()> {
    let is_sound = leaf.push_slots(definitions, repetitions, values);
    if is_sound { Ok(()) } else { Err(Fault::Damage("its values do not fit their column".to_owned())) }
}

/// The definition levels and the values of so many slots.
fn read<T: DataType>(reader: &mut ColumnReaderImpl<T>, slots: usize) -> Result<(Vec<i16>, Vec<T::T>)> {
    let (mut definitions, mut values) = (Vec::new(), Vec::new());
    if reader.read_records(slots, Some(&mut definitions), None, &mut values)?.0 < slots {
        return Err(ends_early());
    }
    // A level that can only be 0 is not stored.
    definitions.resize(slots, 0);
    Ok((definitions, values))
}

fn ends_early() -> Fault {
    Fault::Damage("a page ends early".to_owned())
}

/// Takes so many plain strings off the front, if they are all there.
fn take_strings(bytes: &mut Bytes, count: usize) -> Option<Bytes> {
    let (found, size) = lengths(bytes).take(count).fold((0, 0), |(found, size), length| (found + 1, size + 4 + length));
    (found == count && size <= bytes.len()).then(|| bytes.split_to(size))
}

fn strings(mut bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    lengths(bytes).map_while(move |length| bytes.split_off(..4 + length)?.get(4..))
}

/// A level that can only be 0 has no reader.
fn read_levels(levels: &mut Option<Levels>, slots: usize) -> Result<Vec<i16>> {
    let Some(reader) = levels else { return Ok(vec![0; slots]) };
    Ok(read(reader, slots)?.1.iter().map(|&level| level as i16).collect())
}

/// Takes the levels off the front of a page. In its first version, they follow their `length`.
fn levels(page: &mut Bytes, length: Option<u32>, most: i16, slots: u32) -> Result<Levels> {
    let levels = match length {
        Some(length) => page.split_to(length as usize),
        None => take_strings(page, 1).ok_or_else(ends_early)?.slice(4..),
    };
    let buf = (0..=i32::from(most)).flat_map(i32::to_le_bytes).collect();
    let dictionary =
        Page::DictionaryPage { buf, num_values: most as u32 + 1, encoding: Encoding::PLAIN, is_sorted: false };
    let indices = Page::DataPage {
        buf: [&[bit_width(most as u32) as u8], &*levels].concat().into(),
        num_values: slots,
        encoding: Encoding::RLE_DICTIONARY,
        def_level_encoding: Encoding::RLE,
        rep_level_encoding: Encoding::RLE,
        statistics: None,
    };
    let field = Type::primitive_type_builder("levels", Physical::INT32).build()?;
    let about = ColumnDescriptor::new(field.into(), 0, 0, "levels".into());
    Ok(ColumnReaderImpl::new(about.into(), Box::new(Pages(Some(dictionary), Some(indices)))))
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
