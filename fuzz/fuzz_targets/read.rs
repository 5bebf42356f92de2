//! Any bytes give records or an error, the same whatever is kept of them, and never a panic or a hang.
#![no_main]

use xdoku::format::{ReadOptions, Reader};

fn read(bytes: &[u8], options: &ReadOptions) -> Option<Vec<Option<Vec<u8>>>> {
    let mut puzzles = Vec::new();
    let cells = |record: xdoku::format::Record| record.puzzle().ok().map(|puzzle| puzzle.cells().to_vec());
    Reader::from_bytes(bytes, options).ok()?.for_each(|records| puzzles.extend(records.iter().map(cells))).ok()?;
    Some(puzzles)
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut options = ReadOptions::default();
    // The length chooses the options, so that any sample file is a seed as it is.
    options.any_size = bytes.len() % 7 == 0;
    options.column = (bytes.len() % 11 == 0).then(|| "2".into());
    let by_the_short_ways = read(bytes, &options);
    (options.keep_fields, options.keep_verbatim) = (true, bytes.len() % 2 == 0);
    if let Some((short, long)) = by_the_short_ways.zip(read(bytes, &options)) {
        assert_eq!(short, long);
    }
});
