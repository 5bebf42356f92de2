//! The figures as JSON and CSV, for programs. The JSON is a stored format, which `saved` reads back.

use serde_json::{Map, Value, json};
use xdoku_files::write::{formula_guarded, write_csv_row};

use super::rows::{Report, Row};
use super::saved::{FORMAT, FORMAT_VERSION};
use crate::bench::clock::HAS_PROCESSOR_TIME;
use crate::bench::interval::Interval;
use crate::bench::measurement::Lap;

type Fields = Map<String, Value>;

/// The fields of several JSON objects, in order.
fn joined(objects: impl IntoIterator<Item = Value>) -> Fields {
    let fields = |object| if let Value::Object(fields) = object { fields } else { Fields::new() };
    objects.into_iter().flat_map(fields).collect()
}

impl Report {
    /// The whole run, with every lap and fault. [`SavedRun::parse`](crate::bench::SavedRun::parse) reads it back.
    pub fn to_json(&self) -> String {
        let result = |row: Row| Value::from(joined([self.record(&row).into(), details(&row)]));
        let whole = joined([
            json!({ "format": FORMAT, "format_version": FORMAT_VERSION }),
            self.conditions(),
            json!({
                "command": self.command,
                "budget_seconds": self.settings.budget.as_secs_f64(),
                "most_checked": self.settings.check,
                "tolerance": self.against.as_ref().map(|(_, tolerance)| tolerance),
                "results": self.rows().map(result).collect::<Value>(),
            }),
        ]);
        format!("{:#}\n", Value::from(whole))
    }

    /// A row for each solver and data set, which repeats the machine and the method.
    pub fn to_csv(&self) -> String {
        let mut out = Vec::new();
        for row in self.rows() {
            let fields = joined([self.record(&row).into(), self.conditions()]);
            if out.is_empty() {
                write_csv_row(&mut out, fields.keys());
            }
            write_csv_row(&mut out, fields.values().map(cell));
        }
        String::from_utf8_lossy(&out).into()
    }

    /// What the figures depend on.
    fn conditions(&self) -> Value {
        json!({
            "version": env!("CARGO_PKG_VERSION"),
            "cpu": self.machine.cpu,
            "cores": self.machine.cores,
            "os": self.machine.os,
            "architecture": self.machine.architecture,
            "simd": self.simd.iter().map(|level| level.name()).collect::<Value>(),
            "mode": self.settings.mode.name(),
            "shuffled": self.settings.shuffle,
            "seed": self.settings.seed,
            "baseline": self.baseline,
        })
    }

    fn record(&self, row: &Row) -> Fields {
        let measurement = row.measurement;
        let names = json!({
            "data_set": row.set.name,
            "solver": measurement.name,
            "threads": measurement.threads,
            "status": row.status(),
            "noisy": row.is_noisy(),
            "clock": if HAS_PROCESSOR_TIME && measurement.threads == 1 { "processor" } else { "wall" },
        });
        let ratio = interval("ratio", row.ratio);
        let change = self.against.as_ref().map_or(Value::Null, |_| change(row));
        if self.is_of_covers() {
            let seconds = interval("seconds", measurement.rate_interval().map(Interval::inverse));
            joined([names, seconds, ratio, change, cover_work(row)])
        } else {
            let rate = interval("puzzles_per_second", measurement.rate_interval());
            joined([names, rate, ratio, change, puzzle_work(row)])
        }
    }
}

fn interval(name: &str, interval: Option<Interval>) -> Value {
    json!({
        name: interval.map(|interval| interval.value),
        format!("{name}_low"): interval.map(Interval::low),
        format!("{name}_high"): interval.map(Interval::high),
        format!("{name}_margin"): interval.map(|interval| interval.margin),
    })
}

fn change(row: &Row) -> Value {
    let factor = row.change.and_then(|change| change.factor);
    json!({
        "saved_ratio": row.change.map(|change| change.saved_ratio),
        "change": factor.map(|factor| factor.value - 1.0),
        "change_margin": factor.map(|factor| factor.margin),
        "regressed": row.is_regression(),
    })
}

fn puzzle_work(row: &Row) -> Value {
    let measurement = row.measurement;
    json!({
        "spread": measurement.spread(),
        "puzzles": row.set.lines.len(),
        "checked": measurement.checked,
        "controls": measurement.controls,
        "sample": row.sample().unwrap_or(0),
        "timeouts": measurement.timeouts(),
        "guesses_per_puzzle": measurement.mean(|lap| lap.guesses),
        "no_guess_share": measurement.mean(|lap| lap.unguessed),
        "latency_p50_us": row.latency(0.5),
        "latency_p99_us": row.latency(0.99),
        "latency_worst_us": row.latency(1.0),
        "worst_line": row.worst_line(),
    })
}

fn cover_work(row: &Row) -> Value {
    let whole = |counter| row.measurement.mean(counter).map(|mean| mean.round() as u64);
    json!({
        // A count can be too large for the numbers of most JSON readers.
        "solutions": row.measurement.solutions,
        "controls": row.measurement.controls,
        "nodes": whole(|lap| lap.nodes),
        "updates": whole(|lap| lap.updates),
    })
}

/// What does not fit in the cells of a table.
fn details(row: &Row) -> Value {
    let lap = |lap: &Lap| {
        json!({
            "count": lap.count,
            "seconds": lap.seconds,
            "wall_seconds": lap.wall_seconds,
            "start_up_seconds": lap.start_up_seconds,
        })
    };
    let fault = row.measurement.fault.as_ref().map(|fault| {
        json!({
            "kind": fault.kind.name(),
            "line": fault.index.and_then(|index| row.set.lines.get(index)),
            "control": fault.index.is_none(),
            "input": fault.puzzle,
            "expected": fault.expected,
            "got": fault.received,
            "stderr": fault.stderr,
        })
    });
    json!({
        "command": row.measurement.command,
        "fault": fault,
        "laps": row.measurement.laps.iter().map(lap).collect::<Value>(),
    })
}

fn cell(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => formula_guarded(text).into(),
        Value::Array(values) => values.iter().map(cell).collect::<Vec<_>>().join(" "),
        number => number.to_string(),
    }
}
