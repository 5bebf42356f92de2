//! Running work without the interpreter lock, and stopping it at Ctrl-C.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, mpsc};
use std::time::Duration;

use pyo3::prelude::*;
use xdoku::batch::Threads;
use xdoku::format::ReadOptions;
use xdoku::{Crew, Engine, Rules, Shape, Strategy, Variant};

use crate::value_error;

/// The settings of one call. Its threads last no longer than the call, which is what makes `fork` safe.
#[pyclass(frozen)]
pub struct Runner {
    strategy: Strategy,
    threads: usize,
    pub timeout: Option<Duration>,
    pub options: ReadOptions,
}

#[pymethods]
impl Runner {
    #[new]
    #[pyo3(signature = (*, strategy = "auto", threads = None, timeout = None, r#box = None, variants = Vec::new()))]
    fn new(
        strategy: &str,
        threads: Option<i64>,
        timeout: Option<f64>,
        r#box: Option<(usize, usize)>,
        variants: Vec<String>,
    ) -> PyResult<Self> {
        let known = Strategy::ALL.iter().find(|known| known.name() == strategy);
        let &strategy = known.ok_or_else(|| value_error(format!("there is no strategy {strategy}")))?;
        let threads = match threads {
            None => 0,
            Some(count @ 1..=1024) => count as usize,
            Some(_) => return Err(value_error("threads must be from 1 to 1024")),
        };
        let positive = |seconds| Duration::try_from_secs_f64(seconds).ok().filter(|time| !time.is_zero());
        let timeout = timeout
            .map(|seconds| {
                positive(seconds).ok_or_else(|| value_error("timeout must be a positive number of seconds"))
            })
            .transpose()?;
        let mut options = ReadOptions::default();
        options.shape =
            r#box.map(|(rows, columns)| Shape::new(rows, columns)).transpose().map_err(value_error)?;
        for name in variants {
            options.variants.push(match name.as_str() {
                "diagonal" => Variant::Diagonal,
                "windoku" => Variant::Windoku,
                _ => return Err(value_error(format!("there is no variant {name}"))),
            });
        }
        Ok(Self { strategy, threads, timeout, options })
    }
}

impl Runner {
    /// The rules for boards of this side, unless the block's shape was given.
    pub fn rules(&self, side: usize) -> PyResult<Rules> {
        let mut options = self.options.clone();
        options.shape = Some(options.shape.map_or_else(|| Shape::with_side(side), Ok).map_err(value_error)?);
        options.rules().map_err(value_error)
    }

    /// How many puzzles a chunk should have at least.
    pub fn least_size(&self, rules: &Rules, is_light: bool) -> usize {
        if is_light && rules.is_classic() && matches!(self.strategy, Strategy::Auto | Strategy::Sliced) {
            1024
        } else {
            1
        }
    }

    /// Runs `work` on another thread while this one watches for signals. At one, the engines and the flag that
    /// `work` is given tell it to stop, and its result is dropped.
    pub fn run<T: Send>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&Crew, &AtomicBool) -> T + Send,
    ) -> PyResult<T> {
        let cancel = Arc::new(AtomicBool::new(false));
        let crew = Crew::new(Threads::new(self.threads), || {
            Engine::from(self.strategy).with_cancel_flag(Arc::clone(&cancel))
        });
        py.detach(|| {
            std::thread::scope(|scope| {
                let (sender, receiver) = mpsc::channel();
                let (crew, cancel) = (&crew, &cancel);
                std::thread::Builder::new()
                    .stack_size(8 << 20)
                    .spawn_scoped(scope, move || _ = sender.send(work(crew, cancel)))?;
                loop {
                    match receiver.recv_timeout(Duration::from_millis(50)) {
                        Ok(result) => return Ok(result),
                        Err(mpsc::RecvTimeoutError::Timeout) => Python::attach(|py| py.check_signals())
                            .inspect_err(|_| cancel.store(true, Relaxed))?,
                        Err(mpsc::RecvTimeoutError::Disconnected) => {
                            return Err(value_error("the search failed"));
                        }
                    }
                }
            })
        })
    }
}

/// For a sink: an error once the flag is set, which stops the stream.
pub fn unless_cancelled(cancel: &AtomicBool) -> Result<(), ()> {
    if cancel.load(Relaxed) { Err(()) } else { Ok(()) }
}
