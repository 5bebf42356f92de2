//! Numbers and text, as people read them.

use quick_xml::escape::escape;
use xdoku_files::write::printable;

/// A number with commas between its thousands.
pub(super) fn grouped(number: u64) -> String {
    match number {
        ..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}

/// Three significant digits, with thousands grouped.
pub(super) fn figure(value: f64) -> String {
    if value == 0.0 {
        return "0".into();
    }
    let rounded: f64 = format!("{value:.2e}").parse().unwrap_or(value);
    match rounded.log10().floor() as i32 {
        3.. => grouped(rounded as u64),
        power => format!("{rounded:.*}", (2 - power).min(9) as usize),
    }
}

/// Seconds to three digits, in the unit that suits them.
pub(super) fn duration(seconds: f64) -> String {
    let units = [(1.0, "s"), (1e-3, "ms"), (1e-6, "µs")];
    let (size, unit) = units.into_iter().find(|&(size, _)| seconds >= 0.9995 * size).unwrap_or((1e-9, "ns"));
    format!("{} {unit}", figure(seconds / size))
}

/// Text as it stands in SVG or HTML, where it can be nothing but text.
pub(super) fn markup(text: &str) -> String {
    escape(printable(text)).into()
}

#[test]
fn figures_have_three_digits() {
    let shown = [0.0, 0.001_234, 9.996, 12.34, 999.6, 1_234_567.0].map(figure);
    assert_eq!(shown, ["0", "0.00123", "10.0", "12.3", "1,000", "1,230,000"]);
    assert_eq!([2.5, 0.001, 0.000_045_67].map(duration), ["2.50 s", "1.00 ms", "45.7 µs"]);
}
