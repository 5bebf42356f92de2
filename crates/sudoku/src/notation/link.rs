//! Links that have the puzzle in their address. Nothing is ever fetched.

use super::lz_string;

/// How every packed JSON object starts.
const PACKED_OBJECT: &str = "N4Ig";
const SITES: [&str; 5] =
    ["f-puzzles.com", "sudokupad.", "crackingthecryptic.com", "cracking-the-cryptic.web.app", "tinyurl.com"];

pub enum Payload {
    Fpuzzles(String),
    Iss(String),
}

fn is_address(text: &str) -> bool {
    let starts = |start: &&str| text.starts_with(start);
    ["https://", "http://", "www."].iter().chain(&SITES).any(starts)
}

/// The packed JSON, which may stand alone.
fn packed_in(text: &str) -> Option<&str> {
    let bare = text.strip_prefix("fpuzzles").or(text.strip_prefix("fpuz")).unwrap_or(text);
    if bare.starts_with(PACKED_OBJECT) && bare.len() > 49 {
        return Some(bare);
    } else if !is_address(text) {
        return None;
    }
    let after = |marker| Some(text.split_once(marker)?.1);
    let is_packed = |rest: &&str| rest.starts_with(&PACKED_OBJECT[..3]);
    let markers = ["load=", "/fpuzzles", "/fpuz", "=fpuzzles", "=fpuz"];
    let on_its_site = || after("?load=").filter(|_| text.contains(SITES[0]));
    markers.into_iter().filter_map(after).find(is_packed).or_else(on_its_site)
}

fn iss_in(text: &str) -> Option<&str> {
    let (page, query) = Some(text).filter(|text| is_address(text))?.split_once('?')?;
    query
        .split('&')
        .find_map(|parameter| parameter.strip_prefix("q="))
        .filter(|_| page.contains("Sudoku-Solver"))
}

pub fn holds_puzzle(text: &str) -> bool {
    packed_in(text).or_else(|| iss_in(text)).is_some()
}

/// Whether it leads to a site that keeps puzzles.
pub fn is_short(text: &str) -> bool {
    is_address(text) && text.contains('/') && SITES.iter().any(|site| text.contains(site))
}

pub fn unpack(link: &str) -> Result<Payload, String> {
    let value = |rest: &str| percent_decoded(rest.split(['&', '#', '?']).next().unwrap_or(rest));
    if let Some(packed) = packed_in(link) {
        let json = lz_string::unpack(&value(packed).replace(' ', "+"));
        json.map(Payload::Fpuzzles).map_err(|cause| format!("the link {cause}"))
    } else if let Some(text) = iss_in(link) {
        Ok(Payload::Iss(value(&text.replace('+', " "))))
    } else if link.len() > 100 && ["/scl", "/ctc", "/scf"].iter().any(|packing| link.contains(packing)) {
        Err("the link is in SudokuPad's own packing, which is not read: use an f-puzzles link".into())
    } else {
        Err("a short link holds no puzzle: open it, and copy the long link".into())
    }
}

pub(super) fn percent_decoded(text: &str) -> String {
    let mut parts = text.split('%');
    let mut decoded = parts.next().unwrap_or_default().as_bytes().to_vec();
    for part in parts {
        let (byte, rest) =
            match part.split_at_checked(2).map(|(code, rest)| (u8::from_str_radix(code, 16), rest)) {
                Some((Ok(byte), rest)) => (byte, rest),
                _ => (b'%', part),
            };
        decoded.push(byte);
        decoded.extend(rest.bytes());
    }
    String::from_utf8_lossy(&decoded).into()
}

/// Only letters and figures stay as they are.
pub(super) fn percent_encoded(text: &str) -> String {
    let encoded = |byte: u8| {
        if byte.is_ascii_alphanumeric() { char::from(byte).into() } else { format!("%{byte:02X}") }
    };
    text.bytes().map(encoded).collect()
}

/// The link that opens this JSON in f-puzzles.
pub fn to(json: &str) -> String {
    format!("https://www.f-puzzles.com/?load={}", lz_string::pack(json))
}
