//! Pages of strings whose lengths are delta-packed. The `parquet` crate takes room for as many lengths as such a page
//! claims to have, so that number is checked first.

use parquet::basic::Encoding;
use parquet::column::page::Page;

/// Whether a page claims no more lengths than it has values. Its column has this many kinds of levels.
pub fn is_sound(page: &Page, kinds_of_levels: usize) -> bool {
    let lists = match page.encoding() {
        Encoding::DELTA_LENGTH_BYTE_ARRAY => 1,
        // Those of the prefixes, and then those of the suffixes.
        Encoding::DELTA_BYTE_ARRAY => 2,
        _ => return true,
    };
    let Some(mut values) = after_levels(page, kinds_of_levels) else { return false };
    values.is_empty() || (0..lists).all(|_| pass_list(&mut values, page.num_values().into()).is_some())
}

fn after_levels(page: &Page, kinds_of_levels: usize) -> Option<&[u8]> {
    let mut bytes = &page.buffer()[..];
    if let Page::DataPageV2 { def_levels_byte_len, rep_levels_byte_len, .. } = page {
        return bytes.get(*def_levels_byte_len as usize + *rep_levels_byte_len as usize..);
    }
    for _ in 0..kinds_of_levels {
        let (length, rest) = bytes.split_first_chunk()?;
        bytes = rest.get(u32::from_le_bytes(*length) as usize..)?;
    }
    Some(bytes)
}

/// Moves past a list of at most so many numbers: a header with the first, and then blocks of miniblocks.
fn pass_list(bytes: &mut &[u8], most: u64) -> Option<()> {
    let in_block = take_number(bytes)?;
    let miniblocks = take_number(bytes)?;
    let count = take_number(bytes).filter(|&count| count <= most)?;
    let in_miniblock = in_block.checked_div(miniblocks).filter(|&count| count > 0)?;
    take_number(bytes)?;
    let mut left = count.saturating_sub(1);
    while left > 0 {
        take_number(bytes)?;
        for &width in bytes.split_off(..usize::try_from(miniblocks).ok()?)? {
            let length = if left > 0 { in_miniblock.checked_mul(width.into())? / 8 } else { 0 };
            bytes.split_off(..usize::try_from(length).ok()?)?;
            left = left.saturating_sub(in_miniblock);
        }
    }
    Some(())
}

/// Takes a number that is written in groups of seven bits, the lowest first.
pub fn take_number(bytes: &mut &[u8]) -> Option<u64> {
    let length = bytes.iter().take(10).position(|&byte| byte < 0x80)? + 1;
    Some(bytes.split_off(..length)?.iter().rfold(0, |number, &byte| number << 7 | u64::from(byte & 0x7F)))
}
