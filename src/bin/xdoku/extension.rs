//! What the name of an output file promises. No file gets the extension of a format that it is not in.

use std::path::Path;

use anyhow::{Result, bail};
use xdoku::format::write::Format;
use xdoku_files::write::extension;

/// Text formats, which `--format` may well write: `--format same -o clean.xml`.
const TEXT: &[&str] = &[
    "csv", "dzn", "htm", "html", "json", "jsonl", "md", "ndjson", "sql", "svg", "tex", "toml", "tsv", "xml",
    "yaml", "yml",
];
/// Formats and compressions that text must not be named as.
const BINARY: &[&str] = &[
    "7z",
    "arrow",
    "avro",
    "bmp",
    "br",
    "bz2",
    "db",
    "doc",
    "docx",
    "feather",
    "gif",
    "gz",
    "gzip",
    "h5",
    "hdf5",
    "jpeg",
    "jpg",
    "lz",
    "lz4",
    "lzma",
    "mat",
    "npy",
    "npz",
    "ods",
    "odt",
    "orc",
    "parquet",
    "pdf",
    "pickle",
    "pkl",
    "png",
    "pq",
    "ps",
    "pt",
    "rar",
    "rds",
    "rtf",
    "safetensors",
    "sqlite",
    "sqlite3",
    "tar",
    "tfrecord",
    "tgz",
    "webp",
    "xls",
    "xlsx",
    "xz",
    "zip",
    "zst",
    "zstd",
];

fn refuse(path: &Path, refused: &[&str], advice: &str) -> Result<()> {
    match extension(path) {
        Some(found) if refused.contains(&found.as_str()) => {
            bail!("{}: this command can't write .{found} files: {advice}", path.display())
        }
        _ => Ok(()),
    }
}

/// For any output.
pub fn check_writable(path: &Path, format: Option<Format>) -> Result<()> {
    match (Format::of_path(path), format) {
        (Some(named), Some(format)) if named.is_binary() && named != format => {
            bail!("{}: the format {format} can't be written as a .{named} file", path.display())
        }
        (Some(named), _) if !named.is_binary() || format.is_some() => return Ok(()),
        _ => {}
    }
    refuse(path, &["pdf"], "write an .html file, and print that from a browser")?;
    refuse(path, BINARY, "use a text format, alone or under .gz or .zst")
}

/// For an output that gets a command's default format, since neither a flag nor its name chose another.
pub fn check_plain(path: Option<&Path>) -> Result<()> {
    path.map_or(Ok(()), |path| refuse(path, TEXT, "use another name, or choose a --format"))
}
