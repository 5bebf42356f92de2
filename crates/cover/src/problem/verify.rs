//! Is this a cover? It shares no code with any search, so it can vouch for one.

use bitvec::prelude::*;

use crate::problem::numbered::Problem;

/// Why some options are no solution. Items count from 0: the primary ones as declared, then the secondary ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Violation {
    /// This option does not exist, has no primary item, or is listed twice.
    #[error("option {0} does not exist, has no primary item, or is listed twice")]
    Option(usize),
    /// This primary item is covered too seldom or too often.
    #[error("item {0} is covered too seldom or too often")]
    Uses(usize),
    /// This secondary item is shared by options that do not give it one colour.
    #[error("item {0} is shared by options that do not give it one colour")]
    Colour(usize),
}

/// Checks that the options with these numbers solve the problem.
pub fn verify(problem: &Problem, options: &[usize]) -> Result<(), Violation> {
    let mut listed = bitvec![0; problem.option_count()];
    let mut uses = vec![0u64; problem.primary()];
    let mut colours = vec![None; problem.item_count()];
    for &option in options {
        if option >= listed.len() || listed.replace(option, true) || problem.primaries_in(option) == 0 {
            return Err(Violation::Option(option));
        }
        for entry in problem.option(option) {
            let item = entry.item as usize;
            if let Some(uses) = uses.get_mut(item) {
                *uses += 1;
            } else if colours[item]
                .replace(entry.colour)
                .is_some_and(|earlier| earlier == 0 || earlier != entry.colour)
            {
                return Err(Violation::Colour(item));
            }
        }
    }
    let within =
        |item: &usize| u32::try_from(uses[*item]).is_ok_and(|uses| problem.bounds[*item].contains(&uses));
    (0..uses.len()).find(|item| !within(item)).map_or(Ok(()), |item| Err(Violation::Uses(item)))
}
