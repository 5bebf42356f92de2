//! A stable sort that is compiled once.
//!
//! Each call of the standard library's sorts compiles a copy of its own, of several kilobytes. Off the hot paths, a
//! shorter build is worth more than their speed.

use std::cmp::Ordering;

/// Sorts the items, and keeps equal ones in their order.
pub fn by<T>(items: &mut [T], compare: impl Fn(&T, &T) -> Ordering) {
    if items.len() > 1 {
        for (place, source) in
            swaps(items.len(), &|a, b| compare(&items[a], &items[b])).into_iter().enumerate()
        {
            items.swap(place, source);
        }
    }
}

/// Sorts the items by a key, and keeps those with equal keys in their order.
pub fn by_key<T, K: Ord>(items: &mut [T], key: impl Fn(&T) -> K) {
    by(items, |a, b| key(a).cmp(&key(b)));
}

/// Sorts the items, smallest first.
pub fn ascending<T: Ord>(items: &mut [T]) {
    by(items, T::cmp);
}

/// For each place in turn, the place to swap it with.
fn swaps(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut sources: Vec<usize> = (0..count).collect();
    sources.sort_by(|&a, &b| compare(a, b));
    for place in 0..count {
        // An item that an earlier swap has moved is now where that swap took its own from.
        while sources[place] < place {
            sources[place] = sources[sources[place]];
        }
    }
    sources
}

#[cfg(test)]
mod tests {
    use crate::random::Random;

    #[test]
    fn it_agrees_with_the_standard_stable_sort() {
        let mut random = Random::new(1, 0);
        for count in 0..100 {
            let mut items: Vec<(usize, usize)> = (0..count).map(|place| (random.below(20), place)).collect();
            let mut expected = items.clone();
            expected.sort_by_key(|item| item.0);
            super::by_key(&mut items, |item| item.0);
            assert_eq!(items, expected);
        }
    }
}
