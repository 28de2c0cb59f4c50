//! What the slots of a row mean: plain values, and lists and structs as JSON.

use crate::format::parquet::count_leaves;
use crate::record::{Cursor, Kind, Stored, Value};
use crate::text::escape;
use chrono::{DateTime, SecondsFormat};
use num_bigint::BigInt;
use parquet::basic::{ConvertedType as Converted, LogicalType, Repetition, TimeUnit, Type as Physical};
use parquet::schema::types::Type;
use std::borrow::Cow;

/// The kind of a top-level column. Times and dates are text.
pub fn kind(column: &Type) -> Kind {
    if column.is_group() || repetition(column) == Repetition::REPEATED {
        return Kind::Json;
    }
    match (column.get_physical_type(), column.get_basic_info().converted_type()) {
        (_, Converted::DECIMAL) | (Physical::FLOAT | Physical::DOUBLE, _) => Kind::Number,
        _ if is_float16(column) => Kind::Number,
        (_, Converted::JSON) => Kind::Json,
        (_, Converted::DATE) => Kind::Text,
        (Physical::BOOLEAN, _) => Kind::Bool,
        (Physical::INT32 | Physical::INT64, _) if nanos_in_unit(column).is_none() => Kind::Integer,
        _ => Kind::Text,
    }
}

/// A row's value in a top-level column.
pub fn value<'a>(column: &Type, Stored { leaves, place }: Stored<'a>) -> Value<'a> {
    if let [(leaf, first)] = leaves
        && column.is_primitive()
        && repetition(column) != Repetition::REPEATED
    {
        return next_plain(column, &mut leaf.row(first + place));
    }
    let cursors = &mut leaves.iter().map(|(leaf, first)| leaf.row(first + place)).collect::<Vec<_>>();
    let mut json = Vec::new();
    write_field(column, (0, 0), false, cursors, &mut json);
    if json == b"null" { Value::Null } else { Value::Json(String::from_utf8_lossy(&json).into_owned().into()) }
}

fn repetition(field: &Type) -> Repetition {
    let about = field.get_basic_info();
    if about.has_repetition() { about.repetition() } else { Repetition::REQUIRED }
}

fn is_float16(field: &Type) -> bool {
    field.get_basic_info().logical_type_ref() == Some(&LogicalType::Float16)
}

/// `levels` are those of what is around the field. In a list, a repeated group of one field only wraps that.
fn write_field(field: &Type, levels: (i16, i16), is_in_list: bool, cursors: &mut [Cursor], out: &mut Vec<u8>) {
    let is_there = cursors.first().and_then(Cursor::peek).is_some_and(|(definition, _)| definition > levels.0);
    match repetition(field) {
        Repetition::REQUIRED => write_present(field, levels, cursors, out),
        repetition if !is_there => {
            for cursor in cursors {
                cursor.next();
            }
            out.extend_from_slice(if repetition == Repetition::REPEATED { b"[]" } else { b"null" });
        }
        Repetition::OPTIONAL => write_present(field, (levels.0 + 1, levels.1), cursors, out),
        Repetition::REPEATED => {
            let (levels, mut separator) = ((levels.0 + 1, levels.1 + 1), b'[');
            while separator == b'[' || cursors[0].peek().is_some_and(|(_, repetition)| repetition == levels.1) {
                out.push(std::mem::replace(&mut separator, b','));
                match (is_in_list && field.is_group()).then(|| field.get_fields()) {
                    Some([element]) => write_field(element, levels, false, cursors, out),
                    _ => write_present(field, levels, cursors, out),
                }
            }
            out.push(b']');
        }
    }
}

fn write_present(field: &Type, levels: (i16, i16), mut cursors: &mut [Cursor], out: &mut Vec<u8>) {
    if field.is_primitive() {
        return match next_plain(field, &mut cursors[0]) {
            Value::Text(text) => escape::json(out, &text),
            Value::Number(number) if !number.is_finite() => out.extend_from_slice(b"null"),
            other => out.extend_from_slice(other.into_text().unwrap_or("null".into()).as_bytes()),
        };
    }
    if let ([repeated], Converted::LIST | Converted::MAP) =
        (field.get_fields(), field.get_basic_info().converted_type())
    {
        return write_field(repeated, levels, true, cursors, out);
    }
    out.push(b'{');
    for (place, inner) in field.get_fields().iter().enumerate() {
        out.extend((place > 0).then_some(b','));
        escape::json(out, inner.name());
        out.push(b':');
        write_field(inner, levels, false, cursors.split_off_mut(..count_leaves(inner)).unwrap_or_default(), out);
    }
    out.push(b'}');
}

fn next_plain<'a>(field: &Type, cursor: &mut Cursor<'a>) -> Value<'a> {
    cursor.next().and_then(|bytes| plain(field, bytes?)).unwrap_or(Value::Null)
}

/// The number in a value of an integer type.
#[inline]
pub fn integer(bytes: &[u8]) -> Option<i64> {
    bytes.try_into().map(i32::from_ne_bytes).map(i64::from).or(bytes.try_into().map(i64::from_ne_bytes)).ok()
}

