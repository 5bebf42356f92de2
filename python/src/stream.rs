//! A Python file object as a Rust reader, for files that are not local.

use std::io::{self, Read};
use std::sync::{Arc, Mutex, PoisonError};

use pyo3::prelude::*;

type Shared = Arc<Mutex<Option<Py<PyAny>>>>;

/// Lends a file to a reader until this is dropped. The library reads ahead on a thread that can outlive the call,
/// and that thread must not touch Python afterwards.
pub struct Stream(Shared);

impl Stream {
    pub fn new(file: Py<PyAny>) -> Self {
        Self(Arc::new(Mutex::new(Some(file))))
    }

    pub fn reader(&self) -> impl Read + Send + 'static {
        SharedReader(Arc::clone(&self.0))
    }
}

impl Drop for Stream {
    /// Waits for a read that is under way, so once there is a reader this thread must not hold the interpreter lock.
    fn drop(&mut self) {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).take();
    }
}

struct SharedReader(Shared);

impl Read for SharedReader {
    fn read(&mut self, mut buffer: &mut [u8]) -> io::Result<usize> {
        let file = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let Some(file) = file.as_ref() else { return Ok(0) };
        Python::attach(|py| {
            let failed = |error: PyErr| io::Error::other(error.to_string());
            let bytes = file.bind(py).call_method1("read", (buffer.len(),)).map_err(failed)?;
            io::Write::write(&mut buffer, bytes.extract::<&[u8]>().map_err(|error| failed(error.into()))?)
        })
    }
}
