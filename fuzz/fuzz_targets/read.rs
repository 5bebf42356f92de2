//! Any bytes give records or an error, the same whatever is kept of them, and never a panic or a hang.
#![no_main]

use xdoku_files::{ReadError, ReadErrorKind, ReadOptions, Reader, Record, Remedy};

/// Each record's cells, unless it is malformed, and how the input ended.
fn read(bytes: &[u8], options: &ReadOptions) -> (Vec<Option<Vec<u8>>>, Result<(), ReadError>) {
    let mut puzzles = Vec::new();
    let cells = |record: Record| record.puzzle().ok().map(|puzzle| puzzle.cells().to_vec());
    let reader = Reader::from_bytes(bytes, options);
    let end = reader.and_then(|reader| reader.for_each(|records| puzzles.extend(records.iter().map(cells))));
    (puzzles, end)
}

/// Whether an error is about what is kept, and so rightly comes only when that is asked for.
fn is_about_what_is_kept(error: &ReadError, bytes: &[u8]) -> bool {
    let has_columns = [&b"PAR1"[..], b"PK", b"\x1F\x8B", b"\x28\xB5"].iter().any(|magic| bytes.starts_with(magic));
    let is_in_other_column = has_columns && error.kind() != ReadErrorKind::Ambiguous;
    is_in_other_column || error.remedy() == Some(&Remedy::GiveEncoding) || error.to_string().contains("be copied")
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut options = ReadOptions::default();
    // The length chooses the options, so that any sample file is a seed as it is.
    options.any_size = bytes.len() % 7 == 0;
    options.column = (bytes.len() % 11 == 0).then(|| "2".into());
    let (bare, bare_end) = read(bytes, &options);
    if bare_end.is_ok() {
        assert_eq!(Reader::from_bytes(bytes, &options).and_then(Reader::count), Ok(bare.len() as u64));
    }

    options.keep_fields = true;
    options.keep_verbatim = bytes.len() % 2 == 0;
    match read(bytes, &options) {
        (kept, Err(error)) if is_about_what_is_kept(&error, bytes) => assert!(bare.starts_with(&kept) || bare_end.is_err()),
        kept => assert_eq!(kept, (bare, bare_end)),
    }
});
