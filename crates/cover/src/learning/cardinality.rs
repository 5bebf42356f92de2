//! Clauses that bound how many of some literals are true.

/// A variable's number from 1, or minus that for its negation.
pub(crate) type Literal = i32;

/// A long list of which at most one is true is cut into groups of this many.
const GROUP: usize = 7;
/// Counting up to k takes about k clauses for each literal. Past this, sorting the literals takes fewer.
const MOST_COUNTED: usize = 64;

/// What takes clauses.
pub(crate) trait Formula {
    /// A new variable. A solver need not guess one whose value follows from the options'.
    fn variable(&mut self, is_worth_guessing: bool) -> Literal;
    fn clause(&mut self, literals: &[Literal]);
}

/// A clause for each pair propagates best, but their number grows with the square. So a list of more than
/// `most_paired` is cut into groups, each with a new variable that its members imply.
pub(crate) fn at_most_one(formula: &mut dyn Formula, literals: &[Literal], most_paired: usize) {
    if literals.len() <= most_paired.max(GROUP) {
        for (place, &literal) in literals.iter().enumerate() {
            literals[..place].iter().for_each(|&earlier| formula.clause(&[-literal, -earlier]));
        }
        return;
    }
    let mut groups = Vec::new();
    for members in literals.chunks(GROUP) {
        let group = formula.variable(false);
        members.iter().for_each(|&member| formula.clause(&[-member, group]));
        at_most_one(formula, members, most_paired);
        groups.push(group);
    }
    at_most_one(formula, &groups, most_paired);
}

/// From `least` to `most` of the literals are true.
pub(crate) fn between(
    formula: &mut dyn Formula,
    literals: &[Literal],
    least: usize,
    most: usize,
    most_paired: usize,
) {
    if least > literals.len() {
        return formula.clause(&[]);
    }
    if most == 1 {
        at_most_one(formula, literals, most_paired);
    }
    if least == 1 {
        formula.clause(literals);
    }
    let is_capped = (2..literals.len()).contains(&most);
    if !is_capped && least <= 1 {
        return;
    }
    let top = if is_capped { most + 1 } else { least };
    let more_than =
        if top <= MOST_COUNTED { counted(formula, literals, top) } else { sorted(formula, literals) };
    more_than[..least].iter().for_each(|&literal| formula.clause(&[literal]));
    if is_capped {
        formula.clause(&[-more_than[most]]);
    }
}

/// About the clauses for each literal that [`between`] makes.
pub(crate) fn clauses_for_each(length: usize, least: usize, most: usize) -> usize {
    let top = if most < length { most } else { least };
    4 + if top > 1 { 4 * top.min(MOST_COUNTED) } else { 0 }
}

/// For each k below `top`: a literal that says that more than k of these are true. This is the totalizer of Bailleux
/// and Boufkhad, "Efficient CNF Encoding of Boolean Cardinality Constraints" (2003).
fn counted(formula: &mut dyn Formula, literals: &[Literal], top: usize) -> Vec<Literal> {
    if literals.len() <= 1 {
        return literals.to_vec();
    }
    let (left, right) = literals.split_at(literals.len() / 2);
    let left = counted(formula, left, top);
    let right = counted(formula, right, top);
    sum(formula, &left, &right, top)
}

/// Adds two numbers in unary, up to `top`.
fn sum(formula: &mut dyn Formula, left: &[Literal], right: &[Literal], top: usize) -> Vec<Literal> {
    let total: Vec<Literal> =
        (0..top.min(left.len() + right.len())).map(|_| formula.variable(true)).collect();
    let at_least =
        |unary: &[Literal], count: usize| count.checked_sub(1).and_then(|place| unary.get(place).copied());
    let mut clause = Vec::new();
    for a in 0..=left.len() {
        for b in 0..=right.len() {
            if let Some(reached) = at_least(&total, a + b) {
                clause.clear();
                clause
                    .extend([at_least(left, a), at_least(right, b)].into_iter().flatten().map(|part| -part));
                clause.push(reached);
                formula.clause(&clause);
            }
            if let Some(&passed) = total.get(a + b) {
                clause.clear();
                clause.extend(left.get(a).into_iter().chain(right.get(b)));
                clause.push(-passed);
                formula.clause(&clause);
            }
        }
    }
    total
}

/// As [`counted`] for every k, by Batcher's merge exchange: Knuth, Volume 3, Algorithm 5.2.2M.
fn sorted(formula: &mut dyn Formula, literals: &[Literal]) -> Vec<Literal> {
    let mut wires = literals.to_vec();
    let half = wires.len().next_power_of_two() / 2;
    for bit in (0..=half.ilog2()).rev().map(|power| 1usize << power) {
        let later = (bit.trailing_zeros() + 1..=half.ilog2()).rev().map(|power| ((1 << power) - bit, bit));
        for (distance, side) in [(bit, 0)].into_iter().chain(later) {
            for low in (0..wires.len() - distance).filter(|low| low & bit == side) {
                let pair = sum(formula, &[wires[low]], &[wires[low + distance]], 2);
                wires[low] = pair[0];
                wires[low + distance] = pair[1];
            }
        }
    }
    wires
}
