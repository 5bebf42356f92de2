//! The Base64 form of JavaScript's lz-string, which packs the puzzle in a link.
//!
//! It is LZW on UTF-16 units. A few kilobytes can unpack to gigabytes, and the crates for it set no limit.

use std::collections::HashMap;

const ALPHABET: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
/// The codes for a new unit of 8 bits, for one of 16, and for the end. Those of the phrases follow.
const NARROW: usize = 0;
const WIDE: usize = 1;
const END: usize = 2;
/// The most UTF-16 units that a text may unpack to.
const MAX_UNPACKED: usize = 1 << 20;

/// The bits of a code, while there are this many codes.
fn width(codes: usize) -> u32 {
    codes.ilog2() + 1
}

/// A character gives its highest bit first, and a number takes its lowest first.
struct BitReader<'a> {
    characters: std::slice::Iter<'a, u8>,
    bits: usize,
    count: u32,
}

impl BitReader<'_> {
    fn take(&mut self, width: u32) -> Result<usize, &'static str> {
        while self.count < width {
            let value = match *self.characters.next().ok_or("is cut short")? {
                letter @ b'A'..=b'Z' => letter - b'A',
                letter @ b'a'..=b'z' => letter - b'a' + 26,
                digit @ b'0'..=b'9' => digit - b'0' + 52,
                b'+' => 62,
                b'/' => 63,
                _ => return Err("is damaged"),
            };
            self.bits |= usize::from(value.reverse_bits() >> 2) << self.count;
            self.count += 6;
        }
        let number = self.bits & ((1 << width) - 1);
        self.bits >>= width;
        self.count -= width;
        Ok(number)
    }
}

/// The error is in words that follow "the link".
pub fn unpack(packed: &str) -> Result<String, &'static str> {
    let mut reader = BitReader { characters: packed.as_bytes().iter(), bits: 0, count: 0 };
    // Each phrase is a stretch of the text so far.
    let mut text = Vec::<u16>::new();
    let mut phrases = vec![(0, 0); END + 1];
    let mut last = None;
    loop {
        let start = text.len();
        match reader.take(width(phrases.len()))? {
            END => return Ok(String::from_utf16_lossy(&text)),
            code @ (NARROW | WIDE) => {
                text.push(reader.take(8 << code)? as u16);
                phrases.push((start, start + 1));
            }
            code => match (phrases.get(code), last) {
                (Some(&(from, to)), _) => text.extend_from_within(from..to),
                // The phrase that is about to be made: the last one and its own first unit.
                (None, Some(from)) if code == phrases.len() => {
                    text.extend_from_within(from..start);
                    text.push(text[from]);
                }
                _ => return Err("is damaged"),
            },
        }
        phrases.extend(last.replace(start).map(|from| (from, start + 1)));
        if text.len() > MAX_UNPACKED {
            return Err("unpacks to more than the limit of 1 MiB");
        }
    }
}

pub fn pack(text: &str) -> String {
    let mut bits = Vec::new();
    let mut put = |number: usize, width: u32| bits.extend((0..width).map(|bit| (number >> bit & 1) as u8));
    // A phrase is a shorter one, if any, and a unit.
    let mut phrases: HashMap<(Option<usize>, u16), usize> = HashMap::new();
    let mut units = text.encode_utf16().peekable();
    let mut last = None;
    // The reader makes each phrase one step later, so its count of the codes sets their width.
    let mut codes = END + 1;
    while let Some(first) = units.next() {
        let is_new = !phrases.contains_key(&(None, first));
        let code_width = width(codes);
        for phrase in
            [is_new.then_some((None, first)), last.map(|last| (Some(last), first))].into_iter().flatten()
        {
            phrases.insert(phrase, codes);
            codes += 1;
        }
        let mut code = phrases[&(None, first)];
        if is_new {
            let kind = if first < 256 { NARROW } else { WIDE };
            put(kind, code_width);
            put(first.into(), 8 << kind);
        } else {
            while let Some(&longer) = units.peek().and_then(|&next| phrases.get(&(Some(code), next))) {
                code = longer;
                units.next();
            }
            put(code, code_width);
        }
        last = Some(code);
    }
    put(END, width(codes));
    bits.resize((bits.len() / 6 + 1) * 6, 0);
    let character = |six: &[u8]| ALPHABET[usize::from(six.iter().fold(0, |value, bit| value << 1 | bit))];
    let packed: String = bits.chunks(6).map(|six| char::from(character(six))).collect();
    let padding = "=".repeat(packed.len().next_multiple_of(4) - packed.len());
    packed + &padding
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_packed_text_unpacks() {
        for text in ["", "a", "aaaaaaaaaa", "abababababc", "Fraπ 😀 {\"size\":9}", &"[{},{}],".repeat(900)]
        {
            assert_eq!(unpack(&pack(text)).as_deref(), Ok(text));
        }
        assert!(pack("{\"size\":9}").starts_with("N4IgzglgXgpi"));
    }

    #[test]
    fn a_text_that_is_cut_or_huge_is_refused() {
        assert_eq!(unpack(&pack("some words to pack")[..9]), Err("is cut short"));
        assert!(unpack(&pack(&"a".repeat(MAX_UNPACKED + 1))).is_err_and(|cause| cause.contains("limit")));
    }
}
