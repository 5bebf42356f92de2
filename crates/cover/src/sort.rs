//! One sort by key for the whole crate. Every other type of element or comparison would compile a sort of its own.

/// The places of some keys, lowest key first. Equal keys keep their order.
pub(crate) fn ranked(keys: impl Iterator<Item = u64>) -> Vec<usize> {
    places_in_order(keys.zip(0..).collect())
}

fn places_in_order(mut pairs: Vec<(u64, usize)>) -> Vec<usize> {
    pairs.sort_unstable();
    pairs.into_iter().map(|(_, place)| place).collect()
}

/// Sorts by a key. Equal keys keep their order.
pub(crate) fn sort_by_key<T>(items: &mut Vec<T>, key: impl Fn(&T) -> u64) {
    let places = ranked(items.iter().map(key));
    let mut unsorted: Vec<Option<T>> = items.drain(..).map(Some).collect();
    items.extend(places.into_iter().filter_map(|place| unsorted[place].take()));
}

/// A key that sorts as `total_cmp` does.
pub(crate) fn float_key(number: f64) -> u64 {
    if number.is_sign_negative() { !number.to_bits() } else { number.to_bits() | 1 << 63 }
}
