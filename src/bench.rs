//! Timing solvers against each other, with every answer checked. `docs/bench.md` gives the method.
//!
//! ```
//! use std::time::Duration;
//!
//! use xdoku::bench::{Contender, Settings, measure};
//! use xdoku::{Grid, Grids, Strategy, Tuning};
//!
//! let puzzles = Grids::from(&"1..4....2......3".parse::<Grid>()?);
//! let contenders = [Contender::strategy("dlx", Strategy::Dlx, Tuning::default())];
//! let settings = Settings { budget: Duration::from_millis(10), ..Settings::default() };
//! let dlx = &measure(&puzzles, &contenders, &settings)[0];
//! assert_eq!(dlx.fault, None);
//! assert_eq!(dlx.checked, 1);
//! assert!(dlx.rate().is_some());
//! # Ok::<(), xdoku::BoardError>(())
//! ```

mod clock;
mod contender;
mod cover;
mod fault;
mod interval;
mod measurement;
mod process;
mod puzzles;
mod race;
mod report;
mod settings;

pub use contender::Contender;
pub use cover::measure_cover;
pub use fault::{Fault, FaultKind};
pub use interval::Interval;
pub use measurement::{Lap, Measurement};
#[doc(hidden)]
pub use puzzles::grades::by_grade;
pub use puzzles::measure::{check, measure};
pub use report::rows::{DataSet, Report};
#[doc(hidden)]
pub use report::saved::{SavedRun, SavedRunError};
pub use settings::{Mode, Settings};
