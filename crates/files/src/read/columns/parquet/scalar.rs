//! What Parquet's stored numbers and bytes stand for.

use chrono::{DateTime, NaiveDate, NaiveTime};
use parquet::basic::{ConvertedType as Converted, LogicalType as Logical, TimeUnit, Type as Physical};
use parquet::data_type::Int96;
use parquet::schema::types::ColumnDescriptor;

use crate::read::columns::block::{float, half, integer, text};
use crate::read::rows::row::Value;
use crate::record::Scalar;

const NANOS: i64 = 1_000_000_000;

#[derive(Clone, Copy, Debug)]
pub struct Meaning {
    pub scalar: Scalar,
    is_uuid: bool,
    pub is_json: bool,
}

impl Meaning {
    pub fn of(column: &ColumnDescriptor) -> Self {
        let per_second = |unit: &TimeUnit| match unit {
            TimeUnit::MILLIS => 1000,
            TimeUnit::MICROS => 1_000_000,
            TimeUnit::NANOS => NANOS,
        };
        let whole = |bits, is_signed| Scalar::Integer { bits, is_signed };
        // The crate derives the older, converted type from the logical one wherever there is one to derive.
        let scalar = match (column.logical_type_ref(), column.converted_type(), column.physical_type()) {
            (Some(Logical::Timestamp(own)), ..) => {
                Scalar::Timestamp { per_second: per_second(&own.unit), is_utc: own.is_adjusted_to_u_t_c }
            }
            (Some(Logical::Time(own)), ..) => Scalar::Time { per_second: per_second(&own.unit) },
            (Some(Logical::Float16), ..) => Scalar::Float,
            (_, Converted::TIMESTAMP_MILLIS, _) => Scalar::Timestamp { per_second: 1000, is_utc: true },
            (_, Converted::TIMESTAMP_MICROS, _) => Scalar::Timestamp { per_second: 1_000_000, is_utc: true },
            (_, Converted::TIME_MILLIS, _) => Scalar::Time { per_second: 1000 },
            (_, Converted::TIME_MICROS, _) => Scalar::Time { per_second: 1_000_000 },
            (_, Converted::DATE, _) => Scalar::Date,
            (_, Converted::DECIMAL, _) => {
                Scalar::Decimal { precision: column.type_precision(), scale: column.type_scale() }
            }
            (_, Converted::INT_8, _) => whole(8, true),
            (_, Converted::INT_16, _) => whole(16, true),
            (_, Converted::UINT_8, _) => whole(8, false),
            (_, Converted::UINT_16, _) => whole(16, false),
            (_, Converted::UINT_32, _) => whole(32, false),
            (_, Converted::UINT_64, _) => whole(64, false),
            (.., Physical::INT32) => whole(32, true),
            (.., Physical::INT64) => whole(64, true),
            (.., Physical::INT96) => Scalar::Timestamp { per_second: NANOS, is_utc: false },
            (.., Physical::BOOLEAN) => Scalar::Bool,
            (.., Physical::FLOAT) => Scalar::Float,
            (.., Physical::DOUBLE) => Scalar::Double,
            (.., Physical::BYTE_ARRAY | Physical::FIXED_LEN_BYTE_ARRAY) => Scalar::Text,
        };
        Self {
            scalar,
            is_uuid: column.logical_type_ref() == Some(&Logical::Uuid),
            is_json: column.converted_type() == Converted::JSON,
        }
    }
}

/// Dates and times are ISO 8601 text. One that no calendar reaches stays a number.
pub fn of_integer(number: i128, meaning: Meaning) -> Value<'static> {
    let written = match meaning.scalar {
        Scalar::Integer { bits, is_signed: false } => return integer(number & ((1 << bits) - 1)),
        Scalar::Decimal { scale, .. } => {
            return decimal(number < 0, &number.unsigned_abs().to_string(), scale);
        }
        Scalar::Date => NaiveDate::from_epoch_days(number as i32).map(|date| date.to_string()),
        Scalar::Time { per_second } => seconds(number, per_second)
            .and_then(|(seconds, nanos)| {
                NaiveTime::from_num_seconds_from_midnight_opt(seconds.try_into().ok()?, nanos)
            })
            .map(|time| time.to_string()),
        Scalar::Timestamp { per_second, is_utc } => timestamp(number, per_second, is_utc),
        _ => None,
    };
    written.map_or_else(|| integer(number), Value::string)
}

