//! Temporary files, which are removed when they are dropped and also when a signal ends the program.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use crate::signals::files_to_remove;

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
        let mut all = files_to_remove();
        let (file, path) = make(tempfile::Builder::new().prefix(".xdoku-"))?.keep()?;
        all.push(path.clone());
        Ok((file, Self(path)))
    }

    pub fn path(&self) -> &Path {
        &self.0
    }

    /// Makes it the file at `target`.
    pub fn persist(self, target: &Path) -> io::Result<()> {
        let mut all = files_to_remove();
        fs::rename(&self.0, target)?;
        all.retain(|path| *path != self.0);
        Ok(())
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        files_to_remove().extract_if(.., |path| *path == self.0).for_each(|path| _ = fs::remove_file(path));
    }
}
