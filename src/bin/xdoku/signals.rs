//! What happens when a signal ends the program: temporary files go, and a search may first say how far it got.

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, AtomicI32, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};

static TO_REMOVE: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());
static HAS_LAST_WORDS: AtomicBool = AtomicBool::new(false);
/// 0 until one comes.
static SIGNAL: AtomicI32 = AtomicI32::new(0);

/// The files to remove. A signal waits for this lock.
pub fn files_to_remove() -> MutexGuard<'static, Vec<PathBuf>> {
    #[cfg(unix)]
    listen();
    TO_REMOVE.lock().unwrap_or_else(PoisonError::into_inner)
}

/// While this lives, a signal leaves the program a moment to notice [`Self::has_come`]. The program ends of that
/// signal when this is dropped.
pub struct LastWords(());

impl LastWords {
    pub fn new() -> Self {
        #[cfg(unix)]
        listen();
        HAS_LAST_WORDS.store(true, Relaxed);
        Self(())
    }

    pub fn has_come(&self) -> bool {
        SIGNAL.load(Relaxed) != 0
    }
}

impl Drop for LastWords {
    fn drop(&mut self) {
        HAS_LAST_WORDS.store(false, Relaxed);
        if self.has_come() {
            die();
        }
    }
}

fn die() -> ! {
    // The lock is kept to the end, so that the run can't finish without its draft.
    let (mut files, signal) = (files_to_remove(), SIGNAL.load(Relaxed));
    files.drain(..).for_each(|path| _ = std::fs::remove_file(path));
    // A shell stops its loop only for a child that died of the signal, not for one that exited.
    #[cfg(unix)]
    let _ = signal_hook::low_level::emulate_default_handler(signal);
    std::process::exit(128 + signal);
}

#[cfg(unix)]
fn listen() {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};
    const MOMENT: std::time::Duration = std::time::Duration::from_secs(1);
    static ONCE: std::sync::Once = std::sync::Once::new();
    ONCE.call_once(|| {
        // Handling a hang-up that is ignored would undo `nohup`.
        let others = [SIGHUP, SIGQUIT].into_iter().filter(|&signal| is_ignored(signal) == Some(false));
        let Ok(mut signals) = signal_hook::iterator::Signals::new(others.chain([SIGINT, SIGTERM])) else {
            return;
        };
        std::thread::spawn(move || {
            if let Some(signal) = signals.forever().next() {
                SIGNAL.store(signal, Relaxed);
                if HAS_LAST_WORDS.load(Relaxed) {
                    std::thread::sleep(MOMENT);
                }
                die();
            }
        });
    });
}

/// `None` where the system does not say.
#[cfg(unix)]
fn is_ignored(signal: i32) -> Option<bool> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"))?;
    Some(u128::from_str_radix(mask.trim(), 16).ok()? >> (signal - 1) & 1 == 1)
}
