//! One run's figures, in the terms that every output shares.

use std::path::Path;

use xdoku::SimdLevel;
use xdoku::bench::{Fault, Measurement, Mode, Settings};
use xdoku::format::write::printable;

pub struct DataSet {
    pub name: String,
    /// The line of each puzzle.
    pub lines: Vec<u64>,
    pub measurements: Vec<Measurement>,
}

impl DataSet {
    /// Its name without its folders.
    pub fn short_name(&self) -> String {
        Path::new(&self.name).file_name().map_or(self.name.clone(), |name| name.to_string_lossy().into())
    }
}

pub struct Results {
    pub sets: Vec<DataSet>,
    pub settings: Settings,
    pub baseline: String,
    pub simd: Vec<SimdLevel>,
}

/// One solver on one data set.
pub struct Row<'a> {
    pub set: &'a DataSet,
    pub measurement: &'a Measurement,
    /// Its rate over the baseline's, on the baseline's fewest threads.
    pub ratio: Option<f64>,
}

impl Results {
    /// Each data set's solvers, fastest first, and then those that are not ranked.
    pub fn rows(&self) -> impl Iterator<Item = Row<'_>> {
        self.sets.iter().flat_map(|set| {
            let baseline = set
                .measurements
                .iter()
                .find(|measurement| measurement.name == self.baseline)
                .and_then(Measurement::rate);
            let mut ranked: Vec<&Measurement> = set.measurements.iter().collect();
            ranked.sort_by(|a, b| b.rate().unwrap_or(-1.0).total_cmp(&a.rate().unwrap_or(-1.0)));
            ranked.into_iter().map(move |measurement| Row {
                set,
                measurement,
                ratio: measurement.rate().zip(baseline).map(|(rate, base)| rate / base),
            })
        })
    }

    /// What the figures depend on, by name.
    pub fn conditions(&self) -> [(&'static str, String); 7] {
        let settings = &self.settings;
        [
            ("version", env!("CARGO_PKG_VERSION").into()),
            ("cpu", cpu_name()),
            ("simd", self.simd.iter().map(|level| level.name()).collect::<Vec<_>>().join(" ")),
            ("mode", if settings.mode == Mode::First { "first" } else { "unique" }.into()),
            ("shuffled", settings.shuffle.to_string()),
            ("seed", settings.seed.to_string()),
            ("baseline", self.baseline.clone()),
        ]
    }

    /// The same in a sentence.
    pub fn caption(&self) -> String {
        let [version, cpu, simd, mode, _, seed, baseline] = self.conditions().map(|(_, value)| value);
        let (order, laps) =
            (if self.settings.shuffle { "random isomorphs" } else { "as given" }, self.settings.repeats);
        format!(
            "xdoku {version} on {cpu}, SIMD {simd}; mode {mode}, {order}, seed {seed}; median of {laps} laps; ratios to {baseline}"
        )
    }
}

impl Row<'_> {
    pub fn status(&self) -> String {
        match &self.measurement.fault {
            None if self.measurement.timeouts > 0 => format!("{} timed out", self.measurement.timeouts),
            None => "ok".into(),
            Some(Fault::Wrong(index)) => format!("wrong on line {}", self.set.lines[*index]),
            Some(Fault::Crashed(how)) => format!("crashed ({})", printable(how)),
            Some(Fault::Hung(time)) => format!("hung (stopped after {:.0} s)", time.as_secs_f64()),
        }
    }

    /// In microseconds.
    pub fn latency(&self, share: f64) -> Option<f64> {
        self.measurement.latency(share).map(|time| time.as_nanos() as f64 / 1e3)
    }

    /// The line of the puzzle that took longest alone.
    pub fn worst_line(&self) -> Option<u64> {
        self.measurement.latencies.last().map(|&(_, index)| self.set.lines[index])
    }
}

fn cpu_name() -> String {
    let linux = || {
        let info = std::fs::read_to_string("/proc/cpuinfo").ok()?;
        Some(info.lines().find(|line| line.starts_with("model name"))?.split_once(':')?.1.trim().to_owned())
    };
    let apple = || {
        let output =
            std::process::Command::new("sysctl").args(["-n", "machdep.cpu.brand_string"]).output().ok()?;
        output.status.success().then(|| String::from_utf8_lossy(&output.stdout).trim().to_owned())
    };
    linux()
        .or_else(apple)
        .or_else(|| std::env::var("PROCESSOR_IDENTIFIER").ok())
        .unwrap_or_else(|| std::env::consts::ARCH.into())
}

/// Three significant digits, with thousands grouped.
pub fn figure(value: f64) -> String {
    let digits = if value > 0.0 { value.log10().floor() as i32 + 1 } else { 3 };
    match digits {
        ..=3 => format!("{value:.*}", (3 - digits).min(6) as usize),
        _ => crate::report::grouped(
            (value / 10f64.powi(digits - 3)).round() as u64 * 10u64.saturating_pow(digits as u32 - 3),
        ),
    }
}
