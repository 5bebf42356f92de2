//! A quick hash of words, which is the same on every machine.

#[inline(always)]
pub(crate) fn hash(key: &[u64]) -> u64 {
    let mix = |hash: u64, &word: &u64| {
        let product = u128::from(hash ^ word) * 0x9E37_79B9_7F4A_7C15;
        product as u64 ^ (product >> 64) as u64
    };
    mix(key.iter().fold(1, mix), &0)
}
