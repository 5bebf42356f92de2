//! Hashes the crate's source, for `Search::cut_identity`. Nearly any change to it can move the cut of a search into
//! shares, and two commits of one version may differ.

use std::path::Path;
use std::{fs, io};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=src");
    println!("cargo::rustc-env=SOURCE_HASH={}", hash_of(Path::new("src"))?);
    Ok(())
}

/// The hash of a file, or of all the Rust files under a folder. It does not depend on the system's line ends.
fn hash_of(path: &Path) -> io::Result<u64> {
    if path.is_dir() {
        // A sum does not depend on the order of the listing.
        fs::read_dir(path)?.try_fold(0, |sum: u64, entry| Ok(sum.wrapping_add(hash_of(&entry?.path())?)))
    } else if path.extension().is_some_and(|extension| extension == "rs") {
        Ok(fnv_1a(fs::read(path)?.into_iter().filter(|&byte| byte != b'\r')))
    } else {
        Ok(0)
    }
}

/// The standard library's hash may change with the compiler, and this one does not.
fn fnv_1a(bytes: impl Iterator<Item = u8>) -> u64 {
    bytes.fold(0xCBF2_9CE4_8422_2325, |hash, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01B3))
}
