//! What the reading and the writing of Parquet share.

pub mod arrow;
mod flatbuffer;

use crate::record::{Kind, Leaf};
use parquet::basic::{LogicalType, Repetition, Type as Physical};
use parquet::errors::Result;
use parquet::schema::types::{ColumnDescriptor, Type, TypePtr};

/// A leaf with no rows.
pub fn new_leaf(about: &ColumnDescriptor) -> Leaf {
    Leaf::new(about.max_def_level(), width(about.physical_type(), about.type_length()))
}

/// The same for a column that is [ours](own_field).
pub fn own_leaf(kind: Kind) -> Leaf {
    Leaf::new(1, width(own_type(kind).0, 0))
}

/// The bytes of a value, if all of its type have the same number.
pub fn width(physical: Physical, length: i32) -> Option<usize> {
    match physical {
        Physical::BOOLEAN => Some(1),
        Physical::INT32 | Physical::FLOAT => Some(4),
        Physical::INT64 | Physical::DOUBLE => Some(8),
        Physical::INT96 => Some(12),
        Physical::FIXED_LEN_BYTE_ARRAY => length.try_into().ok(),
        Physical::BYTE_ARRAY => None,
    }
}

/// A column that comes from no Parquet file.
pub fn own_field(name: &str, kind: Kind) -> Result<TypePtr> {
    let (physical, logical) = own_type(kind);
    let field = Type::primitive_type_builder(name, physical).with_repetition(Repetition::OPTIONAL);
    Ok(field.with_logical_type(logical).build()?.into())
}

fn own_type(kind: Kind) -> (Physical, Option<LogicalType>) {
    match kind {
        Kind::Bool => (Physical::BOOLEAN, None),
        Kind::Integer => (Physical::INT64, None),
        Kind::Number => (Physical::DOUBLE, None),
        Kind::Text | Kind::Board => (Physical::BYTE_ARRAY, Some(LogicalType::String)),
        Kind::Json => (Physical::BYTE_ARRAY, Some(LogicalType::Json)),
    }
}

pub fn count_leaves(field: &Type) -> usize {
    if field.is_primitive() { 1 } else { field.get_fields().iter().map(|inner| count_leaves(inner)).sum() }
}

/// The bits in which numbers up to `most` are stored.
pub fn bit_width(most: u32) -> u32 {
    u32::BITS - most.leading_zeros()
}
