//! A problem as clauses. Variable k + 1 says that option k is chosen.
//!
//! Each primary item bounds how many of its options are true. Each colour of a secondary item has a variable, which the
//! options that give it imply. Of an item's colours and its options with no colour, at most one is true.

use std::collections::BTreeMap;

use crate::learning::cardinality::{Formula, Literal, at_most_one, between, clauses_for_each};
use crate::problem::columns::Columns;
use crate::problem::numbered::Problem;

/// Lists up to this long get a clause for each pair, if that makes no more than [`MOST_PAIRS`] in all.
const MOST_PAIRED: usize = 25;
const MOST_PAIRS: usize = 1 << 20;

pub(crate) fn literal_of(option: usize) -> Literal {
    option as Literal + 1
}

/// About how many clauses [`encode`] makes.
pub(crate) fn clause_count(problem: &Problem) -> usize {
    let colours = problem.highest_colours();
    let of_item = |(item, length): (usize, u32)| {
        let length = length as usize;
        length.saturating_mul(match problem.bounds.get(item) {
            Some(bounds) => clauses_for_each(length, *bounds.start() as usize, *bounds.end() as usize),
            None if colours[item] > 0 => 1,
            None => clauses_for_each(length, 0, 1),
        })
    };
    problem.lengths().into_iter().enumerate().map(of_item).fold(0, usize::saturating_add)
}

/// Adds the clauses to a formula that has a variable for each option. It asks `may_go_on` after each item, and returns
/// whether it got to the end.
pub(crate) fn encode(
    problem: &Problem,
    formula: &mut dyn Formula,
    may_go_on: &mut dyn FnMut() -> bool,
) -> bool {
    let short =
        problem.lengths().into_iter().map(|length| length as usize).filter(|&length| length <= MOST_PAIRED);
    let pairs: usize = short.map(|length| length * length / 2).sum();
    let most_paired = if pairs <= MOST_PAIRS { MOST_PAIRED } else { 0 };

    // For each item: the literals that use it up, and those of them that are colours.
    let mut users = vec![Vec::new(); problem.items];
    let mut colours = vec![Vec::new(); problem.items];
    let (class_of, classes) = problem.classes();
    let mut of_class = vec![0; classes.len()];
    for (class, entry) in classes.iter().enumerate().skip(problem.items) {
        of_class[class] = formula.variable(true);
        users[entry.item as usize].push(of_class[class]);
        colours[entry.item as usize].push(of_class[class]);
    }
    for option in 0..problem.option_count() {
        if problem.primaries_in(option) == 0 {
            formula.clause(&[-literal_of(option)]);
        }
        for &class in &class_of[problem.span(option)] {
            match users.get_mut(class as usize) {
                Some(users) => users.push(literal_of(option)),
                None => formula.clause(&[-literal_of(option), of_class[class as usize]]),
            }
        }
    }

    let columns = (classes.len() > problem.items).then(|| Columns::new(problem));
    for (item, users) in users.iter().enumerate() {
        match problem.bounds.get(item) {
            Some(bounds) => {
                between(formula, users, *bounds.start() as usize, *bounds.end() as usize, most_paired)
            }
            None => at_most_one(formula, users, most_paired),
        }
        let is_needed = problem.bounds.get(item).is_some_and(|bounds| *bounds.start() > 0);
        if let Some(columns) = columns.as_ref().filter(|_| is_needed) {
            let mut givers: BTreeMap<u32, Vec<(Literal, Literal)>> = BTreeMap::new();
            for option in columns.of(item) {
                for (entry, &class) in problem.option(option).iter().zip(&class_of[problem.span(option)]) {
                    if entry.colour != 0 {
                        givers
                            .entry(entry.item)
                            .or_default()
                            .push((of_class[class as usize], literal_of(option)));
                    }
                }
            }
            for (secondary, givers) in givers.into_iter().filter(|(_, givers)| givers.len() == users.len()) {
                require_support(formula, &colours[secondary as usize], givers);
            }
        }
        if !may_go_on() {
            return false;
        }
    }
    true
}

/// Where every option of a needed item colours one secondary item, that has a colour only if one of them gives it. The
/// clauses are redundant, but they rule a colour out as soon as its last option dies. `givers` pairs colours with options.
fn require_support(formula: &mut dyn Formula, colours: &[Literal], givers: Vec<(Literal, Literal)>) {
    if colours.len() > 4 * givers.len() {
        return;
    }
    let mut clauses: Vec<Vec<Literal>> = colours.iter().map(|&colour| vec![-colour]).collect();
    for (colour, option) in givers {
        clauses[colours.partition_point(|&other| other < colour)].push(option);
    }
    clauses.iter().for_each(|clause| formula.clause(clause));
}
