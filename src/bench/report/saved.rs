//! A run that was saved as JSON, and whether a new one has fallen behind it.

use std::path::Path;

use serde_json::Value;

use crate::bench::interval::Interval;
use crate::bench::settings::Settings;

/// The `format` of a saved run. Release 0.1.0 wrote neither that nor a `format_version`.
pub(super) const FORMAT: &str = "xdoku-bench";
pub(super) const FORMAT_VERSION: u64 = 1;

/// Why a saved run can't be compared with.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct SavedRunError(pub(super) String);

/// The ratios of an earlier run, to hold a new one to.
#[derive(Clone, Debug)]
pub struct SavedRun {
    mode: String,
    shuffled: bool,
    baseline: String,
    pub(super) rows: Vec<SavedRow>,
}

#[derive(Clone, Debug)]
pub(super) struct SavedRow {
    pub data_set: String,
    pub solver: String,
    pub threads: usize,
    /// To the saved run's own baseline. `None` if it was not ranked.
    pub ratio: Option<Interval>,
}

/// How a solver's ratio to the baseline compares with the saved one.
#[derive(Clone, Copy, Debug)]
pub(super) struct Change {
    pub saved_ratio: f64,
    /// The new ratio over the saved one. `None` if the solver is no longer ranked.
    pub factor: Option<Interval>,
    pub is_regression: bool,
}

impl Change {
    /// A regression is a fall by more than the tolerance, which is also more than the two runs' noise can explain.
    pub fn new(saved: Interval, now: Option<Interval>, tolerance: f64) -> Self {
        let factor = now.map(|now| over(now, saved));
        let is_regression = factor.is_none_or(|factor| factor.value < 1.0 - tolerance && factor.high() < 1.0);
        Self { saved_ratio: saved.value, factor, is_regression }
    }
}

/// The quotient of two figures whose errors are independent.
pub(super) fn over(top: Interval, bottom: Interval) -> Interval {
    Interval { value: top.value / bottom.value, margin: top.margin.hypot(bottom.margin) }
}

impl SavedRun {
    /// Reads what [`Report::to_json`](crate::bench::Report::to_json) wrote, in this release or an earlier one.
    pub fn parse(json: &[u8]) -> Result<Self, SavedRunError> {
        let refusal =
            |cause: &str| SavedRunError(format!("{cause}: save a run with xdoku bench --format json"));
        let json = json.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(json);
        let run: Value =
            serde_json::from_slice(json).map_err(|error| refusal(&format!("bad JSON ({error})")))?;
        match run["format_version"].as_u64() {
            Some(version) if version > FORMAT_VERSION => Err(SavedRunError(format!(
                "the run was saved in format {version}, by a later xdoku: upgrade, or save it again with this one"
            ))),
            _ => Self::from_json(&run).ok_or_else(|| refusal("this is not a saved run")),
        }
    }

    fn from_json(run: &Value) -> Option<Self> {
        let row = |row: &Value| {
            // Release 0.1.0 gave no interval. Half the range of its five laps is about as wide.
            let margin = row.get("ratio_margin").or(row.get("spread"))?.as_f64();
            let ratio = match row.get("ratio")? {
                Value::Null => None,
                ratio => {
                    Some(Interval { value: ratio.as_f64().filter(|&ratio| ratio > 0.0)?, margin: margin? })
                }
            };
            Some(SavedRow {
                data_set: row["data_set"].as_str()?.into(),
                solver: row["solver"].as_str()?.into(),
                threads: row["threads"].as_u64()? as usize,
                ratio,
            })
        };
        Some(Self {
            mode: run["mode"].as_str()?.into(),
            // Release 0.1.0 wrote it as a string.
            shuffled: run["shuffled"] == true || run["shuffled"] == "true",
            baseline: run["baseline"].as_str()?.into(),
            rows: run["results"].as_array()?.iter().map(row).collect::<Option<_>>()?,
        })
    }

    /// The solver that its ratios are to.
    pub fn baseline(&self) -> &str {
        &self.baseline
    }

    /// Checks that a run with these settings would measure the same thing.
    pub fn check_settings(&self, settings: &Settings) -> Result<(), SavedRunError> {
        if self.mode != settings.mode.name() {
            return Err(SavedRunError(format!(
                "the run was saved with --mode {}: give that now too",
                self.mode
            )));
        }
        match (self.shuffled, settings.shuffle) {
            (true, false) => Err(SavedRunError("the run was saved with --shuffle: give that now too".into())),
            (false, true) => {
                Err(SavedRunError("the run was saved without --shuffle: leave it out now too".into()))
            }
            _ => Ok(()),
        }
    }

    /// The saved name of a data set. Its folders may differ, as they do from one checkout to another, unless that
    /// leaves a choice.
    pub(super) fn name_of<'a>(&'a self, data_set: &'a str) -> Option<&'a str> {
        let names = || self.rows.iter().map(|row| row.data_set.as_str());
        if names().any(|name| name == data_set) {
            return Some(data_set);
        }
        let mut alike = names().filter(|name| Path::new(name).file_name() == Path::new(data_set).file_name());
        alike.next().filter(|&first| alike.all(|other| other == first))
    }
}
