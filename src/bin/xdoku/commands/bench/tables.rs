//! The figures as text, Markdown, CSV and JSON.

use comfy_table::{CellAlignment, Table, presets};
use serde_json::{Map, Value, json};
use xdoku::format::write::{formula_guarded, write_csv_row};

use super::results::{Results, Row, figure};

/// The columns for people. Those from `threads` to `no guess` are about batches, and the `alone` ones are not.
pub const HEADINGS: [&str; 14] = [
    "data set",
    "solver",
    "status",
    "threads",
    "puzzles/s",
    "spread",
    "ratio",
    "sample",
    "guesses",
    "no guess",
    "alone p50 µs",
    "p99",
    "worst",
    "on line",
];
/// The columns before this are words.
pub const FIRST_NUMBER: usize = 3;

pub fn cells(row: &Row) -> [String; 14] {
    let measurement = row.measurement;
    let shown = |value: Option<f64>, text: &dyn Fn(f64) -> String| value.map_or("-".into(), text);
    // Puzzles that were given up on would have taken longer.
    let bounded = |value| format!("{}{}", if measurement.timeouts > 0 { "≤ " } else { "" }, figure(value));
    [
        row.set.short_name(),
        measurement.name.clone(),
        row.status(),
        measurement.threads.to_string(),
        shown(measurement.rate(), &bounded),
        shown(measurement.spread(), &|spread| format!("±{:.0}%", 100.0 * spread)),
        shown(row.ratio, &bounded),
        shown(measurement.rate(), &|_| measurement.sample.to_string()),
        shown(measurement.guesses, &figure),
        shown(measurement.no_guess, &|share| format!("{:.0}%", 100.0 * share)),
        shown(row.latency(0.5), &figure),
        shown(row.latency(0.99), &figure),
        shown(row.latency(1.0), &figure),
        row.worst_line().map_or("-".into(), |line| line.to_string()),
    ]
}

pub fn text(results: &Results, markdown: bool) -> String {
    let escape = |text: String| match markdown {
        true => text
            .replace('\n', " ")
            .chars()
            .flat_map(|c| "\\|*_`<>[]&".contains(c).then_some('\\').into_iter().chain([c]))
            .collect(),
        false => text,
    };
    let mut table = Table::new();
    table.load_style(if markdown { presets::ASCII_MARKDOWN } else { presets::NOTHING }).set_header(HEADINGS);
    table.add_rows(results.rows().map(|row| cells(&row).map(escape)));
    table
        .column_iter_mut()
        .skip(FIRST_NUMBER)
        .for_each(|column| column.set_cell_alignment(CellAlignment::Right));
    let noisy = results.rows().any(|row| row.measurement.spread() > Some(0.2));
    let warning = if noisy {
        "\nSome laps differ by more than a fifth: the machine is busy, or the budget is small.\n"
    } else {
        ""
    };
    format!("{}\n\n{}\n{warning}", escape(results.caption()), table.trim_fmt())
}

/// The columns for programs.
fn record(row: &Row) -> Map<String, Value> {
    let measurement = row.measurement;
    let fields = [
        ("data_set", json!(row.set.name)),
        ("solver", json!(measurement.name)),
        ("threads", json!(measurement.threads)),
        ("status", json!(row.status())),
        ("puzzles_per_second", json!(measurement.rate())),
        ("spread", json!(measurement.spread())),
        ("ratio", json!(row.ratio)),
        ("sample", json!(measurement.sample)),
        ("timeouts", json!(measurement.timeouts)),
        ("guesses_per_puzzle", json!(measurement.guesses)),
        ("no_guess_share", json!(measurement.no_guess)),
        ("latency_p50_us", json!(row.latency(0.5))),
        ("latency_p99_us", json!(row.latency(0.99))),
        ("latency_worst_us", json!(row.latency(1.0))),
        ("worst_line", json!(row.worst_line())),
    ];
    fields.into_iter().map(|(name, value)| (name.into(), value)).collect()
}

fn conditions(results: &Results) -> Map<String, Value> {
    results.conditions().into_iter().map(|(name, value)| (name.into(), value.into())).collect()
}

pub fn json(results: &Results) -> String {
    let mut whole = conditions(results);
    whole.insert("results".into(), results.rows().map(|row| Value::from(record(&row))).collect());
    format!("{:#}\n", Value::from(whole))
}

pub fn csv(results: &Results) -> String {
    let (conditions, mut out) = (conditions(results), Vec::new());
    for record in results.rows().map(|row| record(&row)) {
        let fields = || record.iter().chain(&conditions);
        if out.is_empty() {
            write_csv_row(&mut out, fields().map(|(name, _)| name));
        }
        write_csv_row(
            &mut out,
            fields().map(|(_, value)| match value {
                Value::Null => "".into(),
                Value::String(text) => formula_guarded(text),
                number => number.to_string().into(),
            }),
        );
    }
    String::from_utf8_lossy(&out).into()
}
