//! Temporary files, which are removed when they are dropped and also when a signal ends the program.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

/// Those that exist, held where the handler of signals can find them.
static ALL: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

fn all() -> MutexGuard<'static, Vec<PathBuf>> {
    ALL.lock().unwrap_or_else(PoisonError::into_inner)
}

pub struct Scratch(PathBuf);

impl Scratch {
    /// A new file in `folder`, with the permissions of any new file.
    pub fn beside(folder: &Path) -> io::Result<(File, Self)> {
        Self::register(|builder| builder.make_in(folder, |path| File::create_new(path)))
    }

    /// A new file in the system's temporary folder, which only this user can read.
    pub fn private() -> io::Result<(File, Self)> {
        Self::register(|builder| builder.tempfile())
    }

    fn register(
        make: impl FnOnce(&tempfile::Builder) -> io::Result<tempfile::NamedTempFile>,
    ) -> io::Result<(File, Self)> {
        // A signal waits for the lock, so no file exists that is not on the list.
        let mut all = all();
        #[cfg(unix)]
        remove_all_on_signals();
        let (file, path) = make(tempfile::Builder::new().prefix(".xdoku-"))?.keep()?;
        all.push(path.clone());
        Ok((file, Self(path)))
    }

    pub fn path(&self) -> &Path {
        &self.0
    }

    /// Makes it the file at `target`.
    pub fn persist(self, target: &Path) -> io::Result<()> {
        let mut all = all();
        fs::rename(&self.0, target)?;
        all.retain(|path| *path != self.0);
        Ok(())
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        all().extract_if(.., |path| *path == self.0).for_each(|path| _ = fs::remove_file(path));
    }
}

#[cfg(unix)]
fn remove_all_on_signals() {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};
    static ONCE: std::sync::Once = std::sync::Once::new();
    ONCE.call_once(|| {
        // Handling a hang-up that is ignored would undo `nohup`.
        let others = [SIGHUP, SIGQUIT].into_iter().filter(|&signal| is_ignored(signal) == Some(false));
        let Ok(mut signals) = signal_hook::iterator::Signals::new(others.chain([SIGINT, SIGTERM])) else {
            return;
        };
        std::thread::spawn(move || {
            if let Some(signal) = signals.forever().next() {
                // The lock is kept to the end, so that the run can't finish without its draft.
                let mut all = all();
                all.drain(..).for_each(|path| _ = fs::remove_file(path));
                // A shell stops its loop only for a child that died of the signal, not for one that exited.
                _ = signal_hook::low_level::emulate_default_handler(signal);
                std::process::exit(128 + signal);
            }
        });
    });
}

/// `None` where the system does not say.
#[cfg(unix)]
fn is_ignored(signal: i32) -> Option<bool> {
    let status = fs::read_to_string("/proc/self/status").ok()?;
    let mask = status.lines().find_map(|line| line.strip_prefix("SigIgn:"))?;
    Some(u128::from_str_radix(mask.trim(), 16).ok()? >> (signal - 1) & 1 == 1)
}