/// The number with these digits, of which the last `scale` come after the point.
fn decimal(is_negative: bool, digits: &str, scale: i32) -> Value<'static> {
    let scale = scale.clamp(0, 76) as usize;
    let digits = format!("{digits:0>width$}", width = scale + 1);
    let (whole, fraction) = digits.split_at(digits.len() - scale);
    Value::word(format!(
        "{}{whole}{}{fraction}",
        if is_negative { "-" } else { "" },
        if scale > 0 { "." } else { "" }
    ))
}

/// The digits of the size of a big-endian number in two's complement.
fn magnitude(bytes: &[u8]) -> String {
    let is_negative = bytes[0] >> 7 == 1;
    // The lowest digit is first.
    let mut digits = vec![0];
    let mut multiply_and_add = |factor: u32, mut carry: u32| {
        for digit in &mut digits {
            carry += *digit * factor;
            *digit = carry % 10;
            carry /= 10;
        }
        while carry > 0 {
            digits.push(carry % 10);
            carry /= 10;
        }
    };
    bytes.iter().for_each(|&byte| multiply_and_add(256, u32::from(if is_negative { !byte } else { byte })));
    multiply_and_add(1, is_negative.into());
    digits.iter().rev().map(u32::to_string).collect()
}

/// Whole seconds, and the nanoseconds after them.
fn seconds(ticks: i128, per_second: i64) -> Option<(i64, u32)> {
    let nanos = ticks.rem_euclid(per_second.into()) as i64 * (NANOS / per_second);
    Some((ticks.div_euclid(per_second.into()).try_into().ok()?, nanos as u32))
}

fn timestamp(ticks: i128, per_second: i64, is_utc: bool) -> Option<String> {
    let (seconds, nanos) = seconds(ticks, per_second)?;
    let moment = DateTime::from_timestamp(seconds, nanos)?.naive_utc();
    Some(format!("{}T{}{}", moment.date(), moment.time(), if is_utc { "Z" } else { "" }))
}

/// Spark's timestamp: the nanoseconds of the day, and then the Julian day.
pub fn of_int96(stored: &Int96) -> Value<'static> {
    const EPOCH: i128 = 2_440_588;
    let word = |place: usize| i128::from(stored.data()[place]);
    let nanos = (word(2) - EPOCH) * 86_400 * i128::from(NANOS) + (word(1) << 32 | word(0));
    timestamp(nanos, NANOS, false).map_or_else(|| integer(nanos), Value::string)
}

#[inline]
pub fn of_bytes(bytes: &[u8], meaning: Meaning) -> Value<'_> {
    match (meaning.scalar, bytes) {
        (Scalar::Float, &[low, high]) => float(half(u16::from_le_bytes([low, high]))),
        (Scalar::Decimal { scale, .. }, [first, ..]) if bytes.len() <= 32 => {
            decimal(first >> 7 == 1, &magnitude(bytes), scale)
        }
        _ if meaning.is_json && serde_json::from_slice::<serde::de::IgnoredAny>(bytes).is_ok() => {
            Value::of_literal(bytes.trim_ascii())
        }
        _ if meaning.is_uuid && bytes.len() == 16 => {
            let hex = bytes.iter().map(|byte| format!("{byte:02x}")).collect::<String>();
            Value::string([0..8, 8..12, 12..16, 16..20, 20..32].map(|part| &hex[part]).join("-"))
        }
        _ => text(bytes),
    }
}
