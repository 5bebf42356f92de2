//! The values of Python's standard library that a pickle builds by a call: dates, times and decimals.

use serde_pickle::Value;

/// Starts the string that stands for a number which `serde` has no type for.
pub const NUMBER: &str = "\0number ";

/// The text for what a call builds, given the opcodes of its function and of its arguments. Dates and times are in
/// ISO 8601.
pub fn text_of_call(function: &[u8], arguments: &[u8]) -> Option<String> {
    let names = |name: &str| function.len() < 64 && memchr::memmem::find(function, name.as_bytes()).is_some();
    if arguments.len() > 4096 || !(names("datetime") || names("Decimal")) {
        return None;
    }
    let options = serde_pickle::DeOptions::new().replace_unresolved_globals();
    let Value::Tuple(arguments) =
        serde_pickle::value_from_slice(&[arguments, b"."].concat(), options).ok()?
    else {
        return None;
    };
    let zone = if let Some(Value::String(zone)) = arguments.get(1) { zone.as_str() } else { "" };
    match &arguments[..] {
        [Value::String(number)] if names("Decimal") => Some(format!("{NUMBER}{number}")),
        [Value::I64(days), Value::I64(seconds), Value::I64(micros)] if names("timedelta") => {
            Some(format!("PT{}S", *days as f64 * 86_400.0 + *seconds as f64 + *micros as f64 / 1e6))
        }
        [Value::String(offset), ..] if names("timezone") => {
            let minutes = offset.strip_prefix("PT")?.strip_suffix('S')?.parse::<i64>().ok()? / 60;
            Some(format!(
                "{}{:02}:{:02}",
                if minutes < 0 { '-' } else { '+' },
                minutes.abs() / 60,
                minutes.abs() % 60
            ))
        }
        [Value::Bytes(packed), ..] => match packed.len() {
            4 => Some(date(packed)),
            6 => Some(time(packed) + zone),
            10 => Some(format!("{}T{}{zone}", date(packed), time(&packed[4..]))),
            _ => None,
        },
        _ => None,
    }
}

/// The top bit of a month or an hour only tells two times apart when clocks go back.
fn date(packed: &[u8]) -> String {
    format!("{:04}-{:02}-{:02}", u16::from_be_bytes([packed[0], packed[1]]), packed[2] & 0x7F, packed[3])
}

fn time(packed: &[u8]) -> String {
    let whole = format!("{:02}:{:02}:{:02}", packed[0] & 0x7F, packed[1], packed[2]);
    match u32::from_be_bytes([0, packed[3], packed[4], packed[5]]) {
        0 => whole,
        micros => format!("{whole}.{micros:06}"),
    }
}
