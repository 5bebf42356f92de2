//! What the worker provides: an argument, three streams and a clock. They are WASI's, whose bindings are ready made.

use std::io::{self, Read, Write};
use std::time::Duration;

use serde_json::{Value, json};
use wasip2::cli::{environment, stderr, stdin, stdout};
use wasip2::clocks::monotonic_clock;
use wasip2::io::streams::InputStream;

/// The least time between two messages of progress.
const PROGRESS_INTERVAL: Duration = Duration::from_millis(80);

pub fn argument() -> String {
    environment::get_arguments().concat()
}

pub fn now() -> Duration {
    Duration::from_nanos(monotonic_clock::now())
}

/// Sends the page a message. Each write is a whole one.
pub fn send(message: &Value) {
    _ = stderr::get_stderr().write(message.to_string().as_bytes());
}

pub fn send_progress(progress: Value) {
    send(&json!({ "progress": progress }));
}

/// Spaces out the messages of progress, so that the page is not flooded.
#[derive(Default)]
pub struct Ticker {
    next: Duration,
}

impl Ticker {
    pub fn is_due(&mut self) -> bool {
        let now = now();
        let is_due = now >= self.next;
        if is_due {
            self.next = now + PROGRESS_INTERVAL;
        }
        is_due
    }
}

/// The job's input. Each one starts at the first byte.
pub struct Input(InputStream);

impl Input {
    pub fn open() -> Self {
        Self(stdin::get_stdin())
    }
}

impl Read for Input {
    /// The worker gives no bytes only at the end, and ends the job itself if the file can't be read.
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let bytes = self.0.blocking_read(buffer.len() as u64).map_err(|_| io::ErrorKind::Other)?;
        bytes.as_slice().read(buffer)
    }
}

/// The file that the job makes.
pub struct Output;

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        stdout::get_stdout().write(bytes).map_err(|_| io::ErrorKind::Other)?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
