//! The items for relations between two cells.

use std::collections::BTreeSet;

use super::pair_key;
use super::writer::IssWriter;
use crate::board::{Constraint, ConstraintKind, Relation};
use crate::notation::setting::{Pair, share_an_edge};

/// Each negative item, the marks that it leaves out, and what it says of all other neighbours.
const STRICT: [(&str, [Relation; 2], &[Relation]); 2] = [
    (
        "StrictKropki",
        [Relation::Difference(1), Relation::Ratio(2)],
        &[Relation::NonConsecutive, Relation::NoRatio(2)],
    ),
    ("StrictXV", [Relation::Total(5), Relation::Total(10)], &[Relation::NoXv]),
];

impl IssWriter<'_> {
    /// Writes the negative items that the constraints amount to. Returns the pairs that those account for.
    pub fn strict_items(&mut self, constraints: &[&Constraint]) -> BTreeSet<(Relation, Pair)> {
        let pairs_of = |relation: Relation| -> BTreeSet<Pair> {
            let alike =
                constraints.iter().filter(|constraint| constraint.kind == ConstraintKind::Pairs(relation));
            alike
                .flat_map(|constraint| constraint.cells.as_chunks().0)
                .map(|&[a, b]| [a.min(b), a.max(b)])
                .collect()
        };
        let mut accounted = BTreeSet::new();
        for (name, marks, negatives) in STRICT {
            if pairs_of(negatives[0]).is_empty() {
                continue;
            }
            let edges = Constraint::on_all_edges(negatives[0], self.shape).cells;
            let marked = &pairs_of(marks[0]) | &pairs_of(marks[1]);
            let unmarked = &edges.as_chunks().0.iter().copied().collect() - &marked;
            if !unmarked.is_empty()
                && negatives.iter().all(|&relation| pairs_of(relation).is_superset(&unmarked))
            {
                self.item(name, &[]);
                self.is_strict = true;
                accounted.extend(
                    negatives.iter().flat_map(|&relation| unmarked.iter().map(move |&pair| (relation, pair))),
                );
            }
        }
        accounted
    }

    /// The relation on those of the pairs that are not `accounted` for.
    pub fn pairs(&mut self, relation: Relation, cells: &[usize], accounted: &BTreeSet<(Relation, Pair)>) {
        let shape = self.shape;
        let may_mark = !(self.is_strict && self.is_in_alternative);
        let name = match relation {
            Relation::AntiKnight => return self.item("AntiKnight", &[]),
            Relation::AntiKing => return self.item("AntiKing", &[]),
            Relation::NonConsecutive
                if !self.is_in_alternative && Constraint::on_all_edges(relation, shape).cells == cells =>
            {
                return self.item("AntiConsecutive", &[]);
            }
            Relation::Clone => Some("SameValues~2"),
            Relation::Greater => Some("GreaterThan"),
            Relation::Difference(1) if may_mark => Some("WhiteDot"),
            Relation::Ratio(2) if may_mark => Some("BlackDot"),
            Relation::Total(10) if may_mark => Some("X"),
            Relation::Total(5) if may_mark => Some("V"),
            _ => None,
        };
        let mut unnamed = BTreeSet::new();
        for &pair in cells.as_chunks().0.iter().filter(|&&pair| !accounted.contains(&(relation, pair))) {
            match name {
                Some(name) if relation == Relation::Clone || share_an_edge(shape, pair) => {
                    self.item(name, &pair)
                }
                _ => _ = unnamed.insert(pair),
            }
        }
        // Pairs that follow on from each other are one line.
        let key = pair_key::of(shape, |a, b| relation.holds(a, b));
        while let Some(pair) = unnamed.pop_first() {
            let mut line = pair.to_vec();
            while let Some(&next) =
                unnamed.range([line[line.len() - 1], 0]..[line[line.len() - 1] + 1, 0]).next()
            {
                unnamed.remove(&next);
                line.push(next[1]);
            }
            self.table_line("Pair", &key, "", &line);
        }
    }

    /// A line of a `Pair` or a `PairX`.
    pub fn table_line(&mut self, item: &str, key: &str, name: &str, cells: &[usize]) {
        self.line(format!("{item}~{key}~_{name}"), &self.names(cells));
    }
}
