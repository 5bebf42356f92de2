//! Each scalar type in Parquet's terms, and its values from their text.

use std::borrow::Cow;
use std::fmt::Debug;
use std::str::FromStr;

use chrono::{NaiveDate, NaiveDateTime, NaiveTime, Timelike};
use parquet::basic::{LogicalType as Logical, TimeUnit, Type as Physical};

use crate::record::Scalar;

/// The most digits in a decimal of 16 bytes, and in one of 32.
const SHORT_DECIMAL: i32 = 38;
const LONG_DECIMAL: i32 = 76;

/// A value that is not null.
#[derive(Clone, Copy)]
pub enum Item<'a> {
    Text(&'a str),
    Json(&'a str),
}

/// A value as Parquet stores it.
pub enum Stored {
    Integer(i64),
    Float(f64),
    Bytes(Vec<u8>),
}

pub fn types_of(scalar: Scalar) -> (Physical, Option<Logical>) {
    let unit = |per_second| match per_second {
        1000 => TimeUnit::MILLIS,
        1_000_000 => TimeUnit::MICROS,
        _ => TimeUnit::NANOS,
    };
    let integer = |is_long| if is_long { Physical::INT64 } else { Physical::INT32 };
    match scalar {
        Scalar::Text => (Physical::BYTE_ARRAY, Some(Logical::String)),
        Scalar::Bool => (Physical::BOOLEAN, None),
        Scalar::Integer { bits, is_signed } => {
            (integer(bits == 64), Some(Logical::integer(bits as i8, is_signed)))
        }
        Scalar::Float => (Physical::FLOAT, None),
        Scalar::Double => (Physical::DOUBLE, None),
        Scalar::Decimal { precision, scale } => (
            Physical::FIXED_LEN_BYTE_ARRAY,
            Some(Logical::decimal(scale.min(LONG_DECIMAL), precision.min(LONG_DECIMAL))),
        ),
        Scalar::Date => (Physical::INT32, Some(Logical::Date)),
        Scalar::Time { per_second } => {
            (integer(per_second != 1000), Some(Logical::time(false, unit(per_second))))
        }
        Scalar::Timestamp { per_second, is_utc } => {
            (Physical::INT64, Some(Logical::timestamp(is_utc, unit(per_second))))
        }
    }
}

/// The bytes of a decimal with this many digits.
pub fn decimal_length(precision: i32) -> i32 {
    if precision <= SHORT_DECIMAL { 16 } else { 32 }
}

/// `None` if the type can't hold the value exactly.
pub fn store(scalar: Scalar, item: Item) -> Option<Stored> {
    let word = if let Item::Json(word) = item { Some(word) } else { None };
    let text = || match item {
        Item::Text(text) => Some(Cow::Borrowed(text)),
        Item::Json(word) => serde_json::from_str::<String>(word).ok().map(Cow::Owned),
    };
    Some(match scalar {
        Scalar::Text => Stored::Bytes(text()?.into_owned().into_bytes()),
        Scalar::Bool => Stored::Integer(word?.parse::<bool>().ok()?.into()),
        Scalar::Integer { bits, is_signed } => {
            let range = if is_signed { -(1 << (bits - 1))..1 << (bits - 1) } else { 0..1_i128 << bits };
            Stored::Integer(word?.parse().ok().filter(|number| range.contains(number))? as i64)
        }
        Scalar::Float => Stored::Float(float::<f32>(word?, 6)?.into()),
        Scalar::Double => Stored::Float(float(word?, 15)?),
        Scalar::Decimal { precision, scale } => Stored::Bytes(decimal(word?, precision, scale)?),
        Scalar::Date => Stored::Integer(text()?.parse::<NaiveDate>().ok()?.to_epoch_days().into()),
        Scalar::Time { per_second } => {
            let time: NaiveTime = text()?.parse().ok()?;
            Stored::Integer(ticks(time.num_seconds_from_midnight().into(), time.nanosecond(), per_second)?)
        }
        Scalar::Timestamp { per_second, is_utc } => {
            let moment: NaiveDateTime = text()?.strip_suffix(if is_utc { "Z" } else { "" })?.parse().ok()?;
            Stored::Integer(ticks(moment.and_utc().timestamp(), moment.nanosecond(), per_second)?)
        }
    })
}

/// A float that gives its text back, as any of no more than `digits` digits does. JSON has NaN and `inf` in quotes.
fn float<T: FromStr + Debug>(word: &str, digits: usize) -> Option<T> {
    let word =
        if [r#""NaN""#, r#""inf""#, r#""-inf""#].contains(&word) { word.trim_matches('"') } else { word };
    let is_short = word.len() <= digits && !word.contains(['e', 'E']);
    word.parse().ok().filter(|number| is_short || format!("{number:?}") == word)
}

/// The digits without their point, as a number in two's complement with its highest byte first.
fn decimal(word: &str, precision: i32, scale: i32) -> Option<Vec<u8>> {
    let magnitude = word.trim_start_matches('-');
    let sign = if magnitude.len() < word.len() { -1 } else { 1 };
    let (whole, fraction) = magnitude.split_once('.').unwrap_or((magnitude, ""));
    let whole = whole.trim_start_matches('0');
    let fits = fraction.len() == scale as usize && whole.len() + fraction.len() <= precision as usize;
    if !fits || precision > LONG_DECIMAL {
        return None;
    }
    let mut bytes = vec![0_u8; decimal_length(precision) as usize];
    for digit in whole.chars().chain(fraction.chars()) {
        let mut carry = sign * digit.to_digit(10)? as i32;
        for byte in bytes.iter_mut().rev() {
            carry += 10 * i32::from(*byte);
            *byte = carry as u8;
            carry >>= 8;
        }
    }
    Some(bytes)
}

fn ticks(seconds: i64, nanos: u32, per_second: i64) -> Option<i64> {
    let nanos = i128::from(seconds) * 1_000_000_000 + i128::from(nanos);
    let tick = 1_000_000_000 / i128::from(per_second);
    (nanos / tick).try_into().ok().filter(|_| nanos % tick == 0)
}

#[cfg(test)]
mod tests {
    use super::decimal;

    #[test]
    fn a_decimal_is_its_digits_in_twos_complement() {
        assert_eq!(decimal("12.50", 9, 2), Some(1250_i128.to_be_bytes().into()));
        assert_eq!(decimal("-0.07", 9, 2), Some((-7_i128).to_be_bytes().into()));
        assert_eq!(decimal("-1", 40, 0), Some(vec![0xFF; 32]));
        assert_eq!(decimal("12.5", 9, 2), None);
        assert_eq!(decimal("1000", 3, 0), None);
    }
}