fn plain<'a>(field: &Type, bytes: &'a [u8]) -> Option<Value<'a>> {
    // The shortest digits that give the same number back: 7.2, and not 7.199999809265137.
    let short = |number: f32| number.to_string().parse().ok().map(Value::Number);
    let number = |digits: String| digits.parse().map_or(Value::Json(digits.into()), Value::Integer);
    Some(match (field.get_physical_type(), field.get_basic_info().converted_type()) {
        (Physical::BOOLEAN, _) => (bytes != [0]).into(),
        (Physical::FLOAT, _) => short(f32::from_ne_bytes(bytes.try_into().ok()?))?,
        _ if is_float16(field) => short(half::f16::from_le_bytes(bytes.try_into().ok()?).into())?,
        (Physical::DOUBLE, _) => f64::from_ne_bytes(bytes.try_into().ok()?).into(),
        (Physical::INT32 | Physical::INT64, Converted::DECIMAL) => decimal(integer(bytes)?, field.get_scale()),
        (_, Converted::DECIMAL) => decimal(BigInt::from_signed_bytes_be(bytes), field.get_scale()),
        (_, Converted::UINT_32) => (integer(bytes)? & 0xffff_ffff).into(),
        (_, Converted::UINT_64) => number((integer(bytes)? as u64).to_string()),
        (_, Converted::DATE) => {
            time(i128::from(integer(bytes)?) * NANOS_A_DAY, false)?.split('T').next()?.to_owned().into()
        }
        (Physical::INT96, _) => {
            let days = integer(bytes.get(8..)?)? - JULIAN_DAY_OF_1970;
            time(i128::from(days) * NANOS_A_DAY + i128::from(integer(&bytes[..8])?), false)?.into()
        }
        (Physical::INT32 | Physical::INT64, _) => match nanos_in_unit(field) {
            None => integer(bytes)?.into(),
            Some((unit, has_date, is_utc)) => {
                let text =
                    time(i128::from(integer(bytes)?) * unit, is_utc && has_date).unwrap_or(integer(bytes)?.to_string());
                if has_date { text } else { text.rsplit('T').next()?.to_owned() }.into()
            }
        },
        (_, Converted::JSON)
            if serde_json::from_slice::<&serde_json::value::RawValue>(bytes).is_ok() && !bytes.contains(&b'\n') =>
        {
            Value::Json(String::from_utf8_lossy(bytes))
        }
        _ if field.get_basic_info().logical_type_ref() == Some(&LogicalType::Uuid) => hex(bytes),
        _ => std::str::from_utf8(bytes).map_or_else(|_| hex(bytes), Value::from),
    })
}

const NANOS_A_DAY: i128 = 86_400_000_000_000;
const JULIAN_DAY_OF_1970: i64 = 2_440_588;

/// For a time: the nanoseconds in its unit, whether it has a date, and whether it is in UTC.
fn nanos_in_unit(field: &Type) -> Option<(i128, bool, bool)> {
    let nanos = |unit: &TimeUnit| match unit {
        TimeUnit::MILLIS => 1_000_000,
        TimeUnit::MICROS => 1_000,
        TimeUnit::NANOS => 1,
    };
    match (field.get_basic_info().logical_type_ref(), field.get_basic_info().converted_type()) {
        (Some(LogicalType::Timestamp(about)), _) => Some((nanos(&about.unit), true, about.is_adjusted_to_u_t_c)),
        (Some(LogicalType::Time(about)), _) => Some((nanos(&about.unit), false, false)),
        (_, Converted::TIMESTAMP_MILLIS) => Some((1_000_000, true, true)),
        (_, Converted::TIMESTAMP_MICROS) => Some((1_000, true, true)),
        _ => None,
    }
}

/// As in `2026-01-31T18:05:00`.
fn time(nanos: i128, is_utc: bool) -> Option<String> {
    let moment = DateTime::from_timestamp(
        nanos.div_euclid(1_000_000_000).try_into().ok()?,
        nanos.rem_euclid(1_000_000_000) as u32,
    )?;
    Some(
        moment.to_rfc3339_opts(SecondsFormat::AutoSi, true).trim_end_matches(if is_utc { " " } else { "Z" }).to_owned(),
    )
}

fn hex(bytes: &[u8]) -> Value<'static> {
    const DIGITS: &[u8; 16] = b"0123456789abcdef";
    let mut text = vec![0; 2 * bytes.len()];
    for (pair, &byte) in text.as_chunks_mut::<2>().0.iter_mut().zip(bytes) {
        *pair = [DIGITS[usize::from(byte >> 4)], DIGITS[usize::from(byte & 15)]];
    }
    String::from_utf8(text).ok().into()
}

fn decimal(unscaled: impl ToString, scale: i32) -> Value<'static> {
    let unscaled = unscaled.to_string();
    let (sign, digits) = unscaled.split_at(usize::from(unscaled.starts_with('-')));
    Value::Json(Cow::Owned(match usize::try_from(scale).unwrap_or(0) {
        0 => unscaled,
        scale @ 1..=100 => {
            let digits = format!("{digits:0>0$}", scale + 1);
            let (whole, fraction) = digits.split_at(digits.len() - scale);
            format!("{sign}{whole}.{fraction}")
        }
        scale => format!("{unscaled}e-{scale}"),
    }))
}
