//! Taking things from a puzzle for as long as it keeps some property.

use crate::solve::Verdict;

/// Tries each item in turn, and returns those that go. `can_go` is asked about all that have gone so far, with one or
/// more others. Taking things away only adds solutions, so an item that is needed stays needed, and several can be
/// tried at once while that succeeds.
pub(super) fn thin<'a, T>(
    items: impl IntoIterator<Item = &'a T>,
    mut can_go: impl FnMut(&[&'a T]) -> Result<bool, Verdict>,
) -> Result<Vec<&'a T>, Verdict> {
    let items: Vec<&T> = items.into_iter().collect();
    let mut untried = &items[..];
    let mut gone = Vec::new();
    let mut stride = 1;
    while !untried.is_empty() {
        let (next, rest) = untried.split_at(stride.min(untried.len()));
        let trial = [&gone[..], next].concat();
        if can_go(&trial)? {
            gone = trial;
            untried = rest;
            stride *= 2;
        } else if next.len() == 1 {
            untried = rest;
        } else {
            stride = next.len() / 2;
        }
    }
    Ok(gone)
}
