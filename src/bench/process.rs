//! Running a shell command to its end, and taking its processor time.

use std::io::{self, Read, Write};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use super::clock::Elapsed;

/// The bytes that are kept from the end of standard error.
const STDERR_BYTES: usize = 2_000;
/// The time between looks at the program.
const TICK: Duration = Duration::from_millis(1);
/// A tick that took longer than this was a pause of the machine, which is not held against the program.
const LONGEST_TICK: Duration = Duration::from_millis(20);

/// How a command ended.
pub(super) enum Ending {
    Exited(ExitStatus),
    /// It was stopped after this long.
    Stopped(Duration),
    NotStarted(io::Error),
}

impl Ending {
    /// Whether it ended by itself, with status 0. With `may_say_no`, status 1 will do too.
    pub fn is_clean(&self, may_say_no: bool) -> bool {
        matches!(self, Self::Exited(status) if status.success() || (may_say_no && status.code() == Some(1)))
    }

    pub fn words(&self) -> String {
        match self {
            Self::Exited(status) => status.to_string(),
            Self::Stopped(after) => format!("no end after {:.1} s, so it was stopped", after.as_secs_f64()),
            Self::NotStarted(error) => error.to_string(),
        }
    }
}

pub(super) struct Finished {
    pub ending: Ending,
    pub stdout: String,
    pub stderr: String,
    /// The processor time is that of the command and of every process that it waited for.
    pub elapsed: Elapsed,
}

/// Gives a command its input, and waits no longer than `patience` for its end.
pub(super) fn run(command: &str, input: Vec<u8>, patience: Duration) -> Finished {
    let spawned = shell(command).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn();
    let mut child = match spawned {
        Ok(child) => child,
        Err(error) => {
            let ending = Ending::NotStarted(error);
            return Finished {
                ending,
                stdout: String::new(),
                stderr: String::new(),
                elapsed: Elapsed::default(),
            };
        }
    };
    let started = Instant::now();
    // A program that writes far more than it read is cut off, and one that stops reading shows in its output.
    let most_bytes = 4 * input.len() as u64 + (16 << 20);
    let stdout = Capture::start(child.stdout.take().map(|pipe| pipe.take(most_bytes)), usize::MAX);
    let stderr = Capture::start(child.stderr.take(), STDERR_BYTES);
    let stdin = child.stdin.take();
    thread::spawn(move || stdin.map(|mut stdin| stdin.write_all(&input)));

    let mut exit = None;
    let has_ended = wait_until(patience, || {
        exit = exit.or_else(|| reap(&mut child));
        exit.is_some() && stdout.is_closed()
    });
    let wall = started.elapsed().as_secs_f64();
    if !has_ended {
        kill(&mut child, exit.is_some());
    }
    // A daemon that the program started may keep standard error open for good.
    wait_until(50 * TICK, || stdout.is_closed() && stderr.is_closed());
    let (ending, charged) = match exit {
        Some((status, processor)) if has_ended => (Ending::Exited(status), processor.unwrap_or(wall)),
        _ => (Ending::Stopped(patience), wall),
    };
    Finished { ending, stdout: stdout.text(), stderr: stderr.text(), elapsed: Elapsed { charged, wall } }
}

/// Returns whether it came to pass in time.
fn wait_until(patience: Duration, mut has_happened: impl FnMut() -> bool) -> bool {
    let mut waited = Duration::ZERO;
    while !has_happened() {
        if waited >= patience {
            return false;
        }
        let before = Instant::now();
        thread::sleep(TICK);
        waited += before.elapsed().min(LONGEST_TICK);
    }
    true
}

/// A pipe that a thread of its own reads. What has come so far can be had even if the pipe never closes.
struct Capture {
    bytes: Arc<Mutex<Vec<u8>>>,
    reader: JoinHandle<()>,
}

impl Capture {
    /// Keeps the last `kept` bytes.
    fn start(pipe: Option<impl Read + Send + 'static>, kept: usize) -> Self {
        let bytes = Arc::<Mutex<Vec<u8>>>::default();
        let shared = Arc::clone(&bytes);
        let reader = thread::spawn(move || {
            let Some(mut pipe) = pipe else { return };
            let mut buffer = vec![0; 1 << 16];
            while let Ok(length @ 1..) = pipe.read(&mut buffer) {
                let mut bytes = shared.lock().unwrap_or_else(PoisonError::into_inner);
                bytes.extend_from_slice(&buffer[..length]);
                let excess = bytes.len().saturating_sub(kept);
                bytes.drain(..excess);
            }
        });
        Self { bytes, reader }
    }

    fn is_closed(&self) -> bool {
        self.reader.is_finished()
    }

    fn text(&self) -> String {
        String::from_utf8_lossy(&self.bytes.lock().unwrap_or_else(PoisonError::into_inner)).into()
    }
}

/// The command gets a process group of its own, so that a hung pipeline can be stopped whole.
#[cfg(unix)]
fn shell(command: &str) -> Command {
    use std::os::unix::process::CommandExt;
    let mut shell = Command::new("sh");
    shell.args(["-c", command]).process_group(0);
    shell
}

#[cfg(not(unix))]
fn shell(command: &str) -> Command {
    let mut shell = Command::new("cmd");
    shell.args(["/C", command]);
    shell
}

/// The status and the processor seconds of a child, if it has ended.
#[cfg(unix)]
#[allow(
    unsafe_code,
    reason = "only wait4 gives one child's processor time, and neither std nor rustix has it"
)]
fn reap(child: &mut Child) -> Option<(ExitStatus, Option<f64>)> {
    use std::os::unix::process::ExitStatusExt;
    let mut status = 0;
    // SAFETY: `rusage` is all integers, so zeros are a value of it. The call writes only through its two pointers,
    // which are to live locals.
    let (reaped, usage) = unsafe {
        let mut usage: libc::rusage = std::mem::zeroed();
        (libc::wait4(child.id() as libc::pid_t, &mut status, libc::WNOHANG, &mut usage), usage)
    };
    let seconds = |time: libc::timeval| time.tv_sec as f64 + time.tv_usec as f64 / 1e6;
    (reaped > 0)
        .then(|| (ExitStatus::from_raw(status), Some(seconds(usage.ru_utime) + seconds(usage.ru_stime))))
}

#[cfg(not(unix))]
fn reap(child: &mut Child) -> Option<(ExitStatus, Option<f64>)> {
    Some((child.try_wait().ok()??, None))
}

fn kill(child: &mut Child, is_reaped: bool) {
    #[cfg(unix)]
    {
        use rustix::process::{Pid, Signal, kill_process_group};
        _ = kill_process_group(Pid::from_child(child), Signal::KILL);
    }
    if !is_reaped {
        _ = child.kill();
        _ = child.wait();
    }
}
