//! Running work without the interpreter lock, and stopping it at Ctrl-C.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, mpsc};
use std::time::Duration;

use pyo3::prelude::*;
use xdoku::Strategy;
use xdoku::pipeline::Pipeline;

use crate::errors::value_error;
use crate::options::Options;

/// How one call searches. Its threads last no longer than the call, which is what makes `fork` safe.
pub struct Runner {
    strategy: Strategy,
    threads: usize,
    as_read: bool,
    pub timeout: Option<Duration>,
}

impl Runner {
    pub fn new(options: &Options) -> PyResult<Self> {
        let threads = match options.take::<i64>("threads")? {
            None => 0,
            Some(count @ 1..=1024) => count as usize,
            Some(_) => return Err(value_error("threads must be from 1 to 1024")),
        };
        let positive = |seconds| {
            let time = Duration::try_from_secs_f64(seconds).ok().filter(|time| !time.is_zero());
            time.ok_or_else(|| value_error("timeout must be a positive number of seconds"))
        };
        let timeout = options.take("timeout")?.map(positive).transpose()?;
        let strategy = options.parsed("strategy")?.unwrap_or_default();
        Ok(Self { strategy, threads, as_read: options.flag("as_read")?, timeout })
    }

    /// Runs `work` on another thread while this one watches for signals. At one, the pipeline and the flag that
    /// `work` is given tell it to stop, and its result is dropped.
    pub fn run<T: Send>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&Pipeline, &Arc<AtomicBool>) -> T + Send,
    ) -> PyResult<T> {
        let cancel = &Arc::new(AtomicBool::new(false));
        let pipeline = || {
            Pipeline::default()
                .with_strategy(self.strategy)
                .with_threads(self.threads)
                .with_as_read(self.as_read)
                .with_timeout(self.timeout)
                .with_cancel_flag(Arc::clone(cancel))
        };
        py.detach(|| {
            std::thread::scope(|scope| {
                let (sender, receiver) = mpsc::channel();
                std::thread::Builder::new()
                    .stack_size(8 << 20)
                    .spawn_scoped(scope, move || _ = sender.send(work(&pipeline(), cancel)))?;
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
