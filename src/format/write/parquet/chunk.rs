//! One leaf of a row group, encoded and compressed on any thread.

use super::group::GroupLeaf;
use crate::record::{Leaf, Mark};
use bytes::Bytes;
use parquet::column::writer::{ColumnCloseResult, ColumnWriter, ColumnWriterImpl, get_column_writer};
use parquet::data_type::{ByteArray, DataType, Int96};
use parquet::errors::Result;
use parquet::file::properties::WriterPropertiesPtr;
use parquet::file::writer::{SerializedPageWriter, TrackedWrite};
use parquet::schema::types::ColumnDescPtr;
use std::ops::Range;

/// About the weight that is encoded at a time, so that its copies stay in the cache.
const STEP_WEIGHT: usize = 64 << 10;

/// Its pages, and what the footer will say of them.
pub type Chunk = (Bytes, ColumnCloseResult);

pub fn of_values(leaf: GroupLeaf, about: ColumnDescPtr, properties: WriterPropertiesPtr) -> Result<Chunk> {
    let mut pages = TrackedWrite::new(Vec::new());
    let mut writer = get_column_writer(about, properties, Box::new(SerializedPageWriter::new(&mut pages)));
    // The crate ends its pages by the batches that it is given, so those must not depend on the spans.
    let mut batch = leaf.emptied();
    for rows in leaf.runs(STEP_WEIGHT) {
        batch.clear();
        leaf.parts(rows).for_each(|(leaf, part)| batch.extend(leaf, part));
        write(&mut writer, &batch, batch.all())?;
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
