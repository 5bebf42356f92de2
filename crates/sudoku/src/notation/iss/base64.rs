//! URL-safe Base64 without padding. Bytes have their highest bit first, as usual, and sets of numbers their lowest.

const ALPHABET: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";

/// The six bits of each character.
fn sextets(text: &str) -> Result<Vec<usize>, String> {
    let sextet = |character: char| {
        let place = ALPHABET.iter().position(|&known| char::from(known) == character);
        place.ok_or_else(|| format!("{character:?} is not a character of Base64"))
    };
    text.chars().map(sextet).collect()
}

/// The numbers of the bits that are set.
pub fn read_set(text: &str) -> Result<Vec<usize>, String> {
    let sextets = sextets(text)?;
    Ok((0..6 * sextets.len()).filter(|bit| sextets[bit / 6] >> (bit % 6) & 1 == 1).collect())
}

pub fn write_set(bits: &[bool]) -> String {
    let sextet = |six: &[bool]| six.iter().rev().fold(0, |sextet, &bit| sextet << 1 | usize::from(bit));
    bits.chunks(6).map(|six| char::from(ALPHABET[sextet(six)])).collect()
}

/// The bits of the whole bytes.
pub fn read_bits(text: &str) -> Result<Vec<bool>, String> {
    let sextets = sextets(text.trim_end_matches('='))?;
    Ok((0..6 * sextets.len() / 8 * 8).map(|bit| sextets[bit / 6] >> (5 - bit % 6) & 1 == 1).collect())
}

/// The number with these bits, highest first.
pub fn number_of(bits: &[bool]) -> usize {
    bits.iter().fold(0, |number, &bit| number << 1 | usize::from(bit))
}

/// A character for each byte.
pub fn read_text(text: &str) -> Result<String, String> {
    Ok(read_bits(text)?.chunks(8).map(|byte| char::from(number_of(byte) as u8)).collect())
}

pub fn write_text(text: &str) -> String {
    let bits: Vec<bool> =
        text.bytes().flat_map(|byte| (0..8).rev().map(move |bit| byte >> bit & 1 == 1)).collect();
    bits.chunks(6).map(|six| char::from(ALPHABET[number_of(six) << (6 - six.len())])).collect()
}
